/* The inside of a table, which its loader, its index and its readers share. */
#ifndef MC_FLOWS_LOOKUP_TABLE_PARTS_H
#define MC_FLOWS_LOOKUP_TABLE_PARTS_H

#include "flows/lookup/table.h"
#include "flows/storage/hash.h"
#include "flows/storage/scalars.h"
#include "flows/storage/spool.h"
#include <stdatomic.h>

/* The index has the address of the last row with each key. Rows that share a key form a ring: each links to
   the next, and the last to the first. Any other link is 0. */
typedef struct mc_index {
    mc_store store;
    mc_place *parts;
    size_t part_count, part_buckets;
} mc_index;

/* A decoded row of a small table. Its entry's link then holds its number. */
typedef struct mc_ready_row {
    mc_match match;
    const struct mc_ready_row *first; /* of the ring that it ends */
} mc_ready_row;

/* An entry's payload is its link, the row, its origin and `key_values`. A table without keys has no links. */
struct mc_table {
    mc_table_spec spec;
    mc_codec keys, row;
    mc_codec key_values; /* the keys whose bytes do not give them back */
    bool passing;        /* it is freed while rows that were found in it are in use */
    bool in_memory;
    atomic_bool has_rings, rings_are_walked;
    mc_spool rows;
    mc_address last;
    size_t reach; /* how far from an entry's start its users usually read */
    mc_index index;
    bool may_be_ready;
    mc_ready_row *ready; /* all rows in load order, or NULL */
    mc_arena ready_memory;
};

mc_table *mc_table_new(const mc_table_spec *spec);
mc_operator *mc_table_filler(mc_table *table);
void mc_table_build_index(mc_table *table, mc_task *task);

void mc_table_make_ready(mc_table *table, mc_task *task);

static inline bool mc_table_has_keys(const mc_table *table) {
    return table->keys.column_count > 0;
}

/* The entry where it is, or a copy in the task's arena. An empty one after a fault. */
const char *mc_table_fetch(const mc_table *table, mc_task *task, mc_address address);

typedef struct mc_home {
    size_t part, bucket;
} mc_home;

static inline mc_home mc_index_home(const mc_index *index, uint64_t hash) {
    mc_uint128 scaled = (mc_uint128)hash * index->part_count;
    return (mc_home){(size_t)(scaled >> 64),
                     (size_t)((mc_uint128)(uint64_t)scaled * index->part_buckets >> 64)};
}

static inline size_t mc_bucket_after(const mc_index *index, size_t bucket) {
    return bucket + 1 < index->part_buckets ? bucket + 1 : 0;
}

static inline mc_address mc_link_at(const char *payload) {
    return mc_load_part(payload, MC_LINK_SIZE);
}

#endif
