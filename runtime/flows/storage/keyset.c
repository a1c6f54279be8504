#include "flows/storage/keyset.h"

#include "base/memory.h"
#include "flows/batch.h"

enum { FIRST_BUCKETS = 8, SPARSE_BUCKETS = 8 << 10 };

/* What a probe needs, as a value that stays in registers. */
typedef struct view {
    mc_bucket *buckets;
    size_t mask, state_size;
    int shift;
} view;

/* Some keys of a batch. */
typedef struct picks {
    size_t count;
    uint16_t of[MC_BATCH_ROWS];
} picks;

static size_t bucket_count(const mc_keyset *set) {
    return set->index.size / sizeof(mc_bucket);
}

static view view_of(const mc_keyset *set) {
    return (view){(mc_bucket *)set->index.data, bucket_count(set) - 1, set->state_size,
                  __builtin_clzll(bucket_count(set)) + 1};
}

static inline size_t state_offset(mc_key key) {
    return (mc_entry_header_size(key.size) + key.size + 7) & ~(size_t)7;
}

static inline char *record_at(const mc_bucket *bucket, mc_places places) {
    return (char *)(uintptr_t)mc_bucket_address(bucket, places);
}

static inline void insert(view set, uint64_t hash, const char *record) {
    size_t at = hash >> set.shift;
    while (mc_bucket_is_full(&set.buckets[at]))
        at = (at + 1) & set.mask;
    mc_bucket_put(&set.buckets[at], mc_empty_places(&set.buckets[at]), hash, (uintptr_t)record);
}

static inline char *probe(view set, mc_key key, uint64_t hash) {
    for (size_t at = hash >> set.shift;; at = (at + 1) & set.mask) {
        const mc_bucket *bucket = &set.buckets[at];
        for (mc_places places = mc_candidates(bucket, hash); places; places &= places - 1)
            if (mc_key_equals(mc_entry_at(record_at(bucket, places)).key, key))
                return record_at(bucket, places);
        if (!mc_bucket_is_full(bucket))
            return NULL;
    }
}

static const char *index_batch(view set, const char *next, const char *end) {
    const char *records[MC_BATCH_ROWS];
    mc_key keys[MC_BATCH_ROWS];
    uint64_t hashes[MC_BATCH_ROWS];
    size_t count = 0;
    do {
        records[count] = next;
        keys[count] = mc_entry_at(next).key;
        next += state_offset(keys[count++]) + set.state_size;
    } while (next != end && count < MC_BATCH_ROWS);
    mc_hash_keys(keys, count, hashes);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&set.buckets[hashes[i] >> set.shift], 1);
    for (size_t i = 0; i < count; i++)
        insert(set, hashes[i], records[i]);
    return next;
}

/* The new index is made from the records, so the old one can go first. */
void mc_keyset_grow(mc_keyset *set) {
    size_t buckets = mc_larger(2 * bucket_count(set), FIRST_BUCKETS);
    mc_keyset_drop_index(set);
    set->index = mc_region_new(buckets * sizeof(mc_bucket));
    mc_expect_writes(set->index.data, set->index.size);
    for (size_t i = 0; i < set->records.slab_count; i++) {
        const mc_slab *slab = &set->records.slabs[i];
        for (const char *next = slab->memory.data, *end = next + slab->used; next != end;)
            next = index_batch(view_of(set), next, end);
    }
}

/* A small index is kept sparse, so that hardly any bucket overflows. */
static size_t most_keys(const mc_keyset *set) {
    return bucket_count(set) * (bucket_count(set) < SPARSE_BUCKETS ? 4 : 6);
}

bool mc_keyset_is_crowded(const mc_keyset *set, size_t more) {
    return bucket_count(set) >= SPARSE_BUCKETS / 2 && set->count + more > most_keys(set) / 32 * 31;
}

static void make_room(mc_keyset *set, size_t more) {
    while (set->count + more > most_keys(set))
        mc_keyset_grow(set);
    if (set->promised == 0 && set->count > most_keys(set) / 8 * 7)
        mc_budget_take(set->promised = set->index.size);
}

/* Finds each key that is the first with its tag in its own bucket, as nearly all are, and lists the others.
   Each step is a sweep without a branch, so that the waits for memory overlap. */
static void find_at_home(view set, const mc_key *keys, const uint64_t *hashes, size_t count, char **states,
                         picks *others) {
    static char no_record[MC_STORE_SLACK] = {(char)MC_LONG_ENTRY};
    for (size_t i = 0; i < count && set.mask >= SPARSE_BUCKETS / 16; i++)
        __builtin_prefetch(&set.buckets[hashes[i] >> set.shift]);
    for (size_t i = 0; i < count; i++) {
        const mc_bucket *home = &set.buckets[hashes[i] >> set.shift];
        char *record = states[i] = mc_pointer_or(record_at(home, mc_candidates(home, hashes[i])), no_record);
        size_t size = keys[i].size + 8 + set.state_size;
        mc_prefetch_range(record, size);
        if (size > sizeof(mc_bucket))
            __builtin_prefetch(record + sizeof(mc_bucket));
    }
    size_t missed = 0;
    for (size_t i = 0; i < count; i++) {
        bool found = mc_entry_surely_has(states[i], keys[i]);
        states[i] += (2 + keys[i].size + 7) & ~(size_t)7;
        others->of[missed] = (uint16_t)i;
        missed += !found;
    }
    others->count = missed;
    for (size_t i = 0; i < missed; i++) {
        const mc_bucket *home = &set.buckets[hashes[others->of[i]] >> set.shift];
        __builtin_prefetch(home + mc_bucket_is_full(home));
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
    picks others;
    find_at_home(index, keys, hashes, count, states, &others);
    memset(added, false, count);
    for (const uint16_t *i = others.of; i < others.of + others.count; i++) {
        if (*i > 0 && hashes[*i] == hashes[*i - 1] &&
            mc_key_equals(keys[*i], keys[*i - 1])) { /* as in sorted input */
            states[*i] = states[*i - 1];
            continue;
        }
        char *record = probe(index, keys[*i], hashes[*i]);
        added[*i] = !record;
        if (!record)
            insert(index, hashes[*i], record = add_record(set, keys[*i]));
        states[*i] = record + state_offset(keys[*i]);
    }
}

size_t mc_keyset_find(const mc_keyset *set, const mc_key *keys, const uint64_t *hashes, size_t count,
                      char **states) {
    if (set->count == 0) {
        memset(states, 0, count * sizeof *states);
        return 0;
    }
    view index = view_of(set);
    picks others;
    find_at_home(index, keys, hashes, count, states, &others);
    for (const uint16_t *i = others.of; i < others.of + others.count; i++) {
        char *record = probe(index, keys[*i], hashes[*i]);
        states[*i] = record ? record + state_offset(keys[*i]) : NULL;
        count -= !record;
    }
    return count;
}

const char *mc_keyset_key_of(const char *state, size_t size) {
    return state - state_offset((mc_key){.size = size}) + mc_entry_header_size(size);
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
