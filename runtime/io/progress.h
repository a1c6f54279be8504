/* A progress bar on standard error, which follows the bytes that are read. Safe on any thread. */
#ifndef MC_IO_PROGRESS_H
#define MC_IO_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

double mc_clock_seconds(void); /* it never goes back */

void mc_progress_enable(void); /* before the first step; until then the others do nothing */
bool mc_progress_enabled(void);

/* A total of 0 is not known. */
void mc_progress_show(const char *name, int64_t done, int64_t total);

/* Before anything else is written to the terminal. */
void mc_progress_clear(void);

#endif
