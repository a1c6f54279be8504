/* What the hash tables share: the hash of a key, and buckets that lead from it to an address. */
#ifndef MC_FLOWS_STORAGE_HASH_H
#define MC_FLOWS_STORAGE_HASH_H

#include "flows/storage/entry.h"

void mc_hash_keys(const mc_key *keys, size_t count, uint64_t *hashes);

enum { MC_BUCKET_PLACES = 8, MC_BUCKET_ADDRESS_SIZE = 6 };

/* One cache line of an index. It fills from the front, and then its keys go to the next. Zeroed is empty. */
typedef struct mc_bucket {
    uint16_t tags[MC_BUCKET_PLACES]; /* bits of a key's hash, but never 0 */
    char addresses[MC_BUCKET_PLACES][MC_BUCKET_ADDRESS_SIZE];
} mc_bucket;

/* Some places of a bucket: bit 2i stands for place i. */
typedef unsigned mc_places;

static inline mc_places mc_places_tagged(const mc_bucket *bucket, uint16_t tag) {
    typedef uint16_t tags __attribute__((vector_size(sizeof bucket->tags)));
    return (mc_places)mc_vector_mask((mc_vector)((tags)mc_vector_load((const char *)bucket->tags) == tag)) &
           0x5555;
}

/* The places that may hold a key with the hash. */
static inline mc_places mc_candidates(const mc_bucket *bucket, uint64_t hash) {
    return mc_places_tagged(bucket, (uint16_t)(hash | 1));
}

static inline mc_places mc_empty_places(const mc_bucket *bucket) {
    return mc_places_tagged(bucket, 0);
}

static inline bool mc_bucket_is_full(const mc_bucket *bucket) {
    return bucket->tags[MC_BUCKET_PLACES - 1] != 0;
}

/* The address at the first of the places, or 0 if there is none. It takes no branch. */
static inline uint64_t mc_bucket_address(const mc_bucket *bucket, mc_places places) {
    enum { SPARE = sizeof(uint64_t) - MC_BUCKET_ADDRESS_SIZE };
    size_t twice = (unsigned)__builtin_ctz(places | 1U << 2 * (MC_BUCKET_PLACES - 1));
    uint64_t word = mc_load_word((const char *)bucket + offsetof(mc_bucket, addresses) - SPARE +
                                 twice * (MC_BUCKET_ADDRESS_SIZE / 2));
    return word >> 8 * SPARE & -(uint64_t)(places != 0);
}

/* At the first of the places. */
static inline void mc_bucket_put(mc_bucket *bucket, mc_places places, uint64_t hash, uint64_t address) {
    size_t place = (unsigned)__builtin_ctz(places) / 2;
    bucket->tags[place] = (uint16_t)(hash | 1);
    memcpy(bucket->addresses[place], &address, MC_BUCKET_ADDRESS_SIZE);
}

/* Without a branch, for a choice that cannot be predicted. */
static inline char *mc_pointer_or(const char *pointer, const char *otherwise) {
    return (char *)(uintptr_t)mc_single((uintptr_t)(pointer ? pointer : otherwise));
}

static inline void mc_prefetch_range(const void *start, size_t size) {
    __builtin_prefetch(start);
    __builtin_prefetch((const char *)start + size - 1);
    __asm__ volatile(""); /* or gcc drops a function that does nothing else */
}

#endif
