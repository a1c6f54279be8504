#include "functions/text/encoding.h"

#include "functions/text/builder.h"

static const char base64_digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { BASE64_BLANK = 65 };

/* Each digit's value plus 1, so that 0 is no digit. */
static uint8_t base64_values[256];

__attribute__((constructor)) static void fill_base64_values(void) {
    for (uint8_t i = 0; i < 64; i++)
        base64_values[(uint8_t)base64_digits[i]] = i + 1;
    base64_values['-'] = base64_values['+'];
    base64_values['_'] = base64_values['/'];
    base64_values['\n'] = base64_values['\r'] = BASE64_BLANK;
}

/* Eight digits. Each step spreads the bits further, until a byte holds four. */
static inline uint64_t hex_of(const char *four) {
    uint64_t bits = mc_load_half_word(four);
    bits = (bits | bits << 16) & UINT64_C(0x0000FFFF0000FFFF);
    bits = (bits | bits << 8) & UINT64_C(0x00FF00FF00FF00FF);
    bits = (bits >> 4 | bits << 8) & MC_EACH_BYTE(15);
    uint64_t letters = (bits + MC_EACH_BYTE(6)) >> 4 & MC_EACH_BYTE(1);
    return bits + MC_EACH_BYTE('0') + letters * ('a' - '0' - 10);
}

/* It may read 3 bytes more, and write 6. */
static inline char *put_hex(char *out, const char *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 4)
        mc_store_word(out + 2 * at, hex_of(bytes + at));
    return out + 2 * size;
}

mc_text mc_bytes_to_hex(mc_task *task, const void *bytes, size_t size) {
    if (!mc_result_fits(task, 2 * size))
        return (mc_text){0};
    bytes = mc_overreadable(&task->arena, bytes, size, 3);
    return mc_text_claim(task, put_hex(mc_arena_room(&task->arena, 2 * size), bytes, size));
}

mc_text mc_bytes_to_uuid(mc_task *task, const uint8_t bytes[16], int version) {
    char marked[16];
    memcpy(marked, bytes, 16);
    marked[6] = (char)((bytes[6] & 0x0F) | version << 4);
    marked[8] = (char)((bytes[8] & 0x3F) | 0x80);
    char *out = put_hex(mc_arena_room(&task->arena, 36), marked, 4);
    for (size_t at = 4; at <= 10; at += 2) {
        *out++ = '-';
        out = put_hex(out, marked + at, 2);
    }
    return mc_text_claim(task, put_hex(out, marked + 12, 4));
}

static mc_text fail_decoding(mc_task *task, mc_text coded, const char *cause) {
    mc_fail(task, "format", "%s %s", mc_show(task, coded.data, coded.size), cause);
    return (mc_text){0};
}

static mc_text claim_decoded(mc_task *task, mc_text coded, const char *end) {
    mc_text text = mc_text_claim(task, end);
    if (mc_utf8_valid_size(text.data, text.size) < text.size)
        return fail_decoding(task, coded, "decodes to bytes that are not UTF-8 text");
    return text;
}

/* Negative unless two hex digits stand at `at`. */
static int hex_byte(mc_text text, size_t at) {
    if (at + 2 > text.size)
        return -1;
    int high = mc_hex_value(text.data[at]), low = mc_hex_value(text.data[at + 1]);
    return (high | low) < 16 ? high << 4 | low : -1;
}

mc_text mc_from_hex(mc_task *task, mc_text hex) {
    char *out = mc_arena_room(&task->arena, hex.size / 2);
    for (size_t at = 0; at < hex.size; at += 2) {
        int byte = hex_byte(hex, at);
        if (byte < 0)
            return fail_decoding(task, hex, "is not made of pairs of hex digits");
        *out++ = (char)byte;
    }
    return claim_decoded(task, hex, out);
}

/* Eight digits for the top 48 bits. */
static inline void put_base64(char *out, uint64_t bits) {
    uint64_t digits = 0;
    for (int i = 0; i < 8; i++)
        digits |= (uint64_t)base64_digits[bits >> (58 - 6 * i) & 63] << 8 * i;
    mc_store_word(out, digits);
}

mc_text mc_to_base64(mc_task *task, mc_text text) {
    size_t size = (text.size + 2) / 3 * 4, at = 0;
    if (!mc_result_fits(task, size))
        return (mc_text){0};
    const char *bytes = mc_overreadable(&task->arena, text.data, text.size, 8);
    char *out = mc_arena_room(&task->arena, size), *next = out;
    for (; at + 6 <= text.size; at += 6, next += 8)
        put_base64(next, __builtin_bswap64(mc_load_word(bytes + at)));
    put_base64(next, __builtin_bswap64(mc_load_word(bytes + at)) & ~(UINT64_MAX >> 8 * (text.size - at)));
    memset(out + (4 * text.size + 2) / 3, '=', 2);
    return mc_text_claim(task, out + size);
}

mc_text mc_from_base64(mc_task *task, mc_text base64) {
    size_t end = base64.size;
    while (end > 0 &&
           (base64.data[end - 1] == '=' || base64_values[(uint8_t)base64.data[end - 1]] == BASE64_BLANK))
        end--;
    char *out = mc_arena_room(&task->arena, end);
    uint32_t bits = 0, count = 0;
    for (size_t at = 0; at < end; at++) {
        uint32_t value = base64_values[(uint8_t)base64.data[at]];
        if (value == 0)
            return fail_decoding(task, base64, "is not base64");
        if (value == BASE64_BLANK)
            continue;
        bits = bits << 6 | (value - 1);
        if ((count += 6) >= 8)
            *out++ = (char)(bits >> (count -= 8));
    }
    return count == 6 ? fail_decoding(task, base64, "is base64 that was cut short")
                      : claim_decoded(task, base64, out);
}

mc_text mc_url_encode(mc_task *task, mc_text text) {
    mc_builder out = mc_builder_start(task, 2 * text.size);
    for (size_t at = 0; at < text.size; at++) {
        uint8_t byte = (uint8_t)text.data[at];
        bool is_alphanumeric = mc_is_ascii_letter((char)byte) || mc_is_digit((char)byte);
        if (is_alphanumeric || byte == '.' || byte == '-' || byte == '*' || byte == '_' || byte == ' ')
            mc_build_byte(&out, byte == ' ' ? '+' : (char)byte);
        else
            mc_build_text(
                &out,
                (mc_text){(char[]){'%', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]}, 3});
    }
    return mc_built(&out);
}

mc_text mc_url_decode(mc_task *task, mc_text text) {
    char *out = mc_arena_room(&task->arena, text.size);
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] != '%') {
            *out++ = text.data[at] == '+' ? ' ' : text.data[at];
            continue;
        }
        int byte = hex_byte(text, at + 1);
        if (byte < 0)
            return fail_decoding(task, text, "has a % without two hex digits after it");
        *out++ = (char)byte;
        at += 2;
    }
    return claim_decoded(task, text, out);
}

static void require_utf8(mc_task *task, mc_text charset) {
    if (!mc_text_is_word(charset, "utf-8") && !mc_text_is_word(charset, "utf8"))
        mc_fail(task, "argument", "URLs are coded in UTF-8 only, not in %s",
                mc_show(task, charset.data, charset.size));
}

mc_text mc_url_encode_in(mc_task *task, mc_text text, mc_text charset) {
    require_utf8(task, charset);
    return mc_url_encode(task, text);
}

mc_text mc_url_decode_in(mc_task *task, mc_text text, mc_text charset) {
    require_utf8(task, charset);
    return mc_url_decode(task, text);
}
