#include "io/system.h"

#include "base/memory.h"
#include "io/path.h"
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

bool mc_stop_for_errno(mc_task *task, const char *verb, const char *path) {
    mc_stop(task, MC_BAD_ENVIRONMENT, "cannot %s %s: %s", verb, path, strerror(errno));
    return false;
}

/* A pipe that came from the parent process may be non-blocking. */
static bool should_retry(int descriptor, short event) {
    if (errno != EAGAIN)
        return errno == EINTR;
    return poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1) >= 0 || errno == EINTR;
}

ssize_t mc_read_fully(int descriptor, char *buffer, size_t size, int64_t offset) {
    size_t done = 0;
    while (done < size) {
        ssize_t count = offset < 0 ? read(descriptor, buffer + done, size - done)
                                   : pread(descriptor, buffer + done, size - done, offset + (int64_t)done);
        if (count == 0)
            break;
        if (count > 0)
            done += (size_t)count;
        else if (!should_retry(descriptor, POLLIN))
            return -1;
    }
    return (ssize_t)done;
}

bool mc_write_fully(int descriptor, const char *data, size_t size, int64_t offset) {
    for (size_t done = 0; done < size;) {
        ssize_t count = offset < 0 ? write(descriptor, data + done, size - done)
                                   : pwrite(descriptor, data + done, size - done, offset + (int64_t)done);
        if (count >= 0)
            done += (size_t)count;
        else if (!should_retry(descriptor, POLLOUT))
            return false;
    }
    return true;
}

void mc_widen_pipe(int descriptor) {
    enum { SIZE = 512 << 10 };
    int size = fcntl(descriptor, F_GETPIPE_SZ);
    if (size > 0 && size < SIZE)
        fcntl(descriptor, F_SETPIPE_SZ, SIZE);
}

bool mc_close_after(int descriptor, bool succeeded) {
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!succeeded)
        errno = cause;
    return succeeded && closed;
}

bool mc_copy_content(int from, int to, off_t offset) {
    enum { PIECE = 1 << 30 };
    if (lseek(to, offset, SEEK_SET) < 0)
        return false;
    for (;;) {
        ssize_t count = sendfile(to, from, &offset, PIECE);
        if (count == 0 || (count < 0 && errno != EINTR))
            return count == 0;
    }
}

/* /var/tmp comes before /tmp, which is often held in memory. */
const char *mc_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    if (folder && *folder)
        return folder;
    return access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

/* NFS and older overlay file systems have no O_TMPFILE. */
int mc_open_temporary(void) {
    int descriptor = open(mc_temporary_folder(), O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
    if (descriptor >= 0 || errno != EOPNOTSUPP)
        return descriptor;
    char *path = mc_path_join(mc_temporary_folder(), "mapc-XXXXXX");
    descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    mc_free(path);
    return descriptor;
}

bool mc_make_folder_of(const char *path) {
    char *folder = mc_path_folder(path);
    bool made = access(folder, F_OK) == 0 ||
                (errno == ENOENT && strcmp(folder, path) != 0 && mc_make_folder_of(folder) &&
                 (mkdir(folder, 0777) == 0 || errno == EEXIST) && mc_sync_folder_of(folder));
    mc_free(folder);
    return made;
}

/* A drop folder cannot be opened, and some file systems cannot sync a folder. Neither is a fault. */
bool mc_sync_folder_of(const char *path) {
    char *folder = mc_path_folder(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    mc_free(folder);
    if (descriptor < 0)
        return errno == EACCES;
    return mc_close_after(descriptor, fsync(descriptor) == 0 || errno == EINVAL);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void mc_remove_tree(const char *path) {
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
