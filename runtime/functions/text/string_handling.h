/* Talend's StringHandling and SQLike routines. Talend calls a text vacant when it is null or empty. */
#ifndef MC_FUNCTIONS_TEXT_STRING_HANDLING_H
#define MC_FUNCTIONS_TEXT_STRING_HANDLING_H

#include "functions/text/strings.h"

static inline int32_t mc_talend_len(mc_opt_text text) {
    return text.present ? mc_text_length(text.value) : -1;
}

static inline int32_t mc_talend_index(mc_opt_text text, mc_opt_text part) {
    return text.present && part.present ? mc_text_index_of(text.value, part.value) : -1;
}

bool mc_talend_alpha(mc_opt_text text);
bool mc_talend_is_alpha(mc_opt_text text);
int32_t mc_talend_count(mc_opt_text text, mc_opt_text part);
mc_text mc_talend_dquote(mc_task *task, mc_text text);
mc_text mc_talend_squote(mc_task *task, mc_text text);
mc_text mc_talend_left(mc_task *task, mc_text text, int32_t count);
mc_text mc_talend_right(mc_task *task, mc_text text, int32_t count);
mc_text mc_talend_space(mc_task *task, int32_t count);
mc_text mc_talend_str(mc_task *task, mc_text text, int32_t count);
mc_opt_text mc_talend_ltrim(mc_text text, mc_opt_text set);
mc_opt_text mc_talend_rtrim(mc_text text, mc_opt_text set);
mc_opt_text mc_talend_substr(mc_text text, int32_t start, mc_opt_int length);
mc_opt_text mc_talend_lpad(mc_task *task, mc_text text, int32_t length, mc_opt_text pad);
mc_opt_text mc_talend_rpad(mc_task *task, mc_text text, int32_t length, mc_opt_text pad);
mc_opt_int mc_talend_instr(mc_task *task, mc_text text, mc_text part, mc_opt_int start,
                           mc_opt_int occurrence);
mc_opt_text mc_talend_number_to_char(mc_task *task, mc_any number);

static inline mc_opt_text mc_talend_ltrim_blanks(mc_text text) {
    return mc_talend_ltrim(text, (mc_opt_text){0});
}

static inline mc_opt_text mc_talend_rtrim_blanks(mc_text text) {
    return mc_talend_rtrim(text, (mc_opt_text){0});
}

static inline mc_opt_text mc_talend_lpad_blanks(mc_task *task, mc_text text, int32_t length) {
    return mc_talend_lpad(task, text, length, (mc_opt_text){0});
}

static inline mc_opt_text mc_talend_rpad_blanks(mc_task *task, mc_text text, int32_t length) {
    return mc_talend_rpad(task, text, length, (mc_opt_text){0});
}

mc_text mc_talend_mid(mc_opt_text text, int32_t start, int32_t length);
mc_text mc_talend_mid_index(mc_opt_text text, mc_text delimiter, int32_t count);

static inline mc_text mc_talend_mid_rest(mc_opt_text text, int32_t start) {
    return mc_talend_mid(text, start, INT32_MAX);
}

#endif
