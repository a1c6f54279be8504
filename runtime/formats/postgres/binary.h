/* PostgreSQL's types, and their values in the rows of a binary COPY. */
#ifndef MC_FORMATS_POSTGRES_BINARY_H
#define MC_FORMATS_POSTGRES_BINARY_H

#include "formats/database/driver.h"

void mc_pg_describe(mc_db_column *column, uint32_t type, int modifier);

/* Whether the column's binary form is known. The others travel as text. */
bool mc_pg_is_known(const mc_db_column *column);

uint32_t mc_pg_type_of(mc_kind kind); /* 0 for text, which the server then reads as whatever it needs */

void mc_pg_encode(const mc_db_load *load, const mc_any *values, mc_buffer *out);
const char *mc_pg_decode(const mc_db_statement *statement, mc_task *task, const char *row, mc_any *values);

#endif
