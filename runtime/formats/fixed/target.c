/* Writes fixed-width lines: numbers to the right of their columns, and all else to the left. */
#include "io/target.h"
#include "base/memory.h"
#include "formats/csv/dialect.h"
#include "formats/fixed/fixed.h"
#include "formats/fixed/width.h"
#include "formats/table/cells.h"
#include "formats/table/line_ends.h"
#include "formats/tree/output.h"
#include "functions/text/code_points.h"

typedef struct fixed_encoder {
    mc_encoder encoder;
    mc_arena arena;
    mc_tabular table;
    mc_text newline;
    size_t width; /* of a whole line */
} fixed_encoder;

/* All ones in each byte that ends a line, or that keeps a text's size from being its length. */
static inline mc_vector needs_care(mc_vector bytes) {
    return (mc_vector)((mc_signed_vector)bytes <= '\r');
}

/* It may overwrite MC_TREE_SHORT_TEXT bytes. */
static inline char *pad(char *out, size_t count) {
    memset(out, ' ', MC_TREE_SHORT_TEXT);
    if (MC_UNLIKELY(count > MC_TREE_SHORT_TEXT))
        memset(out, ' ', count);
    return out + count;
}

static bool is_to_the_right(const mc_column *column) {
    return column->type->kind >= MC_KIND_INT && column->type->kind <= MC_KIND_DECIMAL;
}

static char *place_with_care(mc_task *task, const mc_column *column, mc_text cell, char *out) {
    int width = column->field->width, length = mc_text_length(cell);
    bool holds_line_end =
        cell.size && (memchr(cell.data, '\n', cell.size) || memchr(cell.data, '\r', cell.size));
    if (!holds_line_end && length <= width)
        return is_to_the_right(column) ? mc_text_copy(pad(out, (size_t)(width - length)), cell)
                                       : pad(mc_text_copy(out, cell), (size_t)(width - length));
    task->failed = false; /* a fault that printing met belongs to a later row */
    if (holds_line_end)
        mc_fail(task, "format", "%s holds a line end, which a fixed-width file cannot carry",
                mc_show_cell(task, column, cell));
    else
        mc_fail(task, "width", "%s has %d characters, more than @width(%d)", mc_show_cell(task, column, cell),
                length, width);
    mc_fault_at(task, NULL, column->field->name);
    return NULL;
}

/* Gives the end of the column, or NULL at a row error. */
static inline char *place(mc_task *task, const mc_column *column, mc_text cell, char *out) {
    size_t width = (size_t)column->field->width;
    if (MC_LIKELY(cell.size <= width)) {
        bool right = is_to_the_right(column);
        if (mc_tree_copy_short(task, right ? pad(out, width - cell.size) : out, cell, needs_care))
            return right ? out + width : pad(out + cell.size, width - cell.size);
    }
    return place_with_care(task, column, cell, out);
}

static void write_lines(const fixed_encoder *self, mc_task *task, mc_cells *cells, mc_buffer *out) {
    const mc_column *first = self->table.columns, *end = first + self->table.column_count;
    const mc_text *cell = cells->texts;
    mc_buffer_room(out, cells->size + cells->row_count * (self->width + self->newline.size));
    for (size_t row = 0; row < cells->row_count; row++) {
        char *at = out->data + out->size;
        for (const mc_column *column = first; at && column < end; column++)
            at = place(task, column, *cell++, at);
        if (MC_LIKELY(at))
            out->size = (size_t)(mc_text_copy(at, self->newline) - out->data);
        else
            cells->row_count = row;
    }
}

static void write_header(mc_encoder *encoder, mc_task *task, mc_buffer *out) {
    const fixed_encoder *self = (const fixed_encoder *)encoder;
    mc_cells names = mc_header_cells(task, &self->table);
    for (size_t i = 0; i < self->table.column_count; i++)
        names.texts[i] = mc_text_head(names.texts[i], self->table.columns[i].field->width);
    write_lines(self, task, &names, out);
}

static void write_cells(mc_encoder *encoder, mc_task *task, mc_cells *cells, mc_buffer *out) {
    const fixed_encoder *self = (const fixed_encoder *)encoder;
    const mc_tabular *table = &self->table;
    for (size_t i = 0; table->null.size && i < cells->row_count * table->column_count; i++)
        if (!cells->texts[i].data && table->columns[i % table->column_count].type->nullable) {
            cells->texts[i] = table->null;
            cells->size += table->null.size;
        }
    write_lines(self, task, cells, out);
}

static size_t encode(mc_encoder *encoder, mc_task *task, const void *rows, size_t count, mc_buffer *out) {
    return mc_encode_cells(encoder, task, &((fixed_encoder *)encoder)->table,
                           (mc_batch){.rows = rows, .count = count}, out, write_cells);
}

static void destroy(mc_encoder *encoder) {
    mc_arena_free(&((fixed_encoder *)encoder)->arena);
    mc_free(encoder);
}

mc_operator *mc_fixed_target(mc_task *task, const mc_binding *binding, const mc_fixed_options *options) {
    fixed_encoder *self = mc_allocate(sizeof *self);
    self->encoder = (mc_encoder){
        .begin = options->header.value ? write_header : NULL, .encode = encode, .destroy = destroy};
    self->table = mc_csv_table(task, &self->arena, binding->record, options, true);
    self->newline = mc_newline_option(task, options->newline);
    self->encoder.row_end = self->newline.data[self->newline.size - 1];
    self->width = mc_line_width(&self->table);
    return mc_file_target(task, binding, mc_csv_file_options(options), &self->encoder);
}
