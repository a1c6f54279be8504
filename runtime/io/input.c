#include "io/input.h"

#include "base/memory.h"
#include "base/settings.h"
#include "io/coding/compression.h"
#include "io/coding/decoding.h"
#include "io/coding/encoding.h"
#include "io/files/output.h"
#include "io/files/reserved.h"
#include "io/files/version.h"
#include "io/path.h"
#include "io/pattern.h"
#include "io/progress.h"
#include "io/system.h"
#include "values/text.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct open_file {
    mc_input_file file;
    mc_reader stored; /* the bytes as they are stored */
    mc_reader *top;
    mc_input *input;
    int descriptor;
    int64_t stored_size; /* -1 unless it can be read at any offset */
    mc_version version;
    int64_t position;
    char magic[MC_MAGIC_SIZE];
    size_t magic_size;
    bool ended;
} open_file;

struct mc_input {
    mc_paths paths;
    const char *stored_at; /* if not at its path */
    open_file *files;
    size_t opened;
    char *encoding;
    int64_t total;
    _Atomic int64_t done;
};

static bool is_standard_input(const char *path) {
    return strcmp(path, "-") == 0;
}

static mc_paths one_path(const char *path) {
    mc_paths one = {mc_allocate(sizeof(char *)), 1};
    one.items[0] = mc_duplicate(path, strlen(path));
    return one;
}

static mc_paths find_paths(mc_task *task, const char *path) {
    if (!mc_path_is_pattern(path)) {
        if (!is_standard_input(path) && !mc_output_refuse_pending(task, "read", path) &&
            access(path, F_OK) != 0)
            mc_stop_for_errno(task, "read", path);
        return one_path(path);
    }
    mc_paths paths = mc_paths_matching(task, path);
    if (paths.count == 0)
        mc_stop(task, MC_BAD_ENVIRONMENT, "no file matches %s", path);
    for (size_t i = 0; i < paths.count; i++)
        mc_output_refuse_pending(task, "read", paths.items[i]);
    return paths;
}

static int64_t total_size(mc_paths paths) {
    int64_t total = 0;
    struct stat status;
    for (size_t i = 0; i < paths.count; i++)
        total += stat(paths.items[i], &status) == 0 ? status.st_size : 0;
    return total;
}

static mc_input *new_input(mc_task *task, mc_paths paths, mc_opt_text encoding) {
    mc_input *input = mc_allocate(sizeof *input);
    input->paths = paths;
    input->files = mc_allocate(paths.count * sizeof(open_file));
    input->encoding = mc_encoding_name(task, encoding);
    input->total = mc_progress_enabled() ? total_size(paths) : 0;
    if (!task->failed)
        return input;
    mc_input_close(input);
    return NULL;
}

mc_input *mc_input_open(mc_task *task, const mc_binding *binding, mc_text path, mc_opt_text encoding) {
    const mc_settings *settings = &mc_current_settings;
    const char *chosen = mc_path_overridden(settings->inputs, settings->input_count, binding->flow);
    if (!chosen)
        chosen = mc_path_of_text(task, path);
    if (task->failed)
        return NULL;
    mc_paths paths = find_paths(task, chosen);
    for (size_t i = 0; i < paths.count; i++)
        mc_refuse_reserved(task, "read", paths.items[i]);
    return new_input(task, paths, encoding);
}

mc_input *mc_input_open_as(mc_task *task, const char *stored_at, const char *path, const char *encoding) {
    mc_opt_text option = encoding ? mc_some_text(mc_text_of(encoding)) : (mc_opt_text){0};
    mc_input *input = new_input(task, one_path(path), option);
    if (input)
        input->stored_at = stored_at;
    return input;
}

static void close_file(open_file *self) {
    if (self->top)
        self->top->destroy(self->top);
    self->top = NULL;
    if (self->descriptor > STDIN_FILENO)
        close(self->descriptor);
    self->descriptor = -1;
}

void mc_input_close(mc_input *input) {
    if (!input)
        return;
    for (size_t i = 0; i < input->opened; i++)
        close_file(&input->files[i]);
    mc_paths_free(&input->paths);
    mc_free(input->files);
    mc_free(input->encoding);
    mc_free(input);
}

static size_t count_read(open_file *self, mc_task *task, ssize_t count) {
    if (count < 0) {
        mc_stop_for_errno(task, "read", self->file.path);
        return 0;
    }
    mc_input *input = self->input;
    if (mc_progress_enabled())
        mc_progress_show(mc_path_name(self->file.path), atomic_fetch_add(&input->done, count) + count,
                         input->total);
    return (size_t)count;
}

/* Of a file that something is still writing, a job would read a part, or parts of two versions. */
static const char *change_of(const open_file *self) {
    struct stat now;
    if (fstat(self->descriptor, &now) != 0)
        return NULL;
    if (now.st_size != self->stored_size)
        return now.st_size < self->stored_size ? "shrunk" : "grown";
    return mc_is_same_version(mc_version_of(&now), self->version) ? NULL : "changed";
}

