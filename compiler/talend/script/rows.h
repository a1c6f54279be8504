/* Flows and their columns: types, annotations, schemas, and values that are given as text. */
#ifndef MAPC_TALEND_SCRIPT_ROWS_H
#define MAPC_TALEND_SCRIPT_ROWS_H

#include "talend/importer.h"

/* A flow of the mapc job. */
typedef struct Rows {
    const char *name; /* as it is written */
    Columns columns;
    bool has_parameters; /* so only a lookup can read it */
    const char *file;    /* that holds the rows of a tHashOutput, if they outlive their block */
    int loop_depth;      /* of that tHashOutput */
} Rows;

typedef VECTOR(const Rows *) RowsList;

Rows *new_rows(Import *im, const char *wanted, Columns columns);
const Rows *read_from(Import *im, Link *link, Columns columns, const char *source); /* declares an input */
const Rows *input_of(const Component *c);
const char *column_in(const Rows *rows, const char *column);

const char *column_type_text(Import *im, Column column); /* with its annotations */
const char *schema_for(Import *im, const char *wanted,
                       Columns columns); /* unless wanted, only an existing one */
Columns wanted_columns(Import *im, const Link *link);
Columns as_written_text(Import *im, Component *c);
Columns as_read_text(Import *im, Columns columns);

const char *blank_of(Column column);                      /* its value in a new row of Talend's */
const char *date_format(Import *im, const char *pattern); /* a literal, with any slip mended */
const char *from_text(Import *im, Column column, const char *text);
const char *parsed_unless_empty(Import *im, Column column, const char *text);
const char *or_zero(Column column, const char *value); /* in place of null, if the column cannot hold that */
const char *as_written(Column column, const char *value); /* the text that a file gets; null for null */
const char *constant_of(Import *im, Column column, const char *text);

#endif
