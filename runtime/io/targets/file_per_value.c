/* A target whose path uses the row. */
#include "io/targets/dealer.h"

#include "base/memory.h"
#include "io/path_index.h"
#include "values/text.h"
#include <string.h>

enum { FILE_BUFFER_SIZE = 256 << 10 };

typedef struct file {
    struct file *next, *next_waiting;
    mc_output *output;
    mc_compression compression;
    mc_buffer waiting;
    uint64_t rows;
    bool has_rows, listed;
    char path[];
} file;

typedef struct file_per_value {
    mc_dealer dealer;
    mc_pen pen;
    mc_buffer packed;
    mc_path_index by_path;
    file *files, **last_file, *waiting_files;
    size_t waiting_size;
} file_per_value;

static void flush(file_per_value *self, mc_task *task, file *target) {
    const mc_buffer *bytes = &target->waiting;
    if (target->compression != MC_UNCOMPRESSED && (bytes->size > 0 || mc_output_size(target->output) == 0)) {
        self->packed.size = 0;
        mc_compress(&self->pen.compressor, target->compression, bytes->data, bytes->size, &self->packed);
        bytes = &self->packed;
    }
    mc_output_write(target->output, task, bytes->data, bytes->size);
    mc_output_rest(target->output, task);
    self->waiting_size -= target->waiting.capacity;
    mc_buffer_free(&target->waiting);
}

static void flush_all(file_per_value *self, mc_task *task) {
    for (file *target; !task->failed && (target = self->waiting_files);) {
        self->waiting_files = target->next_waiting;
        target->listed = false;
        flush(self, task, target);
    }
}

static file *open_file(file_per_value *self, mc_task *task, mc_text path) {
    if (!mc_dealer_allows_file(&self->dealer, task, self->by_path.count))
        return NULL;
    file *target = mc_allocate(sizeof *target + path.size + 1);
    memcpy(target->path, path.data, path.size);
    *self->last_file = target;
    self->last_file = &target->next;
    mc_path_index_put(&self->by_path, (mc_text){target->path, path.size}, target);
    target->compression = mc_compression_of_path(target->path);
    const char *name = mc_shard_path(task, target->path);
    if (!(target->output = mc_output_open(task, name, self->dealer.near, self->dealer.writer.append)))
        return NULL;
    target->has_rows = mc_pen_begin(&self->pen, task, target->output, name, &target->waiting);
    self->waiting_size += target->waiting.capacity;
    mc_output_rest(target->output, task);
    return target;
}

static void add_text(file_per_value *self, mc_task *task, file *target, const char *text, size_t size) {
    size_t skips = target->has_rows ? 0 : mc_pen_skips(&self->pen), capacity = target->waiting.capacity;
    target->has_rows = true;
    mc_pen_number(&self->pen, task, (mc_text){text + skips, size - skips}, target->rows, &target->waiting);
    self->waiting_size += target->waiting.capacity - capacity;
    if (!target->listed) {
        target->listed = true;
        target->next_waiting = self->waiting_files;
        self->waiting_files = target;
    }
    if (target->waiting.size >= FILE_BUFFER_SIZE)
        flush(self, task, target);
    if (mc_dealer_is_over_budget(self->waiting_size, self->by_path.count))
        flush_all(self, task);
}

static void take(mc_dealer *dealer, mc_task *task, mc_text path, mc_text text, size_t rows) {
    file_per_value *self = (file_per_value *)dealer;
    file *target = mc_path_index_find(&self->by_path, path);
    if (target || (target = open_file(self, task, path))) {
        add_text(self, task, target, text.data, text.size);
        target->rows += rows;
    }
}

static mc_source *finish(mc_operator *run, mc_task *task) {
    file_per_value *self = (file_per_value *)run;
    for (file *target = self->files; target && !task->failed; target = target->next) {
        mc_pen_end(&self->pen, task, target->rows, &target->waiting);
        flush(self, task, target);
    }
    return NULL;
}

static void destroy(mc_operator *run) {
    file_per_value *self = (file_per_value *)run;
    for (file *target; (target = self->files);) {
        self->files = target->next;
        mc_buffer_free(&target->waiting);
        mc_free(target);
    }
    mc_path_index_free(&self->by_path);
    mc_buffer_free(&self->packed);
    mc_pen_free(&self->pen);
    mc_dealer_free(&self->dealer);
    mc_free(self);
}

mc_operator *mc_file_per_value_target(mc_writer writer) {
    file_per_value *self = mc_allocate(sizeof *self);
    mc_dealer_init(&self->dealer, writer, take);
    self->dealer.writer.run.finish = finish;
    self->dealer.writer.run.destroy = destroy;
    self->pen = mc_pen_new(&self->dealer.writer);
    self->last_file = &self->files;
    return &self->dealer.writer.run;
}
