/* The passes over whole pieces, for cut.h and stops.h. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_JSON_BLOCKS_H
#define MC_FORMATS_JSON_BLOCKS_H

#include "formats/json/cut.h"
#include "formats/json/specials.h"
#include "formats/json/stops.h"

MC_SIMD void MC_SIMD_NAME(mc_json_find_stops)(mc_json_stops *stops, mc_text text) {
    char *bits = mc_buffer_room(&stops->bits, text.size / 8 + 1);
    stops->text = text.data;
    for (size_t at = 0; at <= text.size; at += MC_BLOCK_SIZE, bits += 8)
        mc_store_word(bits, mc_json_block_specials(mc_block_load(text.data + at)));
}

/* The bytes that follow a backslash which is not itself escaped. `carry` crosses from block to block. */
MC_SIMD static inline uint64_t escaped_bytes(uint64_t backslashes, uint64_t *carry) {
    uint64_t escaped = *carry;
    *carry = 0;
    for (backslashes &= ~escaped; backslashes; backslashes &= ~escaped) {
        uint64_t first = backslashes & -backslashes;
        escaped |= first << 1;
        *carry = first >> 63;
        backslashes ^= first;
    }
    return escaped;
}

/* The bytes of a block that lie between items, up to the end of the array if that is in it. */
MC_SIMD static inline uint64_t between_items(mc_json_cut *cut, uint64_t opens, uint64_t closes) {
    uint64_t between = -(uint64_t)(cut->depth == 0);
    for (uint64_t brackets = opens | closes; brackets; brackets &= brackets - 1) {
        uint64_t bracket = brackets & -brackets;
        cut->depth += 2 * (int64_t)((opens & bracket) != 0) - 1;
        if (__builtin_expect(cut->depth < 0, 0)) {
            cut->size = cut->scanned + (size_t)__builtin_ctzll(bracket) + 1;
            cut->closed = true;
            return 0;
        }
        between = (between & (bracket - 1)) | (-bracket & -(uint64_t)(cut->depth == 0));
    }
    return between;
}

MC_SIMD static inline void scan_block(mc_json_cut *cut, const char *data) {
    mc_block block = mc_block_load(data), folded;
    MC_FOR_EACH_VECTOR (i)
        folded.part[i] = block.part[i] | 0x20; /* brackets become braces */
    uint64_t quotes =
        mc_block_equals(block, '"') & ~escaped_bytes(mc_block_equals(block, '\\'), &cut->escaped);
    uint64_t strings = mc_prefix_xor(quotes) ^ cut->in_string;
    cut->in_string = -(strings >> 63);
    uint64_t opens = mc_block_equals(folded, '{') & ~strings,
             closes = mc_block_equals(folded, '}') & ~strings;
    if (__builtin_popcountll(closes) < cut->depth) {
        cut->depth += __builtin_popcountll(opens) - __builtin_popcountll(closes);
        return;
    }
    uint64_t commas = mc_block_equals(block, ',') & ~strings & between_items(cut, opens, closes);
    size_t after_last = cut->scanned + MC_BLOCK_SIZE - (size_t)__builtin_clzll(commas | 1);
    cut->size = commas ? after_last : cut->size;
}

MC_SIMD void MC_SIMD_NAME(mc_json_find_cut)(mc_json_cut *cut, mc_text text) {
    mc_json_cut state = *cut;
    for (; !state.closed && text.size - state.scanned >= MC_BLOCK_SIZE; state.scanned += MC_BLOCK_SIZE)
        scan_block(&state, text.data + state.scanned);
    *cut = state;
    if (state.closed)
        return;
    /* The next call scans the last bytes again, with those that follow them. */
    scan_block(&state, text.data + state.scanned);
    cut->size = state.size;
    cut->closed = state.closed;
}

#endif
