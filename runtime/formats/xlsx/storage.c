#include "formats/xlsx/storage.h"

#include "base/memory.h"
#include "io/system.h"
#include <errno.h>
#include <unistd.h>

static bool stop_temporary(mc_task *task) {
    return mc_stop_for_errno(task, "keep a temporary workbook in", mc_temporary_folder());
}

static bool write_here(mc_xlsx_storage *self, const char *data, size_t size) {
    if (!mc_write_fully(self->descriptor, data, size, (int64_t)self->position))
        return stop_temporary(self->task);
    self->position += size;
    self->size = self->position > self->size ? self->position : self->size;
    return true;
}

bool mc_xlsx_storage_temporary(mc_xlsx_storage *self, mc_task *task) {
    *self = (mc_xlsx_storage){.task = task, .descriptor = mc_open_temporary()};
    return self->descriptor >= 0 || stop_temporary(task);
}

bool mc_xlsx_storage_of_file(mc_xlsx_storage *self, mc_task *task, mc_input_file *file) {
    enum { PIECE = 256 << 10 };
    *self = (mc_xlsx_storage){.task = task, .file = file, .descriptor = -1, .size = (uint64_t)file->size};
    if (file->size >= 0 || !mc_xlsx_storage_temporary(self, task))
        return !task->failed;
    char *piece = mc_reallocate(NULL, PIECE);
    for (size_t size; !task->failed && (size = mc_input_read(file, task, piece, PIECE)) > 0;)
        write_here(self, piece, size);
    mc_free(piece);
    return !task->failed;
}

void mc_xlsx_storage_close(mc_xlsx_storage *self) {
    if (self->descriptor >= 0)
        close(self->descriptor);
    zip_error_fini(&self->error);
}

size_t mc_xlsx_storage_read(mc_xlsx_storage *self, char *buffer, size_t size, uint64_t offset) {
    if (self->file)
        return mc_input_read_at(self->file, self->task, buffer, size, (int64_t)offset);
    ssize_t count = mc_read_fully(self->descriptor, buffer, size, (int64_t)offset);
    return count >= 0 || stop_temporary(self->task) ? (size_t)count : 0;
}

static zip_int64_t report(mc_xlsx_storage *self, int code, zip_int64_t result) {
    if (!self->task->failed)
        return result;
    zip_error_set(&self->error, code, 0);
    return -1;
}

static zip_int64_t serve(void *user, void *data, zip_uint64_t size, zip_source_cmd_t command) {
    mc_xlsx_storage *self = user;
    zip_int64_t result;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
    case ZIP_SOURCE_STAT:
        ((zip_stat_t *)data)->size = self->size;
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_OPEN:
    case ZIP_SOURCE_BEGIN_WRITE:
        self->position = 0;
        return 0;
    case ZIP_SOURCE_READ:
        size = mc_xlsx_storage_read(self, data, size, self->position);
        self->position += size;
        return report(self, ZIP_ER_READ, (zip_int64_t)size);
    case ZIP_SOURCE_WRITE:
        write_here(self, data, size);
        return report(self, ZIP_ER_WRITE, (zip_int64_t)size);
    case ZIP_SOURCE_SEEK:
    case ZIP_SOURCE_SEEK_WRITE:
        result = zip_source_seek_compute_offset(self->position, self->size, data, size, &self->error);
        self->position = result < 0 ? self->position : (uint64_t)result;
        return result < 0 ? -1 : 0;
    case ZIP_SOURCE_TELL:
    case ZIP_SOURCE_TELL_WRITE:
        return (zip_int64_t)self->position;
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&self->error, data, size);
    default:
        return 0;
    }
}

zip_t *mc_xlsx_storage_unzip(mc_xlsx_storage *self, int flags) {
    errno = 0;
    zip_source_t *source = zip_source_function_create(serve, self, &self->error);
    zip_t *zip = source ? zip_open_from_source(source, flags, &self->error) : NULL;
    if (!zip && errno == ENOMEM) /* libzip may take that for a missing directory */
        mc_die("out of memory");
    if (source && !zip)
        zip_source_free(source);
    return zip;
}
