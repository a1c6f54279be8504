/* The two halves of the commit of files. Each takes a list, and skips the direct and the replaced. */
#ifndef MC_IO_FILES_PLACING_H
#define MC_IO_FILES_PLACING_H

#include "io/files/output.h"

void mc_prepare_drafts(mc_task *task, mc_output *outputs); /* all that may fail, short of the renames */
void mc_place_drafts(mc_task *task, const mc_output *outputs);

#endif
