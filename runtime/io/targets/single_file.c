/* A target with one destination. Only taking a chunk's place in the file happens in turn: formatting and
   compression come before, and the write itself after. */
#include "io/targets/writer.h"

#include "base/memory.h"
#include "io/standard_output.h"

typedef struct single_file {
    mc_writer writer;
    mc_compression compression;
    mc_printer *printer;
    mc_output *output;
    uint64_t rows;
    bool has_rows, has_bytes; /* old content counts */
} single_file;

/* One worker's bytes that are not yet written. */
typedef struct sheet {
    mc_pen pen;
    mc_buffer text, packed;
    uint64_t rows;
    bool sealed;
    int64_t offset; /* of the place that was reserved for it, or -1 */
} sheet;

static void write_in_order(single_file *self, mc_task *task, const mc_buffer *bytes) {
    self->has_bytes |= bytes->size > 0;
    if (self->printer)
        mc_printer_write(self->printer, task, bytes->data, bytes->size);
    else
        mc_output_write(self->output, task, bytes->data, bytes->size);
}

static mc_buffer *bytes_of(const single_file *self, sheet *own) {
    return self->compression == MC_UNCOMPRESSED ? &own->text : &own->packed;
}

static void pack(const single_file *self, sheet *own) {
    own->packed.size = 0;
    own->sealed = true;
    if (self->compression != MC_UNCOMPRESSED)
        mc_compress(&own->pen.compressor, self->compression, own->text.data, own->text.size, &own->packed);
}

static void clear(sheet *own) {
    own->text.size = 0;
    own->rows = 0;
    own->sealed = false;
    own->offset = -1;
}

static bool is_numbered(const single_file *self) {
    return self->writer.encoder->number_marks > 0;
}

static void number_rows(const single_file *self, mc_task *task, sheet *own) {
    mc_buffer marked = own->text;
    own->text = own->packed;
    own->text.size = 0;
    mc_pen_number(&own->pen, task, (mc_text){marked.data, marked.size}, self->rows, &own->text);
    own->packed = marked;
}

/* In turn: only now is it known how many rows come before the sheet. */
static void settle(single_file *self, mc_stage *stage, sheet *own) {
    if (is_numbered(self) && own->rows > 0)
        number_rows(self, stage->task, own);
    size_t skips = self->has_rows ? 0 : mc_pen_skips(&own->pen);
    mc_buffer_drop_front(&own->text, skips);
    if (!own->sealed || skips > 0)
        pack(self, own);
    self->has_rows = true;
    self->rows += own->rows;
    stage->written += own->rows;
}

static void free_sheet(sheet *own) {
    mc_pen_free(&own->pen);
    mc_buffer_free(&own->text);
    mc_buffer_free(&own->packed);
}

/* Writes what comes before or after the rows, and frees the sheet. */
static void write_margin(single_file *self, mc_task *task, sheet *own, bool even_if_empty) {
    if (!task->failed && (own->text.size > 0 || even_if_empty)) {
        pack(self, own);
        write_in_order(self, task, bytes_of(self, own));
    }
    free_sheet(own);
}

static void open_target(mc_operator *run, mc_task *task) {
    single_file *self = (single_file *)run;
    const char *path = self->writer.path;
    if (!self->printer && !(self->output = mc_output_open(task, path, NULL, self->writer.append)))
        return;
    sheet own = {.pen = mc_pen_new(&self->writer)};
    self->has_rows = mc_pen_begin(&own.pen, task, self->output, path, &own.text);
    write_margin(self, task, &own, false);
}

static void *start(mc_operator *run, mc_stage *stage) {
    (void)stage;
    sheet *own = mc_allocate(sizeof *own);
    own->pen = mc_pen_new((mc_writer *)run);
    clear(own);
    return own;
}

static void consume(mc_operator *run, mc_stage *stage, mc_batch batch) {
    single_file *self = (single_file *)run;
    sheet *own = stage->local;
    for (size_t at = 0; at < batch.count && !stage->task->failed; at += MC_WRITER_ROWS) {
        mc_batch part = mc_batch_part(batch, self->writer.binding.record->size, at, MC_WRITER_ROWS);
        own->rows += mc_pen_rows(&own->pen, stage, part, &own->text);
        if (own->text.size >= MC_WRITER_BYTES && !stage->task->failed && mc_take_turn(stage)) {
            settle(self, stage, own);
            write_in_order(self, stage->task, bytes_of(self, own));
            clear(own);
        }
    }
}

static void seal(mc_operator *run, mc_stage *stage) {
    sheet *own = stage->local;
    if (own->rows > 0 && !is_numbered((single_file *)run))
        pack((single_file *)run, own);
}

static void commit(mc_operator *run, mc_stage *stage) {
    single_file *self = (single_file *)run;
    sheet *own = stage->local;
    if (own->rows == 0)
        return;
    settle(self, stage, own);
    const mc_buffer *bytes = bytes_of(self, own);
    if (self->printer || mc_output_is_direct(self->output)) {
        write_in_order(self, stage->task, bytes);
    } else {
        self->has_bytes = true;
        own->offset = mc_output_reserve(self->output, bytes->size);
    }
}

static void committed(mc_operator *run, mc_stage *stage) {
    single_file *self = (single_file *)run;
    sheet *own = stage->local;
    const mc_buffer *bytes = bytes_of(self, own);
    if (own->offset >= 0)
        mc_output_fill(self->output, stage->task, bytes->data, bytes->size, own->offset);
    clear(own);
}

static void stop(mc_operator *run, mc_stage *stage) {
    (void)run;
    free_sheet(stage->local);
    mc_free(stage->local);
}

/* An empty file is not a valid archive, so a compressed one gets an empty member. */
static mc_source *finish(mc_operator *run, mc_task *task) {
    single_file *self = (single_file *)run;
    sheet own = {.pen = mc_pen_new(&self->writer)};
    mc_pen_end(&own.pen, task, self->rows, &own.text);
    write_margin(self, task, &own, !self->has_bytes);
    if (self->printer)
        mc_printer_end(self->printer, task);
    else
        mc_output_rest(self->output, task);
    return NULL;
}

static void destroy(mc_operator *run) {
    single_file *self = (single_file *)run;
    mc_printer_free(self->printer);
    mc_writer_free(&self->writer);
    mc_free(self);
}

mc_operator *mc_single_file_target(mc_writer writer) {
    single_file *self = mc_allocate(sizeof *self);
    self->writer = writer;
    self->writer.run = (mc_operator){
        .ordered = writer.encoder->ordered,
        .open = open_target,
        .start = start,
        .consume = consume,
        .seal = seal,
        .commit = commit,
        .committed = committed,
        .stop = stop,
        .finish = finish,
        .destroy = destroy,
    };
    self->compression = mc_compression_of_path(writer.path);
    self->printer = mc_is_standard_output(writer.path) ? mc_printer_new() : NULL;
    return &self->writer.run;
}
