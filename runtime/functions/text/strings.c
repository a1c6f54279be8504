#include "functions/text/strings.h"

#include "base/simd_base.h"
#include "functions/text/builder.h"

mc_text mc_text_trim_front(mc_text text) {
    size_t start = 0;
    while (start + 4 <= text.size && !mc_visible_bytes(text.data + start))
        start += 4;
    while (start < text.size && (uint8_t)text.data[start] <= ' ')
        start++;
    return mc_slice_from(text, start);
}

mc_text mc_text_trim_back(mc_text text) {
    while (text.size >= 4 && !mc_visible_bytes(text.data + text.size - 4))
        text.size -= 4;
    while (text.size > 0 && (uint8_t)text.data[text.size - 1] <= ' ')
        text.size--;
    return text;
}

/* Java leaves out the spaces that do not break: U+00A0, U+2007 and U+202F. */
bool mc_is_whitespace(uint32_t code) {
    if (code < 0x1680)
        return (code >= 0x1C && code <= ' ') || (code >= '\t' && code <= '\r');
    return code == 0x1680 || (code >= 0x2000 && code <= 0x200A && code != 0x2007) || code == 0x2028 ||
           code == 0x2029 || code == 0x205F || code == 0x3000;
}

mc_text mc_text_strip_front(mc_text text) {
    size_t start = 0, next = 0;
    while (next < text.size && mc_is_whitespace(mc_next_code_point(text, &next)))
        start = next;
    return mc_slice_from(text, start);
}

mc_text mc_text_strip_back(mc_text text) {
    size_t previous = text.size;
    while (previous > 0 && mc_is_whitespace(mc_previous_code_point(text, &previous)))
        text.size = previous;
    return text;
}

mc_text mc_text_strip(mc_text text) {
    return mc_text_strip_front(mc_text_strip_back(text));
}

bool mc_text_starts_with_at(mc_text text, mc_text part, int32_t index) {
    size_t start = mc_offset_of(text, index);
    return start != MC_NOT_FOUND && mc_text_starts_with(mc_slice_from(text, start), part);
}

/* The `length` code points from `index` on, if the text has them all. */
static mc_opt_text region(mc_text text, int32_t index, int64_t length) {
    size_t start = index == 0 ? 0 : mc_offset_of(text, index);
    size_t size = start == MC_NOT_FOUND ? start : mc_offset_of(mc_slice_from(text, start), length);
    return size == MC_NOT_FOUND ? (mc_opt_text){0} : mc_some_text(mc_slice(text, start, start + size));
}

bool mc_text_region_matches_case(mc_text text, bool ignore_case, int32_t index, mc_text other,
                                 int32_t other_index, int32_t length) {
    length = length > 0 ? length : 0;
    mc_opt_text left = region(text, index, length), right = region(other, other_index, length);
    if (!left.present || !right.present)
        return false;
    return ignore_case ? mc_text_same_ignoring_case(left.value, right.value)
                       : mc_text_equals(left.value, right.value);
}

bool mc_text_region_matches(mc_text text, int32_t index, mc_text other, int32_t other_index, int32_t length) {
    return mc_text_region_matches_case(text, false, index, other, other_index, length);
}

static int32_t index_at(mc_text text, size_t offset) {
    return offset == MC_NOT_FOUND ? -1 : mc_text_length(mc_slice(text, 0, offset));
}

int32_t mc_text_index_of(mc_text text, mc_text part) {
    return index_at(text, mc_find(text, part));
}

int32_t mc_text_index_from(mc_text text, mc_text part, int32_t from) {
    return index_at(text, mc_find_from(text, part, mc_text_head(text, from).size));
}

int32_t mc_text_last_index_of(mc_text text, mc_text part) {
    return index_at(text, mc_find_last(text, part));
}

int32_t mc_text_last_index_from(mc_text text, mc_text part, int32_t from) {
    return from < 0 ? -1
                    : mc_text_last_index_of(mc_text_head(text, (int64_t)from + mc_text_length(part)), part);
}

int32_t mc_text_compare_to(mc_text left, mc_text right) {
    size_t shared = left.size < right.size ? left.size : right.size, at = 0;
    while (at < shared && left.data[at] == right.data[at])
        at++;
    if (at == shared)
        return mc_text_length(mc_slice_from(left, at)) - mc_text_length(mc_slice_from(right, at));
    while (mc_continues_code_point(left.data[at]))
        at--;
    size_t in_right = at;
    return (int32_t)mc_next_code_point(left, &at) - (int32_t)mc_next_code_point(right, &in_right);
}

/* Over UTF-16 units, so that keys which Java made stay the same. */
int32_t mc_text_hash_code(mc_text text) {
    uint32_t hash = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t code = mc_next_code_point(text, &at);
        if (code > 0xFFFF) {
            hash = 31 * hash + 0xD7C0 + (code >> 10);
            code = 0xDC00 + (code & 0x3FF);
        }
        hash = 31 * hash + code;
    }
    return (int32_t)hash;
}

