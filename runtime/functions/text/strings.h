/* The methods of Java's String. Indexes count code points, and a result is a slice where it can be. */
#ifndef MC_FUNCTIONS_TEXT_STRINGS_H
#define MC_FUNCTIONS_TEXT_STRINGS_H

#include "functions/text/case.h"
#include "functions/text/search.h"
#include "values/list.h"
#include "values/text.h"

/* These three drop U+0000 to U+0020. */
mc_text mc_text_trim_front(mc_text text);
mc_text mc_text_trim_back(mc_text text);

/* The top bit of each byte above U+0020. */
static inline uint32_t mc_visible_bytes(const char *four) {
    uint32_t word = mc_load_half_word(four);
    return (((word & 0x7F7F7F7F) + 0x5F5F5F5F) | word) & 0x80808080;
}

/* How many blanks a value has is hard to predict, so up to three at each end are counted without a branch. */
static inline mc_text mc_text_trim(mc_text text) {
    if (__builtin_expect(text.size >= 4, 1)) {
        uint32_t front = mc_visible_bytes(text.data), back = mc_visible_bytes(text.data + text.size - 4);
        if (__builtin_expect(front && back, 1)) {
            size_t before = (size_t)__builtin_ctz(front) >> 3, after = (size_t)__builtin_clz(back) >> 3;
            return (mc_text){text.data + before, text.size - before - after};
        }
    }
    return mc_text_trim_front(mc_text_trim_back(text));
}

/* These drop Java's white space, which reaches beyond ASCII. */
bool mc_is_whitespace(uint32_t code);
mc_text mc_text_strip(mc_text text);
mc_text mc_text_strip_front(mc_text text);
mc_text mc_text_strip_back(mc_text text);

static inline bool mc_text_is_empty(mc_text text) {
    return text.size == 0;
}

static inline bool mc_text_is_blank(mc_text text) {
    return text.size == 0 || ((signed char)text.data[0] <= ' ' && mc_text_strip_front(text).size == 0);
}

static inline bool mc_text_starts_with(mc_text text, mc_text part) {
    return text.size >= part.size && mc_text_equals(mc_slice(text, 0, part.size), part);
}

static inline bool mc_text_ends_with(mc_text text, mc_text part) {
    return text.size >= part.size && mc_text_starts_with(mc_slice_from(text, text.size - part.size), part);
}

static inline bool mc_text_contains(mc_text text, mc_text part) {
    return mc_find(text, part) != MC_NOT_FOUND;
}

static inline mc_text mc_text_itself(mc_text text) {
    return text;
}

static inline int32_t mc_text_byte_length(mc_text text) {
    return (int32_t)text.size;
}

static inline mc_text mc_text_append(mc_task *task, mc_text text, mc_text more) {
    return mc_text_concat(task, 2, (mc_text[]){text, more});
}

static inline mc_text mc_string_join(mc_task *task, mc_text separator, mc_list texts) {
    return mc_text_join(task, texts, separator);
}

bool mc_text_starts_with_at(mc_text text, mc_text part, int32_t index);
bool mc_text_region_matches(mc_text text, int32_t index, mc_text other, int32_t other_index, int32_t length);
bool mc_text_region_matches_case(mc_text text, bool ignore_case, int32_t index, mc_text other,
                                 int32_t other_index, int32_t length);
int32_t mc_text_index_of(mc_text text, mc_text part);
int32_t mc_text_index_from(mc_text text, mc_text part, int32_t from);
int32_t mc_text_last_index_of(mc_text text, mc_text part);
int32_t mc_text_last_index_from(mc_text text, mc_text part, int32_t from);
int32_t mc_text_compare_to(mc_text left, mc_text right);
int32_t mc_text_hash_code(mc_text text);

mc_text mc_text_substring(mc_task *task, mc_text text, int32_t begin, int32_t end);
mc_text mc_text_substring_from(mc_task *task, mc_text text, int32_t begin);
mc_text mc_text_char_at(mc_task *task, mc_text text, int32_t index);
int32_t mc_text_code_point_at(mc_task *task, mc_text text, int32_t index);

mc_text mc_text_replace(mc_task *task, mc_text text, mc_text part, mc_text replacement);
mc_text mc_text_repeat(mc_task *task, mc_text text, int32_t count);
mc_text mc_text_reverse(mc_task *task, mc_text text);
mc_text mc_text_normalize(mc_task *task, mc_text text, mc_text form);
mc_list mc_text_characters(mc_task *task, mc_text text);
mc_list mc_text_lines(mc_task *task, mc_text text);

static inline void mc_list_add_text(mc_task *task, mc_list_builder *list, mc_text text) {
    *(mc_text *)mc_list_add(task, list, sizeof text) = text;
}

#endif
