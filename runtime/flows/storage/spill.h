/* The one file for all that does not fit in --memory. It has no name, so it is gone after any exit.
   Safe on any thread. A failure ends the step. */
#ifndef MC_FLOWS_STORAGE_SPILL_H
#define MC_FLOWS_STORAGE_SPILL_H

#include "base/task.h"

uint64_t mc_spill_reserve(size_t size); /* gives the offset */
void mc_spill_release(uint64_t offset, size_t size);
void mc_spill_write(mc_task *task, uint64_t offset, const void *data, size_t size);
bool mc_spill_read(mc_task *task, uint64_t offset, void *data, size_t size);

#endif
