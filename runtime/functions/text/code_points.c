#include "functions/text/code_points.h"

#include <string.h>

static size_t code_points_starting_in(const char *eight) {
    uint64_t word;
    memcpy(&word, eight, 8);
    uint64_t starts = (~word >> 7 | word >> 6) & 0x0101010101010101;
    return starts * 0x0101010101010101 >> 56;
}

size_t mc_offset_of(mc_text text, int64_t count) {
    if ((uint64_t)count > text.size)
        return MC_NOT_FOUND;
    size_t at = 0, left = (size_t)count;
    for (; left >= 8 && at + 8 <= text.size; at += 8)
        left -= code_points_starting_in(text.data + at);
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
