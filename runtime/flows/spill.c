#include "flows/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_once_t opened = PTHREAD_ONCE_INIT;
static const char *folder;
static int file = -1, open_error;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t end, reserved;

static int open_nameless(void) {
    int descriptor = open(folder, O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
    if (descriptor >= 0 || errno != EOPNOTSUPP)
        return descriptor;
    /* NFS and older overlay file systems have no O_TMPFILE. */
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/mapc-XXXXXX", folder);
    descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    return descriptor;
}

/* /var/tmp comes before /tmp, which is often held in memory. */
static void open_file(void) {
    folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
    file = open_nameless();
    open_error = errno;
}

static void fail(mc_task *task, const char *verb, int error) {
    mc_stop(task, MC_BAD_ENVIRONMENT,
            "cannot %s the spill file in %s: %s (raise --memory, or set TMPDIR to a folder with room)", verb,
            folder, strerror(error));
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
    for (size_t done = 0; done < size && !task->failed;) {
        ssize_t count = pwrite(file, (const char *)data + done, size - done, (off_t)(offset + done));
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            fail(task, "write", errno);
    }
}

bool mc_spill_read(mc_task *task, uint64_t offset, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(file, (char *)data + done, size - done, (off_t)(offset + done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            fail(task, "read", count == 0 ? EIO : errno);
            return false;
        }
    }
    return true;
}
