#include "functions/text/string_handling.h"

#include "functions/text/builder.h"
#include "functions/text/character.h"
#include "values/any.h"
#include "values/decimal.h"
#include <math.h>

bool mc_talend_alpha(mc_opt_text text) {
    uint32_t previous = 0;
    for (size_t at = 0; at < text.value.size;) {
        uint32_t code = mc_next_code_point(text.value, &at);
        if (code < previous)
            return false;
        previous = code;
    }
    return text.present;
}

bool mc_talend_is_alpha(mc_opt_text text) {
    for (size_t at = 0; at < text.value.size;)
        if (!mc_is_unicode_letter(mc_next_code_point(text.value, &at)))
            return false;
    return text.present;
}

int32_t mc_talend_count(mc_opt_text text, mc_opt_text part) {
    int32_t count = 0;
    if (part.value.size > 0)
        for (size_t at = 0; (at = mc_find_from(text.value, part.value, at)) != MC_NOT_FOUND; at++)
            count++;
    return count;
}

mc_text mc_talend_dquote(mc_task *task, mc_text text) {
    return mc_text_concat(task, 3, (mc_text[]){MC_TEXT("\""), text, MC_TEXT("\"")});
}

mc_text mc_talend_squote(mc_task *task, mc_text text) {
    return mc_text_concat(task, 3, (mc_text[]){MC_TEXT("'"), text, MC_TEXT("'")});
}

static int32_t not_negative(mc_task *task, mc_text text, int32_t count) {
    if (count < 0)
        mc_fail(task, "index", "cannot take a negative number of characters (%d) from %s", count,
                mc_show(task, text.data, text.size));
    return count;
}

mc_text mc_talend_left(mc_task *task, mc_text text, int32_t count) {
    return mc_text_head(text, not_negative(task, text, count));
}

mc_text mc_talend_right(mc_task *task, mc_text text, int32_t count) {
    return mc_text_tail(text, not_negative(task, text, count));
}

mc_text mc_talend_space(mc_task *task, int32_t count) {
    return mc_talend_str(task, MC_TEXT(" "), count);
}

mc_text mc_talend_str(mc_task *task, mc_text text, int32_t count) {
    return mc_text_repeat(task, text, count > 0 ? count : 0);
}

mc_opt_text mc_talend_ltrim(mc_text text, mc_opt_text set) {
    if (text.size == 0)
        return (mc_opt_text){0};
    if (set.value.size == 0)
        return mc_some_text(mc_text_trim_front(text));
    for (mc_text first; (first = mc_text_head(text, 1)).size > 0 && mc_text_contains(set.value, first);)
        text = mc_slice_from(text, first.size);
    return mc_some_text(text);
}

mc_opt_text mc_talend_rtrim(mc_text text, mc_opt_text set) {
    if (text.size == 0)
        return (mc_opt_text){0};
    if (set.value.size == 0)
        return mc_some_text(mc_text_trim_back(text));
    for (mc_text last; (last = mc_text_tail(text, 1)).size > 0 && mc_text_contains(set.value, last);)
        text.size -= last.size;
    return mc_some_text(text);
}

/* The rest of the text from a position that counts from 1, or from the end if it is negative. */
static mc_text from_position(mc_text text, int64_t position) {
    return position < 0 ? mc_text_tail(text, -position)
                        : mc_slice_from(text, mc_text_head(text, position - 1).size);
}

mc_opt_text mc_talend_substr(mc_text text, int32_t start, mc_opt_int length) {
    if (text.size == 0)
        return (mc_opt_text){0};
    mc_text rest = from_position(text, start);
    return mc_some_text(length.present ? mc_text_head(rest, length.value) : rest);
}

static mc_opt_text padded(mc_task *task, mc_text text, int32_t length, mc_text pad, bool in_front) {
    if (text.size == 0 || length < 1)
        return (mc_opt_text){0};
    int32_t missing = length - mc_text_length(text);
    if (missing <= 0)
        return mc_some_text(text);
    pad = pad.size > 0 ? pad : MC_TEXT(" ");
    mc_builder out = mc_builder_start(task, text.size);
    if (!in_front)
        mc_build_text(&out, text);
    int32_t pad_length = pad.size == 1 ? 1 : mc_text_length(pad);
    mc_build_copies(&out, pad, missing / pad_length);
    if (pad_length > 1)
        mc_build_text(&out, mc_text_head(pad, missing % pad_length));
    if (in_front)
        mc_build_text(&out, text);
    return mc_some_text(mc_built(&out));
}

