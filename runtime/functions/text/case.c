#include "functions/text/case.h"

#include "base/memory.h"
#include "functions/text/code_points.h"
#include "functions/text/piece.h"
#include <stdatomic.h>
#include <unicase.h>

/* No letter's other case takes more than three times its bytes. */
enum { GROWTH = 3 };

/* ß is common, and as SS it keeps its two bytes. */
enum { SHARP_S = 0xDF };

/* Changes the case of the 26 ASCII letters from `first` on. */
static inline mc_vector flip_letters(mc_vector bytes, uint8_t first) {
    mc_signed_vector from_lowest = (mc_signed_vector)(bytes + (uint8_t)(0x80 - first));
    return bytes ^ ((mc_vector)(from_lowest < -128 + 26) & 0x20);
}

/* Copies the text with its ASCII letters changed, and says whether it is all ASCII. */
static inline bool flip_ascii(mc_text text, char *out, uint8_t first) {
    mc_vector earlier = {0};
    for (size_t at = 0;; at += MC_SHORT_TEXT) {
        mc_vector front = mc_vector_load(text.data + at), back = mc_vector_load(text.data + at + 16);
        mc_vector_store(out + at, flip_letters(front, first));
        mc_vector_store(out + at + 16, flip_letters(back, first));
        if (text.size - at <= MC_SHORT_TEXT)
            return !(mc_vector_mask(earlier) | (mc_piece_mask(front, back) & mc_piece_lanes(text.size - at)));
        earlier |= front | back;
    }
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

/* False unless the letter's other case takes as many bytes, whatever its neighbours are. */
__attribute__((noinline)) static bool put_other_case(char *out, const char *letter, bool upper) {
    size_t size = 0;
    uint32_t code = mc_next_code_point((mc_text){letter, 4}, &size);
    if (upper && code == SHARP_S) {
        out[0] = out[1] = 'S';
        return true;
    }
    return !may_be_special(code, upper) &&
           mc_put_code_point(out, upper ? uc_toupper(code) : uc_tolower(code)) == out + size;
}

/* The same, but quick for letters of two bytes, such as the Latin, Greek and Cyrillic ones, after their first
   time. */
static inline bool map_letter(char *out, const char *letter, bool upper) {
    static _Atomic uint16_t known[2][0x800];
    uint8_t first = (uint8_t)letter[0];
    if (first >= 0xE0) /* U+3000 to U+9FFF, which hold Chinese and Japanese, have no case */
        return (first >= 0xE3 && first <= 0xE9) || put_other_case(out, letter, upper);
    _Atomic uint16_t *entry = &known[upper][(first & 0x1F) << 6 | (letter[1] & 0x3F)];
    uint16_t pair = atomic_load_explicit(entry, memory_order_relaxed);
    if (MC_UNLIKELY(pair == 0)) {
        if (!put_other_case(out, letter, upper))
            return false;
        memcpy(&pair, out, 2);
        atomic_store_explicit(entry, pair, memory_order_relaxed);
    }
    memcpy(out, &pair, 2);
    return true;
}

static mc_text map_fully(mc_task *task, mc_text text, bool upper) {
    size_t size = GROWTH * text.size + 4;
    uint8_t *out = (uint8_t *)mc_arena_room(&task->arena, size);
    mc_or_die(
        (upper ? u8_toupper : u8_tolower)((const uint8_t *)text.data, text.size, NULL, NULL, out, &size));
    return (mc_text){mc_arena_claim(&task->arena, size), size};
}

/* Finishes the copy that flip_ascii left in the arena's room, in place while each letter keeps its size. */
__attribute__((noinline)) static mc_text map_beyond_ascii(mc_task *task, mc_text text, bool upper) {
    char *out = task->arena.next;
    for (size_t at = 0; at < text.size; at += MC_SHORT_TEXT) {
        const char *piece = text.data + at;
        uint64_t letters =
            mc_piece_beyond_ascii(piece) & ~mc_piece_continuations(piece) & mc_piece_lanes(text.size - at);
        for (; letters; letters &= letters - 1)
            if (!map_letter(out + at + __builtin_ctzll(letters), piece + __builtin_ctzll(letters), upper))
                return map_fully(task, text, upper);
    }
    return (mc_text){mc_arena_claim(&task->arena, text.size), text.size};
}

__attribute__((always_inline)) static inline mc_text map_case(mc_task *task, mc_text text, bool upper) {
    text.data = mc_overreadable(&task->arena, text.data, text.size, MC_SHORT_TEXT);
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

static inline mc_vector same_but_for_case(const char *left, const char *right) {
    return (mc_vector)(flip_letters(mc_vector_load(left), 'A') == flip_letters(mc_vector_load(right), 'A'));
}

static inline bool is_short_ascii(mc_text text) {
    return text.size <= MC_SHORT_TEXT && mc_text_has_full_piece(text) &&
           !(mc_piece_beyond_ascii(text.data) & mc_piece_lanes(text.size));
}

bool mc_text_same_ignoring_case(mc_text left, mc_text right) {
    if (!is_short_ascii(left) || !is_short_ascii(right))
        return mc_text_compare_ignoring_case(left, right) == 0;
    uint64_t same = mc_piece_mask(same_but_for_case(left.data, right.data),
                                  same_but_for_case(left.data + 16, right.data + 16));
    return (left.size == right.size) & !(~same & mc_piece_lanes(left.size));
}
