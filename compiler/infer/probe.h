/* Builds and runs a small program around one call of the runtime. So mapc can look into workbooks and
   databases without linking their libraries itself. */
#ifndef MAPC_INFER_PROBE_H
#define MAPC_INFER_PROBE_H

#include "formats/probe/probe.h"
#include "support/pool.h"

/* The call gives the exit status, and may use `task` and `argv`. Each item that it reports is passed on.
   Its failure ends the process, after its own message. */
void run_probe(const char *includes, const char *call, const char *library, Strings arguments,
               void (*take)(void *user, int kind, mc_text text), void *user);

#endif
