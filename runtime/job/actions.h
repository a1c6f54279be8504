/* What a job does between its steps. */
#ifndef MC_JOB_ACTIONS_H
#define MC_JOB_ACTIONS_H

#include "values/schema.h"

void mc_action_print(mc_task *task, mc_text text);
void mc_action_fail(mc_task *task, mc_text message);
void mc_action_move(mc_task *task, mc_text from, mc_text to, bool overwrite);
void mc_action_copy(mc_task *task, mc_text from, mc_text to, bool overwrite);
void mc_action_delete(mc_task *task, mc_text path);

typedef struct mc_file_entry {
    mc_text path, name, folder, extension;
    int64_t size;
    mc_datetime modified;
} mc_file_entry;

mc_list mc_list_files(mc_task *task, mc_text pattern); /* of mc_file_entry, in name order; maybe none */

mc_text mc_new_temporary_folder(mc_task *task);

/* `error` in a `catch` or an `errors` output. */
typedef struct mc_error {
    mc_text message, code;
} mc_error;

mc_error mc_row_error(mc_task *task); /* of the row error that mc_recover has just cleared */
mc_error mc_catch(mc_task *task);     /* clears any fault, and describes it in full */

/* Around `finally`: sets the fault aside, and then puts it back in place of any later one. */
mc_fault mc_fault_suspend(mc_task *task);
void mc_fault_resume(mc_task *task, const mc_fault *fault);

#endif
