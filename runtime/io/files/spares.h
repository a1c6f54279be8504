/* An append adds to a copy of its file, so a loop of them would take quadratic time. From a job's second
   append on, the version that it replaces is kept, and the next copy need only add what that lacks. */
#ifndef MC_IO_FILES_SPARES_H
#define MC_IO_FILES_SPARES_H

#include "io/files/output.h"

/* Just before the output is renamed to its target. */
void mc_note_replacement(const mc_output *output);

/* Whether the output's `original` is what an append of this job has left. */
bool mc_follows_own_append(const mc_output *output);

/* Gives such an output a name, a descriptor and the start of its original, if there is a spare. */
bool mc_take_spare(mc_output *output);

/* Before a folder is used as a whole, since spares wait in hidden folders. */
void mc_drop_spares(void);

#endif
