/* A growing set of keys in memory, each with some bytes of state that never move. */
#ifndef MC_FLOWS_STORAGE_KEYSET_H
#define MC_FLOWS_STORAGE_KEYSET_H

#include "flows/storage/hash.h"
#include "flows/storage/store.h"

/* Zeroed is empty. */
typedef struct mc_keyset {
    size_t state_size; /* a multiple of 8 */
    mc_store records;  /* each an entry without a payload, then a state */
    mc_region index;
    size_t count;
    size_t promised; /* taken from the budget for the next doubling of the index */
} mc_keyset;

/* Both take at most MC_BATCH_ROWS keys. A new key gets a zeroed state, and one that is not found NULL. */
void mc_keyset_add(mc_keyset *set, const mc_key *keys, const uint64_t *hashes, size_t count, char **states,
                   bool *added);
/* Gives how many it found. */
size_t mc_keyset_find(const mc_keyset *set, const mc_key *keys, const uint64_t *hashes, size_t count,
                      char **states);

/* The bytes of the key that has this state and size. */
const char *mc_keyset_key_of(const char *state, size_t size);

static inline size_t mc_keyset_size(const mc_keyset *set) {
    return set->records.resident + set->index.size + set->promised;
}

/* Whether a large set would be about to grow with so many more keys, and growing it ahead of that. */
bool mc_keyset_is_crowded(const mc_keyset *set, size_t more);
void mc_keyset_grow(mc_keyset *set);

void mc_keyset_drop_index(mc_keyset *set); /* only the states stay usable */
void mc_keyset_free(mc_keyset *set);

#endif
