#include "functions/text/case.h"

#include "base/simd_base.h"
#include "functions/text/code_points.h"
#include "values/text.h"
#include <string.h>
#include <unicase.h>

/* No letter's other case takes more than three times its bytes. */
enum { GROWTH = 3 };

/* ß is common, and as SS it keeps its two bytes. */
enum { SHARP_S = 0xDF };

typedef uint32_t four_words __attribute__((vector_size(16)));

/* Changes the case of the 26 ASCII letters from `first` on. */
static inline mc_vector flip_letters(mc_vector bytes, uint8_t first) {
    mc_signed_vector from_lowest = (mc_signed_vector)(bytes + (uint8_t)(0x80 - first));
    return bytes ^ ((mc_vector)(from_lowest < -128 + 26) & 0x20);
}

static inline void put_word(char *out, uint32_t word) {
    memcpy(out, &word, 4);
}

/* Four words that overlap cover any size from 4 to 16, so no branch depends on it. */
static inline bool flip_short(mc_text text, char *out, uint8_t first) {
    size_t second = text.size >> 3 << 2, fourth = text.size - 4, third = fourth - second;
    four_words words = {mc_load_half_word(text.data), mc_load_half_word(text.data + second),
                        mc_load_half_word(text.data + third), mc_load_half_word(text.data + fourth)};
    words = (four_words)flip_letters((mc_vector)words, first);
    put_word(out, words[0]);
    put_word(out + second, words[1]);
    put_word(out + third, words[2]);
    put_word(out + fourth, words[3]);
    return mc_vector_mask((mc_vector)words) == 0;
}

static inline bool flip_tiny(mc_text text, char *out, uint8_t first) {
    uint8_t seen = 0;
    for (size_t at = 0; at < text.size; at++) {
        uint8_t byte = (uint8_t)text.data[at];
        out[at] = (char)(byte ^ ((uint8_t)(byte - first) < 26) << 5);
        seen |= byte;
    }
    return seen < 0x80;
}

static inline mc_vector flip_block(const char *in, char *out, uint8_t first) {
    mc_vector bytes;
    memcpy(&bytes, in, 16);
    bytes = flip_letters(bytes, first);
    memcpy(out, &bytes, 16);
    return bytes;
}

static inline bool flip_long(mc_text text, char *out, uint8_t first) {
    size_t last = text.size - 16;
    mc_vector seen = flip_block(text.data + last, out + last, first);
    for (size_t at = 0; at < last; at += 16)
        seen |= flip_block(text.data + at, out + at, first);
    return mc_vector_mask(seen) == 0;
}

/* Copies the text with its ASCII letters changed, and says whether it is all ASCII. */
static inline bool flip_ascii(mc_text text, char *out, uint8_t first) {
    if (text.size - 4 <= 12)
        return flip_short(text, out, first);
    return text.size < 4 ? flip_tiny(text, out, first) : flip_long(text, out, first);
}

/* Whether the mapping may give several letters or depend on the neighbours: see SpecialCasing.txt. */
static bool may_be_special(uint32_t code, bool upper) {
    if (!upper)
        return code == 0x130 || code == 0x3A3;
    if (code < 0x800)
        return code == 0x149 || code == 0x1F0 || code == 0x390 || code == 0x3B0 || code == 0x587;
    return (code >= 0x1E96 && code <= 0x1E9A) || (code >= 0x1F50 && code <= 0x1FFC) ||
           (code >= 0xFB00 && code <= 0xFB17);
}

static uint32_t other_case(uint32_t code, bool upper) {
    uint32_t in_latin1 = code - (upper ? 0xE0 : 0xC0);
    if (in_latin1 < 0x1F)
        return in_latin1 == 0x17 ? code : code ^ 0x20; /* × and ÷ lie among the letters */
    return upper ? uc_toupper(code) : uc_tolower(code);
}

static mc_text map_fully(mc_task *task, mc_text text, bool upper) {
    size_t size = GROWTH * text.size + 4;
    uint8_t *out = (uint8_t *)mc_arena_room(&task->arena, size);
    if ((upper ? u8_toupper : u8_tolower)((const uint8_t *)text.data, text.size, NULL, NULL, out, &size) !=
        out)
        mc_die("out of memory");
    return (mc_text){mc_arena_claim(&task->arena, size), size};
}

/* Finishes the copy that flip_ascii left in the arena's room, in place while each letter keeps its size. */
__attribute__((noinline)) static mc_text map_beyond_ascii(mc_task *task, mc_text text, bool upper) {
    char *out = task->arena.next;
    for (size_t at = 0; at < text.size;) {
        if ((uint8_t)text.data[at] < 0x80) {
            at++;
            continue;
        }
        char *letter = out + at;
        uint32_t code = mc_next_code_point(text, &at);
        if (upper && code == SHARP_S)
            letter[0] = letter[1] = 'S';
        else if (may_be_special(code, upper) ||
                 mc_put_code_point(letter, other_case(code, upper)) != out + at)
            return map_fully(task, text, upper);
    }
    return (mc_text){mc_arena_claim(&task->arena, text.size), text.size};
}

__attribute__((always_inline)) static inline mc_text map_case(mc_task *task, mc_text text, bool upper) {
    if (!flip_ascii(text, mc_arena_room(&task->arena, text.size), upper ? 'a' : 'A'))
        return map_beyond_ascii(task, text, upper);
    return (mc_text){mc_arena_claim(&task->arena, text.size), text.size};
}

mc_text mc_text_upper(mc_task *task, mc_text text) {
    return map_case(task, text, true);
}

mc_text mc_text_lower(mc_task *task, mc_text text) {
    return map_case(task, text, false);
}

static int32_t folded(uint32_t code) {
    if (code < 0x80)
        return mc_ascii_lower((char)code);
    return (int32_t)uc_tolower(uc_toupper(code));
}

int32_t mc_text_compare_ignoring_case(mc_text left, mc_text right) {
    size_t in_left = 0, in_right = 0;
    while (in_left < left.size && in_right < right.size) {
        int32_t difference = folded(mc_next_code_point(left, &in_left));
        difference -= folded(mc_next_code_point(right, &in_right));
        if (difference != 0)
            return difference;
    }
    return mc_text_length(mc_slice_from(left, in_left)) - mc_text_length(mc_slice_from(right, in_right));
}

bool mc_text_equals_ignoring_case(mc_text left, mc_opt_text right) {
    return right.present && mc_text_compare_ignoring_case(left, right.value) == 0;
}
