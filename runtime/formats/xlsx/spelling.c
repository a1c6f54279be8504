#include "formats/xlsx/spelling.h"

#include "values/text.h"
#include <stdio.h>
#include <unicase.h>
#include <unistr.h>

enum { ESCAPE_SIZE = sizeof "_xHHHH_" - 1 };

mc_xlsx_letters mc_xlsx_column_letters(uint32_t column) {
    mc_xlsx_letters letters = {{0}};
    size_t count = column < 26 ? 1 : column < 26 * 27 ? 2 : 3;
    for (uint32_t rest = column + 1; count > 0; rest = (rest - 1) / 26)
        letters.text[--count] = (char)('A' + (rest - 1) % 26);
    return letters;
}

/* The value of a leading _xHHHH that has a byte after it, or -1. */
static int32_t opening_code(const char *at, const char *end) {
    if (end - at < ESCAPE_SIZE || at[0] != '_' || at[1] != 'x')
        return -1;
    int32_t code = 0;
    for (int i = 2; i < ESCAPE_SIZE - 1; i++) {
        char digit = mc_ascii_lower(at[i]);
        if (!mc_is_digit(digit) && (digit < 'a' || digit > 'f'))
            return -1;
        code = 16 * code + (mc_is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return code;
}

/* Any _xHHHH is escaped, since the `_` that would close it may come from the next escape. */
static int32_t code_to_escape(const char *at, const char *end) {
    uint8_t byte = (uint8_t)*at;
    if (byte < ' ')
        return byte == '\t' || byte == '\n' || byte == '\r' ? -1 : byte;
    if (byte == 0xEF)
        return (uint8_t)at[1] == 0xBF && (uint8_t)at[2] >= 0xBE ? 0xFFC0 | (at[2] & 0x3F) : -1;
    return byte == '_' && opening_code(at, end) >= 0 ? '_' : -1;
}

mc_text mc_xlsx_escape(mc_task *task, mc_text text) {
    size_t at = 0;
    while (at < text.size && code_to_escape(text.data + at, text.data + text.size) < 0)
        at++;
    if (at == text.size)
        return text;
    char *out =
        mc_text_copy(mc_arena_room(&task->arena, ESCAPE_SIZE * text.size + 1), (mc_text){text.data, at});
    while (at < text.size) {
        int32_t code = code_to_escape(text.data + at, text.data + text.size);
        if (code < 0)
            *out++ = text.data[at];
        else
            out += snprintf(out, ESCAPE_SIZE + 1, "_x%04X_", (uint16_t)code);
        at += code > 0xFF ? 3 : 1;
    }
    return mc_text_claim(task, out);
}

static int32_t escaped_code(const char *at, const char *end) {
    int32_t code = opening_code(at, end);
    return code >= 0 && at[ESCAPE_SIZE - 1] == '_' ? code : -1;
}

/* Half a surrogate pair is no character, and stays as it is spelt. */
size_t mc_xlsx_unescape(char *text, size_t size) {
    char *out = size < ESCAPE_SIZE ? NULL : memchr(text, '_', size);
    if (!out)
        return size;
    for (const char *at = out, *end = text + size; at < end;) {
        int32_t code = escaped_code(at, end), low = -1;
        if (code >> 10 == 0xD800 >> 10 && (low = escaped_code(at + ESCAPE_SIZE, end)) >> 10 == 0xDC00 >> 10)
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        int written = code < 0 ? -1 : u8_uctomb((uint8_t *)out, (ucs4_t)code, 4);
        if (written < 0) {
            *out++ = *at++;
        } else {
            out += written;
            at += code > 0xFFFF ? 2 * ESCAPE_SIZE : ESCAPE_SIZE;
        }
    }
    return (size_t)(out - text);
}

size_t mc_xlsx_length(mc_text text) {
    size_t length = (size_t)mc_text_length(text);
    for (size_t i = 0; i < text.size; i++)
        length += (uint8_t)text.data[i] >= 0xF0;
    return length;
}

static ucs4_t take_capital(mc_text *text) {
    ucs4_t character;
    size_t size = (size_t)u8_mbtouc(&character, (const uint8_t *)text->data, text->size);
    *text = (mc_text){text->data + size, text->size - size};
    return uc_toupper(character);
}

bool mc_xlsx_same_name(mc_text left, mc_text right) {
    while (left.size > 0 && right.size > 0)
        if (take_capital(&left) != take_capital(&right))
            return false;
    return left.size == right.size;
}
