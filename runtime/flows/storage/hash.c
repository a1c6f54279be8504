#include "flows/storage/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The finaliser of SplitMix64: one to one, and each bit of the word reaches every bit of the hash. */
static uint64_t mix(uint64_t word) {
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return word ^ word >> 31;
}

void mc_hash_keys(const mc_key *keys, size_t count, uint64_t *hashes) {
    for (size_t i = 0; i < count; i++)
        hashes[i] = keys[i].size < 8 ? mix(mc_load_part(keys[i].data, keys[i].size))
                                     : XXH3_64bits(keys[i].data, keys[i].size);
}
