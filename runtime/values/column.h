/* Text to a column's value and back, by the rules that all formats share. */
#ifndef MC_VALUES_COLUMN_H
#define MC_VALUES_COLUMN_H

#include "base/buffer.h"
#include "values/dates/pattern.h"
#include "values/schema.h"

/* The `decimal` and `thousands` options. Zeroed means a point and no grouping. */
typedef struct mc_number_style {
    mc_text decimal, thousands;
} mc_number_style;

/* A scalar field, or a list's scalar item, with its pattern and default prepared. Threads may share it. */
typedef struct mc_column {
    const mc_field *field;
    const mc_type *type;
    mc_number_style style;
    const mc_date_pattern *pattern;
    const void *fallback; /* a slot */
} mc_column;

/* How a bool may be spelt, in any case: false and true by turns. */
enum { MC_BOOL_WORDS = 10 };
extern const char mc_bool_words[MC_BOOL_WORDS][8];

/* What it allocates lives in `arena`. */
mc_column mc_column_prepare(mc_task *task, mc_arena *arena, const mc_field *field, const mc_type *type,
                            mc_number_style style);

/* Fills the slot, or fails naming the value and the cause; the caller adds the column and the origin.
   Text is not copied. Empty text gives the default, else null in a T?, else empty text, else a row error. */
bool mc_column_parse(mc_task *task, const mc_column *column, mc_text text, void *slot);

/* The plain text of a value that is not null: its own text, or text in the task's arena. */
mc_text mc_column_format(mc_task *task, const mc_column *column, const void *value);

#endif
