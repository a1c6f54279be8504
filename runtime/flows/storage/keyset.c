#include "flows/storage/keyset.h"

#include "base/memory.h"
#include "flows/batch.h"

enum { BUCKET_KEYS = 8, ADDRESS_SIZE = 6, FIRST_BUCKETS = 8, SPARSE_BUCKETS = 8 << 10 };

/* One cache line of the index. It fills from the front, and then its keys go to the next. */
typedef struct bucket {
    uint16_t tags[BUCKET_KEYS]; /* bits of the hash, or 0 */
    char addresses[BUCKET_KEYS][ADDRESS_SIZE];
} bucket;

/* What a probe needs, as a value that stays in registers. */
typedef struct view {
    bucket *buckets;
    size_t mask, state_size;
    int shift;
} view;

/* Some keys of a batch. */
typedef struct picks {
    size_t count;
    uint16_t of[MC_BATCH_ROWS];
} picks;

static size_t bucket_count(const mc_keyset *set) {
    return set->index.size / sizeof(bucket);
}

static view view_of(const mc_keyset *set) {
    return (view){(bucket *)set->index.data, bucket_count(set) - 1, set->state_size,
                  __builtin_clzll(bucket_count(set)) + 1};
}

static inline size_t state_offset(mc_key key) {
    return (mc_entry_header_size(key.size) + key.size + 7) & ~(size_t)7;
}

static inline uint16_t tag_of(uint64_t hash) {
    return (uint16_t)(hash | 1);
}

/* Two bits for each place that has the tag. */
static inline unsigned places_with(const bucket *home, uint16_t tag) {
    typedef uint16_t tags __attribute__((vector_size(sizeof home->tags)));
    return (unsigned)mc_vector_mask((mc_vector)((tags)mc_vector_load((const char *)home->tags) == tag));
}

/* At the first of the places, or the last of the bucket if there is none. */
static inline char *record_at(const bucket *home, unsigned places) {
    size_t twice = (unsigned)__builtin_ctz(places | 1U << (2 * BUCKET_KEYS - 2));
    return (char *)(uintptr_t)(mc_load_word((const char *)home + offsetof(bucket, addresses) - 2 +
                                            twice * (ADDRESS_SIZE / 2)) >>
                               16);
}

static inline void insert(view set, uint64_t hash, const char *record) {
    size_t at = hash >> set.shift;
    unsigned empty;
    while (!(empty = places_with(&set.buckets[at], 0)))
        at = (at + 1) & set.mask;
    size_t place = (unsigned)__builtin_ctz(empty) / 2;
    set.buckets[at].tags[place] = tag_of(hash);
    memcpy(set.buckets[at].addresses[place], &record, ADDRESS_SIZE);
}

static inline char *probe(view set, mc_key key, uint64_t hash) {
    for (size_t at = hash >> set.shift;; at = (at + 1) & set.mask) {
        const bucket *home = &set.buckets[at];
        for (unsigned places = places_with(home, tag_of(hash)) & 0x5555; places; places &= places - 1)
            if (mc_key_equals(mc_entry_at(record_at(home, places)).key, key))
                return record_at(home, places);
        if (home->tags[BUCKET_KEYS - 1] == 0)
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
static void grow(mc_keyset *set) {
    size_t buckets = mc_larger(2 * bucket_count(set), FIRST_BUCKETS);
    mc_keyset_drop_index(set);
    set->index = mc_region_new(buckets * sizeof(bucket));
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

static void make_room(mc_keyset *set, size_t more) {
    while (set->count + more > most_keys(set))
        grow(set);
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
        const bucket *home = &set.buckets[hashes[i] >> set.shift];
        unsigned places = places_with(home, tag_of(hashes[i]));
        char *record = (char *)mc_single((uintptr_t)record_at(home, places));
        states[i] = record = (char *)mc_single((uintptr_t)(places ? record : no_record));
        size_t size = keys[i].size + 8 + set.state_size;
        mc_prefetch_range(record, size);
        if (size > sizeof(bucket))
            __builtin_prefetch(record + sizeof(bucket));
    }
    size_t missed = 0;
    for (size_t i = 0; i < count; i++) {
        mc_key key = keys[i];
        bool same_size = (uint8_t)*states[i] == key.size;
        bool found = MC_LIKELY(key.size <= MC_SHORT_KEY)
                         ? same_size & mc_short_key_is_at(key, states[i] + 2)
                         : same_size && key.size < MC_LONG_ENTRY && mc_long_key_is_at(key, states[i] + 2);
        states[i] += (2 + key.size + 7) & ~(size_t)7;
        others->of[missed] = (uint16_t)i;
        missed += !found;
    }
    others->count = missed;
    for (size_t i = 0; i < missed; i++) {
        const bucket *home = &set.buckets[hashes[others->of[i]] >> set.shift];
        __builtin_prefetch(home + (home->tags[BUCKET_KEYS - 1] != 0));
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
