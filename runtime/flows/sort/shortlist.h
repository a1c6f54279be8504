/* For a sort of which only the first rows are wanted: one worker's knowledge of which rows come too late. */
#ifndef MC_FLOWS_SORT_SHORTLIST_H
#define MC_FLOWS_SORT_SHORTLIST_H

#include "flows/sort/order.h"
#include "flows/storage/draft.h"

/* Zeroed is ready. */
typedef struct mc_shortlist {
    mc_buffer bound; /* a key; as many rows as are wanted came earlier and sort no later */
    mc_entries spare;
    mc_region scratch;
} mc_shortlist;

/* The rows that may still be wanted, in the arena. `keys` are theirs. */
mc_batch mc_shortlist_filter(const mc_shortlist *list, mc_arena *arena, mc_batch batch, size_t row_size,
                             const mc_draft *keys);

/* Leaves only the first `wanted` entries, at least 1, and gives the number of the others. */
size_t mc_shortlist_cut(mc_shortlist *list, mc_entries *entries, size_t wanted);

void mc_shortlist_free(mc_shortlist *list);

#endif
