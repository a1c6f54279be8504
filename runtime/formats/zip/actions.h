/* The actions zip and unzip: see docs/files.md. */
#ifndef MC_FORMATS_ZIP_ACTIONS_H
#define MC_FORMATS_ZIP_ACTIONS_H

#include "base/task.h"
#include "values/value.h"

void mc_action_zip(mc_task *task, mc_text from, mc_text to, bool overwrite);
void mc_action_unzip(mc_task *task, mc_text from, mc_text to, bool overwrite, bool flat);

#endif
