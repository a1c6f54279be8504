/* Random patterns give the same matches and groups in a window as in PCRE2. */
#include "base/memory.h"
#include "base/simd.h"
#include "functions/regex/program.h"
#include "functions/regex/window.h"
#include "values/text.h"
#include "values_check.h"

#define PICK(words) (words)[random_below(sizeof(words) / sizeof *(words))]

static mc_task task;
static long answered, asked;

static void add_alternatives(mc_buffer *out, int depth);

static void add_item(mc_buffer *out, int depth) {
    static const char *const characters[] = {
        "a",
        "a",
        "b",
        "1",
        " ",
        ".",
        "[ab]",
        "[^a]",
        "\\d",
        "\\D",
        "\\w",
        "\\W",
        "\\s",
        "\\S",
        "(?s:.)",
        "(?i:A)",
        "é",
        "[a-z&&[^b]]",
        "\\p{L}",
        "\\h",
        "[^\\x00-\\x7f]",
        "[\\u0400-\\u04ff]",
        "[^\\u0000-\\uffff]",
        "\\p{L1}",
        "\\p{Ll}",
    };
    static const char *const anchors[] = {"^", "$", "\\b", "\\z", "\\Z", "(?=a)", "(?m:^)"};
    static const char *const repeats[] = {"*",     "+",    "?",   "{2}",    "{0,2}",
                                          "{1,3}", "{2,}", "{0}", "{3,70}", "{1,62}"};
    static const char *const modes[] = {"", "", "", "", "", "", "", "?", "?", "?", "+"};
    int choice = random_below(12);
    if (choice == 0) {
        mc_buffer_append_string(out, PICK(anchors));
        return;
    }
    if (choice <= 3 && depth < 2) {
        mc_buffer_append_string(out, choice == 1 ? "(?:" : "(");
        add_alternatives(out, depth + 1);
        mc_buffer_append_string(out, ")");
    } else {
        mc_buffer_append_string(out, PICK(characters));
    }
    if (random_below(2)) {
        mc_buffer_append_string(out, PICK(repeats));
        mc_buffer_append_string(out, PICK(modes));
    }
}

static void add_alternatives(mc_buffer *out, int depth) {
    for (int items = 1 + random_below(4); items > 0; items--)
        if (random_below(8) == 0)
            mc_buffer_append_string(out, "|");
        else
            add_item(out, depth);
}

static mc_text random_text(mc_buffer *out) {
    static const char *const alphabet[] = {"a", "b",  "1",          " ",  "A",      "ж",
                                           "é", "品", "\U0001F600", "\n", "\u00a0", "\u2028"};
    static const int longest[] = {4, 4, 12, 66, 200};
    int letters = 1 + random_below(sizeof alphabet / sizeof *alphabet);
    out->size = 0;
    for (int left = random_below(PICK(longest)); left > 0; left--)
        mc_buffer_append_string(out, alphabet[random_below(letters)]);
    return (mc_text){mc_buffer_string(out), out->size};
}

/* PCRE2 without its JIT, as the plainest judge. Negative if it finds no match or gives up. */
static int judge(const mc_regex *regex, mc_text text, size_t from, uint32_t options,
                 pcre2_match_data *match) {
    static pcre2_match_context *context;
    if (!context)
        pcre2_set_match_limit(context = pcre2_match_context_create(NULL), 5000);
    return pcre2_match(regex->anywhere, (PCRE2_SPTR)text.data, text.size, from, options | PCRE2_NO_JIT, match,
                       context);
}

static bool agrees(mc_regex_answer answer, int verdict) {
    asked++;
    answered += answer != MC_REGEX_UNSURE;
    return answer == MC_REGEX_UNSURE || verdict < PCRE2_ERROR_NOMATCH ||
           (answer == MC_REGEX_YES) == (verdict > 0);
}

static bool matches_agree(const mc_regex *regex, mc_text text, pcre2_match_data *match) {
    if (!agrees(mc_regex_window_matches(&task.arena, regex->steps, text),
                judge(regex, text, 0, PCRE2_ANCHORED | PCRE2_ENDANCHORED, match)))
        return false;
    mc_regex_window window;
    if (!mc_regex_window_open(&window, &task.arena, regex->steps, text))
        return true;
    for (size_t from = 0; from <= text.size;) {
        mc_regex_answer answer = mc_regex_window_find(&window, from);
        int verdict = judge(regex, text, from, 0, match);
        if (answer != MC_REGEX_YES || verdict < 0)
            return agrees(answer, verdict);
        if (memcmp(window.groups, pcre2_get_ovector_pointer(match),
                   2 * sizeof(size_t) * (regex->group_count + 1)) != 0)
            return false;
        from = window.groups[1] + (window.groups[0] == window.groups[1]);
        while (from < text.size && mc_continues_code_point(text.data[from]))
            from++;
    }
    return true;
}

static void check_pattern(mc_buffer *pattern, pcre2_match_data *match) {
    mc_regex regex =
        *mc_regex_compiled(&task, mc_regex_prepare(&task, (mc_text){pattern->data, pattern->size}));
    mc_recover(&task);
    if (!regex.anywhere || !(regex.steps = mc_regex_steps_of(&regex.translation)))
        return;
    regex.steps->suits_long_text = true;
    mc_buffer bytes = {0};
    for (int round = 0; round < 20; round++) {
        mc_text text = random_text(&bytes);
        CHECK(matches_agree(&regex, text, match), "%s on \"%s\"", mc_buffer_string(pattern), text.data);
    }
    mc_buffer_free(&bytes);
    mc_free(regex.steps);
}

int main(int count, char **arguments) {
    pcre2_match_data *match = pcre2_match_data_create(MC_GROUP_LIMIT, NULL);
    int levels = 1 + (int)mc_simd_in_use;
    for (long round = rounds(count, arguments, 4000); round > 0; round--) {
        mc_simd_in_use = (mc_simd_level)(round % levels);
        mc_buffer pattern = {0};
        add_alternatives(&pattern, 0);
        check_pattern(&pattern, match);
        mc_buffer_free(&pattern);
        mc_arena_reset(&task.arena);
    }
    CHECK(answered > asked / 2 && asked > 10000, "%ld of %ld", answered, asked);
    pcre2_match_data_free(match);
    mc_task_free(&task);
    return 0;
}
