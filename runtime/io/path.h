/* The spelling of paths. The caller frees each `char *` that is returned. */
#ifndef MC_IO_PATH_H
#define MC_IO_PATH_H

#include "base/task.h"
#include "values/value.h"

char *mc_path_folder(const char *path); /* "." for a bare name */
const char *mc_path_name(const char *path);
char *mc_path_join(const char *folder, const char *name);
bool mc_path_has_extension(const char *path, const char *extension); /* such as ".gz", in any letter case */

/* The one absolute path, without links, of a file that need not exist. NULL leaves the cause in errno. */
char *mc_path_resolve(const char *path);

/* The nearest folder above the file that exists. */
char *mc_path_existing_folder(const char *path);

/* With a NUL at the end, in the task's arena. An empty path or a NUL inside is a fault, which gives NULL. */
const char *mc_path_of_text(mc_task *task, mc_text path);

#endif
