/* The C compiler, and the words that every call of it has. */
#ifndef MAPC_TOOLCHAIN_C_COMPILER_H
#define MAPC_TOOLCHAIN_C_COMPILER_H

#include "check/libraries.h"

typedef struct CCompiler {
    const char *name;  /* a program, perhaps with options */
    const char *stamp; /* changes when it or the system's libraries are upgraded */
    bool is_default;   /* it built mapc, and so the prebuilt runtime */
} CCompiler;

/* NULL means the default. If it is missing, the process ends with the package to install. */
CCompiler find_c_compiler(const char *name);

Strings compile_command(const CCompiler *compiler, const char *flags, const char *runtime_folder);
void add_step(Strings *line, const char *mode, const char *source, const char *output);

const char *link_flag(const Library *library, bool is_static);

/* If the compiler cannot find one of them, the process ends with the packages to install. */
void require_libraries(const CCompiler *compiler, Libraries libraries, bool is_static);

#endif
