/* The one layout of a job's text. */
#ifndef MAPC_FORMAT_FORMAT_H
#define MAPC_FORMAT_FORMAT_H

#include "syntax/diagnostics.h"

/* NULL if it reported an error. The job needs to parse, but not to pass the checker. */
const char *format_job(const Source *source, Diagnostics *diagnostics);

#endif
