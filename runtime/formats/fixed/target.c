/* Writes fixed-width lines: numbers to the right of their columns, and all else to the left. */
#include "io/target.h"
#include "base/memory.h"
#include "formats/csv/dialect.h"
#include "formats/fixed/fixed.h"
#include "formats/fixed/width.h"
#include "formats/table/cells.h"
#include "formats/table/line_ends.h"
#include "values/text.h"

typedef struct fixed_encoder {
    mc_encoder encoder;
    mc_arena arena;
    mc_tabular table;
    mc_text newline;
    size_t width; /* of a whole line */
} fixed_encoder;

/* `out` holds blanks. Gives the end of the column, or NULL if the cell does not fit. */
static char *place(const mc_column *column, mc_text cell, bool ascii, char *out) {
    size_t width = (size_t)column->field->width, length = ascii ? cell.size : (size_t)mc_text_length(cell);
    if (length > width)
        return NULL;
    bool is_number = column->type->kind >= MC_KIND_INT && column->type->kind <= MC_KIND_DECIMAL;
    mc_text_copy(out + (is_number ? width - length : 0), cell);
    return out + width - length + cell.size;
}

/* Gives the end of the line's text, or NULL if a cell does not fit. */
static char *place_all(const fixed_encoder *self, const mc_text *cells, bool ascii, mc_buffer *line) {
    size_t room = self->width;
    for (size_t i = 0; !ascii && i < self->table.column_count; i++)
        room += cells[i].size;
    char *out = memset(mc_buffer_room(line, room + self->newline.size), ' ', room);
    for (size_t i = 0; out && i < self->table.column_count; i++)
        out = place(&self->table.columns[i], cells[i], ascii, out);
    return out;
}

static bool holds_line_end(mc_text text) {
    return text.size && (memchr(text.data, '\n', text.size) || memchr(text.data, '\r', text.size));
}

static void refuse_row(mc_task *task, const mc_tabular *table, const mc_text *cells) {
    task->failed = false; /* a fault that printing met belongs to a later row */
    for (size_t i = 0; !task->failed; i++) {
        const mc_column *column = &table->columns[i];
        if (holds_line_end(cells[i]))
            mc_fail(task, "format", "%s holds a line end, which a fixed-width file cannot carry",
                    mc_show_cell(task, column, cells[i]));
        else if (mc_text_length(cells[i]) > column->field->width)
            mc_fail(task, "width", "%s has %d characters, more than @width(%d)",
                    mc_show_cell(task, column, cells[i]), mc_text_length(cells[i]), column->field->width);
        mc_failed(task, NULL, column->field->name);
    }
}

/* Counts bytes first, and characters only if the line turns out not to be ASCII. */
static bool write_line(const fixed_encoder *self, mc_task *task, const mc_text *cells, mc_buffer *out) {
    char *end = place_all(self, cells, true, out);
    if (!end || !mc_is_ascii((mc_text){out->data + out->size, self->width}))
        end = place_all(self, cells, false, out);
    char *start = out->data + out->size;
    if (!end || holds_line_end((mc_text){start, (size_t)(end - start)})) {
        refuse_row(task, &self->table, cells);
        return false;
    }
    out->size += (size_t)(mc_text_copy(end, self->newline) - start);
    return true;
}

static void write_header(mc_encoder *encoder, mc_task *task, mc_buffer *out) {
    const fixed_encoder *self = (const fixed_encoder *)encoder;
    mc_cells names = mc_header_cells(task, &self->table);
    for (size_t i = 0; i < self->table.column_count; i++)
        names.texts[i] = mc_first_characters(names.texts[i], (size_t)self->table.columns[i].field->width);
    write_line(self, task, names.texts, out);
}

static void write_cells(mc_encoder *encoder, mc_task *task, mc_cells *cells, mc_buffer *out) {
    const fixed_encoder *self = (const fixed_encoder *)encoder;
    const mc_tabular *table = &self->table;
    for (size_t row = 0; row < cells->row_count; row++) {
        mc_text *texts = cells->texts + row * table->column_count;
        for (size_t i = 0; table->null.size && i < table->column_count; i++)
            if (!texts[i].data && table->columns[i].type->nullable)
                texts[i] = table->null;
        if (!write_line(self, task, texts, out))
            cells->row_count = row;
    }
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
