#include "formats/log/log.h"

#include "base/memory.h"
#include "base/printable.h"
#include "formats/log/boxes.h"
#include "io/target.h"
#include "values/column.h"
#include "values/text.h"
#include <inttypes.h>

/* A table is drawn, and another begun, when so much waits. */
enum { PAGE_ROWS = 10000, PAGE_BYTES = 4 << 20 };

typedef struct log_encoder {
    mc_encoder encoder;
    const mc_record *record;
    mc_arena arena;
    mc_column *columns;
    mc_text title, separator;
    mc_buffer scratch;
    /* The rows that wait to be drawn. */
    mc_arena page;
    mc_buffer cells; /* of mc_text, starting with the names */
    size_t page_rows, page_bytes;
    uint64_t rows;
} log_encoder;

static bool is_scalar(const mc_type *type) {
    return type->kind != MC_KIND_RECORD && type->kind != MC_KIND_LIST;
}

static mc_text text_of(mc_task *task, const mc_column *column, const void *row, mc_text null) {
    const void *slot = (const char *)row + column->field->offset, *value = mc_slot_value(column->type, slot);
    if (!value)
        return null;
    return is_scalar(column->type) ? mc_column_format(task, column, value)
                                   : mc_slot_to_text(task, column->type, slot);
}

static mc_text printable(log_encoder *self, mc_arena *arena, mc_text text) {
    self->scratch.size = 0;
    mc_append_printable(&self->scratch, text.data, text.size, SIZE_MAX);
    return mc_text_own(arena, (mc_text){self->scratch.data, self->scratch.size});
}

static size_t encode_lines(mc_encoder *encoder, mc_task *task, const void *rows, size_t count,
                           mc_buffer *out) {
    const log_encoder *self = (const log_encoder *)encoder;
    for (size_t done = 0; done < count; done++) {
        size_t start = out->size;
        for (size_t i = 0; i < self->record->field_count; i++) {
            mc_text text =
                text_of(task, &self->columns[i], (const char *)rows + done * self->record->size, MC_TEXT(""));
            mc_buffer_append(out, self->separator.data, i > 0 ? self->separator.size : 0);
            mc_append_printable(out, text.data, text.size, SIZE_MAX);
        }
        if (task->failed) {
            out->size = start;
            return done;
        }
        mc_buffer_append(out, "\n", 1);
    }
    return count;
}

static bool add_row(log_encoder *self, mc_task *task, const void *row) {
    size_t count = self->record->field_count;
    mc_text *cells = (mc_text *)mc_buffer_room(&self->cells, count * sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        cells[i] = printable(self, &self->page, text_of(task, &self->columns[i], row, MC_TEXT("null")));
        self->page_bytes += sizeof *cells + cells[i].size;
    }
    if (task->failed)
        return false;
    self->cells.size += count * sizeof *cells;
    self->page_rows++;
    self->rows++;
    return true;
}

static void clear_page(log_encoder *self) {
    mc_arena_reset(&self->page);
    self->cells.size = self->record->field_count * sizeof(mc_text);
    self->page_rows = self->page_bytes = 0;
}

static void draw_page(log_encoder *self, mc_buffer *out) {
    mc_draw_table(out, self->title, (const mc_text *)self->cells.data, self->record->field_count,
                  self->page_rows);
    clear_page(self);
}

static size_t encode_table(mc_encoder *encoder, mc_task *task, const void *rows, size_t count,
                           mc_buffer *out) {
    log_encoder *self = (log_encoder *)encoder;
    size_t done = 0;
    for (; done < count && add_row(self, task, (const char *)rows + done * self->record->size); done++)
        if (self->page_rows == PAGE_ROWS || self->page_bytes >= PAGE_BYTES)
            draw_page(self, out);
    return done;
}

static void end_table(mc_encoder *encoder, mc_task *task, uint64_t rows_in_file, mc_buffer *out) {
    (void)task;
    log_encoder *self = (log_encoder *)encoder;
    if (self->page_rows > 0 || rows_in_file == 0)
        draw_page(self, out);
}

static size_t encode_vertical(mc_encoder *encoder, mc_task *task, const void *rows, size_t count,
                              mc_buffer *out) {
    log_encoder *self = (log_encoder *)encoder;
    size_t done = 0, field_count = self->record->field_count;
    for (; done < count && add_row(self, task, (const char *)rows + done * self->record->size); done++) {
        mc_buffer *title = &self->scratch;
        title->size = 0;
        mc_buffer_printf(title, "#%" PRIu64 ". %.*s", self->rows, (int)self->title.size, self->title.data);
        const mc_text *names = (const mc_text *)self->cells.data;
        mc_draw_record(out, (mc_text){title->data, title->size}, names, names + field_count, field_count);
        clear_page(self);
    }
    return done;
}

static void destroy(mc_encoder *encoder) {
    log_encoder *self = (log_encoder *)encoder;
    mc_arena_free(&self->arena);
    mc_arena_free(&self->page);
    mc_buffer_free(&self->scratch);
    mc_buffer_free(&self->cells);
    mc_free(self);
}

static mc_encoder choose_style(mc_task *task, mc_opt_text style) {
    if (mc_text_equals(style.value, MC_TEXT("lines")))
        return (mc_encoder){.encode = encode_lines};
    if (mc_text_equals(style.value, MC_TEXT("vertical")))
        return (mc_encoder){.ordered = true, .encode = encode_vertical};
    if (style.present && !mc_text_equals(style.value, MC_TEXT("table")))
        mc_stop(task, MC_BAD_DATA, "`style` is %s, but must be \"table\", \"lines\" or \"vertical\"",
                mc_show(task, style.value.data, style.value.size));
    return (mc_encoder){.ordered = true, .encode = encode_table, .end = end_table};
}

mc_operator *mc_log_target(mc_task *task, const mc_binding *binding, const mc_log_options *options) {
    const mc_record *record = binding->record;
    log_encoder *self = mc_allocate(sizeof *self);
    self->encoder = choose_style(task, options->style);
    self->encoder.destroy = destroy;
    self->record = record;
    self->title = printable(self, &self->arena,
                            options->title.present ? options->title.value : mc_text_of(binding->flow));
    mc_text separator = options->separator.present ? options->separator.value : MC_TEXT("|");
    self->separator = mc_text_own(&self->arena, separator);
    self->columns = mc_arena_allocate(&self->arena, record->field_count * sizeof *self->columns);
    for (size_t i = 0; i < record->field_count; i++) {
        const mc_field *field = &record->fields[i];
        self->columns[i] = is_scalar(&field->type) ? mc_column_prepare(task, &self->arena, field,
                                                                       &field->type, (mc_number_style){0})
                                                   : (mc_column){.field = field, .type = &field->type};
        mc_text name = printable(self, &self->arena, mc_text_of(field->name));
        mc_buffer_append(&self->cells, &name, sizeof name);
    }
    mc_binding unnamed = *binding;
    unnamed.flow = ""; /* --output does not move a log */
    return mc_file_target(task, &unnamed, (mc_file_options){.path = MC_TEXT("-")}, &self->encoder);
}
