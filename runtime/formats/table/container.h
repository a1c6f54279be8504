/* The binary files that spreadsheet programs save, told by their first bytes. */
#ifndef MC_FORMATS_TABLE_CONTAINER_H
#define MC_FORMATS_TABLE_CONTAINER_H

#include "base/task.h"
#include "values/value.h"

typedef enum mc_container {
    MC_CONTAINER_NONE,
    MC_CONTAINER_ZIP,
    MC_CONTAINER_OPEN_DOCUMENT,
    MC_CONTAINER_COMPOUND, /* .xls, and any workbook with a password */
} mc_container;

enum { MC_CONTAINER_HEAD_SIZE = 80 };

mc_container mc_container_of(mc_text head);
size_t mc_container_head_size(mc_text head); /* the bytes that tell, of a file that starts so; at least 4 */

/* Ends the step with what the file is, and what to do about it. */
void mc_refuse_container(mc_task *task, mc_container container, mc_origin file);

#endif
