/* Reads runs of regular records a column at a time, and any other record by itself. */
#include "base/memory.h"
#include "formats/csv/guess.h"
#include "formats/csv/layout.h"
#include "formats/csv/record.h"
#include "formats/table/batch.h"
#include "formats/table/line_ends.h"
#include "values/text.h"

typedef struct csv_decoder {
    mc_decoder decoder;
    mc_arena arena;
    mc_csv_schema schema;
} csv_decoder;

/* The way through one piece. */
typedef struct cursor {
    mc_stage *stage;
    const mc_binding *binding;
    const mc_tabular *table;
    const mc_csv_scanner *scanner;
    const mc_csv_layout *layout;
    const mc_csv_index *index;
    mc_piece *piece;
    const uint32_t *ends; /* of the next record */
    size_t record;        /* its number in the piece */
    bool regular;         /* all records have the header's field count */
    bool filled;          /* and none starts as an empty row would */
    size_t trouble;       /* the offset of the next broken character or text after a closing quote */
} cursor;

static bool read_head(mc_decoder *decoder, mc_task *task, mc_head *head) {
    return mc_csv_read_head(task, &((csv_decoder *)decoder)->schema, head);
}

static void scan(mc_piece *piece) {
    mc_csv_choose_scanner()->scan(piece->index, &((const mc_csv_layout *)piece->layout)->dialect, piece);
}

/* With the right number of fields in all, a line end in each right place leaves none for a wrong place. */
static void survey_records(cursor *at) {
    const mc_csv_index *index = at->index;
    const unsigned char *data = (const unsigned char *)index->data;
    const uint8_t *roles = at->layout->roles;
    size_t field_count = at->layout->field_count;
    if (index->end_count != index->record_count * field_count || index->record_count == 0)
        return;
    unsigned all_ends = MC_CSV_LINE_END, any_starts = roles[*data];
    const uint32_t *last = index->ends + index->end_count - 1;
    _Pragma("GCC unroll 4") for (const uint32_t *end = index->ends + field_count - 1; end < last;
                                 end += field_count) {
        all_ends &= roles[data[*end]];
        any_starts |= roles[data[(size_t)*end + 1]];
    }
    at->regular = all_ends != 0;
    at->filled = at->regular && !any_starts;
}

static void find_trouble(cursor *at) {
    size_t start = (uint32_t)(at->ends[-1] + 1);
    size_t flaw = mc_csv_next_flaw(at->index, start), end = flaw < at->piece->size ? flaw : at->piece->size;
    at->trouble =
        at->piece->valid_utf8 ? end : start + mc_utf8_valid_size(at->piece->data + start, end - start);
}

/* How many records from here on have all their fields and nothing odd. */
static size_t measure_run(const cursor *at, size_t most) {
    if (at->filled && at->trouble == at->piece->size)
        return most;
    const unsigned char *data = (const unsigned char *)at->index->data;
    const uint8_t *roles = at->layout->roles;
    const bool regular = at->regular;
    size_t field_count = at->layout->field_count, trouble = at->trouble, count = 0;
    for (const uint32_t *ends = at->ends; count < most; count++, ends += field_count) {
        if (!regular && mc_csv_record_at(at->index, ends).field_count != field_count)
            break;
        size_t start = (uint32_t)(ends[-1] + 1), end = ends[field_count - 1];
        if (end >= trouble || end == start)
            break;
        if (__builtin_expect(roles[data[start]] & roles[data[start + 1]] & roles[data[end - 1]], 0) ||
            end == start + 1)
            if (mc_csv_is_empty(at->layout, (mc_csv_record){at->index, ends, field_count}))
                break;
    }
    return count;
}

static void number_run(const cursor *at, size_t count, mc_origin *origins) {
    mc_origin first = at->piece->origin + at->record;
    for (size_t row = 0; row < count; row++)
        origins[row] = first + row;
    if (at->index->has_breaks)
        at->scanner->add_breaks(at->index, at->ends, at->layout->field_count, count, origins);
}

static mc_csv_record record_of_run(const cursor *at, size_t row) {
    size_t field_count = at->layout->field_count;
    return (mc_csv_record){at->index, at->ends + row * field_count, field_count};
}

static mc_text raw_of_run(const void *context, size_t row) {
    return mc_csv_raw(record_of_run(context, row));
}

/* Applies `trim` and `null`, and the blanks that a loose dialect allows around quotes. */
static void adjust_cells(const cursor *at, const mc_column *column, size_t field, size_t count,
                         mc_text *cells) {
    const mc_csv_dialect dialect = at->layout->dialect;
    const mc_tabular table = *at->table;
    const bool has_escapes = dialect.escape != MC_CSV_NONE && at->index->has_drops,
               has_quotes = at->index->has_quotes;
    for (size_t row = 0; row < count; row++) {
        mc_csv_record record = record_of_run(at, row);
        mc_text raw = has_quotes ? mc_csv_span(record, field, field) : (mc_text){0};
        bool quoted = raw.size > 0 && (unsigned char)*raw.data == dialect.quote;
        if (has_escapes || (dialect.loose && mc_may_have_blank_ends(raw)))
            cells[row] = mc_csv_cell(record, &at->stage->task->arena, field, at->table, column);
        else
            cells[row] = mc_tabular_cell(
                &table, column,
                quoted ? cells[row]
                       : mc_csv_without_front_blanks(cells[row], field > 0 ? dialect.padding : 0),
                quoted);
    }
}

