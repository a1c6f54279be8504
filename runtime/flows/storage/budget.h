/* The memory of --memory, which all operators share. Safe on any thread. */
#ifndef MC_FLOWS_STORAGE_BUDGET_H
#define MC_FLOWS_STORAGE_BUDGET_H

#include <stdbool.h>
#include <stddef.h>

/* Up to how many sixteenths of the budget may be in use for a kind of data to stay in memory. The more that
   spilling it costs, the longer it stays. */
typedef enum mc_share {
    MC_SHARE_LOG = 1,
    MC_SHARE_SEQUENTIAL = 8,
    MC_SHARE_GROUPS = 12,
    MC_SHARE_LOOKUP = 15,
} mc_share;

/* Whether a holder of `own` bytes may take `more`. A little is always allowed, so that none starves. */
bool mc_budget_allows(mc_share share, size_t own, size_t more);
size_t mc_budget_left(void); /* likewise never less than a little */
void mc_budget_take(size_t size);
void mc_budget_give(size_t size);

/* Zeroed memory that counts against the budget. A zeroed region is empty. */
typedef struct mc_region {
    char *data;
    size_t size;
} mc_region;

mc_region mc_region_new(size_t size);
void *mc_region_fit(mc_region *region, size_t size); /* loses the contents if it has to grow */
void mc_region_free(mc_region *region);

#endif
