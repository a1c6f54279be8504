/* A target whose path uses the row. Workers format rows in parallel, and deal them to the files in turn. */
#include "io/writer.h"

#include "base/memory.h"
#include "base/settings.h"
#include "io/path.h"
#include "io/path_index.h"
#include "values/text.h"
#include <limits.h>
#include <string.h>

enum {
    MOST_FILES = 1000000,
    FILE_BUFFER_SIZE = 256 << 10,
    LEAST_BUDGET = 8 << 20,
    BUDGET_PER_FILE = 2 << 10
};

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
    mc_writer writer;
    size_t folder_size; /* of the part of each path that the job names */
    char *near;
    mc_pen pen;
    mc_buffer packed;
    mc_path_index by_path;
    file *files, **last_file, *waiting_files;
    size_t waiting_size;
} file_per_value;

/* In a worker's sheet, each of these is followed by a path and by the text of its rows. */
typedef struct piece {
    size_t path_size, text_size, rows;
    mc_origin origin;
} piece;

typedef struct sheet {
    mc_pen pen;
    mc_buffer pieces;
} sheet;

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
    if (self->by_path.count == MOST_FILES) {
        mc_stop(task, MC_BAD_DATA, "%s goes to more than %d files, which is the limit",
                self->writer.binding.flow, MOST_FILES);
        return NULL;
    }
    file *target = mc_allocate(sizeof *target + path.size + 1);
    memcpy(target->path, path.data, path.size);
    *self->last_file = target;
    self->last_file = &target->next;
    mc_path_index_put(&self->by_path, (mc_text){target->path, path.size}, target);
    target->compression = mc_compression_of_path(target->path);
    const char *name = mc_shard_path(task, target->path);
    if (!(target->output = mc_output_open(task, name, self->near, self->writer.append)))
        return NULL;
    target->has_rows = mc_pen_begin(&self->pen, task, target->output, name, &target->waiting);
    self->waiting_size += target->waiting.capacity;
    mc_output_rest(target->output, task);
    return target;
}

/* The budget grows with the number of files, or each would be opened for a row or two. */
static bool is_over_budget(const file_per_value *self) {
    return self->waiting_size >= LEAST_BUDGET &&
           (self->waiting_size >= self->by_path.count * BUDGET_PER_FILE ||
            self->waiting_size >= mc_current_settings.memory / 4);
}

static void add_text(file_per_value *self, mc_task *task, file *target, const char *text, size_t size) {
    size_t skips = target->has_rows ? 0 : mc_pen_skips(&self->pen), capacity = target->waiting.capacity;
    target->has_rows = true;
    mc_buffer_append(&target->waiting, text + skips, size - skips);
    self->waiting_size += target->waiting.capacity - capacity;
    if (!target->listed) {
        target->listed = true;
        target->next_waiting = self->waiting_files;
        self->waiting_files = target;
    }
    if (target->waiting.size >= FILE_BUFFER_SIZE)
        flush(self, task, target);
    if (is_over_budget(self))
        flush_all(self, task);
}

static void deal(mc_operator *run, mc_stage *stage) {
    file_per_value *self = (file_per_value *)run;
    mc_buffer *pieces = &((sheet *)stage->local)->pieces;
    for (size_t at = 0; at < pieces->size && !stage->task->failed;) {
        piece head;
        memcpy(&head, pieces->data + at, sizeof head);
        mc_text path = {pieces->data + at + sizeof head, head.path_size};
        file *target = mc_path_index_find(&self->by_path, path);
        if (target || (target = open_file(self, stage->task, path))) {
            target->rows += head.rows;
            add_text(self, stage->task, target, path.data + path.size, head.text_size);
        }
        if (stage->task->failed)
            mc_fault_from(stage->task, head.origin);
        at += sizeof head + head.path_size + head.text_size;
    }
    pieces->size = 0;
}

