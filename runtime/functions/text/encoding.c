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

static char *put_hex(char *out, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *out++ = "0123456789abcdef"[bytes[i] >> 4];
        *out++ = "0123456789abcdef"[bytes[i] & 15];
    }
    return out;
}

mc_text mc_bytes_to_hex(mc_task *task, const void *bytes, size_t size) {
    if (!mc_result_fits(task, 2 * size))
        return (mc_text){0};
    return mc_text_claim(task, put_hex(mc_arena_room(&task->arena, 2 * size), bytes, size));
}

mc_text mc_bytes_to_uuid(mc_task *task, const uint8_t bytes[16], int version) {
    uint8_t marked[16];
    memcpy(marked, bytes, 16);
    marked[6] = (uint8_t)((marked[6] & 0x0F) | version << 4);
    marked[8] = (marked[8] & 0x3F) | 0x80;
    char *out = put_hex(mc_arena_room(&task->arena, 36), marked, 4);
    for (size_t at = 4; at <= 10; at += 2) {
        *out++ = '-';
        out = put_hex(out, marked + at, at < 10 ? 2 : 6);
    }
    return mc_text_claim(task, out);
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

static char *put_base64(char *out, const uint8_t *three) {
    uint32_t bits = (uint32_t)(three[0] << 16 | three[1] << 8 | three[2]);
    for (int shift = 18; shift >= 0; shift -= 6)
        *out++ = base64_digits[bits >> shift & 63];
    return out;
}

mc_text mc_to_base64(mc_task *task, mc_text text) {
    size_t size = (text.size + 2) / 3 * 4, rest = text.size % 3, at = 0;
    if (!mc_result_fits(task, size))
        return (mc_text){0};
    const uint8_t *bytes = (const uint8_t *)text.data;
    char *out = mc_arena_room(&task->arena, size);
    for (; at + 3 <= text.size; at += 3)
        out = put_base64(out, bytes + at);
    if (rest > 0) {
        out = put_base64(out, (uint8_t[]){bytes[at], rest == 2 ? bytes[at + 1] : 0, 0});
        memset(out - (3 - rest), '=', 3 - rest);
    }
    return mc_text_claim(task, out);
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
        bool is_alphanumeric = (uint8_t)(base64_values[byte] - 1) < 62;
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
