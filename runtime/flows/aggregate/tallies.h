/* One worker's own states for the first groups that it meets, which are merged into the shared ones at the
   end. Where groups are few or skewed, most rows then need no turn and no memory that another core has
   written. */
#ifndef MC_FLOWS_AGGREGATE_TALLIES_H
#define MC_FLOWS_AGGREGATE_TALLIES_H

#include "flows/aggregate/fold.h"

typedef struct mc_tallies {
    const mc_fold *folds;
    size_t fold_count;
    bool in_use; /* every fold commutes, and enough rows have found their group here */
    size_t tried, found;
    mc_keyset groups;
    mc_fold_memory memory;
    mc_buffer twins;  /* of each group, its own state and the shared one */
    char padding[64]; /* workers share no cache line */
} mc_tallies;

mc_tallies mc_tallies_new(const mc_fold *folds, size_t fold_count, size_t state_size);

/* Takes on the groups, whose shared states are given, while there is room. */
void mc_tallies_adopt(mc_tallies *tallies, const mc_key *keys, const uint64_t *hashes, char *const *shared,
                      size_t count);

/* Folds the rows whose groups it has. It lists the others, and gives their number. */
size_t mc_tallies_fold(mc_tallies *tallies, mc_task *task, const mc_draft *draft, const uint64_t *hashes,
                       mc_ingredient values, uint16_t *others);

/* When no worker runs any more. */
void mc_tallies_merge(mc_tallies *tallies, mc_arena *shared_memory);
void mc_tallies_free(mc_tallies *tallies);

#endif