static size_t read_stored_at(open_file *self, mc_task *task, char *buffer, size_t size, int64_t offset) {
    uint64_t left = offset < self->stored_size ? (uint64_t)(self->stored_size - offset) : 0;
    size_t wanted = size < left ? size : (size_t)left;
    size_t count = count_read(self, task, mc_read_fully(self->descriptor, buffer, wanted, offset));
    const char *change = count < wanted ? "shrunk" : change_of(self);
    if (change)
        mc_stop(task, MC_BAD_ENVIRONMENT, "%s has %s while it was being read; run the job once it is whole",
                self->file.path, change);
    return count;
}

/* Wakes now and then, so that a silent pipe does not keep a job that has failed from ending. */
static ssize_t read_when_ready(int descriptor, const mc_task *task, char *buffer, size_t size) {
    enum { PATIENCE_MS = 50 };
    while (!task->is_called_off || !task->is_called_off(task)) {
        int ready = poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, PATIENCE_MS);
        ssize_t count = ready > 0 ? read(descriptor, buffer, size) : -1;
        if (count >= 0 || (ready != 0 && errno != EINTR && errno != EAGAIN))
            return count;
    }
    errno = ECANCELED;
    return -1;
}

static size_t read_stream(open_file *self, mc_task *task, char *buffer, size_t size) {
    size_t count = 0;
    for (size_t at = (size_t)self->position; at < self->magic_size && count < size; at++)
        buffer[count++] = self->magic[at];
    while (count < size && !self->ended) {
        size_t more =
            count_read(self, task, read_when_ready(self->descriptor, task, buffer + count, size - count));
        self->ended = more == 0;
        count += more;
    }
    task->reads_pipe = !self->ended;
    return count;
}

static size_t read_stored(mc_reader *reader, mc_task *task, char *buffer, size_t size) {
    open_file *self = (open_file *)(void *)((char *)reader - offsetof(open_file, stored));
    size_t count = self->stored_size < 0 ? read_stream(self, task, buffer, size)
                                         : read_stored_at(self, task, buffer, size, self->position);
    self->position += (int64_t)count;
    return count;
}

static void leave_stored(mc_reader *reader) {
    (void)reader;
}

/* The files of /proc and /sys take no blocks, and their sizes mean nothing. */
static bool open_descriptor(open_file *self, const char *path) {
    struct stat status;
    self->descriptor = is_standard_input(path) ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (self->descriptor < 0 || fstat(self->descriptor, &status) != 0)
        return false;
    bool seekable = S_ISREG(status.st_mode) && status.st_size > 0 && status.st_blocks > 0 &&
                    (self->descriptor != STDIN_FILENO || lseek(STDIN_FILENO, 0, SEEK_CUR) == 0);
    self->stored_size = seekable ? status.st_size : -1;
    self->version = mc_version_of(&status);
    if (!seekable)
        mc_widen_pipe(self->descriptor);
    ssize_t count = mc_read_fully(self->descriptor, self->magic, MC_MAGIC_SIZE, seekable ? 0 : -1);
    self->magic_size = count > 0 ? (size_t)count : 0;
    self->ended = count < MC_MAGIC_SIZE;
    return count >= 0;
}

/* The content decides before the name, so that a pipe may be compressed too. */
static void stack_readers(open_file *self) {
    mc_compression compression = mc_compression_of_magic(self->magic, self->magic_size);
    if (compression == MC_UNCOMPRESSED)
        compression = mc_compression_of_path(self->file.path);
    self->top = &self->stored;
    if (compression != MC_UNCOMPRESSED)
        self->top = (compression == MC_GZIP ? mc_gzip_reader : mc_zstd_reader)(self->top, self->file.path);
    if (self->input->encoding)
        self->top = mc_decoding_reader(self->top, self->file.origin, self->input->encoding);
    if (self->input->encoding && mc_decodes_in_parts(self->input->encoding))
        self->file.parted = self->top;
    self->file.size = self->top == &self->stored ? self->stored_size : -1;
}

mc_input_file *mc_input_next_file(mc_input *input, mc_task *task) {
    if (task->failed || input->opened == input->paths.count)
        return NULL;
    size_t index = input->opened++;
    const char *path = input->paths.items[index];
    open_file *self = &input->files[index];
    self->file = (mc_input_file){
        .path = path, .origin = mc_origin_register(path), .index = index, .count = input->paths.count};
    self->stored = (mc_reader){read_stored, leave_stored};
    self->input = input;
    if (!open_descriptor(self, input->stored_at ? input->stored_at : path)) {
        mc_stop_for_errno(task, "read", path);
        return NULL;
    }
    stack_readers(self);
    return &self->file;
}

void mc_input_close_file(mc_input_file *file) {
    close_file((open_file *)file);
}

size_t mc_input_read(mc_input_file *file, mc_task *task, char *buffer, size_t size) {
    mc_reader *top = ((open_file *)file)->top;
    return top->read(top, task, buffer, size);
}

size_t mc_input_read_at(mc_input_file *file, mc_task *task, char *buffer, size_t size, int64_t offset) {
    return read_stored_at((open_file *)file, task, buffer, size, offset);
}