static void read_column(const cursor *at, mc_tabular_batch *batch, const mc_column *column, size_t field) {
    const mc_csv_dialect *dialect = &at->layout->dialect;
    mc_csv_strip strip = {
        .end = at->ends + field,
        .field_count = at->layout->field_count,
        .count = batch->count,
        .last = field + 1 == at->layout->field_count,
        /* No other value can hold a quote, but for a date whose pattern has one. */
        .unescape =
            column->type->kind == MC_KIND_TEXT || column->field->format || dialect->escape != MC_CSV_NONE,
        .cells = batch->rows + column->field->offset,
        .stride = at->table->record->size,
    };

    if (!dialect->loose && !at->table->trim && mc_column_is_plain_text(column)) {
        at->scanner->slice(at->index, &batch->task->arena, &strip);
        return;
    }
    mc_text cells[MC_BATCH_ROWS];
    strip.cells = (char *)cells;
    strip.stride = sizeof *cells;
    at->scanner->slice(at->index, &batch->task->arena, &strip);
    if (dialect->loose || at->table->trim || mc_tabular_takes_null_text(at->table, column))
        adjust_cells(at, column, field, strip.count, cells);
    mc_batch_parse_column(batch, column, cells);
}

static bool read_run(cursor *at, mc_tabular_batch *batch) {
    number_run(at, batch->count, batch->origins);
    for (size_t i = 0; i < at->table->column_count; i++)
        if (!mc_column_is_ignored(&at->table->columns[i]))
            read_column(at, batch, &at->table->columns[i], at->layout->fields[i]);
    bool going = mc_batch_end(batch, at->stage, at->binding, raw_of_run, at);
    at->ends += batch->count * at->layout->field_count;
    at->record += batch->count;
    at->piece->allowance -= batch->count;
    return going;
}

static bool read_odd_record(cursor *at) {
    mc_stage *stage = at->stage;
    mc_csv_record record = mc_csv_record_at(at->index, at->ends);
    stage->origin = at->piece->origin + at->record++;
    if (at->index->has_breaks)
        at->scanner->add_breaks(at->index, at->ends, 0, 1, &stage->origin);
    at->ends += record.field_count;
    if (at->ends[-1] >= at->trouble)
        find_trouble(at);

    bool wanted = !mc_csv_is_empty(at->layout, record) ||
                  mc_tabular_keeps_empty_line(stage->task, at->table, mc_csv_raw(record),
                                              record.field_count == at->layout->field_count);
    if (!wanted && !stage->task->failed) {
        stage->dropped++;
        return true;
    }
    at->piece->allowance--;
    if (!wanted ||
        !mc_csv_read_record(stage->task, at->table, at->layout, record, mc_port_room(stage->outputs[0], 1)))
        return mc_reject_row(stage, at->binding, stage->origin, mc_csv_raw(record));
    mc_tabular_set_origin(stage->task, at->table, mc_add_row(stage, 0), stage->origin);
    return !stage->task->failed;
}

static bool decode(mc_decoder *decoder, mc_stage *stage, mc_piece *piece) {
    const mc_csv_index *index = piece->index;
    cursor at = {.stage = stage,
                 .binding = &decoder->binding,
                 .table = &((csv_decoder *)decoder)->schema.table,
                 .scanner = mc_csv_choose_scanner(),
                 .layout = piece->layout,
                 .index = index,
                 .piece = piece,
                 .ends = index->ends};
    survey_records(&at);
    find_trouble(&at);
    while (at.record < index->record_count && piece->allowance > 0) {
        uint64_t left = index->record_count - at.record;
        mc_tabular_batch batch;
        mc_batch_begin(&batch, stage, at.table, left < piece->allowance ? left : piece->allowance);
        batch.count = measure_run(&at, batch.count);
        if (!(batch.count ? read_run(&at, &batch) : read_odd_record(&at)) || !mc_deliver_when_due(stage))
            return false;
    }
    return true;
}

static void destroy(mc_decoder *decoder) {
    mc_arena_free(&((csv_decoder *)decoder)->arena);
    mc_free(decoder);
}

mc_source *mc_csv_dialect_source(mc_task *task, const mc_binding *binding, const mc_csv_options *options,
                                 mc_csv_dialect dialect) {
    csv_decoder *self = mc_allocate(sizeof *self);
    self->decoder = (mc_decoder){.index_size = sizeof(mc_csv_index),
                                 .read_head = read_head,
                                 .guess_start = mc_csv_guess_start,
                                 .scan = scan,
                                 .decode = decode,
                                 .free_index = mc_csv_index_free,
                                 .destroy = destroy};
    self->schema = (mc_csv_schema){.table = mc_csv_table(task, &self->arena, binding->record, options, false),
                                   .dialect = dialect,
                                   .has_header = !options->header.present || options->header.value,
                                   .knows_separator = options->separator.present};
    return mc_chunk_source(task, binding, mc_csv_chunk_options(options), &self->decoder);
}

mc_source *mc_csv_source(mc_task *task, const mc_binding *binding, const mc_csv_options *options) {
    return mc_csv_dialect_source(task, binding, options, mc_csv_dialect_of(task, options));
}
