/* Writes CSV: rows become cells, and cells become lines. */
#include "io/target.h"
#include "base/memory.h"
#include "base/simd.h"
#include "formats/csv/writer.h"
#include "formats/table/line_ends.h"
#include "values/text.h"
#include <stdatomic.h>

typedef struct csv_encoder {
    mc_encoder encoder;
    mc_arena arena;
    mc_csv_writer writer;
    const mc_csv_joiner *joiner;
    bool quotes_all;
    bool can_look_empty;     /* a row can consist of blanks */
    atomic_bool met_special; /* in the rows written last; only a hint of which way is quicker */
} csv_encoder;

/* Whether a reader would find a separator at `at`, given that one follows the text. */
static bool separator_starts_at(const mc_csv_dialect *dialect, mc_text text, size_t at) {
    size_t size = dialect->separator_size, within = text.size - at < size ? text.size - at : size;
    return memcmp(text.data + at, dialect->separator, within) == 0 &&
           memcmp(dialect->separator + within, dialect->separator, size - within) == 0;
}

static bool needs_quotes(const mc_csv_dialect *dialect, mc_text text) {
    for (size_t at = 0; at < text.size; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        if (mc_is_line_end((char)byte) || byte == dialect->quote || separator_starts_at(dialect, text, at))
            return true;
    }
    return false;
}

static char *refuse(mc_task *task, const mc_csv_writer *writer, size_t index, mc_text text,
                    const char *cause) {
    const mc_column *column = &writer->table.columns[index];
    task->failed = false; /* a fault that printing met belongs to a later row */
    mc_fail(task, "format", "%s %s, which cannot be written without quotes", mc_show_cell(task, column, text),
            cause);
    mc_fault_at(task, NULL, column->field->name);
    return NULL;
}

char *mc_csv_write_exactly(mc_task *task, const mc_csv_writer *writer, size_t column, mc_text cell,
                           char *out) {
    const mc_csv_dialect *dialect = &writer->dialect;
    mc_text text = {cell.data, cell.size & ~MC_CSV_MUST_QUOTE};
    if (text.size > 0 && text.data == writer->table.null.data) /* a null, whose text may hold the escape */
        return mc_text_copy(out, text);
    bool forced = text.size != cell.size, has_escape = dialect->escape != MC_CSV_NONE;
    bool quoted = dialect->quote != MC_CSV_NONE && (forced || needs_quotes(dialect, text));
    if (!quoted && text.size > 0 && mc_text_equals(text, writer->table.null) &&
        !(has_escape && memchr(text.data, dialect->escape, text.size)))
        return refuse(task, writer, column, text, "is the same as the `null` option");
    if (quoted)
        *out++ = (char)dialect->quote;
    for (size_t at = 0; at < text.size; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        if (!quoted && mc_is_line_end((char)byte))
            return refuse(task, writer, column, text, "holds a line end");
        bool separates = !quoted && separator_starts_at(dialect, text, at);
        if (separates && !has_escape)
            return refuse(task, writer, column, text, "holds the separator");
        if (separates || byte == dialect->quote || byte == dialect->escape)
            *out++ = (char)(has_escape ? dialect->escape : dialect->quote);
        *out++ = (char)byte;
    }
    if (quoted)
        *out++ = (char)dialect->quote;
    return out;
}

/* Empty text in a `string?`, and a value that reads like the `null` option, get quotes to tell them from
   null. */
static void mark_nulls(const mc_tabular *table, mc_cells *cells, size_t column) {
    bool nullable = table->columns[column].type->nullable;
    mc_text *cell = cells->texts + column;
    for (size_t row = 0; row < cells->row_count; row++, cell += table->column_count) {
        if (nullable && cell->data == mc_empty_text)
            cell->size |= MC_CSV_MUST_QUOTE;
        else if (table->null.size && nullable && !cell->data) {
            *cell = table->null;
            cells->size += table->null.size;
        } else if (table->null.size && mc_text_equals(*cell, table->null))
            cell->size |= MC_CSV_MUST_QUOTE;
    }
}

/* A row of blank texts would be read as an empty line, so its first text gets quotes. */
static void mark_blank_rows(const mc_tabular *table, const mc_cells *cells) {
    for (size_t row = 0; row < cells->row_count; row++) {
        mc_text *texts = cells->texts + row * table->column_count;
        size_t blank = 0, nulls = 0;
        while (blank < table->column_count && !(texts[blank].size & MC_CSV_MUST_QUOTE) &&
               mc_is_blank(texts[blank]))
            blank++;
        if (blank < table->column_count)
            continue;
        while (nulls < blank && table->columns[nulls].type->nullable && !texts[nulls].data)
            nulls++;
        if (nulls < blank)
            texts[nulls].size |= MC_CSV_MUST_QUOTE;
    }
}

/* A null stays bare only if it has a text of its own. */
static void mark_all(const mc_tabular *table, const mc_cells *cells) {
    for (size_t i = 0; i < cells->row_count * table->column_count; i++) {
        mc_text *cell = &cells->texts[i];
        if (!table->null.size || cell->data != table->null.data)
            *cell = (mc_text){cell->data ? cell->data : mc_empty_text, cell->size | MC_CSV_MUST_QUOTE};
    }
}

