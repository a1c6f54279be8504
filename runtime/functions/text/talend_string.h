/* Talend's TalendString routines. */
#ifndef MC_FUNCTIONS_TEXT_TALEND_STRING_H
#define MC_FUNCTIONS_TEXT_TALEND_STRING_H

#include "base/task.h"
#include "values/value.h"

mc_text mc_talend_escape_xml(mc_task *task, mc_text text);
mc_text mc_talend_escape_xml_unless_cdata(mc_task *task, mc_text text);
mc_text mc_talend_trim_character(mc_task *task, mc_text text, mc_text character, int32_t align);
mc_text mc_talend_add_escapes(mc_task *task, mc_text text, mc_text escape);
mc_text mc_talend_remove_accents(mc_task *task, mc_text text);
mc_text mc_talend_union(mc_task *task, mc_text separator, mc_list values);
mc_text mc_talend_random_text(mc_task *task, int32_t length);

#endif
