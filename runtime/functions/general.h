/* Talend's Relational routines, loops of a fixed length, paths and the environment. */
#ifndef MC_FUNCTIONS_GENERAL_H
#define MC_FUNCTIONS_GENERAL_H

#include "base/task.h"
#include "values/value.h"

static inline bool mc_not(bool value) {
    return !value;
}

static inline int32_t mc_one_if_null(mc_any value) {
    return !value.present;
}

static inline mc_text mc_line_separator(void) {
    return MC_TEXT("\n");
}

mc_list mc_range_between(mc_task *task, int32_t start, int32_t end);

static inline mc_list mc_range(mc_task *task, int32_t count) {
    return mc_range_between(task, 0, count);
}

mc_text mc_path_file_name(mc_text path);
mc_opt_text mc_path_file_folder(mc_text path);
bool mc_file_exists(mc_task *task, mc_text path);
mc_opt_text mc_environment_variable(mc_task *task, mc_text name);

#endif
