/* Reads fixed-width lines. */
#include "base/memory.h"
#include "base/simd_base.h"
#include "formats/csv/dialect.h"
#include "formats/fixed/fixed.h"
#include "formats/fixed/width.h"
#include "formats/table/batch.h"
#include "formats/table/header.h"
#include "formats/table/line_ends.h"
#include "functions/text/code_points.h"

typedef struct fixed_table {
    mc_tabular table;
    bool keeps_padding; /* trim: false */
    size_t width;       /* of a whole line */
} fixed_table;

typedef struct fixed_decoder {
    mc_decoder decoder;
    mc_arena arena;
    fixed_table schema;
} fixed_decoder;

typedef struct line {
    mc_text text, rest; /* `rest` starts at the next column */
    bool ascii;
} line;

static fixed_table prepare(mc_task *task, mc_arena *arena, const mc_record *record,
                           const mc_fixed_options *options) {
    mc_tabular table = mc_csv_table(task, arena, record, options, false);
    return (fixed_table){table, options->trim.present && !options->trim.value, mc_line_width(&table)};
}

static line line_of(mc_text text) {
    return (line){text, text, mc_is_ascii(text)};
}

static inline mc_text take_field(line *from, size_t width) {
    mc_text rest = from->rest;
    mc_text field = from->ascii ? (mc_text){rest.data, width < rest.size ? width : rest.size}
                                : mc_text_head(rest, (int64_t)width);
    from->rest = (mc_text){rest.data + field.size, rest.size - field.size};
    return field;
}

enum { WINDOW = 32 };

/* A bit for each of up to WINDOW bytes that is no space. It reads the whole window. */
static inline uint64_t other_than_spaces(const char *at, size_t size) {
    uint64_t spaces = 0;
    for (size_t i = 0; i < WINDOW; i += MC_VECTOR_SIZE)
        spaces |= mc_vector_mask(mc_vector_equals(mc_vector_load(at + i), ' ')) << i;
    return ~spaces & ((UINT64_C(1) << size) - 1);
}

static inline size_t bit_width(uint64_t bits) {
    return 63 - (size_t)__builtin_clzll(2 * bits + 1);
}

/* Takes the spaces off both ends, or only off the back. */
static inline mc_text without_padding(mc_text text, bool front_too) {
    while (front_too && text.size > WINDOW && *text.data == ' ')
        text = (mc_text){text.data + 1, text.size - 1};
    for (; text.size > WINDOW; text.size -= WINDOW) {
        uint64_t others = other_than_spaces(text.data + text.size - WINDOW, WINDOW);
        if (others)
            return (mc_text){text.data, text.size - WINDOW + bit_width(others)};
    }
    uint64_t others = other_than_spaces(text.data, text.size);
    size_t end = bit_width(others),
           start = front_too ? (size_t)__builtin_ctzll(others | UINT64_C(1) << end) : 0;
    return (mc_text){text.data + start, end - start};
}

static void take_cells(const fixed_table *self, const mc_column *column, line *lines, size_t count,
                       mc_text *cells) {
    size_t width = (size_t)column->field->width;
    if (column->type->kind != MC_KIND_TEXT)
        for (size_t row = 0; row < count; row++)
            cells[row] = without_padding(take_field(&lines[row], width), true);
    else if (!self->keeps_padding)
        for (size_t row = 0; row < count; row++)
            cells[row] = without_padding(take_field(&lines[row], width), false);
    else
        for (size_t row = 0; row < count; row++)
            cells[row] = take_field(&lines[row], width);
    for (size_t row = 0; (self->table.trim || self->table.null.size) && row < count; row++)
        cells[row] = mc_tabular_cell(&self->table, column, cells[row], false);
}

/* Editors drop the blanks at a line's end, so a short line is an error only if that may have cut a value. */
static inline bool check_width(mc_task *task, const fixed_table *self, line whole) {
    size_t width = whole.ascii ? whole.text.size : (size_t)mc_text_length(whole.text), end = 0;
    if (width == self->width || self->table.ragged)
        return true;
    if (width > self->width) {
        take_field(&whole, self->width);
        if (mc_text_without_blanks(whole.rest).size == 0)
            return true;
    } else {
        const mc_column *column = self->table.columns;
        while ((end += (size_t)column->field->width) < width)
            column++;
        if (end == width || column->type->kind == MC_KIND_TEXT)
            return true;
    }
    mc_fail(task, "width", "expected %zu characters but found %zu in %s; ragged: true accepts that",
            self->width, width, mc_show(task, whole.text.data, whole.text.size));
    return false;
}

/* A name may be cut short by its column's width. */
static bool is_header(mc_task *task, const mc_tabular *table, line names) {
    for (size_t i = 0; i < table->column_count; i++) {
        const mc_field *field = table->columns[i].field;
        mc_text found = mc_header_key(task, take_field(&names, (size_t)field->width));
        mc_text wanted = mc_header_key(task, mc_text_of(mc_field_external_name(field)));
        if (found.size == 0 || found.size > wanted.size || memcmp(found.data, wanted.data, found.size) != 0)
            return false;
    }
    return true;
}

