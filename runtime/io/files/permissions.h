#ifndef MC_IO_FILES_PERMISSIONS_H
#define MC_IO_FILES_PERMISSIONS_H

#include <stdbool.h>
#include <sys/stat.h>

/* Gives an open file the owner, mode and access list of an old one. False leaves the cause in errno. */
bool mc_keep_permissions(int descriptor, const char *old_path, const struct stat *old);

#endif
