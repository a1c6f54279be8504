#include "base/simd.h"
#include "values/text.h"
#include "values/utf8_blocks.h"

/* Of the character at `data`, or 0 if it is not valid. */
static size_t character_size(const char *data, size_t room) {
    unsigned lead = (unsigned char)data[0];
    if (lead < 0x80)
        return 1;
    size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || size > room)
        return 0;
    unsigned second = (unsigned char)data[1];
    unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned greatest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    bool valid = second >= least && second <= greatest && mc_continues_code_point(data[size - 1]) &&
                 mc_continues_code_point(data[size / 2]);
    return valid ? size : 0;
}

/* Passes characters from `at` until `stop` is reached or one is not valid. */
static size_t pass_characters(const char *data, size_t at, size_t stop, size_t size) {
    while (at < stop) {
        if (size >= 8) {
            size_t start = at + 8 <= size ? at : size - 8;
            uint64_t high = (mc_load_word(data + start) & MC_EACH_BYTE(0x80)) >> 8 * (at - start);
            if (!high) {
                at = start + 8;
                continue;
            }
            at += (size_t)__builtin_ctzll(high) / 8;
        }
        size_t step = character_size(data + at, size - at);
        if (!step)
            break;
        at += step;
    }
    return at;
}

size_t mc_utf8_valid_size(const char *data, size_t size) {
    size_t at = 0;
    if (size >= MC_UTF8_LEAST_FOR_BLOCKS &&
        pass_characters(data, 0, MC_UTF8_LOOK_BACK, size) >= MC_UTF8_LOOK_BACK) {
        at = MC_SIMD_CHOOSE(mc_utf8_pass_blocks)(data, size) - 1;
        while (mc_continues_code_point(data[at]))
            at--;
    }
    return pass_characters(data, at, size, size);
}
