#include "formats/csv/record.h"

#include "formats/table/header.h"
#include "formats/table/line_ends.h"
#include <string.h>

bool mc_csv_index_text(mc_task *task, mc_csv_index *index, const mc_csv_dialect *dialect, mc_text text) {
    char *copy = mc_arena_bytes(&task->arena, text.size + 1 + MC_PIECE_SLACK);
    memset(copy + text.size, 0, 1 + MC_PIECE_SLACK);
    if (text.size)
        memcpy(copy, text.data, text.size);
    if (text.size == 0 || !mc_is_line_end(copy[text.size - 1]))
        copy[text.size++] = '\n';
    mc_piece piece = {.data = copy, .size = text.size};
    mc_csv_choose_scanner()->scan(index, dialect, &piece);
    return piece.size == text.size;
}

void mc_csv_index_free(void *index) {
    mc_csv_index *self = index;
    mc_buffer_free(&self->end_buffer);
    mc_buffer_free(&self->blocks);
    mc_buffer_free(&self->flaws);
}

mc_csv_record mc_csv_record_at(const mc_csv_index *index, const uint32_t *ends) {
    size_t count = 1;
    while (!mc_is_line_end(index->data[ends[count - 1]]))
        count++;
    return (mc_csv_record){index, ends, count};
}

mc_text mc_csv_raw(mc_csv_record record) {
    return mc_csv_span(record, 0, record.field_count - 1);
}

bool mc_csv_is_empty(const mc_csv_layout *layout, mc_csv_record record) {
    mc_text raw = mc_csv_raw(record);
    for (size_t i = 0; i < raw.size; i++)
        if (!layout->roles[(unsigned char)raw.data[i]])
            return false;
    for (size_t field = 0; layout->dialect.separator_size > 1 && field < record.field_count; field++)
        if (!mc_is_blank(mc_csv_span(record, field, field)))
            return false;
    return true;
}

mc_text mc_csv_field(mc_csv_record record, mc_arena *arena, size_t field, bool *quoted) {
    const mc_csv_dialect *dialect = &record.index->dialect;
    mc_text text =
        mc_csv_without_front_blanks(mc_csv_span(record, field, field), field > 0 ? dialect->padding : 0);
    mc_text inner = mc_csv_without_front_blanks(text, dialect->loose ? SIZE_MAX : 0);
    *quoted = inner.size > 0 && (unsigned char)*inner.data == dialect->quote;
    if (*quoted) {
        while ((unsigned char)inner.data[inner.size - 1] != dialect->quote)
            inner.size--;
        text = (mc_text){inner.data + 1, inner.size - 2};
    }
    mc_text plain =
        record.index->has_drops ? mc_csv_choose_scanner()->unescape(record.index, arena, text) : text;
    *quoted |= plain.size < text.size;
    return plain;
}

mc_text mc_csv_cell(mc_csv_record record, mc_arena *arena, size_t field, const mc_tabular *table,
                    const mc_column *column) {
    bool quoted = false;
    mc_text text = field < record.field_count ? mc_csv_field(record, arena, field, &quoted) : (mc_text){0};
    return mc_tabular_cell(table, column, text, quoted);
}

size_t mc_csv_next_flaw(const mc_csv_index *index, size_t offset) {
    const uint32_t *flaws = (const uint32_t *)index->flaws.data;
    size_t count = index->flaws.size / sizeof *flaws, low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (flaws[middle] < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count ? flaws[low] : SIZE_MAX;
}

static bool check_quotes(mc_task *task, const mc_tabular *table, const mc_csv_layout *layout,
                         mc_csv_record record) {
    size_t flaw = mc_csv_next_flaw(record.index, (uint32_t)(record.ends[-1] + 1)), field = 0;
    if (flaw > record.ends[record.field_count - 1])
        return true;
    while (record.ends[field] < flaw)
        field++;
    mc_text text = mc_csv_span(record, field, field);
    mc_fail(task, "quote",
            "field %zu has text after its closing quote: %s; a quote inside quotes is written twice",
            field + 1, mc_show(task, text.data, text.size));
    for (size_t i = 0; i < table->column_count; i++)
        if (layout->fields[i] == field)
            mc_fault_at(task, NULL, table->columns[i].field->name);
    return false;
}

bool mc_csv_read_record(mc_task *task, const mc_tabular *table, const mc_csv_layout *layout,
                        mc_csv_record record, void *row) {
    mc_text raw = mc_csv_raw(record);
    if (!mc_check_utf8(task, raw) || !check_quotes(task, table, layout, record))
        return false;
    if (record.field_count != layout->field_count && !table->ragged) {
        mc_fail(task, "field_count", "expected %zu field%s but found %zu in %s%s", layout->field_count,
                layout->field_count == 1 ? "" : "s", record.field_count, mc_show(task, raw.data, raw.size),
                record.field_count == 1 ? mc_unsplit_advice(raw) : "");
        return false;
    }
    for (size_t i = 0; i < table->column_count; i++) {
        const mc_column *column = &table->columns[i];
        if (!mc_tabular_parse(task, table, column,
                              mc_csv_cell(record, &task->arena, layout->fields[i], table, column), row))
            return false;
    }
    return true;
}
