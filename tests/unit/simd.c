/* The vector interface against plain loops. */
#include "base/simd_base.h"
#include <stdio.h>
#include <stdlib.h>

static bool plain_utf8(const unsigned char *bytes, size_t size) {
    for (size_t i = 0; i < size;) {
        unsigned lead = bytes[i++];
        int more = lead < 0x80   ? 0
                   : lead < 0xC0 ? -1
                   : lead < 0xE0 ? 1
                   : lead < 0xF0 ? 2
                   : lead < 0xF8 ? 3
                                 : -1;
        if (more < 0)
            return false;
        unsigned code = more ? lead & (0x3Fu >> more) : lead;
        for (int k = 0; k < more; k++) {
            if (i == size || (bytes[i] & 0xC0) != 0x80)
                return false;
            code = code << 6 | (bytes[i++] & 0x3F);
        }
        static const unsigned lowest[] = {0, 0x80, 0x800, 0x10000};
        if (code < lowest[more] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
            return false;
    }
    return true;
}

static bool vector_utf8(const char *data, size_t size) {
    mc_utf8_check check;
    mc_utf8_begin(&check, data);
    for (size_t at = 0; at < size; at += MC_BLOCK_SIZE)
        mc_utf8_add(&check, data + at, mc_block_high(mc_block_load(data + at)));
    return mc_utf8_end(&check);
}

/* Every run of four bytes from the edges of UTF-8's ranges, at the start and across a block's end. */
static bool utf8_agrees(void) {
    static const unsigned char edges[] = {0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2,
                                          0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1, 0xF4, 0xF5, 0xFF};
    static const size_t places[] = {0, 14, 60, 61, 62, 63};
    const size_t n = sizeof edges;
    for (size_t run = 0; run < n * n * n * n; run++)
        for (size_t p = 0; p < sizeof places / sizeof *places; p++) {
            unsigned char bytes[2 * MC_BLOCK_SIZE] = {0};
            for (size_t k = 0, rest = run; k < 4; k++, rest /= n)
                bytes[places[p] + k] = edges[rest % n];
            if (vector_utf8((char *)bytes, sizeof bytes) != plain_utf8(bytes + places[p], 4))
                return false;
        }
    return true;
}

static bool masks_agree(void) {
    unsigned seed = 1;
    for (int round = 0; round < 2000; round++) {
        unsigned char bytes[MC_BLOCK_SIZE];
        uint64_t equal = 0, high = 0, running = 0, parity = 0;
        for (int i = 0; i < MC_BLOCK_SIZE; i++) {
            bytes[i] = (unsigned char)(rand_r(&seed) % 8 * 31 + 1);
            equal |= (uint64_t)(bytes[i] == 32) << i;
            high |= (uint64_t)(bytes[i] >> 7) << i;
            running |= (parity ^= bytes[i] == 32) << i;
        }
        mc_block block = mc_block_load((char *)bytes);
        if (mc_block_equals(block, 32) != equal || mc_block_high(block) != high ||
            mc_prefix_xor(equal) != running)
            return false;
    }
    return true;
}

int main(void) {
    if (!masks_agree())
        return puts("a mask is wrong"), 1;
    if (!utf8_agrees())
        return puts("UTF-8 validation is wrong"), 1;
    return 0;
}
