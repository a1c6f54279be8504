/* Walking over valid UTF-8. */
#ifndef MC_FUNCTIONS_TEXT_CODE_POINTS_H
#define MC_FUNCTIONS_TEXT_CODE_POINTS_H

#include "values/text.h"

#define MC_NOT_FOUND SIZE_MAX

/* The bytes from `start` up to `end`. */
static inline mc_text mc_slice(mc_text text, size_t start, size_t end) {
    return (mc_text){start ? text.data + start : text.data, end - start};
}

static inline mc_text mc_slice_from(mc_text text, size_t start) {
    return mc_slice(text, start, text.size);
}

/* Reads the code point at `*at` and moves past it. */
static inline uint32_t mc_next_code_point(mc_text text, size_t *at) {
    uint32_t code = (uint8_t)text.data[(*at)++];
    if (code < 0x80)
        return code;
    int more = 1 + (code >= 0xE0) + (code >= 0xF0);
    for (code &= 0x3Fu >> more; more > 0; more--)
        code = code << 6 | (text.data[(*at)++] & 0x3F);
    return code;
}

/* Reads the code point that ends at `*end` and moves before it. */
static inline uint32_t mc_previous_code_point(mc_text text, size_t *end) {
    do
        --*end;
    while (mc_continues_code_point(text.data[*end]));
    size_t at = *end;
    return mc_next_code_point(text, &at);
}

/* Writes up to four bytes and gives their end. */
static inline char *mc_put_code_point(char *out, uint32_t code) {
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(more ? 0xFF80u >> more | code >> 6 * more : code);
    while (more-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return out;
}

static inline bool mc_is_code_point(int64_t code) {
    return code >= 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

/* The size of the first `count` code points, or MC_NOT_FOUND if there are fewer or `count` is negative. */
size_t mc_offset_of(mc_text text, int64_t count);

/* The first or last `count` code points, or as many as there are. */
mc_text mc_text_head(mc_text text, int64_t count);
mc_text mc_text_tail(mc_text text, int64_t count);

#endif
