/* A map's outputs, written as shortly as they allow: with `flow.*`, with `automap`, or column by column. */
#ifndef MAPC_TALEND_SCRIPT_OUTPUTS_H
#define MAPC_TALEND_SCRIPT_OUTPUTS_H

#include "talend/script/rows.h"

typedef struct Value {
    Column column;
    const char *text; /* NULL for the column's blank */
} Value;

typedef VECTOR(Value) Values;

Values blank_values(Columns columns);
Values copied_values(const Rows *input, Columns columns); /* by name */
void set_value(Values *values, const char *column, const char *text);
Columns columns_in(Values values);
const char *record_text(Values values);

/* These give the link its rows. */
const char *output_for(Import *im, Link *link, const char *clauses, Values values, RowsList inputs);
void say_map(Import *im, const Rows *input, const char *statements, Link *link, Values values);
void pass_rows_on(Component *c, const Rows *rows);

const Rows *conformed(Import *im, const Rows *rows, Columns wanted,
                      bool by_position);             /* by a map, if need be */
const Rows *rows_to_write(Import *im, Component *c); /* and passes them on */

/* earlier_rows.c */
Values carried_values(Import *im, const Link *link); /* that the link must have besides its own */
const char *carried_column(const Import *im, const char *label, const char *column); /* or NULL */

#endif
