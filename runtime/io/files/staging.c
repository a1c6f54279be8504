#include "io/files/staging.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "io/path.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char lock_name[] = "lock";

typedef struct staging {
    struct staging *next;
    char *home, *path;
    int number;
    int folder, lock;
    bool made_here;
    unsigned long names_used;
} staging;

static staging *_Atomic stagings;
static int users;

static void empty_folder(int folder) {
    _Alignas(struct dirent64) char entries[4096];
    lseek(folder, 0, SEEK_SET);
    for (ssize_t size; (size = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            if (entry->d_name[0] >= '0' && entry->d_name[0] <= '9')
                unlinkat(folder, entry->d_name, 0);
            at += entry->d_reclen;
        }
    }
}

static void remove_folder(const staging *self) {
    empty_folder(self->folder);
    unlinkat(self->folder, lock_name, 0);
    close(self->lock);
    rmdir(self->path);
}

static void sweep(void) {
    for (const staging *each = stagings; each; each = each->next)
        remove_folder(each);
}

static void free_staging(staging *self) {
    if (self->folder >= 0)
        close(self->folder);
    mc_free(self->home);
    mc_free(self->path);
    mc_free(self);
}

static staging *new_staging(const char *home, int number) {
    staging *self = mc_allocate(sizeof *self);
    mc_buffer name = {0};
    mc_buffer_printf(&name, ".mapc-pending-%d", number);
    *self = (staging){.home = mc_duplicate(home, strlen(home)), .number = number, .folder = -1};
    self->path = mc_path_join(home, name.data);
    mc_buffer_free(&name);
    return self;
}

/* Fails with EBUSY if the folder is another user's or a running job's, and with ENOENT if it has gone. */
static bool lock_folder(staging *self) {
    struct stat status;
    self->folder = open(self->path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (self->folder < 0) {
        errno = errno == EACCES || errno == ENOTDIR || errno == ELOOP ? EBUSY : errno;
        return false;
    }
    self->lock = openat(self->folder, lock_name, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (self->lock < 0)
        return false;
    /* Where locks are not supported, the folder's maker may use it, and nobody may sweep it. */
    bool taken = flock(self->lock, LOCK_EX | LOCK_NB) != 0 && (errno == EWOULDBLOCK || !self->made_here);
    if (!taken && fstat(self->lock, &status) == 0 && status.st_nlink > 0)
        return true;
    close(self->lock);
    errno = EBUSY;
    return false;
}

static bool is_own(const char *path) {
    struct stat status;
    errno = EBUSY;
    return lstat(path, &status) == 0 && status.st_uid == geteuid();
}

static bool occupy(staging *self) {
    bool made = self->made_here = mkdir(self->path, 0700) == 0;
    if (!made && (errno != EEXIST || !is_own(self->path)))
        return false;
    if (lock_folder(self))
        return true;
    int cause = errno;
    if (made)
        rmdir(self->path);
    errno = cause;
    return false;
}

static staging *open_staging(const char *home) {
    enum { MOST_JOBS_AT_ONCE = 10000 };
    for (int number = 0; number < MOST_JOBS_AT_ONCE; number++) {
        staging *self = new_staging(home, number);
        if (occupy(self)) {
            empty_folder(self->folder);
            return self;
        }
        int cause = errno;
        free_staging(self);
        errno = cause;
        if (cause != EBUSY && (cause != ENOENT || access(home, F_OK) != 0))
            break;
    }
    return NULL;
}

char *mc_staging_name(const char *folder) {
    staging *self = stagings;
    while (self && strcmp(self->home, folder) != 0)
        self = self->next;
    if (!self) {
        if (!(self = open_staging(folder)))
            return NULL;
        self->next = stagings;
        stagings = self;
        mc_set_sweeper(sweep);
    }
    char name[sizeof "18446744073709551615"];
    snprintf(name, sizeof name, "%lu", ++self->names_used);
    return mc_path_join(self->path, name);
}

/* Jobs that were killed while another ran left folders with higher numbers. */
static void remove_abandoned_after(const staging *own) {
    for (int number = own->number + 1;; number++) {
        staging *other = new_staging(own->home, number);
        bool exists = access(other->path, F_OK) == 0;
        if (exists && is_own(other->path) && lock_folder(other))
            remove_folder(other);
        free_staging(other);
        if (!exists)
            return;
    }
}

void mc_staging_begin(void) {
    users++;
}

void mc_staging_end(void) {
    if (--users > 0)
        return;
    for (staging *self; (self = stagings);) {
        remove_folder(self);
        stagings = self->next;
        remove_abandoned_after(self);
        free_staging(self);
    }
}
