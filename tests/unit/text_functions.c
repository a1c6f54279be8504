/* The word and vector ways of the text functions, against plain ones. Texts lie at or near the end of the
   memory that may be read, with other characters after them. */
#include "functions/text/encoding.h"
#include "functions/text/strings.h"
#include "values_check.h"
#include <nettle/base16.h>
#include <nettle/base64.h>
#include <sys/mman.h>
#include <unicase.h>
#include <uninorm.h>
#include <unistr.h>

enum { PAGE = 64 << 10 };

static mc_task task;

static void expect(bool holds, const char *what, mc_text text) {
    CHECK(holds, "%s of %s", what, mc_show(&task, text.data, text.size));
}

static char *end_of_memory(void) {
    char *pages = mmap(NULL, 2 * (size_t)PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages, PAGE, PROT_READ | PROT_WRITE) == 0, "the pages");
    return pages + PAGE;
}

static mc_text random_text(char *limit, int most_characters, int alphabet_size) {
    static const uint32_t alphabet[] = {'a',  'A',  ' ',   'Z',   '\t',   '{',    '@',
                                        0xE9, 0xDF, 0x3A3, 0x131, 0x54C1, 0x10400};
    char bytes[1024], *end = bytes;
    for (int left = random_below(most_characters); left > 0; left--)
        end = mc_put_code_point(end, alphabet[random_below(alphabet_size)]);
    size_t size = (size_t)(end - bytes);
    return (mc_text){memcpy(limit - random_below(100) - size, bytes, size), size};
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

static void check_decomposition(mc_text text) {
    uint8_t bytes[4096];
    size_t size = sizeof bytes;
    u8_normalize(UNINORM_NFD, (const uint8_t *)text.data, text.size, bytes, &size);
    expect(mc_text_equals(mc_text_normalize(&task, text, MC_TEXT("NFD")), (mc_text){(char *)bytes, size}),
           "NFD", text);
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
    size_t length = u8_mbsnlen(bytes, text.size), count = (size_t)random_below((int)length + 1);
    size_t offset = mc_offset_of(text, (int64_t)count);
    expect((size_t)mc_text_length(text) == length, "the length", text);
    expect(offset <= text.size && !u8_check(bytes, offset) && u8_mbsnlen(bytes, offset) == count, "an offset",
           text);
    expect(mc_offset_of(text, (int64_t)length + 1) == MC_NOT_FOUND, "an offset past the end", text);
}

static void check_pair(mc_text text, mc_text other) {
    expect(mc_text_same_ignoring_case(text, other) == (mc_text_compare_ignoring_case(text, other) == 0),
           "equality", text);
    mc_text both = mc_text_append(&task, text, other);
    expect(both.size == text.size + other.size && mc_text_starts_with(both, text) &&
               mc_text_ends_with(both, other),
           "joining", text);
}

static void check_encodings(mc_text text) {
    char coded[2048];
    base16_encode_update(coded, text.size, (const uint8_t *)text.data);
    expect(mc_text_equals(mc_to_hex(&task, text), (mc_text){coded, 2 * text.size}), "hex", text);
    base64_encode_raw(coded, text.size, (const uint8_t *)text.data);
    expect(mc_text_equals(mc_to_base64(&task, text), (mc_text){coded, BASE64_ENCODE_RAW_LENGTH(text.size)}),
           "base64", text);
}

int main(void) {
    for (uint32_t code = 0; code < 0x20000; code++) {
        char bytes[8] = "é";
        if (!mc_is_code_point(code))
            continue;
        mc_text after_accent = {bytes, (size_t)(mc_put_code_point(bytes + 2, code) - bytes)};
        check_decomposition(after_accent);
        check_case(after_accent);
        check_case(mc_slice_from(after_accent, 2));
    }
    char *first = end_of_memory(), *second = end_of_memory();
    for (int round = 0; round < 50000; round++) {
        int alphabet_size = 1 + random_below(13);
        mc_text text = random_text(first, round % 3 == 0 ? 5 : round % 3 == 1 ? 40 : 250, alphabet_size);
        mc_text part = random_text(second, round % 8 ? 5 : 40, alphabet_size);
        check_case(text);
        check_search(text, part);
        check_trim(text);
        check_indexes(text);
        check_pair(text, part);
        check_encodings(text);
    }
    mc_task_free(&task);
    return 0;
}