static const char *flaw_of_name(const char *name, size_t size) {
    if (size == 2 && memcmp(name, "..", 2) == 0)
        return "it leads out of the folder that the job names";
    if (size == 0 || (size == 1 && *name == '.'))
        return "the name of a file or folder in it is empty";
    return size > NAME_MAX ? "a name in it is longer than 255 bytes" : NULL;
}

static const char *flaw_of_path(const file_per_value *self, mc_text path) {
    if (path.size <= self->folder_size)
        return flaw_of_name("", 0);
    if (memcmp(path.data, self->writer.path, self->folder_size) != 0 ||
        (self->folder_size == 0 && *path.data == '/'))
        return flaw_of_name("..", 2);
    if (path.size >= PATH_MAX)
        return "it is longer than 4095 bytes";
    const char *flaw = NULL, *name = path.data + self->folder_size, *end = path.data + path.size;
    for (const char *at = name; at < end && !flaw; at++) {
        if ((unsigned char)*at < ' ')
            return "it holds a control character";
        if (*at == '/') {
            flaw = flaw_of_name(name, (size_t)(at - name));
            name = at + 1;
        }
    }
    return flaw ? flaw : flaw_of_name(name, (size_t)(end - name));
}

static void add_row(file_per_value *self, mc_stage *stage, mc_batch row) {
    sheet *own = stage->local;
    mc_task *task = stage->task;
    mc_text path = self->writer.binding.path_of_row(task, row.rows);
    const char *flaw = task->failed ? NULL : flaw_of_path(self, path);
    if (flaw)
        mc_fail(task, "path", "the path %s is refused: %s", mc_show(task, path.data, path.size), flaw);
    if (task->failed) {
        mc_writer_reject(&self->writer, stage, row, 0);
        return;
    }
    size_t start = own->pieces.size;
    piece head = {.path_size = path.size, .origin = *row.origins};
    mc_buffer_append(&own->pieces, &head, sizeof head);
    mc_buffer_append(&own->pieces, path.data, path.size);
    head.rows = mc_pen_rows(&own->pen, stage, row, &own->pieces);
    head.text_size = own->pieces.size - start - sizeof head - path.size;
    memcpy(own->pieces.data + start, &head, sizeof head);
    if (head.rows == 0)
        own->pieces.size = start;
}

static void consume(mc_operator *run, mc_stage *stage, mc_batch batch) {
    file_per_value *self = (file_per_value *)run;
    const sheet *own = stage->local;
    for (size_t i = 0; i < batch.count && !stage->task->failed; i++) {
        add_row(self, stage, mc_batch_part(batch, self->writer.binding.record->size, i, 1));
        if (own->pieces.size >= MC_WRITER_BYTES && !stage->task->failed && mc_take_turn(stage))
            deal(run, stage);
    }
}

static void *start(mc_operator *run, mc_stage *stage) {
    (void)stage;
    sheet *own = mc_allocate(sizeof *own);
    own->pen = mc_pen_new((mc_writer *)run);
    return own;
}

static void stop(mc_operator *run, mc_stage *stage) {
    (void)run;
    sheet *own = stage->local;
    mc_pen_free(&own->pen);
    mc_buffer_free(&own->pieces);
    mc_free(own);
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
    mc_free(self->near);
    mc_writer_free(&self->writer);
    mc_free(self);
}

mc_operator *mc_file_per_value_target(mc_writer writer) {
    file_per_value *self = mc_allocate(sizeof *self);
    self->writer = writer;
    self->writer.run = (mc_operator){.start = start,
                                     .consume = consume,
                                     .commit = deal,
                                     .stop = stop,
                                     .finish = finish,
                                     .destroy = destroy};
    self->folder_size = (size_t)(mc_path_name(writer.path) - writer.path);
    char *folder = mc_duplicate(writer.path, self->folder_size);
    self->near = mc_path_join(folder, "any");
    mc_free(folder);
    self->pen = mc_pen_new(&self->writer);
    self->last_file = &self->files;
    return &self->writer.run;
}
