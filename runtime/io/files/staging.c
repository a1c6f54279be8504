#include "io/files/staging.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "io/path.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char lock_name[] = "lock", lasting_prefix[] = "kept-";

typedef struct staging {
    struct staging *_Atomic next;
    char *home, *path;
    int number;
    int folder, lock;
    bool made_here;
    unsigned long names_used;
} staging;

static staging *_Atomic stagings;
static int users;

/* Returns whether a lasting file has stayed. */
static bool empty_folder(int folder, bool keeps_lasting) {
    _Alignas(struct dirent64) char entries[4096];
    bool any_stayed = false;
    lseek(folder, 0, SEEK_SET);
    for (ssize_t size; (size = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(entries + at);
            bool is_lasting = strncmp(entry->d_name, lasting_prefix, strlen(lasting_prefix)) == 0;
            if (is_lasting && keeps_lasting)
                any_stayed = true;
            else if (is_lasting || (entry->d_name[0] >= '0' && entry->d_name[0] <= '9'))
                unlinkat(folder, entry->d_name, 0);
            at += entry->d_reclen;
        }
    }
    return any_stayed;
}

static void remove_folder(const staging *self) {
    empty_folder(self->folder, false);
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
            empty_folder(self->folder, false);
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

static char *new_name(const char *folder, const char *prefix) {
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
    char name[sizeof lasting_prefix + sizeof "18446744073709551615"];
    snprintf(name, sizeof name, "%s%lu", prefix, ++self->names_used);
    return mc_path_join(self->path, name);
}

char *mc_staging_name(const char *folder) {
    return new_name(folder, "");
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

/* Between two steps, somebody may have moved the folder around it. */
static bool is_in_place(const staging *self) {
    struct stat opened, named;
    return fstat(self->folder, &opened) == 0 && stat(self->path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

static void close_stagings(bool keeps_lasting) {
    staging *_Atomic *link = &stagings;
    for (staging *self; (self = *link);) {
        if (keeps_lasting && empty_folder(self->folder, true) && is_in_place(self)) {
            link = &self->next;
            continue;
        }
        remove_folder(self);
        *link = self->next;
        remove_abandoned_after(self);
        free_staging(self);
    }
}

static void close_all_stagings(void) {
    close_stagings(false);
}

char *mc_staging_lasting_name(const char *folder) {
    static bool is_registered;
    is_registered = is_registered || atexit(close_all_stagings) == 0;
    return is_registered ? new_name(folder, lasting_prefix) : NULL;
}

void mc_staging_begin(void) {
    if (users++ == 0)
        close_stagings(true);
}

void mc_staging_end(void) {
    if (--users == 0)
        close_stagings(true);
}
