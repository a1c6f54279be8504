/* The clauses of a loop that need all its items. An item is a record whose first `key_count` fields are
   keys. */
#ifndef MC_FLOWS_LOOPS_H
#define MC_FLOWS_LOOPS_H

#include "values/schema.h"

mc_list mc_loop_order(mc_task *task, mc_list items, const mc_record *item, size_t key_count,
                      const bool *descending); /* stable */
mc_list mc_loop_distinct(mc_task *task, mc_list items, const mc_record *item, size_t key_count);

/* A list of lists of items, in order of first appearance. */
mc_list mc_loop_group(mc_task *task, mc_list items, const mc_record *item, size_t key_count);

#endif
