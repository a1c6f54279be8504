/* Writing SQL, and finding one's way in a user's. */
#ifndef MC_FORMATS_DATABASE_SQL_H
#define MC_FORMATS_DATABASE_SQL_H

#include "formats/database/driver.h"

void mc_sql_append_name(mc_buffer *out, const mc_db_dialect *dialect, const char *name);
const char *mc_sql_column_list(mc_arena *arena, const mc_db_dialect *dialect, const mc_db_column *columns,
                               size_t count);

const char *mc_sql_copy(mc_arena *arena, const char *string);
const char *mc_sql_take(mc_arena *arena, mc_buffer *text); /* frees the buffer */
const char *mc_sql_printf(mc_arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The next word, quoted text or other character, past blanks and comments, by PostgreSQL's rules. It is empty
   at the end. */
mc_text mc_sql_token(const char **at);

/* Whether the first word is one of those in a list that ends with NULL. */
bool mc_sql_starts_with(const char *sql, const char *const *words);

/* What follows the next `;`, or NULL. */
const char *mc_sql_next_statement(const char *sql);

/* Without the semicolons and comments at its end. */
mc_text mc_sql_trimmed(const char *sql);

/* Whether the name stands in the SQL, quoted or not. */
bool mc_sql_mentions(const char *sql, const char *name);

#endif
