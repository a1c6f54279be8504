#include "functions/regex/program.h"

#include "functions/regex/window.h"
#include "functions/text/builder.h"
#include "functions/text/piece.h"
#include "functions/text/strings.h"

/* Java's Matcher: it goes through the matches in a text from left to right. */
typedef struct matcher {
    mc_task *task;
    const mc_regex *regex;
    mc_text text;
    bool has_matched;
    size_t start, end;
    const size_t *groups;
    bool uses_window;
    mc_regex_window window;
} matcher;

/* Not an initializer, which would zero the large window. */
static inline void start_matching(matcher *match, mc_task *task, mc_text text, const mc_regex *regex) {
    match->task = task;
    match->regex = regex = mc_regex_compiled(task, regex);
    match->text = text;
    match->has_matched = false;
    match->start = match->end = 0;
    match->uses_window =
        regex->steps && mc_regex_window_open(&match->window, &task->arena, regex->steps, text);
}

static mc_text literal_of(const mc_regex *regex) {
    return (mc_text){regex->translation.literal.data, regex->translation.literal.size};
}

static inline bool next_match(matcher *match) {
    const mc_regex *regex = match->regex;
    size_t from = match->end;
    uint32_t options = 0;
    if (match->has_matched && match->start == from) {
        if (from == match->text.size)
            return false;
        if (regex->translation.uses_last_match)
            options = PCRE2_NOTEMPTY_ATSTART; /* PCRE2's \G is where the search starts */
        else
            mc_next_code_point(match->text, &from);
    }
    match->has_matched = true;
    if (regex->translation.is_literal) {
        match->start = mc_find_from(match->text, literal_of(regex), from);
        match->end = match->start + literal_of(regex).size;
        return match->start != MC_NOT_FOUND;
    }
    mc_regex_answer answer =
        match->uses_window ? mc_regex_window_find(&match->window, from) : MC_REGEX_UNSURE;
    match->uses_window = answer != MC_REGEX_UNSURE;
    match->groups = match->uses_window ? match->window.groups
                                       : mc_regex_run(match->task, regex, match->text, from, options);
    if (answer == MC_REGEX_NO || !match->groups)
        return false;
    match->start = match->groups[0];
    match->end = match->groups[1];
    return true;
}

static mc_opt_text group_text(const matcher *match, size_t group) {
    if (group == 0)
        return mc_some_text(mc_slice(match->text, match->start, match->end));
    const size_t *pair = match->groups + 2 * group;
    return pair[0] == PCRE2_UNSET ? (mc_opt_text){0} : mc_some_text(mc_slice(match->text, pair[0], pair[1]));
}

static inline bool has_group(const matcher *match, int32_t group) {
    mc_text pattern = match->regex->pattern;
    if ((uint32_t)group > match->regex->group_count)
        mc_fail(match->task, "regex", "the regular expression %s has no group %d",
                mc_show(match->task, pattern.data, pattern.size), group);
    return (uint32_t)group <= match->regex->group_count;
}

bool mc_regex_find(mc_task *task, mc_text text, const mc_regex *regex) {
    matcher match;
    start_matching(&match, task, text, regex);
    if (match.uses_window && text.size <= MC_WINDOW_SIZE)
        return match.window.reach[0] != 0;
    return next_match(&match);
}

static inline bool has_any_of(mc_task *task, mc_text text, const char *bytes) {
    const char *data = mc_overreadable(&task->arena, text.data, text.size, MC_SHORT_TEXT);
    uint64_t found = 0;
    for (size_t at = 0; at < text.size; at += MC_SHORT_TEXT)
        _Pragma("GCC unroll 8") for (size_t i = 0; i < strlen(bytes); i++) found |=
            mc_piece_equals(data + at, bytes[i]) & mc_piece_lanes(text.size - at);
    return found;
}

bool mc_regex_matches(mc_task *task, mc_text text, const mc_regex *regex) {
    regex = mc_regex_compiled(task, regex);
    if (regex->translation.is_literal)
        return mc_text_equals(text, literal_of(regex));
    if (regex->inner && !task->failed && !has_any_of(task, text, MC_REGEX_LINE_END_BYTES)) {
        bool found = mc_regex_find(task, text, regex->inner);
        if (!mc_recover(task)) /* else it gave up, but the whole pattern searches from the other end */
            return found;
    }
    mc_regex_answer answer =
        regex->steps ? mc_regex_window_matches(&task->arena, regex->steps, text) : MC_REGEX_UNSURE;
    return answer == MC_REGEX_UNSURE ? mc_regex_run_whole(task, regex, text) != NULL : answer == MC_REGEX_YES;
}

mc_opt_text mc_regex_extract_group(mc_task *task, mc_text text, const mc_regex *regex, int32_t group) {
    matcher match;
    start_matching(&match, task, text, regex);
    return has_group(&match, group) && next_match(&match) ? group_text(&match, (size_t)group)
                                                          : (mc_opt_text){0};
}

mc_list mc_regex_extract_all(mc_task *task, mc_text text, const mc_regex *regex) {
    mc_list_builder found = {0};
    matcher match;
    for (start_matching(&match, task, text, regex); next_match(&match);)
        mc_list_add_text(task, &found, group_text(&match, 0).value);
    return mc_list_built(found);
}

static int32_t named_group(const matcher *match, mc_text name) {
    if (match->regex->translation.is_literal)
        return -1;
    const char *string = mc_text_to_string(match->task, name);
    return pcre2_substring_number_from_name(match->regex->anywhere, (PCRE2_SPTR)string);
}

