/* What `parse` needs, for a document that is held in a field. */
#ifndef MC_FORMATS_TREE_FIELDS_H
#define MC_FORMATS_TREE_FIELDS_H

#include "formats/tree/window.h"
#include "values/schema.h"

#define MC_TREE_FIELD_START ((mc_tree_place){1, 1})

/* Where this thread keeps its reader of one format, record and variant, from call to call. It holds NULL at
   first. `destroy` stands for the format, and is called when the thread ends. */
void **mc_tree_kept_reader(void (*destroy)(void *reader), const mc_record *record, mc_opt_text variant);

/* A copy in the task's arena, without a byte order mark, that is padded as a window's bytes are. */
mc_buffer mc_tree_field_document(mc_task *task, mc_text text);

/* After a fault: makes it a row error of the row that holds the field, and zeroes the result. */
void mc_tree_fail_field(mc_task *task, const mc_record *record, void *row);

#endif
