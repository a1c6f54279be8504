/* A target with one destination. Only taking a chunk's place in the file happens in turn: formatting and
   compression come before, and the write itself after. */
#include "io/targets/writer.h"

#include "base/memory.h"
#include "io/standard_output.h"

/* A chunk's text that is smaller joins that of others, since each write and each gzip member has its cost. */
enum { SMALL_SHEET = 8 << 10, ENOUGH_SCRAPS = 16 << 10 };

typedef struct single_file {
    mc_writer writer;
    mc_compression compression;
    mc_printer *printer;
    mc_output *output;
    bool is_direct; /* somebody may wait for each row */
    mc_pen pen;
    mc_buffer scraps;
    uint64_t rows;
    bool has_rows, has_bytes; /* old content counts */
} single_file;

/* One worker's rows that are not yet written. */
typedef struct sheet {
    mc_pen pen;
    mc_buffer text, numbered;
    uint64_t rows;
    mc_text bytes;  /* as the file gets them; empty until then */
    int64_t offset; /* of the place that was reserved for them, or -1 */
} sheet;

static mc_text pack(const single_file *self, mc_pen *pen, const mc_buffer *text) {
    return mc_compress(&pen->compressor, self->compression, (mc_text){text->data, text->size});
}

static void write_in_order(single_file *self, mc_task *task, mc_text bytes) {
    self->has_bytes = true;
    if (self->printer)
        mc_printer_write(self->printer, task, bytes.data, bytes.size);
    else
        mc_output_write(self->output, task, bytes.data, bytes.size);
}

static void write_scraps(single_file *self, mc_task *task) {
    if (self->scraps.size > 0 && !task->failed)
        write_in_order(self, task, pack(self, &self->pen, &self->scraps));
    self->scraps.size = 0;
}

static void open_target(mc_operator *run, mc_task *task) {
    single_file *self = (single_file *)run;
    const char *path = self->writer.path;
    if (!self->printer && !(self->output = mc_output_open(task, path, NULL, self->writer.append)))
        return;
    self->is_direct = self->printer || mc_output_is_direct(self->output);
    self->has_rows = mc_pen_begin(&self->pen, task, self->output, path, &self->scraps);
    if (self->is_direct)
        write_scraps(self, task);
}

static void *start(mc_operator *run, mc_stage *stage) {
    (void)stage;
    sheet *own = mc_allocate(sizeof *own);
    *own = (sheet){.pen = mc_pen_new((mc_writer *)run), .offset = -1};
    return own;
}

static bool is_scrap(const single_file *self, const sheet *own) {
    return own->text.size < SMALL_SHEET && !self->is_direct;
}

static void seal(mc_operator *run, mc_stage *stage) {
    single_file *self = (single_file *)run;
    sheet *own = stage->local;
    if (own->rows > 0 && !is_scrap(self, own) && self->writer.encoder->number_marks == 0)
        own->bytes = pack(self, &own->pen, &own->text);
}

/* In turn: only now is it known how many rows come before the sheet. */
static void settle(single_file *self, mc_stage *stage, sheet *own) {
    if (self->writer.encoder->number_marks > 0) {
        mc_buffer marked = own->text;
        own->text = own->numbered;
        own->text.size = 0;
        own->numbered = marked;
        mc_pen_number(&own->pen, stage->task, (mc_text){marked.data, marked.size}, self->rows, &own->text);
    }
    if (!self->has_rows && mc_pen_skips(&own->pen) > 0) {
        mc_buffer_drop_front(&own->text, mc_pen_skips(&own->pen));
        own->bytes.size = 0;
    }
    self->has_rows = true;
    self->rows += own->rows;
    stage->written += own->rows;
}

static void commit(mc_operator *run, mc_stage *stage) {
    single_file *self = (single_file *)run;
    sheet *own = stage->local;
    if (own->rows == 0)
        return;
    settle(self, stage, own);
    if (is_scrap(self, own)) {
        mc_buffer_append(&self->scraps, own->text.data, own->text.size);
        if (self->scraps.size >= ENOUGH_SCRAPS)
            write_scraps(self, stage->task);
        return;
    }
    write_scraps(self, stage->task);
    if (own->bytes.size == 0)
        own->bytes = pack(self, &own->pen, &own->text);
    if (self->is_direct)
        write_in_order(self, stage->task, own->bytes);
    else
        own->offset = mc_output_reserve(self->output, own->bytes.size);
    self->has_bytes = true;
}

static void committed(mc_operator *run, mc_stage *stage) {
    single_file *self = (single_file *)run;
    sheet *own = stage->local;
    if (own->offset >= 0)
        mc_output_fill(self->output, stage->task, own->bytes.data, own->bytes.size, own->offset);
    own->text.size = own->bytes.size = own->rows = 0;
    own->offset = -1;
}

static void consume(mc_operator *run, mc_stage *stage, mc_batch batch) {
    size_t row_size = ((mc_writer *)run)->binding.record->size;
    sheet *own = stage->local;
    for (size_t at = 0; at < batch.count && !stage->task->failed; at += MC_WRITER_ROWS) {
        own->rows +=
            mc_pen_rows(&own->pen, stage, mc_batch_part(batch, row_size, at, MC_WRITER_ROWS), &own->text);
        if (own->text.size >= MC_WRITER_BYTES && !stage->task->failed && mc_take_turn(stage)) {
            commit(run, stage);
            committed(run, stage);
        }
    }
}

static void stop(mc_operator *run, mc_stage *stage) {
    (void)run;
    sheet *own = stage->local;
    mc_pen_free(&own->pen);
    mc_buffer_free(&own->text);
    mc_buffer_free(&own->numbered);
    mc_free(own);
}

/* An empty file is not a valid archive, so a compressed one gets an empty member. */
static mc_source *finish(mc_operator *run, mc_task *task) {
    single_file *self = (single_file *)run;
    mc_pen_end(&self->pen, task, self->rows, &self->scraps);
    write_scraps(self, task);
    if (!self->has_bytes && !task->failed)
        write_in_order(self, task, pack(self, &self->pen, &self->scraps));
    if (self->printer)
        mc_printer_end(self->printer, task);
    else
        mc_output_rest(self->output, task);
    return NULL;
}

static void destroy(mc_operator *run) {
    single_file *self = (single_file *)run;
    mc_printer_free(self->printer);
    mc_pen_free(&self->pen);
    mc_buffer_free(&self->scraps);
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
    self->pen = mc_pen_new(&self->writer);
    self->compression = mc_compression_of_path(writer.path);
    self->printer = mc_is_standard_output(writer.path) ? mc_printer_new() : NULL;
    return &self->writer.run;
}
