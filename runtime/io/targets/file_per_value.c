/* A target whose path uses the row. Text is added to its file's buffer in turn. A buffer that is due becomes
   a load, which any worker compresses and writes. */
#include "io/targets/dealer.h"

#include "base/memory.h"
#include <pthread.h>

enum { FILE_BUFFER_SIZE = 64 << 10 };

typedef struct file {
    mc_buffer waiting;
    uint64_t rows;
    bool has_rows, listed;
    mc_compression compression;
    struct file *next, *next_waiting;
    mc_output *output;
    uint64_t loads_made, loads_written;
} file;

typedef struct load {
    struct load *next;
    file *target;
    uint64_t number; /* among the loads of its file */
    mc_buffer text;
} load;

typedef struct file_per_value {
    mc_dealer dealer;
    mc_pen pen;
    file *files, **last_file;
    file *waiting_files, **last_waiting; /* the one that has waited longest comes first */
    size_t waiting_size;

    pthread_mutex_t lock; /* for the loads, and each file's `loads_written` */
    pthread_cond_t written;
    load *loads, **last_load;
} file_per_value;

static void make_load(file_per_value *self, file *target) {
    load *made = mc_allocate(sizeof *made);
    *made = (load){.target = target, .number = target->loads_made++, .text = target->waiting};
    self->waiting_size -= target->waiting.capacity;
    target->waiting = (mc_buffer){0};
    pthread_mutex_lock(&self->lock);
    *self->last_load = made;
    self->last_load = &made->next;
    pthread_mutex_unlock(&self->lock);
}

static load *next_load(file_per_value *self) {
    pthread_mutex_lock(&self->lock);
    load *first = self->loads;
    if (first && !(self->loads = first->next))
        self->last_load = &self->loads;
    pthread_mutex_unlock(&self->lock);
    return first;
}

static void free_load(load *self) {
    mc_buffer_free(&self->text);
    mc_free(self);
}

/* Loads are taken in order, so an earlier one of the same file is in another worker's hands by now. */
static void write_load(file_per_value *self, mc_task *task, const load *own, mc_text bytes) {
    file *target = own->target;
    pthread_mutex_lock(&self->lock);
    while (target->loads_written != own->number)
        pthread_cond_wait(&self->written, &self->lock);
    pthread_mutex_unlock(&self->lock);

    mc_output_write(target->output, task, bytes.data, bytes.size);
    mc_output_rest(target->output, task);

    pthread_mutex_lock(&self->lock);
    target->loads_written++;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_broadcast(&self->written);
}

static void write_loads(mc_dealer *dealer, mc_task *task, mc_pen *pen) {
    file_per_value *self = (file_per_value *)dealer;
    for (load *own; !task->failed && (own = next_load(self)); free_load(own)) {
        mc_text text = {own->text.data, own->text.size};
        write_load(self, task, own, mc_compress(&pen->compressor, own->target->compression, text));
    }
}

static void keep_to_budget(file_per_value *self) {
    while (self->waiting_files && mc_dealer_is_over_budget(&self->dealer, self->waiting_size)) {
        file *oldest = self->waiting_files;
        if (!(self->waiting_files = oldest->next_waiting))
            self->last_waiting = &self->waiting_files;
        oldest->listed = false;
        if (oldest->waiting.size > 0)
            make_load(self, oldest);
    }
}

static void *open_file(mc_dealer *dealer, mc_task *task, const char *path) {
    file_per_value *self = (file_per_value *)dealer;
    const char *name = mc_shard_path(task, path);
    mc_output *output = mc_output_open(task, name, dealer->near, dealer->writer.append);
    if (!output)
        return NULL;
    file *target = mc_allocate(sizeof *target);
    *target = (file){.output = output, .compression = mc_compression_of_path(path)};
    *self->last_file = target;
    self->last_file = &target->next;
    target->has_rows = mc_pen_begin(&self->pen, task, output, name, &target->waiting);
    self->waiting_size += target->waiting.capacity;
    mc_output_rest(output, task);
    return target;
}

static void take(mc_dealer *dealer, mc_task *task, void *opened, mc_text text, size_t rows) {
    file_per_value *self = (file_per_value *)dealer;
    file *target = opened;
    size_t skips = target->has_rows ? 0 : mc_pen_skips(&self->pen), capacity = target->waiting.capacity;
    mc_pen_number(&self->pen, task, (mc_text){text.data + skips, text.size - skips}, target->rows,
                  &target->waiting);
    target->has_rows = true;
    target->rows += rows;
    self->waiting_size += target->waiting.capacity - capacity;
    if (target->waiting.size >= FILE_BUFFER_SIZE) {
        make_load(self, target);
    } else if (!target->listed) {
        target->listed = true;
        target->next_waiting = NULL;
        *self->last_waiting = target;
        self->last_waiting = &target->next_waiting;
    }
    if (target->waiting.capacity > capacity)
        keep_to_budget(self);
}

static mc_source *finish(mc_operator *run, mc_task *task) {
    file_per_value *self = (file_per_value *)run;
    for (file *target = self->files; target && !task->failed; target = target->next) {
        mc_pen_end(&self->pen, task, target->rows, &target->waiting);
        if (target->waiting.size > 0)
            make_load(self, target);
        write_loads(&self->dealer, task, &self->pen);
    }
    return NULL;
}

static void destroy(mc_operator *run) {
    file_per_value *self = (file_per_value *)run;
    for (load *left; (left = next_load(self));)
        free_load(left);
    for (file *target; (target = self->files);) {
        self->files = target->next;
        mc_buffer_free(&target->waiting);
        mc_free(target);
    }
    mc_pen_free(&self->pen);
    mc_dealer_free(&self->dealer);
    mc_free(self);
}

mc_operator *mc_file_per_value_target(mc_writer writer) {
    file_per_value *self = mc_allocate(sizeof *self);
    *self = (file_per_value){.last_file = &self->files,
                             .last_waiting = &self->waiting_files,
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .written = PTHREAD_COND_INITIALIZER,
                             .last_load = &self->loads};
    mc_dealer_init(&self->dealer, writer, (mc_dealer_hooks){open_file, take, write_loads});
    self->dealer.writer.run.finish = finish;
    self->dealer.writer.run.destroy = destroy;
    self->pen = mc_pen_new(&self->dealer.writer);
    return &self->dealer.writer.run;
}