static bool read_head(mc_decoder *decoder, mc_task *task, mc_head *head) {
    mc_text rest = head->text;
    size_t lines = 0;
    for (; lines < MC_HEADER_LINES && rest.size > 0; lines++) {
        mc_arena_mark mark = mc_arena_here(&task->arena);
        bool found =
            is_header(task, &((fixed_decoder *)decoder)->schema.table, line_of(mc_take_line(&rest, true)));
        mc_arena_release(&task->arena, mark);
        head->used = head->text.size - rest.size;
        if (found)
            return true;
    }
    if (lines == MC_HEADER_LINES || head->complete) {
        mc_stop(task, MC_BAD_DATA,
                lines ? "no line holds the columns' names at their widths; to pass over lines, use `skip`"
                      : "the file is empty, so it has no header");
        mc_fault_from(task, head->origin);
    }
    return false;
}

static mc_text raw_of_line(const void *lines, size_t row) {
    return ((const line *)lines)[row].text;
}

/* Takes lines until the batch is full or one has a row error, and returns the last. */
static mc_text gather(const fixed_table *self, mc_stage *stage, mc_piece *rest, bool all_ascii,
                      mc_tabular_batch *batch, line *lines) {
    mc_task *task = stage->task;
    mc_text text = {rest->data, rest->size};
    size_t most = batch->count;
    line next = {0};
    for (batch->count = 0; batch->count < most && text.size > 0 && !task->failed; rest->origin++) {
        mc_text taken = mc_take_line(&text, rest->has_cr);
        next = all_ascii ? (line){taken, taken, true} : line_of(taken);
        if (mc_is_blank(next.text) &&
            !mc_tabular_keeps_empty_line(task, &self->table, next.text, next.text.size >= self->width)) {
            stage->dropped += !task->failed;
        } else if ((rest->valid_utf8 || mc_check_utf8(task, next.text)) && check_width(task, self, next)) {
            batch->origins[batch->count] = rest->origin;
            lines[batch->count++] = next;
        }
    }
    rest->data = text.data;
    rest->size = text.size;
    rest->allowance -= batch->count + task->failed;
    return next.text;
}

static bool read_lines(const fixed_decoder *self, mc_stage *stage, mc_tabular_batch *batch, line *lines) {
    const mc_tabular *table = &self->schema.table;
    mc_text cells[MC_BATCH_ROWS];
    for (const mc_column *column = table->columns; column < table->columns + table->column_count; column++) {
        take_cells(&self->schema, column, lines, batch->count, cells);
        mc_batch_parse_column(batch, column, cells);
    }
    return mc_batch_end(batch, stage, &self->decoder.binding, raw_of_line, lines);
}

/* The fault of a batch's last line waits until the lines before it have been read. */
static bool read_batch(const fixed_decoder *self, mc_stage *stage, mc_piece *piece, bool all_ascii) {
    mc_tabular_batch batch;
    line lines[MC_BATCH_ROWS];
    mc_batch_begin(&batch, stage, &self->schema.table, piece->allowance);
    mc_text last = gather(&self->schema, stage, piece, all_ascii, &batch, lines);
    if (!mc_recover(stage->task))
        return read_lines(self, stage, &batch, lines);
    mc_fault fault = stage->task->fault;
    if (!read_lines(self, stage, &batch, lines))
        return false;
    stage->task->failed = true;
    stage->task->fault = fault;
    return mc_reject_row(stage, &self->decoder.binding, piece->origin - 1, last);
}

static bool decode(mc_decoder *decoder, mc_stage *stage, mc_piece *piece) {
    bool all_ascii = mc_is_ascii((mc_text){piece->data, piece->size});
    while (piece->size > 0 && piece->allowance > 0)
        if (!read_batch((const fixed_decoder *)decoder, stage, piece, all_ascii) ||
            !mc_deliver_when_due(stage))
            return false;
    return true;
}

static void destroy(mc_decoder *decoder) {
    mc_arena_free(&((fixed_decoder *)decoder)->arena);
    mc_free(decoder);
}

mc_source *mc_fixed_source(mc_task *task, const mc_binding *binding, const mc_fixed_options *options) {
    fixed_decoder *self = mc_allocate(sizeof *self);
    self->decoder = (mc_decoder){
        .read_head = options->header.value ? read_head : NULL, .decode = decode, .destroy = destroy};
    self->schema = prepare(task, &self->arena, binding->record, options);
    return mc_chunk_source(task, binding, mc_csv_chunk_options(options), &self->decoder);
}

void mc_fixed_parse(mc_task *task, const mc_record *record, const mc_fixed_options *options, void *row) {
    memset(row, 0, record->size);
    fixed_table self = prepare(task, &task->arena, record, options);
    mc_text text = mc_text_own(&task->arena, options->path);
    line whole = line_of(text.size ? mc_take_line(&text, true) : text);
    if (text.size > 0)
        mc_fail(task, "format", "%s holds more than one line",
                mc_show(task, options->path.data, options->path.size));
    if (task->failed || !check_width(task, &self, whole))
        return;
    for (size_t i = 0; i < self.table.column_count && !task->failed; i++) {
        mc_text cell;
        take_cells(&self, &self.table.columns[i], &whole, 1, &cell);
        mc_tabular_parse(task, &self.table, &self.table.columns[i], cell, row);
    }
}
