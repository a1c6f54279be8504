/* What the hash tables share. They probe linearly. */
#ifndef MC_FLOWS_STORAGE_HASH_H
#define MC_FLOWS_STORAGE_HASH_H

#include "flows/storage/entry.h"

void mc_hash_keys(const mc_key *keys, size_t count, uint64_t *hashes);

/* A slot of a hash table is 0, or the low 16 bits of a hash above an address of 48. */
static inline uint64_t mc_tagged(uint64_t hash, uint64_t address) {
    return hash << 48 | address;
}

static inline bool mc_tag_fits(uint64_t slot, uint64_t hash) {
    return slot >> 48 == (uint16_t)hash;
}

static inline uint64_t mc_untagged(uint64_t slot) {
    return slot << 16 >> 16;
}

static inline void mc_prefetch_range(const void *start, size_t size) {
    __builtin_prefetch(start);
    __builtin_prefetch((const char *)start + size - 1);
    __asm__ volatile(""); /* or gcc drops a function that does nothing else */
}

static inline size_t mc_slot_after(size_t at, size_t step, size_t slot_count) {
    return at + step < slot_count ? at + step : 0;
}

/* The first slot from `at` on that is empty or may hold the key. How far that is cannot be predicted, so the
   first steps take no branch. */
static inline size_t mc_next_candidate(const uint64_t *slots, size_t slot_count, size_t at, uint64_t hash) {
    for (int i = 0; i < 2; i++)
        at = mc_slot_after(at, (slots[at] != 0) & !mc_tag_fits(slots[at], hash), slot_count);
    while ((slots[at] != 0) & !mc_tag_fits(slots[at], hash))
        at = mc_slot_after(at, 1, slot_count);
    return at;
}

#endif
