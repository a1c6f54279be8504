/* Eight decimal digits at a time, one in each byte of a word, the first in the lowest byte. */
#ifndef MC_VALUES_DIGITS_H
#define MC_VALUES_DIGITS_H

#include "values/value.h"
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "text is read a little-endian word at a time");

#define MC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define MC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define MC_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

__extension__ typedef unsigned __int128 mc_uint128 __attribute__((aligned(8)));

enum { MC_LONG_DIGITS = 18 /* so many always fit a long */, MC_DECIMAL_DIGITS = 38 };

extern const uint64_t mc_powers_of_ten[20];
extern const char mc_digit_pairs[201]; /* "00" to "99" */

static inline uint64_t mc_load_word(const char *data) {
    uint64_t word;
    memcpy(&word, data, sizeof word);
    return word;
}

static inline void mc_store_word(char *out, uint64_t word) {
    memcpy(out, &word, sizeof word);
}

/* The first 1 to 8 characters as digits, with zeros before them. It reads 8 bytes. */
static inline uint64_t mc_digits_load(const char *data, size_t size) {
    return (mc_load_word(data) ^ MC_EACH_BYTE('0')) << (64 - 8 * size);
}

/* Zero if all are digits. Else its lowest bit is the top bit of the first byte that is none. */
static inline uint64_t mc_digits_faults(uint64_t digits) {
    return ((digits + MC_EACH_BYTE(0x76)) | digits) & MC_EACH_BYTE(0x80);
}

/* Each byte becomes the number made of its digit and the next one. */
static inline uint64_t mc_digits_pairs(uint64_t digits) {
    return digits * 10 + (digits >> 8);
}

static inline uint64_t mc_digits_value(uint64_t digits) {
    uint64_t pairs = (digits * (10 << 8 | 1) >> 8) & UINT64_C(0x00FF00FF00FF00FF);
    uint64_t fours = (pairs * (100 << 16 | 1) >> 16) & UINT64_C(0x0000FFFF0000FFFF);
    return fours * (UINT64_C(10000) << 32 | 1) >> 32;
}

/* Four numbers below 100, in 16 bits each, become their eight digits. */
static inline uint64_t mc_digits_of_pairs(uint64_t pairs) {
    uint64_t tens = (pairs * 103 >> 10) & UINT64_C(0x000F000F000F000F);
    return (pairs << 8) - tens * ((10 << 8) - 1);
}

/* `value` is below 100,000,000. Each step splits every part in two by one multiplication. */
static inline uint64_t mc_digits_of(uint32_t value) {
    uint64_t fours = ((uint64_t)value << 32) - value / 10000 * ((UINT64_C(10000) << 32) - 1);
    uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007F0000007F);
    return mc_digits_of_pairs((fours << 16) - hundreds * ((100 << 16) - 1));
}

static inline uint64_t mc_long_magnitude(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* 1 for zero. */
static inline int mc_digit_count(uint64_t value) {
    int guess = (64 - __builtin_clzll(value | 1)) * 1233 >> 12;
    return guess + ((value | 1) >= mc_powers_of_ten[guess]);
}

static inline mc_uint128 mc_units_magnitude(mc_int128 units) {
    return units < 0 ? 0 - (mc_uint128)units : (mc_uint128)units;
}

/* From 0 to 38. */
static inline mc_uint128 mc_wide_power_of_ten(int exponent) {
    return exponent <= 19 ? mc_powers_of_ten[exponent]
                          : (mc_uint128)mc_powers_of_ten[19] * mc_powers_of_ten[exponent - 19];
}

static inline bool mc_is_digit(char character) {
    return (unsigned char)(character - '0') <= 9;
}

#endif