mc_opt_text mc_talend_lpad(mc_task *task, mc_text text, int32_t length, mc_opt_text pad) {
    return padded(task, text, length, pad.value, true);
}

mc_opt_text mc_talend_rpad(mc_task *task, mc_text text, int32_t length, mc_opt_text pad) {
    return padded(task, text, length, pad.value, false);
}

/* Occurrences may overlap when counted forwards, but not backwards. */
static size_t find_occurrence(mc_text text, mc_text part, int32_t occurrence, bool backwards) {
    size_t found = backwards ? mc_find_last(text, part) : mc_find(text, part);
    while (found != MC_NOT_FOUND && --occurrence > 0)
        found =
            backwards ? mc_find_last(mc_slice(text, 0, found), part) : mc_find_from(text, part, found + 1);
    return found;
}

mc_opt_int mc_talend_instr(mc_task *task, mc_text text, mc_text part, mc_opt_int start,
                           mc_opt_int occurrence) {
    int32_t length = mc_text_length(text);
    if (length <= 1 || part.size == 0)
        return (mc_opt_int){0};
    if (occurrence.present && occurrence.value <= 0)
        mc_fail(task, "argument", "the occurrence for INSTR must be 1 or more, not %d", occurrence.value);
    if (start.value > length + 1 || start.value < -length - 1)
        mc_fail(task, "index", "start %d is out of range for %s, whose length is %d", start.value,
                mc_show(task, text.data, text.size), length);
    bool backwards = start.value < 0;
    text = backwards ? mc_text_head(text, length + start.value + 1) : from_position(text, start.value);
    size_t found = find_occurrence(text, part, occurrence.present ? occurrence.value : 1, backwards);
    return mc_some_int(found == MC_NOT_FOUND ? 0 : mc_text_length(mc_slice(text, 0, found)) + 1);
}

mc_text mc_talend_mid(mc_opt_text text, int32_t start, int32_t length) {
    if (start == 0 || (start < 0 && start < -mc_text_length(text.value)))
        return (mc_text){0};
    return mc_text_head(from_position(text.value, start), length);
}

mc_text mc_talend_mid_index(mc_opt_text text, mc_text delimiter, int32_t count) {
    if (count == 0 || delimiter.size == 0)
        return (mc_text){0};
    mc_text whole = text.value;
    size_t start = 0, end = whole.size;
    for (; count > 0; count--, start = end + delimiter.size) {
        if ((end = mc_find_from(whole, delimiter, start)) == MC_NOT_FOUND)
            return whole;
        if (count == 1)
            return mc_slice(whole, 0, end);
    }
    for (; count < 0; count++)
        if ((end = mc_find_last(mc_slice(whole, 0, end), delimiter)) == MC_NOT_FOUND)
            return whole;
    return mc_slice_from(whole, end + delimiter.size);
}

mc_opt_text mc_talend_number_to_char(mc_task *task, mc_any number) {
    mc_opt_text text = mc_any_text(task, number);
    if (!text.present || number.kind == MC_KIND_INT || number.kind == MC_KIND_LONG ||
        number.kind == MC_KIND_DECIMAL)
        return text;
    double magnitude = number.kind == MC_KIND_FLOAT    ? fabsf(number.as_float)
                       : number.kind == MC_KIND_DOUBLE ? fabs(number.as_double)
                                                       : 1;
    if (isfinite(magnitude) && (magnitude <= 1e-16 || magnitude >= 1e16))
        return text;
    mc_decimal value = mc_decimal_parse(task, text.value);
    magnitude = fabs(mc_decimal_to_double(value));
    return magnitude > 1e-16 && magnitude < 1e16 ? mc_some_text(mc_decimal_to_text(task, value)) : text;
}
