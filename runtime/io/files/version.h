/* Tells whether a file has been replaced or written to. Zeroed stands for no file. */
#ifndef MC_IO_FILES_VERSION_H
#define MC_IO_FILES_VERSION_H

#include <stdbool.h>
#include <sys/stat.h>

typedef struct mc_version {
    ino_t inode;
    off_t size;
    struct timespec modified;
} mc_version;

static inline mc_version mc_version_of(const struct stat *status) {
    return (mc_version){status->st_ino, status->st_size, status->st_mtim};
}

static inline mc_version mc_version_at(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? mc_version_of(&status) : (mc_version){0};
}

static inline bool mc_is_same_version(mc_version left, mc_version right) {
    return left.inode == right.inode && left.size == right.size &&
           left.modified.tv_sec == right.modified.tv_sec && left.modified.tv_nsec == right.modified.tv_nsec;
}

#endif