__attribute__((cold)) static mc_text fail_index(mc_task *task, mc_text text, int32_t index) {
    mc_fail(task, "index", "index %d is out of range for %s, whose length is %d", index,
            mc_show(task, text.data, text.size), mc_text_length(text));
    return (mc_text){0};
}

mc_text mc_text_substring(mc_task *task, mc_text text, int32_t begin, int32_t end) {
    mc_opt_text found = region(text, begin, (int64_t)end - begin);
    if (found.present)
        return found.value;
    if (begin >= 0 && end >= 0 && end < begin)
        mc_fail(task, "index", "substring(%d, %d) of %s ends before it begins", begin, end,
                mc_show(task, text.data, text.size));
    return fail_index(task, text, begin < 0 ? begin : end);
}

mc_text mc_text_substring_from(mc_task *task, mc_text text, int32_t begin) {
    size_t start = mc_offset_of(text, begin);
    return start == MC_NOT_FOUND ? fail_index(task, text, begin) : mc_slice_from(text, start);
}

mc_text mc_text_char_at(mc_task *task, mc_text text, int32_t index) {
    size_t start = mc_offset_of(text, index), end = start;
    if (start >= text.size)
        return fail_index(task, text, index);
    mc_next_code_point(text, &end);
    return mc_slice(text, start, end);
}

int32_t mc_text_code_point_at(mc_task *task, mc_text text, int32_t index) {
    mc_text character = mc_text_char_at(task, text, index);
    return character.size > 0 ? (int32_t)mc_next_code_point(character, &(size_t){0}) : 0;
}

static mc_text interleave(mc_task *task, mc_text text, mc_text between) {
    mc_builder out = mc_builder_start(task, text.size);
    mc_build_text(&out, between);
    for (size_t at = 0; at < text.size;) {
        mc_build_code_point(&out, mc_next_code_point(text, &at));
        mc_build_text(&out, between);
    }
    return mc_built(&out);
}

static mc_text replace_byte(mc_task *task, mc_text text, char old, char new) {
    const char *data = mc_overreadable(&task->arena, text.data, text.size, MC_VECTOR_SIZE);
    char *out = mc_arena_bytes(&task->arena, text.size);
    for (size_t at = 0; at < text.size; at += MC_VECTOR_SIZE) {
        mc_vector bytes = mc_vector_load(data + at);
        mc_vector_store(out + at, bytes ^ (mc_vector_equals(bytes, old) & (uint8_t)(old ^ new)));
    }
    return (mc_text){out, text.size};
}

mc_text mc_text_replace(mc_task *task, mc_text text, mc_text part, mc_text replacement) {
    if (part.size == 0)
        return interleave(task, text, replacement);
    size_t found = mc_find(text, part);
    if (found == MC_NOT_FOUND)
        return text;
    if (part.size == 1 && replacement.size == 1)
        return replace_byte(task, text, *part.data, *replacement.data);
    mc_builder out = mc_builder_start(task, text.size);
    for (; found != MC_NOT_FOUND; found = mc_find(text, part)) {
        mc_build_text(&out, mc_slice(text, 0, found));
        mc_build_text(&out, replacement);
        text = mc_slice_from(text, found + part.size);
    }
    mc_build_text(&out, text);
    return mc_built(&out);
}

mc_text mc_text_repeat(mc_task *task, mc_text text, int32_t count) {
    if (count < 0)
        mc_fail(task, "argument", "cannot repeat text a negative number of times (%d)", count);
    mc_builder out = mc_builder_start(task, 0);
    mc_build_copies(&out, text, count);
    return mc_built(&out);
}

mc_text mc_text_reverse(mc_task *task, mc_text text) {
    char *start = mc_arena_bytes(&task->arena, text.size), *out = start;
    for (size_t end = text.size; end > 0;)
        out = mc_put_code_point(out, mc_previous_code_point(text, &end));
    return (mc_text){start, text.size};
}

mc_list mc_text_characters(mc_task *task, mc_text text) {
    size_t count = (size_t)mc_text_length(text);
    mc_text *characters = mc_arena_allocate(&task->arena, count * sizeof *characters);
    for (size_t i = 0, end = 0; i < count; i++) {
        size_t start = end;
        mc_next_code_point(text, &end);
        characters[i] = mc_slice(text, start, end);
    }
    return (mc_list){characters, count};
}

mc_list mc_text_lines(mc_task *task, mc_text text) {
    mc_list_builder lines = {0};
    while (text.size > 0) {
        size_t end = 0;
        while (end < text.size && text.data[end] != '\n' && text.data[end] != '\r')
            end++;
        mc_list_add_text(task, &lines, mc_slice(text, 0, end));
        text = mc_slice_from(text, end);
        text = mc_slice_from(text, mc_text_starts_with(text, MC_TEXT("\r\n")) ? 2 : text.size > 0);
    }
    return mc_list_built(lines);
}
