/* The runtime that jobs link: prebuilt beside mapc, or compiled here for another C compiler. */
#ifndef MAPC_TOOLCHAIN_RUNTIME_H
#define MAPC_TOOLCHAIN_RUNTIME_H

#include "check/libraries.h"
#include "toolchain/c_compiler.h"

const char *runtime_folder(void); /* of its headers and sources */

/* Changes when the runtime does. */
const char *runtime_stamp(void);

/* The static libraries that hold the runtime for a job. */
Strings runtime_archives(const CCompiler *compiler, Libraries libraries);

#endif
