/* How a value is spelt in an element. */
#ifndef MC_FORMATS_EDI_SPELLING_H
#define MC_FORMATS_EDI_SPELLING_H

#include "formats/tree/plan.h"

/* For a scalar that is not null or text. It may use `room`, of MC_PRINT_ROOM bytes, and may fail the task. */
mc_text mc_edi_spell(mc_task *task, const mc_tree_value *value, const void *content, char decimal_mark,
                     char *room);

#endif
