/* Finds how a file marks its fields, and reads it with the runtime's own scanner. */
#include "base/memory.h"
#include "engine/pass.h"
#include "formats/csv/record.h"
#include "formats/table/line_ends.h"
#include "infer/formats.h"
#include "infer/reading.h"
#include "infer/table.h"
#include "values/text.h"

enum { HEAD_SIZE = 64 << 10, COUNTED_WIDTHS = 256 };

/* Of two that fit equally well the earlier wins, since a comma is the likeliest to be a part of a value. */
static const char *const usual_separators[] = {"\t", ";", "|", ",", NULL};
static const char *const rare_separators[] = {"\x01", "\x1F", "~", "^", ":", NULL};

typedef struct CsvSample {
    mc_decoder decoder;
    mc_csv_options options;
    mc_csv_dialect dialect;
    SampleTable table;

} CsvSample;

/* How well a separator cuts the head into a table. */
typedef struct Fit {
    size_t width, agreeing; /* the commonest count of fields above one, and the records that have it */
    size_t records, first;  /* that are not blank; and how many of them come before the first that agrees */
    bool starts_wide, is_padded;
} Fit;

static bool is_padded(mc_csv_record record) {
    for (size_t field = 1; field < record.field_count; field++)
        if (record.index->data[record.ends[field - 1] + 1] != ' ')
            return false;
    return true;
}

static void count_agreement(const mc_csv_index *index, Fit *fit) {
    const uint32_t *ends = index->ends;
    for (size_t i = 0; i < index->record_count; i++) {
        mc_csv_record record = mc_csv_record_at(index, ends);
        ends += record.field_count;
        if (record.field_count == 1 && mc_is_blank(mc_csv_raw(record)))
            continue;
        fit->starts_wide |= fit->records == 0 && record.field_count > 1;
        if (record.field_count == fit->width && fit->agreeing++ == 0) {
            fit->first = fit->records;
            fit->is_padded = is_padded(record);
        }
        fit->records++;
    }
}

static size_t commonest_width(const mc_csv_index *index) {
    size_t counts[COUNTED_WIDTHS] = {0}, best = 0;
    const uint32_t *ends = index->ends;
    for (size_t i = 0; i < index->record_count; i++) {
        size_t width = mc_csv_record_at(index, ends).field_count;
        ends += width;
        if (width > 1 && ++counts[width % COUNTED_WIDTHS] + (width > best) > counts[best % COUNTED_WIDTHS])
            best = width;
    }
    return best;
}

static Fit fit_of(CsvSample *self, mc_task *task, mc_text head, const char *separator) {
    mc_csv_options options = self->options;
    options.separator = mc_some_text(mc_text_of(separator));
    options.trim = mc_some_bool(true);
    mc_csv_dialect dialect = mc_csv_dialect_of(task, &options);
    mc_csv_index index = {0};
    mc_csv_index_text(task, &index, &dialect, head);
    Fit fit = {.width = commonest_width(&index)};
    count_agreement(&index, &fit);
    mc_csv_index_free(&index);
    return fit;
}

static bool makes_a_table(Fit fit) {
    return fit.agreeing &&
           (fit.starts_wide || (fit.agreeing > 1 && 2 * fit.agreeing > fit.records - fit.first &&
                                fit.first <= fit.agreeing + 8));
}

static const char *choose_separator(CsvSample *self, mc_task *task, mc_text head) {
    const char *best = NULL, *absent = "\x1F";
    size_t most = 0;
    for (const char *const *separator = usual_separators; *separator; separator++) {
        Fit fit = fit_of(self, task, head, *separator);
        absent = fit.width ? absent : *separator;
        if (makes_a_table(fit) && fit.agreeing > most) {
            best = *separator;
            most = fit.agreeing;
        }
    }
    for (const char *const *separator = rare_separators; *separator && !best; separator++) {
        Fit fit = fit_of(self, task, head, *separator);
        if (fit.agreeing > 1 && fit.agreeing == fit.records && (**separator != ':' || fit.width > 3))
            best = *separator;
    }
    return best ? best : absent;
}

static bool read_head(mc_decoder *decoder, mc_task *task, mc_head *head) {
    CsvSample *self = (CsvSample *)decoder;
    if (head->text.size < HEAD_SIZE && !head->complete)
        return false;
    const char *separator = self->table.sample->separator;
    separator = separator ? separator : choose_separator(self, task, head->text);
    self->options.separator = mc_some_text(mc_text_of(separator));
    self->options.trim.value = fit_of(self, task, head->text, separator).is_padded;
    self->dialect = mc_csv_dialect_of(task, &self->options);
    mc_csv_layout *layout = head->layout = mc_allocate(sizeof *layout);
    layout->dialect = self->dialect;
    return true;
}

