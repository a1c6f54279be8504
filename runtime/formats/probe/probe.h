/* How a program that looks into a workbook or a database reports to `mapc infer`: a stream of items, each
   with a kind and a text. */
#ifndef MC_FORMATS_PROBE_PROBE_H
#define MC_FORMATS_PROBE_PROBE_H

#include "base/buffer.h"
#include "base/task.h"
#include "values/value.h"
#include <stdio.h>

/* Below these, the kinds are those of the format's values. */
enum { MC_PROBE_TABLE = 100, MC_PROBE_COLUMN, MC_PROBE_TYPE, MC_PROBE_NULLABLE, MC_PROBE_ROW_END };

void mc_probe_send(int kind, mc_text text);

/* Prints the task's fault, frees the task and gives the program's exit status. */
int mc_probe_end(mc_task *task);

/* Replaces the text, which has a NUL after it. False at the end. */
bool mc_probe_receive(FILE *stream, int *kind, mc_buffer *text);

#endif
