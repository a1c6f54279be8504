#include "values/text.h"

#include "base/simd_base.h"

mc_text mc_fail_text_limit(mc_task *task) {
    mc_fail(task, "length", "the text would be larger than the limit of 2 GiB");
    return (mc_text){0};
}

int mc_text_compare(mc_text left, mc_text right) {
    size_t shared = left.size < right.size ? left.size : right.size, at = 0;
    for (; at + 8 <= shared; at += 8) {
        uint64_t a = mc_load_word(left.data + at), b = mc_load_word(right.data + at);
        if (a != b)
            return __builtin_bswap64(a) < __builtin_bswap64(b) ? -1 : 1;
    }
    for (; at < shared; at++)
        if (left.data[at] != right.data[at])
            return (unsigned char)left.data[at] < (unsigned char)right.data[at] ? -1 : 1;
    return (left.size > right.size) - (left.size < right.size);
}

static const mc_signed_vector LANES = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

/* 1 in each of the first `count` lanes, if its byte continues a code point. */
static inline mc_vector continuations(const char *sixteen, int count) {
    return (mc_vector)(((mc_signed_vector)mc_vector_load(sixteen) < -64) & (LANES < (int8_t)count) & 1);
}

/* All lanes must add up within a byte. */
static inline size_t sum_of_lanes(mc_vector counts) {
    uint64_t halves[2];
    memcpy(halves, &counts, 16);
    return (halves[0] + halves[1]) * MC_EACH_BYTE(1) >> 56;
}

int32_t mc_text_length(mc_text text) {
    size_t length = text.size;
    while (text.size > MC_SHORT_TEXT) {
        size_t size = text.size < 240 ? text.size & ~(size_t)15 : 240;
        mc_vector counts = {0};
        for (size_t at = 0; at < size; at += 16)
            counts += continuations(text.data + at, 16);
        length -= sum_of_lanes(counts);
        text = (mc_text){text.data + size, text.size - size};
    }
    if (mc_text_has_full_piece(text))
        length -= sum_of_lanes(continuations(text.data, (int)text.size) +
                               continuations(text.data + 16, (int)text.size - 16));
    else
        for (size_t at = 0; at < text.size; at++)
            length -= mc_continues_code_point(text.data[at]);
    return length < INT32_MAX ? (int32_t)length : INT32_MAX;
}

mc_text mc_text_concat(mc_task *task, size_t count, const mc_text *parts) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        if (MC_UNLIKELY((size += parts[i].size) > MC_TEXT_LIMIT))
            return mc_fail_text_limit(task);
    if (size == 0)
        return MC_TEXT("");
    /* `text = text + more` in a loop grows in place, while nothing else is allocated in between. */
    mc_arena *arena = &task->arena;
    char *out = mc_arena_room(arena, size);
    size_t kept = parts[0].size > 64 && parts[0].data + parts[0].size == out ? parts[0].size : 0;
    for (size_t i = kept != 0; i < count; i++)
        out = mc_text_put(out, parts[i]);
    return (mc_text){mc_arena_claim(arena, size - kept) - kept, size};
}

mc_text mc_text_check_length(mc_task *task, mc_text text, int length) {
    int32_t found = mc_text_length(text);
    if (found <= length)
        return text;
    mc_fail(task, "length", "%s is too long for a string(%d): it has %d characters",
            mc_show(task, text.data, text.size), length, found);
    return (mc_text){0};
}

const char *mc_text_to_string(mc_task *task, mc_text text) {
    if (text.size && memchr(text.data, 0, text.size)) {
        mc_fail(task, "format", "%s holds a NUL character", mc_show(task, text.data, text.size));
        return "";
    }
    char *string = mc_arena_bytes(&task->arena, text.size + 1);
    *mc_text_copy(string, text) = 0;
    return string;
}

static bool is_ascii_blank(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static bool is_no_break_space(const char *data) {
    return data[0] == '\xC2' && data[1] == '\xA0';
}

mc_text mc_text_without_blanks(mc_text text) {
    while (text.size) {
        size_t blank = is_ascii_blank(*text.data) ? 1 : text.size > 1 && is_no_break_space(text.data) ? 2 : 0;
        if (!blank)
            break;
        text = (mc_text){text.data + blank, text.size - blank};
    }
    while (text.size) {
        const char *end = text.data + text.size;
        size_t blank = is_ascii_blank(end[-1]) ? 1 : text.size > 1 && is_no_break_space(end - 2) ? 2 : 0;
        if (!blank)
            break;
        text.size -= blank;
    }
    return text;
}

bool mc_text_is_word(mc_text text, const char *word) {
    for (size_t i = 0; i < text.size; i++)
        if (!word[i] || mc_ascii_lower(text.data[i]) != mc_ascii_lower(word[i]))
            return false;
    return !word[text.size];
}
