/* The word and vector ways of the text functions, against plain ones. Each text fills a heap block exactly,
   so that a sanitizer sees any read past its end. */
#include "base/memory.h"
#include "functions/text/strings.h"
#include <stdio.h>
#include <stdlib.h>
#include <unicase.h>
#include <unistr.h>

static mc_task task;

static void expect(bool holds, const char *what, mc_text text) {
    if (holds)
        return;
    fprintf(stderr, "%s is wrong for %s\n", what, mc_show(&task, text.data, text.size));
    exit(1);
}

static size_t draw(size_t bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % bound;
}

static mc_text random_text(size_t most_characters, size_t alphabet_size) {
    static const uint32_t alphabet[] = {'a',  ' ',  'Z',   '\t',  '{',    '@',
                                        0xE9, 0xDF, 0x3A3, 0x131, 0x54C1, 0x10400};
    char bytes[1024], *end = bytes;
    for (size_t left = 1 + draw(most_characters); left > 0; left--)
        end = mc_put_code_point(end, alphabet[draw(alphabet_size)]);
    size_t size = (size_t)(end - bytes);
    return (mc_text){memcpy(mc_allocate(size), bytes, size), size};
}

static void check_case(mc_text text) {
    for (int upper = 0; upper <= 1; upper++) {
        uint8_t bytes[4096];
        size_t size = sizeof bytes;
        (upper ? u8_toupper : u8_tolower)((const uint8_t *)text.data, text.size, NULL, NULL, bytes, &size);
        mc_text found = (upper ? mc_text_upper : mc_text_lower)(&task, text);
        expect(mc_text_equals(found, (mc_text){(char *)bytes, size}), "letter case", text);
    }
    mc_arena_reset(&task.arena);
}

static void check_search(mc_text text, mc_text part) {
    size_t first = MC_NOT_FOUND, last = MC_NOT_FOUND;
    for (size_t at = 0; at + part.size <= text.size; at++) {
        if (memcmp(text.data + at, part.data, part.size) == 0) {
            first = first == MC_NOT_FOUND ? at : first;
            last = at;
        }
    }
    expect(mc_find(text, part) == first && mc_find_last(text, part) == last, "searching", text);
}

static void check_trim(mc_text text) {
    size_t start = 0, end = text.size;
    while (start < end && (uint8_t)text.data[start] <= ' ')
        start++;
    while (start < end && (uint8_t)text.data[end - 1] <= ' ')
        end--;
    expect(mc_text_equals(mc_text_trim(text), mc_slice(text, start, end)), "trimming", text);
}

static void check_indexes(mc_text text) {
    const uint8_t *bytes = (const uint8_t *)text.data;
    size_t length = u8_mbsnlen(bytes, text.size), count = draw(length + 1);
    size_t offset = mc_offset_of(text, (int64_t)count);
    expect((size_t)mc_text_length(text) == length, "the length", text);
    expect(offset <= text.size && !u8_check(bytes, offset) && u8_mbsnlen(bytes, offset) == count, "an offset",
           text);
    expect(mc_offset_of(text, (int64_t)length + 1) == MC_NOT_FOUND, "an offset past the end", text);
}

int main(void) {
    for (uint32_t code = 0; code < 0x20000; code++) {
        char bytes[4];
        if (mc_is_code_point(code))
            check_case((mc_text){bytes, (size_t)(mc_put_code_point(bytes, code) - bytes)});
    }
    for (int round = 0; round < 50000; round++) {
        size_t alphabet_size = 1 + draw(12);
        mc_text text = random_text(round % 2 ? 20 : 250, alphabet_size);
        mc_text part = random_text(round % 8 ? 4 : 40, alphabet_size);
        check_case(text);
        check_search(text, part);
        check_trim(text);
        check_indexes(text);
        mc_free((void *)text.data);
        mc_free((void *)part.data);
    }
    mc_task_free(&task);
    return 0;
}
