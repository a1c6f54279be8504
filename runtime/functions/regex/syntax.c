/* The two dialects look alike but differ in what `.`, `$`, \b and (?i) mean, and in classes. So nothing is
   passed on unread: flags are applied here, and each literal is written as \x{...}. */
#include "functions/regex/reader.h"

enum { MAX_COUNT = 65535 };

static void emit(reader *in, const char *text) {
    mc_buffer_append_string(&in->result.pcre, text);
}

static void note(reader *in, mc_regex_token token) {
    mc_buffer_append(&in->result.tokens, &token, sizeof token);
}

static void note_kind(reader *in, mc_regex_token_kind kind) {
    note(in, (mc_regex_token){.kind = kind});
}

static const char *line_ends(const reader *in) {
    return in->flags & UNIX_LINES ? "\\n" : "\\n\\r\\x{85}\\x{2028}\\x{2029}";
}

static const char *not_inside_crlf(const reader *in) {
    return in->flags & UNIX_LINES ? "" : "(?!(?<=\\r)\\n)";
}

static void emit_line_start(reader *in) {
    note_kind(in, in->flags & MULTILINE ? MC_REGEX_OTHER : MC_REGEX_START);
    if (in->flags & MULTILINE)
        mc_buffer_printf(&in->result.pcre, "(?:(?<![^%s])(?!\\z)%s)", line_ends(in), not_inside_crlf(in));
    else
        emit(in, "(?:\\A)");
}

static void emit_line_end(reader *in, bool of_any_line) {
    note_kind(in, of_any_line ? MC_REGEX_OTHER : MC_REGEX_LAST_LINE_END);
    if (of_any_line)
        mc_buffer_printf(&in->result.pcre, "(?:(?![^%s])%s)", line_ends(in), not_inside_crlf(in));
    else
        mc_buffer_printf(&in->result.pcre, "(?:\\z|(?=(?:%s[%s])\\z)%s)",
                         in->flags & UNIX_LINES ? "" : "\\r\\n|", line_ends(in), not_inside_crlf(in));
}

#define WORD MC_REGEX_WORD_LETTER
static const char word_boundary[] = "(?(?=" WORD ")(?<!" WORD ")|(?<=" WORD "))";
static const char no_word_boundary[] = "(?(?=" WORD ")(?<=" WORD ")|(?<!" WORD "))";

static mc_text take_group_name(reader *in) {
    mc_text name = take_until(in, '>', "a group's name is not closed by >");
    for (size_t i = 0; i < name.size; i++)
        if (!is_ascii_letter((uint8_t)name.data[i]) && !(i > 0 && mc_is_digit(name.data[i])))
            refuse(in, "a group's name may hold only letters, and digits after the first");
    return name;
}

static bool take_back_reference(reader *in) {
    const char *opening = in->flags & ANY_CASE ? "(?i:" : "(?:";
    if (take(in, "k<")) {
        mc_text name = take_group_name(in);
        mc_buffer_printf(&in->result.pcre, "%s\\k<%.*s>)", opening, (int)name.size, name.data);
        return true;
    }
    int group = take_one_of(in, "123456789") + 1;
    if (group == 0)
        return false;
    for (; mc_is_digit(peek(in)) && group * 10 + peek(in) - '0' <= in->groups; in->at++)
        group = group * 10 + peek(in) - '0';
    mc_buffer_printf(&in->result.pcre, "%s\\g{%d})", opening, group);
    return true;
}

/* After a backslash: all but what stands for one character. */
static bool take_special_escape(reader *in) {
    static const struct {
        const char *pcre;
        mc_regex_token_kind kind;
    } escapes[] = {
        {word_boundary, MC_REGEX_BOUNDARY},
        {no_word_boundary, MC_REGEX_OTHER},
        {"(?:\\A)", MC_REGEX_START},
        {"(?:\\z)", MC_REGEX_END},
        {"(?:\\G)", MC_REGEX_OTHER},
        {"(?:\\r\\n|\\v)", MC_REGEX_OTHER},
        {"\\X", MC_REGEX_OTHER},
    };
    in->result.uses_last_match |= peek(in) == 'G';
    if (looking_at(in, "b{g}"))
        refuse(in, "\\b{g} is not supported");
    int index = take_one_of(in, "bBAzGRX");
    if (index >= 0) {
        emit(in, escapes[index].pcre);
        note_kind(in, escapes[index].kind);
    } else if (take(in, "Z")) {
        emit_line_end(in, false);
    } else if (take_back_reference(in)) {
        note_kind(in, MC_REGEX_OTHER);
    } else {
        return false;
    }
    return true;
}

/* After (? and up to the : or ). */
static void take_flags(reader *in) {
    static const int bits[] = {ANY_CASE, UNICODE_CASE,          DOT_ALL, MULTILINE, UNIX_LINES,
                               COMMENTS, UNICODE | UNICODE_CASE};
    for (bool on = true;;) {
        on = on && !take(in, "-");
        int index = take_one_of(in, "iusmdxU");
        if (index < 0)
            break;
        in->flags = on ? in->flags | bits[index] : in->flags & ~bits[index];
    }
    bool folds_unicode = in->flags & ANY_CASE && in->flags & UNICODE_CASE;
    emit(in, folds_unicode ? "(?i" : "(?-i");
    if (folds_unicode)
        note_kind(in, MC_REGEX_OTHER);
}

static void take_items(reader *in);

