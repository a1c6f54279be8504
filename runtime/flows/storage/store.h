/* Bytes that an operator keeps: in memory while the budget allows, and in the spill file after that. */
#ifndef MC_FLOWS_STORAGE_STORE_H
#define MC_FLOWS_STORAGE_STORE_H

#include "base/task.h"
#include "flows/storage/budget.h"

/* A slab's number, from 1, and an offset in it. Later bytes have higher addresses, and 0 is none. */
typedef uint64_t mc_address;

enum {
    MC_OFFSET_BITS = 28,
    MC_STORE_SLACK = 64, /* so many bytes after any that are in memory may be read */
};

typedef struct mc_slab {
    mc_region memory; /* empty if the slab is on disk */
    uint64_t disk;
    size_t used, capacity;
} mc_slab;

/* Zeroed is empty, and with no share it never spills. One thread at a time may add to it. */
typedef struct mc_store {
    mc_share share;
    size_t most_resident; /* a limit of its own, if not 0 */
    mc_slab *slabs;
    size_t slab_count;
    size_t resident; /* bytes of memory */
} mc_store;

/* Room that is all in one slab. Only its first 2^MC_OFFSET_BITS bytes may have addresses of their own. */
mc_address mc_store_reserve(mc_store *store, size_t size);

/* Zeroed room in a store that never spills. It is aligned if all sizes are. */
void *mc_store_allocate(mc_store *store, size_t size);

/* Moves the newest slab that is in memory to disk. False if there is none. */
bool mc_store_evict(mc_store *store, mc_task *task);
void mc_store_free(mc_store *store);

static inline const mc_slab *mc_store_slab(const mc_store *store, mc_address address) {
    return &store->slabs[(address >> MC_OFFSET_BITS) - 1];
}

static inline size_t mc_address_offset(mc_address address) {
    return address & (((mc_address)1 << MC_OFFSET_BITS) - 1);
}

/* Where bytes are now. Unlike an address, it can be used while another thread adds to the store. */
typedef struct mc_place {
    char *memory; /* NULL on disk */
    uint64_t disk;
} mc_place;

static inline mc_place mc_store_place(const mc_store *store, mc_address address) {
    const mc_slab *slab = mc_store_slab(store, address);
    size_t offset = mc_address_offset(address);
    return (mc_place){slab->memory.data ? slab->memory.data + offset : NULL, slab->disk + offset};
}

void mc_place_write(mc_task *task, mc_place place, size_t offset, const void *data, size_t size);

/* The bytes where they are, or read into `scratch`. NULL after a fault. */
const char *mc_place_read(mc_task *task, mc_place place, size_t offset, size_t size, mc_region *scratch);

#endif
