/* Values that are the same for all rows of a step. The first row that needs one computes it, so a fault
   comes only if and where it would without this. */
#ifndef MC_FUNCTIONS_ONCE_H
#define MC_FUNCTIONS_ONCE_H

#include "values/schema.h"

/* Zeroed is empty. */
typedef struct mc_once {
    const void *_Atomic value; /* NULL until it is kept */
    struct mc_once *next;
} mc_once;

/* Keeps a copy for all threads, unless the task has failed or no step is running. */
void mc_once_keep(mc_task *task, mc_once *once, const mc_type *type, const void *value);

/* Around a step's rows. Params and variables may change outside it, so the second forgets all values. */
void mc_once_begin(void);
void mc_once_end(void);

#endif
