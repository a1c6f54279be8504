#include "flows/storage/keyset.h"

#include "flows/batch.h"

enum { FIRST_SLOTS = 64, CACHED_SLOTS = 512, SPARSE_SLOTS = 64 << 10 };

/* What a probe needs, as a value that stays in registers. */
typedef struct view {
    uint64_t *slots;
    size_t mask, state_size;
    int shift;
} view;

static size_t slot_count(const mc_keyset *set) {
    return set->index.size / sizeof(uint64_t);
}

static view view_of(const mc_keyset *set) {
    return (view){(uint64_t *)set->index.data, slot_count(set) - 1, set->state_size,
                  __builtin_clzll(slot_count(set)) + 1};
}

static inline size_t state_offset(mc_key key) {
    return ((key.size < MC_LONG_ENTRY ? 2 : MC_LONG_HEADER) + key.size + 7) & ~(size_t)7;
}

static inline char *record_of(uint64_t slot) {
    return (char *)(uintptr_t)mc_untagged(slot);
}

static const char *index_batch(view set, const char *next, const char *end) {
    const char *records[MC_BATCH_ROWS];
    mc_key keys[MC_BATCH_ROWS];
    uint64_t hashes[MC_BATCH_ROWS];
    size_t count = 0;
    for (; next != end && count < MC_BATCH_ROWS; next += state_offset(keys[count++]) + set.state_size) {
        records[count] = next;
        keys[count] = mc_entry_at(next).key;
    }
    mc_hash_keys(keys, count, hashes);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(set.slots + (hashes[i] >> set.shift), 1);
    for (size_t i = 0; i < count; i++) {
        size_t at = hashes[i] >> set.shift;
        while (set.slots[at])
            at = (at + 1) & set.mask;
        set.slots[at] = mc_tagged(hashes[i], (uintptr_t)records[i]);
    }
    return next;
}

/* The new index is made from the records, so the old one can go first. */
static void grow(mc_keyset *set) {
    size_t slots = mc_larger(2 * slot_count(set), FIRST_SLOTS);
    mc_keyset_drop_index(set);
    set->index = mc_region_new(slots * sizeof(uint64_t));
    for (size_t i = 0; i < set->records.slab_count; i++) {
        const mc_slab *slab = &set->records.slabs[i];
        for (const char *next = slab->memory.data, *end = next + slab->used; next != end;)
            next = index_batch(view_of(set), next, end);
    }
}

/* A small index is kept sparse, which spares its probes a branch that is hard to predict. */
static size_t most_keys(const mc_keyset *set) {
    return slot_count(set) < SPARSE_SLOTS ? slot_count(set) / 4 : slot_count(set) / 4 * 3;
}

static void make_room(mc_keyset *set, size_t more) {
    while (set->count + more > most_keys(set))
        grow(set);
    if (set->promised == 0 && set->count > most_keys(set) / 8 * 7)
        mc_budget_take(set->promised = set->index.size);
}

/* The slot of the key, or the empty one where it belongs. */
static inline uint64_t *probe(view set, size_t at, mc_key key, uint64_t hash) {
    for (;; at = (at + 1) & set.mask) {
        uint64_t slot = set.slots[at];
        if (!slot || (mc_tag_fits(slot, hash) && mc_key_equals(mc_entry_at(record_of(slot)).key, key)))
            return &set.slots[at];
    }
}

/* Finds where each probe should start, and fetches all that it will read. */
static inline void approach(view set, const mc_key *keys, const uint64_t *hashes, size_t count,
                            size_t *starts) {
    for (size_t i = 0; i < count; i++) {
        starts[i] = hashes[i] >> set.shift;
        mc_prefetch_range(set.slots + starts[i], 24);
    }
    if (set.mask < CACHED_SLOTS)
        return;
    for (size_t i = 0; i < count; i++) {
        starts[i] = mc_next_candidate(set.slots, set.mask + 1, starts[i], hashes[i]);
        uint64_t slot = set.slots[starts[i]];
        mc_prefetch_range(slot ? record_of(slot) : (const char *)set.slots,
                          state_offset(keys[i]) + set.state_size);
    }
}

static char *add_record(mc_keyset *set, mc_key key) {
    char *record = mc_store_allocate(&set->records, state_offset(key) + set->state_size);
    memcpy(mc_entry_begin(record, key.size, 0), key.data, key.size);
    set->count++;
    return record;
}

void mc_keyset_add(mc_keyset *set, const mc_key *keys, const uint64_t *hashes, size_t count, char **states,
                   bool *added) {
    if (count == 0)
        return;
    make_room(set, count);
    view index = view_of(set);
    size_t starts[MC_BATCH_ROWS];
    approach(index, keys, hashes, count, starts);
    for (size_t i = 0; i < count; i++) {
        uint64_t *slot = probe(index, starts[i], keys[i], hashes[i]);
        added[i] = *slot == 0;
        if (*slot == 0)
            *slot = mc_tagged(hashes[i], (uintptr_t)add_record(set, keys[i]));
        states[i] = record_of(*slot) + state_offset(keys[i]);
    }
}

void mc_keyset_find(const mc_keyset *set, const mc_key *keys, const uint64_t *hashes, size_t count,
                    char **states) {
    if (set->count == 0) {
        memset(states, 0, count * sizeof *states);
        return;
    }
    view index = view_of(set);
    size_t starts[MC_BATCH_ROWS];
    approach(index, keys, hashes, count, starts);
    for (size_t i = 0; i < count; i++) {
        uint64_t slot = *probe(index, starts[i], keys[i], hashes[i]);
        states[i] = slot ? record_of(slot) + state_offset(keys[i]) : NULL;
    }
}

void mc_keyset_drop_index(mc_keyset *set) {
    mc_region_free(&set->index);
    mc_budget_give(set->promised);
    set->promised = 0;
}

void mc_keyset_free(mc_keyset *set) {
    mc_keyset_drop_index(set);
    mc_store_free(&set->records);
    set->count = 0;
}