/* After the (. False if it only set flags. */
static bool take_group(reader *in) {
    int outer_flags = in->flags, group = 0;
    size_t start = in->at - 1;
    if (!take(in, "?")) {
        group = ++in->groups;
        emit(in, "(");
    } else if (take(in, ":")) {
        emit(in, "(?:");
    } else if (take_one_of(in, "=!>") >= 0 || take(in, "<=") || take(in, "<!")) {
        note_kind(in, MC_REGEX_OTHER);
        mc_buffer_append(&in->result.pcre, in->pattern.data + start, in->at - start);
    } else if (take(in, "<")) {
        group = ++in->groups;
        mc_text name = take_group_name(in);
        mc_buffer_printf(&in->result.pcre, "(?<%.*s>", (int)name.size, name.data);
    } else {
        take_flags(in);
        if (take(in, ")")) {
            emit(in, ")");
            return false;
        }
        if (!take(in, ":"))
            refuse(in, "it has an unknown kind of group or flag after (?");
        emit(in, ":");
    }
    note(in, (mc_regex_token){MC_REGEX_OPEN, .group = group});
    if (enter(in))
        take_items(in);
    if (!take(in, ")"))
        refuse(in, "a ( is not closed");
    emit(in, ")");
    note_kind(in, MC_REGEX_CLOSE);
    in->depth--;
    in->flags = outer_flags;
    return true;
}

/* After the {. */
static void take_counts(reader *in, mc_regex_token *repeat) {
    if (!mc_is_digit(peek(in)))
        refuse(in, "a { starts no count; write \\\\{ for the character");
    repeat->least = repeat->most = (int)take_number(in, 10, 0, 9);
    if (take(in, ","))
        repeat->most = mc_is_digit(peek(in)) ? (int)take_number(in, 10, 0, 9) : MC_REGEX_ENDLESS;
    if (repeat->least > MAX_COUNT || repeat->most > MAX_COUNT)
        refuse(in, "a count is above 65535");
    if (!take(in, "}"))
        refuse(in, "a { is not closed");
}

static void take_quantifier(reader *in) {
    size_t start = in->at;
    mc_regex_token repeat = {MC_REGEX_REPEAT, .most = MC_REGEX_ENDLESS};
    if (take(in, "{"))
        take_counts(in, &repeat);
    else if (take(in, "?"))
        repeat.most = 1;
    else
        repeat.least = take_one_of(in, "*+");
    repeat.is_lazy = take(in, "?");
    if (!repeat.is_lazy && take(in, "+"))
        repeat.kind = MC_REGEX_OTHER;
    note(in, repeat);
    mc_buffer_append(&in->result.pcre, in->pattern.data + start, in->at - start);
}

/* What matches one character, or else a special escape. Says whether it was a literal. */
static bool take_atom(reader *in) {
    size_t start = in->result.pcre.size;
    bool escaped = take(in, "\\"), is_literal = false;
    if (escaped && take_special_escape(in))
        return false;
    if (!escaped && take(in, "["))
        mc_regex_take_class(in, &in->result.pcre);
    else if (!escaped && take(in, "."))
        mc_buffer_printf(&in->result.pcre, in->flags & DOT_ALL ? "(?s:.)%.0s" : "[^%s]", line_ends(in));
    else if (!escaped || !mc_regex_take_named_set(in))
        is_literal =
            mc_regex_emit_literal(in, escaped ? mc_regex_take_escaped_character(in) : take_character(in));
    note(in, (mc_regex_token){MC_REGEX_CHARACTER, .start = start, .end = in->result.pcre.size});
    return is_literal;
}

/* Says whether a quantifier may follow. */
static bool take_item(reader *in) {
    bool repeatable = true, is_literal = false;
    if (take(in, "|")) {
        emit(in, "|");
        note_kind(in, MC_REGEX_OR);
        in->result.has_outer_choice |= in->depth == 0;
        repeatable = false;
    } else if (take(in, "(")) {
        repeatable = take_group(in);
    } else if (take(in, "^")) {
        emit_line_start(in);
    } else if (take(in, "$")) {
        emit_line_end(in, in->flags & MULTILINE);
    } else {
        is_literal = take_atom(in);
    }
    in->result.is_literal &= is_literal;
    return repeatable;
}

static void take_items(reader *in) {
    bool repeatable = false;
    while (skip_comments(in), !at_end(in) && peek(in) != ')') {
        if (!peek(in) || !strchr("*+?{", peek(in))) {
            repeatable = take_item(in);
            continue;
        }
        if (!repeatable)
            refuse(in, "a *, +, ? or { has nothing to repeat; write \\\\ before it for the character");
        take_quantifier(in);
        repeatable = in->result.is_literal = false;
    }
}

/* Replaces each \Q...\E by escapes, as Java does before it parses. */
static mc_buffer without_quoting(mc_text pattern) {
    mc_buffer out = {0};
    reader in = {.pattern = pattern};
    for (bool quoting = false; !at_end(&in);) {
        if (take(&in, quoting ? "\\E" : "\\Q")) {
            quoting = !quoting;
        } else if (quoting) {
            mc_buffer_printf(&out, "\\x{%x}", take_character(&in));
        } else {
            size_t size = peek(&in) == '\\' && in.at + 1 < pattern.size ? 2 : 1;
            mc_buffer_append(&out, pattern.data + in.at, size);
            in.at += size;
        }
    }
    return out;
}

mc_regex_translation mc_regex_translate(mc_text pattern) {
    mc_buffer plain = without_quoting(pattern);
    reader in = {.pattern = {mc_buffer_string(&plain), plain.size}, .result.is_literal = true};
    take_items(&in);
    if (!at_end(&in))
        refuse(&in, "a ) has no ( before it");
    mc_buffer_free(&plain);
    return in.result;
}
