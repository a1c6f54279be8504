/* What the formats of rows and columns share: a schema's columns, and the rules for a cell and an empty
   row. */
#ifndef MC_FORMATS_TABLE_TABLE_H
#define MC_FORMATS_TABLE_TABLE_H

#include "values/column.h"
#include "values/digits.h"
#include "values/text.h"

typedef struct mc_tabular_options {
    mc_opt_text null, decimal, thousands, empty_rows;
    mc_opt_bool trim, ragged;
    bool writing; /* so that @file and @line are columns like any other */
} mc_tabular_options;

typedef enum mc_empty_rows {
    MC_EMPTY_ROWS_SKIP,
    MC_EMPTY_ROWS_SKIP_BARE, /* only a line without any character */
    MC_EMPTY_ROWS_KEEP,
    MC_EMPTY_ROWS_REFUSE,
} mc_empty_rows;

typedef struct mc_tabular {
    const mc_record *record;
    mc_column *columns; /* the fields that the file holds */
    size_t column_count;
    const mc_field **origin_fields; /* @file and @line */
    size_t origin_field_count;
    mc_text null; /* empty without the option */
    mc_empty_rows empty_rows;
    bool trim, ragged;
} mc_tabular;

/* What it allocates lives in `arena`. A bad option fails the task. */
mc_tabular mc_tabular_prepare(mc_task *task, mc_arena *arena, const mc_record *record,
                              mc_tabular_options options);

/* A cell is a field's text without its quotes. An empty cell is no value, unless it points here. */
extern const char mc_empty_text[64];

/* A quick test that spares most texts mc_text_without_blanks. A no-break space starts with 0xC2 and ends with
   0xA0. */
static inline bool mc_may_have_blank_ends(mc_text text) {
    if (text.size == 0)
        return false;
    unsigned char first = (unsigned char)text.data[0], last = (unsigned char)text.data[text.size - 1];
    return (first <= ' ') | (first == 0xC2) | (last <= ' ') | (last == 0xA0);
}

static inline mc_text mc_trim_cell(mc_text text) {
    return mc_may_have_blank_ends(text) ? mc_text_without_blanks(text) : text;
}

static inline bool mc_tabular_takes_null_text(const mc_tabular *table, const mc_column *column) {
    return table->null.size && (column->type->nullable || column->fallback);
}

/* Applies `trim` and `null` to a field's text. */
static inline mc_text mc_tabular_cell(const mc_tabular *table, const mc_column *column, mc_text text,
                                      bool quoted) {
    if (table->trim)
        text = mc_trim_cell(text);
    if (quoted)
        return text.size ? text : (mc_text){mc_empty_text, 0};
    if (mc_tabular_takes_null_text(table, column) &&
        mc_text_equals(column->type->kind == MC_KIND_TEXT ? text : mc_trim_cell(text), table->null))
        text.size = 0;
    return text;
}

/* Fills the column's member of the row, or fails and names the column. */
bool mc_tabular_parse(mc_task *task, const mc_tabular *table, const mc_column *column, mc_text cell,
                      void *row);

/* Fills @file and @line. A line number that its column cannot hold ends the step. */
void mc_tabular_set_origin(mc_task *task, const mc_tabular *table, void *row, mc_origin origin);

/* Whether the text is only spaces, tabs and the 0x1A that ends a DOS file. */
static inline bool mc_is_blank(mc_text text) {
    const uint64_t above_space = MC_EACH_BYTE(0x7F - ' '); /* added to a byte, it reaches the top bit */
    if (text.size >= 16 &&
        ((mc_load_word(text.data) + above_space) | (mc_load_word(text.data + 8) + above_space)) &
            MC_EACH_BYTE(0x80))
        return false;
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != ' ' && text.data[i] != '\t' && text.data[i] != '\x1A')
            return false;
    return true;
}

/* For a row of nothing but blanks: whether to read it. If not, it is skipped or the task has a row error. */
bool mc_tabular_keeps_empty_row(mc_task *task, const mc_tabular *table, bool has_all_fields);
bool mc_tabular_keeps_empty_line(mc_task *task, const mc_tabular *table, mc_text line, bool has_all_fields);

#endif