/* After a $: ${name}, or as many digits as name a group. Negative if it is neither. */
static int32_t take_group_reference(const matcher *match, mc_text replacement, size_t *at) {
    mc_text rest = mc_slice_from(replacement, *at);
    if (mc_text_starts_with(rest, MC_TEXT("{"))) {
        size_t end = mc_find(rest, MC_TEXT("}"));
        *at += end + 1;
        return end == MC_NOT_FOUND ? -1 : named_group(match, mc_slice(rest, 1, end));
    }
    int32_t group = -1;
    for (; *at < replacement.size && mc_is_digit(replacement.data[*at]); ++*at) {
        int32_t longer = (group > 0 ? group * 10 : 0) + replacement.data[*at] - '0';
        if (group >= 0 && (uint32_t)longer > match->regex->group_count)
            break;
        group = longer;
    }
    return group;
}

static void fail_replacement(mc_task *task, mc_text replacement, const char *cause) {
    mc_fail(task, "regex", "the replacement %s %s", mc_show(task, replacement.data, replacement.size), cause);
}

static void build_replacement(mc_builder *out, const matcher *match, mc_text replacement) {
    for (size_t at = 0; at < replacement.size;) {
        char byte = replacement.data[at++];
        if (byte == '$') {
            int32_t group = take_group_reference(match, replacement, &at);
            if (group < 0)
                fail_replacement(out->task, replacement,
                                 "has a $ that names no group; write \\\\$ for the character");
            else if (has_group(match, group))
                mc_build_text(out, group_text(match, (size_t)group).value);
        } else if (byte != '\\') {
            mc_build_byte(out, byte);
        } else if (at < replacement.size) {
            mc_build_byte(out, replacement.data[at++]);
        } else {
            fail_replacement(out->task, replacement, "ends in a backslash; write two for the character");
        }
    }
}

static mc_text replace(mc_task *task, mc_text text, const mc_regex *regex, mc_text replacement, bool all) {
    matcher match;
    start_matching(&match, task, text, regex);
    if (!next_match(&match))
        return text;
    mc_builder out = mc_builder_start(task, text.size);
    size_t done = 0;
    bool is_plain = !has_any_of(task, replacement, "$\\");
    do {
        mc_build_text(&out, mc_slice(text, done, match.start));
        if (is_plain)
            mc_build_text(&out, replacement);
        else
            build_replacement(&out, &match, replacement);
        done = match.end;
    } while (all && !task->failed && next_match(&match));
    mc_build_text(&out, mc_slice_from(text, done));
    return mc_built(&out);
}

mc_text mc_regex_replace_all(mc_task *task, mc_text text, const mc_regex *regex, mc_text replacement) {
    return replace(task, text, regex, replacement, true);
}

mc_text mc_regex_replace_first(mc_task *task, mc_text text, const mc_regex *regex, mc_text replacement) {
    return replace(task, text, regex, replacement, false);
}

/* These two add the pieces before the last, and give where that starts. */

static size_t cut_at_byte(mc_task *task, mc_text text, char separator, mc_list_builder *pieces) {
    const char *data = mc_overreadable(&task->arena, text.data, text.size, MC_SHORT_TEXT);
    size_t done = 0;
    for (size_t at = 0; at < text.size; at += MC_SHORT_TEXT) {
        for (uint64_t bits = mc_piece_equals(data + at, separator) & mc_piece_lanes(text.size - at); bits;
             bits &= bits - 1) {
            size_t end = at + (size_t)__builtin_ctzll(bits);
            mc_list_add_text(task, pieces, (mc_text){text.data + done, end - done});
            done = end + 1;
        }
    }
    return done;
}

static size_t cut_at_matches(mc_task *task, mc_text text, const mc_regex *regex, int32_t limit,
                             mc_list_builder *pieces) {
    matcher match;
    start_matching(&match, task, text, regex);
    size_t done = 0;
    while ((limit <= 0 || pieces->count + 1 < (size_t)limit) && next_match(&match)) {
        if (match.end > 0)
            mc_list_add_text(task, pieces, mc_slice(text, done, match.start));
        done = match.end;
    }
    return done;
}

mc_list mc_regex_split_up_to(mc_task *task, mc_text text, const mc_regex *regex, int32_t limit) {
    mc_list_builder pieces = {0};
    regex = mc_regex_compiled(task, regex);
    size_t done = limit <= 0 && regex->translation.is_literal && literal_of(regex).size == 1
                      ? cut_at_byte(task, text, *literal_of(regex).data, &pieces)
                      : cut_at_matches(task, text, regex, limit, &pieces);
    mc_list_add_text(task, &pieces, mc_slice_from(text, done));
    const mc_text *items = mc_list_built(pieces).items;
    while (limit == 0 && done > 0 && pieces.count > 0 && items[pieces.count - 1].size == 0)
        pieces.count--;
    return mc_list_built(pieces);
}

mc_text mc_regex_quote(mc_task *task, mc_text text) {
    text = mc_text_replace(task, text, MC_TEXT("\\E"), MC_TEXT("\\E\\\\E\\Q"));
    return mc_text_concat(task, 3, (mc_text[]){MC_TEXT("\\Q"), text, MC_TEXT("\\E")});
}

mc_text mc_regex_quote_replacement(mc_task *task, mc_text text) {
    text = mc_text_replace(task, text, MC_TEXT("\\"), MC_TEXT("\\\\"));
    return mc_text_replace(task, text, MC_TEXT("$"), MC_TEXT("\\$"));
}
