/* One record of a CSV index at a time: the way for headers and for rows that are odd. */
#ifndef MC_FORMATS_CSV_RECORD_H
#define MC_FORMATS_CSV_RECORD_H

#include "base/simd.h"
#include "formats/csv/index.h"

static inline const mc_csv_scanner *mc_csv_choose_scanner(void) {
    return MC_SIMD_CHOOSE(&mc_csv_scanner);
}

typedef struct mc_csv_record {
    const mc_csv_index *index;
    const uint32_t *ends;
    size_t field_count;
} mc_csv_record;

/* Indexes a copy of the text, in the task's arena. False if it ends inside quotes. */
bool mc_csv_index_text(mc_task *task, mc_csv_index *index, const mc_csv_dialect *dialect, mc_text text);
void mc_csv_index_free(void *index);

mc_csv_record mc_csv_record_at(const mc_csv_index *index, const uint32_t *ends);

/* From one field to another, without the separator or line end after that. */
static inline mc_text mc_csv_span(mc_csv_record record, size_t first, size_t last) {
    const char *data = record.index->data;
    size_t start = (uint32_t)((record.ends - 1)[first] + 1), end = record.ends[last];
    if (last + 1 < record.field_count)
        end -= record.index->dialect.separator_size - 1;
    else if (end > start && data[end - 1] == '\r')
        end--;
    return (mc_text){data + start, end - start};
}

mc_text mc_csv_raw(mc_csv_record record); /* without its line end */
bool mc_csv_is_empty(const mc_csv_layout *layout, mc_csv_record record);

static inline mc_text mc_csv_without_front_blanks(mc_text text, size_t most) {
    for (; most > 0 && text.size > 0 && (*text.data == ' ' || *text.data == '\t'); most--)
        text = (mc_text){text.data + 1, text.size - 1};
    return text;
}

/* A field's text, without its quotes and escapes. `quoted` says that it had either, so that it is not
   null. */
mc_text mc_csv_field(mc_csv_record record, mc_arena *arena, size_t field, bool *quoted);
mc_text mc_csv_cell(mc_csv_record record, mc_arena *arena, size_t field, const mc_tabular *table,
                    const mc_column *column);

/* The offset of the first text after a closing quote from `offset` on, or SIZE_MAX. */
size_t mc_csv_next_flaw(const mc_csv_index *index, size_t offset);

/* Fills the row, or gives a row error. */
bool mc_csv_read_record(mc_task *task, const mc_tabular *table, const mc_csv_layout *layout,
                        mc_csv_record record, void *row);

#endif
