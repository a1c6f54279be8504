/* The escapes in strings: checking them, and turning them into text. */
#include "formats/json/scan.h"

/* The value of four hexadecimal digits, or a negative number. */
static inline int32_t code_unit(const char *at) {
    const uint32_t each = 0x01010101;
    uint32_t bytes = (uint32_t)mc_load_word(at), low = bytes & 0x7F * each, folded = low | 0x20 * each;
    /* A sum sets a byte's top bit if the byte has reached a bound. */
    uint32_t digits = (low + (0x80 - '0') * each) & ~(low + (0x7F - '9') * each);
    uint32_t letters = (folded + (0x80 - 'a') * each) & ~(folded + (0x7F - 'f') * each);
    if (((digits | letters) & ~bytes & 0x80 * each) != 0x80 * each)
        return -1;
    uint32_t values = (bytes & 0x0F * each) + 9 * (letters >> 7 & each);
    uint32_t pairs = (values << 4 | values >> 8) & 0x00FF00FF;
    return (int32_t)((pairs << 8 | pairs >> 16) & 0xFFFF);
}

static const char escaped_by[UINT8_MAX + 1] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                               ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};

const char *mc_json_finish_string(mc_json_scanner *scanner, const char *at) {
    for (; *at != '"'; at = *at == '\\' ? at : mc_json_plain_end(at)) {
        if (*at != '\\')
            return mc_json_break(scanner, at, "a string is not closed, or holds a bare control character");
        if (escaped_by[(uint8_t)at[1]])
            at += 2;
        else if (at[1] == 'u' && code_unit(at + 2) >= 0)
            at += MC_JSON_LONGEST_ESCAPE;
        else
            return mc_json_break(scanner, at, "a backslash starts no escape");
    }
    return at + 1;
}

/* It may overwrite four bytes. */
static inline char *put_character(char *out, uint32_t code) {
    static const uint32_t marks[] = {0, 0xC080, 0xE08080, 0xF0808080};
    unsigned more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    uint32_t spread = (code & 0x3F) | (code << 2 & 0x3F00) | (code << 4 & 0x3F0000) | (code << 6 & 0x7000000);
    uint32_t bytes = __builtin_bswap32(((more ? spread : code) | marks[more]) << (24 - 8 * more));
    memcpy(out, &bytes, sizeof bytes);
    return out + 1 + more;
}

/* The character of the \u escape or pair of them at `*at`, which it passes; or a negative number. */
static inline int32_t take_unicode_escape(const char **at) {
    const char *next = *at + MC_JSON_LONGEST_ESCAPE;
    int32_t code = code_unit(*at + 2);
    if (MC_UNLIKELY(code < 0))
        return -1;
    if (code >= 0xD800 && code <= 0xDFFF) {
        int32_t low = code < 0xDC00 && next[0] == '\\' && next[1] == 'u' ? code_unit(next + 2) : 0;
        if (low < 0xDC00 || low > 0xDFFF)
            return -1;
        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        next += MC_JSON_LONGEST_ESCAPE;
    }
    *at = next;
    return code;
}

/* Text is written at the arena's free end before its size is known, and moves when that runs short. */
static inline char *keep_room(mc_arena *arena, char *out) {
    if (MC_LIKELY(arena->end - out > 8))
        return out;
    const char *start = arena->next;
    size_t size = (size_t)(out - start);
    return mempcpy(mc_arena_room(arena, 2 * size + 4 * (size_t)MC_BLOCK_SIZE), start, size);
}

/* Copies up to a quote, a \u or a fault. Each round takes a run and a short escape, with no branch on
   either. */
static inline const char *copy_runs(mc_arena *arena, const mc_json_stops *stops, const char *at,
                                    char **cursor) {
    char *out = *cursor;
    for (;;) {
        out = keep_room(arena, out);
        mc_block block = mc_block_load(at);
        mc_block_store(out, block);
        uint64_t specials = stops ? mc_json_stops_at(stops, at) : mc_json_block_specials(block);
        size_t run = (unsigned)__builtin_ctzll(specials | UINT64_C(1) << MC_JSON_SURE_STOPS);
        at += run;
        out += run;
        *out = escaped_by[(uint8_t)at[1]];
        size_t escapes = (*at == '\\') & (*out != 0);
        if ((run < MC_JSON_SURE_STOPS) > escapes) {
            *cursor = out;
            return at;
        }
        at += 2 * escapes;
        out += escapes;
    }
}

const char *mc_json_unquote(mc_arena *arena, const mc_json_stops *stops, const char *quote, mc_text *text) {
    char *out = mc_arena_room(arena, MC_BLOCK_SIZE);
    const char *at = quote + 1;
    bool whole = true;
    while (*(at = copy_runs(arena, stops, at, &out)) == '\\' && at[1] == 'u')
        do {
            int32_t code = take_unicode_escape(&at);
            whole &= code >= 0;
            out = put_character(keep_room(arena, out), code >= 0 ? (uint32_t)code : (uint32_t)*at++);
        } while (memcmp(at, "\\u", 2) == 0);
    out = keep_room(arena, out);
    size_t size = (size_t)(out - arena->next);
    *text = (mc_text){mc_arena_claim(arena, size), size};
    return whole && *at == '"' ? at + 1 : NULL;
}
