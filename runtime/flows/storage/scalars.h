/* The bytes of single scalars, in both forms of codec.h. Each function gives the cursor after the value. */
#ifndef MC_FLOWS_STORAGE_SCALARS_H
#define MC_FLOWS_STORAGE_SCALARS_H

#include "base/origin.h"
#include "flows/storage/entry.h"
#include "values/digits.h"
#include "values/value.h"
#include <math.h>

enum {
    MC_VARINT_LIMIT = 9,
    MC_INT_LIMIT = 5,
    MC_DECIMAL_LIMIT = 18,
    MC_WIDE_DECIMAL = 63,
    MC_SMALL_FILES = 7
};

/* The trailing zeros of the first byte count the bytes after it, so that no branch depends on the size. */
static inline char *mc_put_varint(char *to, uint64_t value) {
    if (__builtin_expect(value >> 56 != 0, 0)) {
        *to = 0;
        mc_store_word(to + 1, value);
        return to + MC_VARINT_LIMIT;
    }
    unsigned more = (63 - (unsigned)__builtin_clzll(value | 1)) * 37 >> 8; /* divides by 7 */
    mc_store_word(to, (value << 1 | 1) << more);
    return to + more + 1;
}

static inline const char *mc_get_varint(const char *from, uint64_t *value) {
    uint64_t word = mc_load_word(from);
    if (__builtin_expect((uint8_t)word == 0, 0)) {
        *value = mc_load_word(from + 1);
        return from + MC_VARINT_LIMIT;
    }
    unsigned size = (unsigned)__builtin_ctzll(word) + 1;
    *value = word << (64 - 8 * size) >> (64 - 7 * size);
    return from + size;
}

static inline uint64_t mc_zigzag(int64_t value) {
    return (uint64_t)value << 1 ^ (uint64_t)(value >> 63);
}

static inline int64_t mc_unzigzag(uint64_t value) {
    return (int64_t)(value >> 1 ^ -(value & 1));
}

static inline char *mc_put_decimal(char *to, const mc_decimal *value) {
    int64_t low = (int64_t)value->units;
    if (__builtin_expect(low == value->units && mc_zigzag(low) >> 58 == 0, 1))
        return mc_put_varint(to, mc_zigzag(low) << 6 | (uint64_t)value->scale);
    to = mc_put_varint(to, MC_WIDE_DECIMAL);
    *to = (char)value->scale;
    memcpy(to + 1, &value->units, sizeof value->units);
    return to + 1 + sizeof value->units;
}

static inline const char *mc_get_decimal(const char *from, mc_decimal *value) {
    uint64_t word;
    from = mc_get_varint(from, &word);
    if (__builtin_expect(word != MC_WIDE_DECIMAL, 1)) {
        value->units = mc_unzigzag(word >> 6);
        value->scale = (int32_t)(word & 63);
        return from;
    }
    value->scale = (uint8_t)*from;
    memcpy(&value->units, from + 1, sizeof value->units);
    return from + 1 + sizeof value->units;
}

static inline char *mc_put_origin(char *to, mc_origin origin) {
    uint64_t file = origin >> MC_ORIGIN_LINE_BITS, line = (uint64_t)mc_origin_line(origin);
    if (file < MC_SMALL_FILES)
        return mc_put_varint(to, line << 3 | file);
    return mc_put_varint(mc_put_varint(to, line << 3 | MC_SMALL_FILES), file);
}

static inline const char *mc_get_origin(const char *from, mc_origin *origin) {
    uint64_t word;
    from = mc_get_varint(from, &word);
    uint64_t file = word & 7;
    if (file == MC_SMALL_FILES)
        from = mc_get_varint(from, &file);
    *origin = file << MC_ORIGIN_LINE_BITS | word >> 3;
    return from;
}

/* Copies text with `add` added to each byte and `flip` applied. It may write a vector too many. */
static inline char *mc_put_bytes(char *to, mc_text text, uint8_t add, uint8_t flip) {
    const char *from = mc_readable_start(text.data, text.size);
    if (mc_may_read_past(from + text.size - 1, MC_VECTOR_SIZE)) {
        mc_vector_store(to, (mc_vector_load(from) + add) ^ flip);
        for (size_t at = MC_VECTOR_SIZE; MC_UNLIKELY(at < text.size); at += MC_VECTOR_SIZE)
            mc_vector_store(to + at, (mc_vector_load(from + at) + add) ^ flip);
    } else {
        _Pragma("GCC unroll 1") for (size_t at = 0; at < text.size; at++) to[at] =
            (char)(mc_single((uint8_t)from[at] + add) ^ flip);
    }
    return to + text.size;
}

/* Keys. `flip` is all ones for a descending one. */

/* The `size` high bytes of the word, highest first. */
static inline char *mc_put_key_word(char *to, uint64_t word, size_t size, uint64_t flip) {
    mc_store_word(to, __builtin_bswap64(word ^ flip));
    return to + size;
}

static inline char *mc_put_key_integer(char *to, int64_t value, size_t size, uint64_t flip) {
    return mc_put_key_word(to, (uint64_t)value << (64 - 8 * size) ^ (uint64_t)1 << 63, size, flip);
}

static inline int64_t mc_get_key_integer(const char *from, size_t size, uint64_t flip) {
    return (int64_t)(__builtin_bswap64(mc_load_word(from)) ^ flip ^ (uint64_t)1 << 63) >> (64 - 8 * size);
}

/* Both zeros are one key, and all NaNs are one, above infinity. */
static inline char *mc_put_key_double(char *to, double value, uint64_t flip) {
    uint64_t bits = value == 0 ? 0 : isnan(value) ? INT64_MAX : mc_load_word((char *)&value);
    return mc_put_key_word(to, bits >> 63 ? ~bits : bits | (uint64_t)1 << 63, 8, flip);
}

/* UTF-8 has no byte 255, so adding 1 to each frees 0 to end the text. */
static inline char *mc_put_key_text(char *to, mc_text text, uint64_t flip) {
    to = mc_put_bytes(to, text, 1, (uint8_t)flip);
    *to = (char)flip;
    return to + 1;
}

static inline size_t mc_key_text_size(const char *from, uint64_t flip) {
    for (size_t at = 0;; at += 8) {
        uint64_t word = mc_load_word(from + at) ^ flip;
        uint64_t zeros = (word - MC_EACH_BYTE(1)) & ~word & MC_EACH_BYTE(0x80);
        if (zeros)
            return at + (size_t)__builtin_ctzll(zeros) / 8;
    }
}

/* The sign and the place of the first digit in one byte, then the digits padded to 38. */
static inline char *mc_put_key_decimal(char *to, const mc_decimal *value, uint64_t flip) {
    static const uint64_t ten_to_18 = UINT64_C(1000000000000000000);
    const mc_uint128 full = (mc_uint128)ten_to_18 * ten_to_18 * 10;
    if (value->units == 0)
        return mc_put_key_word(to, (uint64_t)128 << 56, 1, flip);
    mc_uint128 digits = mc_units_magnitude(value->units);
    int place = 129 + 2 * 38 - value->scale;
    for (; digits < full / ten_to_18; place -= 18)
        digits *= ten_to_18;
    for (; digits < full / 10000; place -= 4)
        digits *= 10000;
    for (; digits < full; place--)
        digits *= 10;
    flip ^= value->units < 0 ? UINT64_MAX : 0;
    to = mc_put_key_word(to, (uint64_t)place << 56, 1, flip);
    return mc_put_key_word(mc_put_key_word(to, (uint64_t)(digits >> 64), 8, flip), (uint64_t)digits, 8, flip);
}

#endif
