/* A planned job as a C program. */
#ifndef MAPC_EMIT_EMIT_H
#define MAPC_EMIT_EMIT_H

#include "check/job.h"

typedef struct Emitted {
    const char *c_text;
    Strings libraries, extern_files;
} Emitted;

Emitted emit_job(Job *job);

#endif
