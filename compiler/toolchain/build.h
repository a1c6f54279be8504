/* From a program's C to an executable. A failure ends the process with a message. */
#ifndef MAPC_TOOLCHAIN_BUILD_H
#define MAPC_TOOLCHAIN_BUILD_H

#include "compile.h"

typedef struct BuildOptions {
    const char *c_compiler; /* NULL for the one that built mapc */
    bool is_static, is_native;
} BuildOptions;

/* Each gives the executable's path: in the cache, or in the workspace. */
const char *build_cached(const Program *program, BuildOptions options);
const char *build_afresh(const Program *program, BuildOptions options);

/* The linker's account of all that it took into the executable. */
const char *link_map(const Program *program);

_Noreturn void run_program(const Program *program, Strings arguments);

#endif
