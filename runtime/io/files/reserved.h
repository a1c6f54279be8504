/* The file of --stats, which is written last and so must be none that the job's flows read or write. */
#ifndef MC_IO_FILES_RESERVED_H
#define MC_IO_FILES_RESERVED_H

#include "base/task.h"

void mc_reserve_file(const char *path); /* once, before the first step */

/* Fails if the path leads to that file. */
void mc_refuse_reserved(mc_task *task, const char *verb, const char *path);

bool mc_release_reserved(void); /* false if the job has asked for the file */

#endif
