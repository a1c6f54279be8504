/* The form in which operators keep a row: two sizes, a key and a payload. 64 bytes after an entry may be
   read. */
#ifndef MC_FLOWS_STORAGE_ENTRY_H
#define MC_FLOWS_STORAGE_ENTRY_H

#include "base/simd_base.h"
#include "base/simd_overread.h"
#include "values/digits.h"
#include <string.h>

/* The sizes take a byte each, or follow the byte MC_LONG_ENTRY as two words. */
enum { MC_LONG_ENTRY = 255, MC_LONG_HEADER = 17 };

typedef struct mc_key {
    const char *data;
    size_t size;
} mc_key;

typedef struct mc_entry {
    mc_key key;
    const char *payload, *end;
} mc_entry;

/* The first `size` bytes, fewer than 8, of a word that can be read whole. Another thread may be writing the
   rest, such as the link after a key. */
static inline uint64_t mc_load_part(const char *from, size_t size) {
    if (MC_EXACT_READS)
        return mc_load_word(memcpy((char[sizeof(uint64_t)]){0}, from, size));
    return mc_load_word(from) & (((uint64_t)1 << 8 * size) - 1);
}

/* Reads and writes up to 32 bytes too many. */
static inline void mc_copy_loosely(char *to, const char *from, size_t size) {
    memcpy(to, from, 32);
    for (size_t done = 32; done < size; done += 32)
        memcpy(to + done, from + done, 32);
}

static inline mc_entry mc_entry_at(const char *start) {
    size_t key_size = (uint8_t)start[0], payload_size = (uint8_t)start[1];
    const char *key = start + 2;
    if (__builtin_expect(key_size == MC_LONG_ENTRY, 0)) {
        key_size = mc_load_word(start + 1);
        payload_size = mc_load_word(start + 9);
        key = start + MC_LONG_HEADER;
    }
    return (mc_entry){{key, key_size}, key + key_size, key + key_size + payload_size};
}

/* Of an entry without a payload. */
static inline size_t mc_entry_header_size(size_t key_size) {
    return key_size < MC_LONG_ENTRY ? 2 : MC_LONG_HEADER;
}

/* Gives the place of the key. */
static inline char *mc_entry_begin(char *start, size_t key_size, size_t payload_size) {
    if (__builtin_expect(key_size < MC_LONG_ENTRY && payload_size <= UINT8_MAX, 1)) {
        start[0] = (char)key_size;
        start[1] = (char)payload_size;
        return start + 2;
    }
    start[0] = (char)MC_LONG_ENTRY;
    mc_store_word(start + 1, key_size);
    mc_store_word(start + 9, payload_size);
    return start + MC_LONG_HEADER;
}

enum { MC_SHORT_KEY = 2 * MC_VECTOR_SIZE };

/* Whether the bytes start with a key of at most MC_SHORT_KEY. No branch depends on its size. */
static inline bool mc_short_key_is_at(mc_key key, const char *bytes) {
    if (MC_EXACT_READS)
        return memcmp(key.data, bytes, key.size) == 0;
    size_t second = (key.size - 1) & MC_VECTOR_SIZE;
    uint64_t same =
        mc_vector_mask((mc_vector)(mc_vector_load(key.data) == mc_vector_load(bytes))) |
        mc_vector_mask((mc_vector)(mc_vector_load(key.data + second) == mc_vector_load(bytes + second)))
            << MC_VECTOR_SIZE;
    return (size_t)__builtin_ctzll(~same) >= key.size;
}

static inline bool mc_long_key_is_at(mc_key key, const char *bytes) {
    size_t last = key.size - MC_VECTOR_SIZE;
    mc_vector differences = mc_vector_load(key.data + last) ^ mc_vector_load(bytes + last);
    for (size_t at = 0; at < last; at += MC_VECTOR_SIZE)
        differences |= mc_vector_load(key.data + at) ^ mc_vector_load(bytes + at);
    return mc_vector_mask(~mc_vector_equals(differences, 0)) == 0;
}

/* Whether the entry has the key, for a sweep that must not branch. It may miss an entry that has a long
   header. */
static inline bool mc_entry_surely_has(const char *start, mc_key key) {
    bool same_size = (uint8_t)*start == key.size;
    return MC_LIKELY(key.size <= MC_SHORT_KEY)
               ? same_size & mc_short_key_is_at(key, start + 2)
               : same_size && key.size < MC_LONG_ENTRY && mc_long_key_is_at(key, start + 2);
}

static inline bool mc_key_equals(mc_key left, mc_key right) {
    if (left.size != right.size)
        return false;
    return MC_LIKELY(left.size <= MC_SHORT_KEY) ? mc_short_key_is_at(left, right.data)
                                                : mc_long_key_is_at(left, right.data);
}

/* Of keys that agree before byte `from`. No key is the start of another, so one size is enough. */
static inline int mc_key_compare(mc_key left, mc_key right, size_t from) {
    for (size_t at = from; at < left.size; at += 8) {
        uint64_t ours = mc_load_word(left.data + at), theirs = mc_load_word(right.data + at);
        if (ours == theirs)
            continue;
        if (at + (size_t)__builtin_ctzll(ours ^ theirs) / 8 >= left.size)
            return 0;
        return __builtin_bswap64(ours) < __builtin_bswap64(theirs) ? -1 : 1;
    }
    return 0;
}

#endif
