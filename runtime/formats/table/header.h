/* Finding a table's header: the first row, among the first 100, that holds all the schema's names. */
#ifndef MC_FORMATS_TABLE_HEADER_H
#define MC_FORMATS_TABLE_HEADER_H

#include "formats/table/table.h"

enum { MC_HEADER_LINES = 100, MC_HEADER_LINE_LIMIT = 4 << 20, MC_FIELD_LIMIT = 100000 };

/* One way to read one row as a header. It lives in the task's arena. */
typedef struct mc_header {
    mc_origin origin;
    const mc_text *names;
    size_t name_count;
    int way;          /* the caller's, such as the separator: only headers read one way are compared */
    size_t found;     /* of the table's columns */
    uint32_t *fields; /* for each of the table's columns, its index in `names` */
    size_t lacking;   /* a column that was not found */
    size_t ambiguous; /* 1 + a column that two names fit, or 0 */
    uint32_t rival;   /* the second of those names */
    struct mc_header *earlier;
} mc_header;

/* Start with {table}, offer rows with mc_header_try, and end with mc_header_accept or mc_header_give_up. */
typedef struct mc_header_search {
    const mc_tabular *table;
    struct mc_header_key *keys;
    mc_header *tried;
} mc_header_search;

/* NULL unless the row holds every name. `names` must last as long as the search. */
const mc_header *mc_header_try(mc_task *task, mc_header_search *search, const mc_text *names,
                               size_t name_count, mc_origin origin, int way);

/* Fails if two names fit one column, or if a row above looks like a misspelt header. */
bool mc_header_accept(mc_task *task, const mc_header_search *search, const mc_header *header);

/* Fails with what the nearest row lacks, or, if no row was tried, because the file is empty. */
void mc_header_give_up(mc_task *task, const mc_header_search *search, mc_origin file);

/* For a row that has one field where more are needed: a likely cause, to end a message with, or "". */
const char *mc_unsplit_advice(mc_text row);

/* The name without letter case, blanks, `_` and `-`. */
mc_text mc_header_key(mc_task *task, mc_text name);

#endif
