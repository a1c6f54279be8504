#include "flows/storage/spill.h"

#include "io/system.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <string.h>

static pthread_once_t opened = PTHREAD_ONCE_INIT;
static int file = -1, open_error;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t end, reserved;

static void open_file(void) {
    file = mc_open_temporary();
    open_error = errno;
}

static void fail(mc_task *task, const char *verb, int error) {
    mc_stop(task, MC_BAD_ENVIRONMENT,
            "cannot %s the spill file in %s: %s (raise --memory, or set TMPDIR to a folder with room)", verb,
            mc_temporary_folder(), strerror(error));
}

uint64_t mc_spill_reserve(size_t size) {
    pthread_once(&opened, open_file);
    pthread_mutex_lock(&lock);
    uint64_t offset = end;
    end += size;
    reserved += size;
    pthread_mutex_unlock(&lock);
    return offset;
}

void mc_spill_release(uint64_t offset, size_t size) {
    fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset, (off_t)size);
    pthread_mutex_lock(&lock);
    reserved -= size;
    if (reserved == 0)
        end = 0;
    pthread_mutex_unlock(&lock);
}

void mc_spill_write(mc_task *task, uint64_t offset, const void *data, size_t size) {
    if (file < 0)
        fail(task, "create", open_error);
    else if (!task->failed && !mc_write_fully(file, data, size, (int64_t)offset))
        fail(task, "write", errno);
}

bool mc_spill_read(mc_task *task, uint64_t offset, void *data, size_t size) {
    ssize_t count = mc_read_fully(file, data, size, (int64_t)offset);
    if (count != (ssize_t)size)
        fail(task, "read", count < 0 ? errno : EIO);
    return count == (ssize_t)size;
}