static void scan(mc_piece *piece) {
    mc_csv_choose_scanner()->scan(piece->index, &((const mc_csv_layout *)piece->layout)->dialect, piece);
}

static void add_record(CsvSample *self, mc_task *task, mc_csv_record record, mc_origin origin) {
    mc_arena_mark mark = mc_arena_here(&task->arena);
    TableRow row = {.first_line = mc_origin_line(origin), .last_line = mc_origin_line(origin)};
    if (!self->table.is_settled && record.index->has_breaks) {
        mc_text rest = {mc_csv_raw(record).data, mc_csv_raw(record).size + 1};
        for (mc_take_line(&rest, true); rest.size; row.last_line++)
            mc_take_line(&rest, true);
    }
    row.count = record.field_count > MAX_INFERRED_FIELDS ? MAX_INFERRED_FIELDS + 1 : record.field_count;
    Cell *cells = mc_arena_allocate(&task->arena, row.count * sizeof *cells);
    for (size_t i = 0; i < row.count; i++) {
        cells[i].text = mc_csv_field(record, &task->arena, i, &(bool){false});
        cells[i].allowed = AS_ANYTHING;
    }
    row.cells = cells;
    add_table_row(&self->table, row);
    mc_arena_release(&task->arena, mark);
}

static bool decode(mc_decoder *decoder, mc_stage *stage, mc_piece *piece) {
    CsvSample *self = (CsvSample *)decoder;
    const mc_csv_index *index = piece->index;
    const uint32_t *ends = index->ends;
    if (mc_csv_next_flaw(index, 0) < piece->size)
        mc_stop(stage->task, MC_BAD_DATA, "a field has text after its closing quote");
    for (size_t i = 0; i < index->record_count && !stage->task->failed; i++) {
        mc_csv_record record = mc_csv_record_at(index, ends);
        mc_origin origin = piece->origin + i;
        if (index->has_breaks)
            mc_csv_choose_scanner()->add_breaks(index, ends, 0, 1, &origin);
        ends += record.field_count;
        if (piece->valid_utf8 || mc_check_utf8(stage->task, mc_csv_raw(record)))
            add_record(self, stage->task, record, origin);
        else
            mc_fault_from(stage->task, origin);
    }
    return !stage->task->failed;
}

static void ignore_rows(mc_operator *self, mc_stage *stage, mc_batch batch) {
    (void)self, (void)stage, (void)batch;
}

/* False if the file's quotes do not follow the options. */
static bool read_sample(CsvSample *self, const Sample *sample, mc_csv_options options) {
    static const mc_record no_record = {.name = "Row", .size = 1};
    *self = (CsvSample){.decoder = {.index_size = sizeof(mc_csv_index),
                                    .read_head = read_head,
                                    .scan = scan,
                                    .decode = decode,
                                    .free_index = mc_csv_index_free},
                        .options = options,
                        .table.sample = sample};
    mc_task task = {0};
    mc_chunk_options file = {.path = mc_text_of(sample->path), .encoding = optional_text(sample->encoding)};
    mc_source *source =
        mc_chunk_source(&task, &(mc_binding){.flow = "", .record = &no_record}, file, &self->decoder);
    mc_run_alone(&task, source, &no_record, &(mc_operator){.consume = ignore_rows});
    mc_source_destroy(source);
    bool is_misquoted = task.failed && !options.quote.present && strstr(task.fault.message, "quote");
    if (!is_misquoted)
        stop_on_fault(&task);
    mc_task_free(&task);
    return !is_misquoted;
}

void infer_csv(const Sample *given, Starter *starter) {
    Sample sample = with_wide_encoding(*given);
    CsvSample self;
    if (!read_sample(&self, &sample, (mc_csv_options){0}) &&
        !read_sample(&self, &sample, (mc_csv_options){.escape = optional_text("\\")}))
        read_sample(&self, &sample, (mc_csv_options){.quote = optional_text("")});
    StarterInput *input = add_file_input(starter, &sample, "csv", TABLE_TARGET);
    if (!mc_text_equals(self.options.separator.value, MC_TEXT(",")))
        add_text_option(input, "separator", self.options.separator.value.data);
    if (self.options.escape.present)
        add_text_option(input, "escape", "\\");
    if (self.options.quote.present) {
        add_text_option(input, "quote", "");
        PUSH(input->notes, "The file's quotes do not pair up, so they are read as text.");
    }
    if (self.options.trim.value)
        PUSH(input->arguments, "trim: true");
    if (!conclude_table(&self.table, label_of_path(sample.path), input))
        refuse_sample(&sample, "the file is empty");
}
