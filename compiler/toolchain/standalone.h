/* A folder that builds a job with CMake and a C compiler alone. */
#ifndef MAPC_TOOLCHAIN_STANDALONE_H
#define MAPC_TOOLCHAIN_STANDALONE_H

#include "compile.h"

void write_standalone(const Program *program, const char *folder);

/* The job's C alone. Like the folder, it replaces only what mapc wrote. */
void write_c_file(const Program *program, const char *path);

#endif