static void write_lines(csv_encoder *self, const mc_csv_writer *writer, mc_task *task, mc_cells *cells,
                        mc_buffer *out) {
    size_t line_marks =
        writer->table.column_count * (2 + writer->dialect.separator_size) + writer->newline_size;
    char *start = mc_buffer_room(out, 2 * cells->size + cells->row_count * line_marks + MC_CSV_WRITER_SLACK);
    bool met_special = atomic_load_explicit(&self->met_special, memory_order_relaxed), any_special = false;
    char *end = met_special ? NULL : self->joiner->join_bare(task, writer, *cells, start);
    if (!end)
        end = self->joiner->join(task, writer, cells, start, &any_special);
    if (any_special != met_special)
        atomic_store_explicit(&self->met_special, any_special, memory_order_relaxed);
    out->size += (size_t)(end - start);
}

static void write_header(mc_encoder *encoder, mc_task *task, mc_buffer *out) {
    csv_encoder *self = (csv_encoder *)encoder;
    mc_cells names = mc_header_cells(task, &self->writer.table);
    mc_csv_writer writer = self->writer;
    writer.harmless = mc_arena_zeroed(&task->arena, writer.table.column_count);
    write_lines(self, &writer, task, &names, out);
}

static void write_cells(mc_encoder *encoder, mc_task *task, mc_cells *cells, mc_buffer *out) {
    csv_encoder *self = (csv_encoder *)encoder;
    const mc_tabular *table = &self->writer.table;
    if (table->null.size || cells->has_empty_text)
        for (size_t i = 0; i < table->column_count; i++)
            mark_nulls(table, cells, i);
    if (self->can_look_empty)
        mark_blank_rows(table, cells);
    if (self->quotes_all)
        mark_all(table, cells);
    write_lines(self, &self->writer, task, cells, out);
}

static size_t encode(mc_encoder *encoder, mc_task *task, const void *rows, size_t count, mc_buffer *out) {
    return mc_encode_cells(encoder, task, &((csv_encoder *)encoder)->writer.table,
                           (mc_batch){.rows = rows, .count = count}, out, write_cells);
}

static bool can_look_empty(const mc_csv_writer *writer) {
    for (size_t i = 0; i < writer->table.column_count; i++) {
        const mc_type *type = writer->table.columns[i].type;
        if (!type->nullable && type->kind != MC_KIND_TEXT)
            return false;
    }
    return writer->dialect.quote != MC_CSV_NONE;
}

static bool is_in_plain_values(int byte) {
    return byte < 0x80 &&
           (mc_is_digit((char)byte) || mc_is_ascii_letter((char)byte) || memchr("-.: ", byte, 4));
}

static const bool *find_harmless(mc_arena *arena, const mc_csv_writer *writer) {
    const mc_csv_dialect *dialect = &writer->dialect;
    bool *harmless = mc_arena_zeroed(arena, writer->table.column_count);
    if (is_in_plain_values((unsigned char)dialect->separator[0]) || is_in_plain_values(dialect->quote) ||
        dialect->escape != MC_CSV_NONE)
        return harmless;
    for (size_t i = 0; i < writer->table.column_count; i++) {
        const mc_column *column = &writer->table.columns[i];
        harmless[i] = column->type->kind != MC_KIND_TEXT && !column->pattern && !column->style.decimal.size &&
                      !column->style.thousands.size;
    }
    return harmless;
}

static void destroy(mc_encoder *encoder) {
    mc_arena_free(&((csv_encoder *)encoder)->arena);
    mc_free(encoder);
}

mc_operator *mc_csv_dialect_target(mc_task *task, const mc_binding *binding, const mc_csv_options *options,
                                   mc_csv_dialect dialect) {
    csv_encoder *self = mc_allocate(sizeof *self);
    bool has_header = !options->header.present || options->header.value;
    self->encoder =
        (mc_encoder){.begin = has_header ? write_header : NULL, .encode = encode, .destroy = destroy};
    mc_csv_writer *writer = &self->writer;
    writer->table = mc_csv_table(task, &self->arena, binding->record, options, true);
    writer->dialect = dialect;
    mc_text newline = mc_newline_option(task, options->newline);
    memcpy(writer->newline, newline.data, newline.size);
    writer->newline_size = newline.size;
    self->encoder.row_end = newline.data[newline.size - 1];
    if (needs_quotes(&dialect, writer->table.null))
        mc_stop(task, MC_BAD_DATA, "`null` cannot hold a line end, the separator or the quote");
    writer->harmless = find_harmless(&self->arena, writer);
    self->joiner = MC_SIMD_CHOOSE(&mc_csv_joiner);
    self->quotes_all = options->quote_all.value && dialect.quote != MC_CSV_NONE;
    self->can_look_empty = can_look_empty(writer);
    return mc_file_target(task, binding, mc_csv_file_options(options), &self->encoder);
}

mc_operator *mc_csv_target(mc_task *task, const mc_binding *binding, const mc_csv_options *options) {
    return mc_csv_dialect_target(task, binding, options, mc_csv_dialect_of(task, options));
}
