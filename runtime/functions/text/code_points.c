#include "functions/text/code_points.h"

#include "functions/text/piece.h"

static size_t code_points_starting_in(uint64_t word) {
    return ((~word >> 7 | word >> 6) & MC_EACH_BYTE(1)) * MC_EACH_BYTE(1) >> 56;
}

/* For fewer than 8 code points, which a piece always holds. */
static size_t offset_in_piece(mc_text text, size_t count) {
    uint64_t own = mc_piece_lanes(text.size), starts = (~mc_piece_continuations(text.data) & own) | (own + 1);
    for (; count > 0; count--)
        starts &= starts - 1;
    return starts ? (size_t)__builtin_ctzll(starts) : MC_NOT_FOUND;
}

size_t mc_offset_of(mc_text text, int64_t count) {
    if ((uint64_t)count > text.size)
        return MC_NOT_FOUND;
    size_t at = 0, left = (size_t)count;
    if (left < MC_SHORT_TEXT && mc_text_has_full_piece(text) &&
        !(mc_piece_continuations(text.data) & mc_piece_lanes(left + 1) & mc_piece_lanes(text.size)))
        return left;
    for (; left >= 8 && at + 8 <= text.size; at += 8)
        left -= code_points_starting_in(mc_load_word(text.data + at));
    if (left < 8 && mc_text_has_full_piece(mc_slice_from(text, at))) {
        size_t more = offset_in_piece(mc_slice_from(text, at), left);
        return more == MC_NOT_FOUND ? more : at + more;
    }
    for (; at < text.size; at++)
        if (!mc_continues_code_point(text.data[at]) && left-- == 0)
            return at;
    return left == 0 ? at : MC_NOT_FOUND;
}

mc_text mc_text_head(mc_text text, int64_t count) {
    size_t end = mc_offset_of(text, count > 0 ? count : 0);
    return end == MC_NOT_FOUND ? text : mc_slice(text, 0, end);
}

mc_text mc_text_tail(mc_text text, int64_t count) {
    size_t start = text.size;
    while (count > 0 && start > 0)
        count -= !mc_continues_code_point(text.data[--start]);
    return mc_slice_from(text, start);
}
