/* The two dialects look alike but differ in what `.`, `$`, \b and (?i) mean, and in classes. So nothing is
   passed on unread: flags are applied here, and each literal is written as \x{...}. */
#include "functions/regex/syntax.h"

#include "functions/text/encoding.h"
#include "functions/text/strings.h"

enum {
    ANY_CASE = 1,
    UNICODE_CASE = 2,
    DOT_ALL = 4,
    MULTILINE = 8,
    UNIX_LINES = 16,
    COMMENTS = 32,
    UNICODE = 64
};
enum { MAX_DEPTH = 60, MAX_COUNT = 65535 };

typedef struct reader {
    mc_text pattern;
    size_t at;
    int flags, depth, groups;
    mc_regex_translation result;
} reader;

/* One operand of && in a class: the members of a plain class, and further alternatives, each after a |. */
typedef struct set {
    mc_buffer members, alternatives;
} set;

static void refuse(reader *in, const char *error) {
    if (!in->result.error)
        in->result.error = error;
    in->at = in->pattern.size;
}

static void emit(reader *in, const char *text) {
    mc_buffer_append_string(&in->result.pcre, text);
}

static bool at_end(const reader *in) {
    return in->at == in->pattern.size;
}

static char peek(const reader *in) {
    return at_end(in) ? 0 : in->pattern.data[in->at];
}

static bool looking_at(const reader *in, const char *text) {
    return mc_text_starts_with(mc_slice_from(in->pattern, in->at), mc_text_of(text));
}

static bool take(reader *in, const char *text) {
    bool found = looking_at(in, text);
    in->at += found ? strlen(text) : 0;
    return found;
}

/* Gives the letter's place in `letters`, or -1. */
static int take_one_of(reader *in, const char *letters) {
    const char *found = peek(in) ? strchr(letters, peek(in)) : NULL;
    in->at += found != NULL;
    return found ? (int)(found - letters) : -1;
}

static uint32_t take_character(reader *in) {
    if (!at_end(in))
        return mc_next_code_point(in->pattern, &in->at);
    refuse(in, "it ends too early");
    return 0;
}

static mc_text take_until(reader *in, char last, const char *error) {
    size_t start = in->at, end = mc_find_from(in->pattern, (mc_text){&last, 1}, start);
    if (end == MC_NOT_FOUND) {
        refuse(in, error);
        return MC_TEXT("");
    }
    in->at = end + 1;
    return mc_slice(in->pattern, start, end);
}

static uint32_t take_number(reader *in, int radix, int fewest_digits, int most_digits) {
    uint32_t value = 0;
    int count = 0;
    for (; count < most_digits && mc_hex_value(peek(in)) < radix; count++, in->at++)
        value = value * (uint32_t)radix + (uint32_t)mc_hex_value(peek(in));
    if (count < fewest_digits)
        refuse(in, "an escape lacks digits");
    return value;
}

static void skip_comments(reader *in) {
    while (in->flags & COMMENTS) {
        if (take(in, "#"))
            while (!at_end(in) && peek(in) != '\n' && peek(in) != '\r')
                in->at++;
        else if (take_one_of(in, " \t\n\v\f\r") < 0)
            return;
    }
}

static bool is_ascii_letter(uint32_t code) {
    return code < 0x80 && mc_is_ascii_letter((char)code);
}

/* Without the flag u, Java ignores the case of ASCII letters only. PCRE2 has no such mode. */
static bool folds_ascii(const reader *in) {
    return (in->flags & (ANY_CASE | UNICODE_CASE)) == ANY_CASE;
}

static uint32_t take_utf16(reader *in) {
    uint32_t code = take_number(in, 16, 4, 4);
    size_t after = in->at;
    if (code >> 10 == 0xD800 >> 10 && take(in, "\\u")) {
        uint32_t low = take_number(in, 16, 4, 4);
        if (low >> 10 == 0xDC00 >> 10)
            return 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
        in->at = after;
    }
    return code;
}

static uint32_t take_escaped_character(reader *in) {
    int control = take_one_of(in, "tnrfae");
    if (control >= 0)
        return (uint32_t) "\t\n\r\f\a\033"[control];
    if (take(in, "0"))
        return take_number(in, 8, 1, peek(in) <= '3' ? 3 : 2);
    if (take(in, "u"))
        return take_utf16(in);
    if (take(in, "c"))
        return take_character(in) ^ 64;
    if (take(in, "x{")) {
        uint32_t code = take_number(in, 16, 1, 8);
        if (!take(in, "}") || code > 0x10FFFF)
            refuse(in, "\\x{...} does not hold the code of a character");
        return code;
    }
    if (take(in, "x"))
        return take_number(in, 16, 2, 2);
    uint32_t code = take_character(in);
    if (is_ascii_letter(code) || code - '0' < 10)
        refuse(in, "it has an unknown escape after \\");
    return code;
}

static void add_range(reader *in, mc_buffer *out, uint32_t first, uint32_t last) {
    /* Java's \uD800-\uDFFF stands for lone halves of UTF-16 pairs, which valid text never holds. */
    first = mc_is_code_point(first) ? first : 0xE000;
    last = mc_is_code_point(last) ? last : 0xD7FF;
    if (first > last)
        mc_buffer_append_string(out, "\\p{Cs}");
    else
        mc_buffer_printf(out, "\\x{%x}-\\x{%x}", first, last);
    for (uint32_t code = first; folds_ascii(in) && code <= last && code <= 'z'; code++)
        if (is_ascii_letter(code))
            mc_buffer_printf(out, "%c", (char)(code ^ 0x20));
}

static mc_text take_property_name(reader *in) {
    if (take(in, "{"))
        return take_until(in, '}', "\\p{ is not closed");
    size_t start = in->at;
    take_character(in);
    return mc_slice(in->pattern, start, in->at);
}

/* After a backslash: \d, \W, \p{...} and their kin. False if something else follows. */
static bool take_named_set(reader *in, set *out) {
    static const char *const posix_names[] = {"Digit", "Space", "Word"};
    static const char letters[] = "dswhvpDSWHVP";
    int index = take_one_of(in, letters), kind = index % 6;
    if (index < 0)
        return false;
    bool negated = index >= 6, unicode = in->flags & UNICODE;
    if (kind == 3 || kind == 4 || (kind < 3 && !unicode)) {
        mc_buffer_printf(&out->members, "\\%c", letters[index]);
        return true;
    }
    mc_text name = kind < 3 ? mc_text_of(posix_names[kind]) : take_property_name(in);
    if (negated)
        mc_buffer_append_string(&out->alternatives, "|[^");
    if (!mc_regex_property(negated ? &out->alternatives : &out->members, name, unicode, in->flags & ANY_CASE))
        refuse(in, "it has an unknown property in \\p{...}");
    if (negated)
        mc_buffer_append_string(&out->alternatives, "]");
    return true;
}

static bool is_empty(const set *operand) {
    return operand->members.size == 0 && operand->alternatives.size == 0;
}

/* Writes the set as one item, and empties it. */
static void write_set(mc_buffer *out, set *operand) {
    const char *members = mc_buffer_string(&operand->members);
    const char *alternatives = mc_buffer_string(&operand->alternatives);
    if (!*alternatives)
        mc_buffer_printf(out, "[%s]", members);
    else if (!*members)
        mc_buffer_printf(out, strchr(alternatives + 1, '|') ? "(?>%s)" : "%s", alternatives + 1);
    else
        mc_buffer_printf(out, "(?>[%s]%s)", members, alternatives);
    mc_buffer_free(&operand->members);
    mc_buffer_free(&operand->alternatives);
    *operand = (set){0};
}

static void take_class(reader *in, mc_buffer *out);

static void take_class_member(reader *in, set *operand) {
    if (take(in, "[")) {
        mc_buffer_append_string(&operand->alternatives, "|");
        take_class(in, &operand->alternatives);
        return;
    }
    bool escaped = take(in, "\\");
    if (escaped && take_named_set(in, operand))
        return;
    uint32_t first = escaped ? take_escaped_character(in) : take_character(in), last = first;
    skip_comments(in);
    if (!looking_at(in, "-]") && !looking_at(in, "-[") && take(in, "-")) {
        skip_comments(in);
        last = take(in, "\\") ? take_escaped_character(in) : take_character(in);
    }
    if (last < first)
        refuse(in, "a range in [...] runs backwards");
    add_range(in, &operand->members, first, last);
}

static bool enter(reader *in) {
    if (++in->depth > MAX_DEPTH)
        refuse(in, "its brackets nest more than 60 deep");
    return !in->result.error;
}

/* After the [. An intersection becomes lookaheads before its last operand. */
static void take_class(reader *in, mc_buffer *out) {
    if (!enter(in))
        return;
    bool negated = take(in, "^");
    mc_buffer conditions = {0};
    set operand = {0};
    for (bool first = true; skip_comments(in), first || !take(in, "]"); first = false) {
        if (at_end(in)) {
            refuse(in, "a [ is not closed");
            break;
        }
        if (!take(in, "&&")) {
            take_class_member(in, &operand);
        } else if (!is_empty(&operand) && !looking_at(in, "]")) {
            mc_buffer_append_string(&conditions, "(?=");
            write_set(&conditions, &operand);
            mc_buffer_append_string(&conditions, ")");
        }
    }
    if (is_empty(&operand))
        refuse(in, "a class is empty");
    if (conditions.size == 0 && (!negated || operand.alternatives.size == 0)) {
        set plain = {.alternatives = operand.alternatives};
        mc_buffer_printf(&plain.members, "%s%s", negated ? "^" : "", mc_buffer_string(&operand.members));
        mc_buffer_free(&operand.members);
        write_set(out, &plain);
    } else {
        mc_buffer_printf(out, "(?:%s%s", negated ? "(?!" : "", mc_buffer_string(&conditions));
        write_set(out, &operand);
        mc_buffer_append_string(out, negated ? ")(?s:.))" : ")");
    }
    mc_buffer_free(&conditions);
    in->depth--;
}

static void emit_literal(reader *in, uint32_t code) {
    if ((folds_ascii(in) && is_ascii_letter(code)) || !mc_is_code_point(code)) {
        in->result.is_literal = false;
        emit(in, "[");
        add_range(in, &in->result.pcre, code, code);
        emit(in, "]");
        return;
    }
    mc_buffer_printf(&in->result.pcre, "\\x{%x}", code);
    char bytes[4];
    mc_buffer_append(&in->result.literal, bytes, (size_t)(mc_put_code_point(bytes, code) - bytes));
}

static const char *line_ends(const reader *in) {
    return in->flags & UNIX_LINES ? "\\n" : "\\n\\r\\x{85}\\x{2028}\\x{2029}";
}

static const char *not_inside_crlf(const reader *in) {
    return in->flags & UNIX_LINES ? "" : "(?!(?<=\\r)\\n)";
}

static void emit_line_start(reader *in) {
    if (in->flags & MULTILINE)
        mc_buffer_printf(&in->result.pcre, "(?:(?<![^%s])(?!\\z)%s)", line_ends(in), not_inside_crlf(in));
    else
        emit(in, "(?:\\A)");
}

static void emit_line_end(reader *in, bool of_any_line) {
    if (of_any_line)
        mc_buffer_printf(&in->result.pcre, "(?:(?![^%s])%s)", line_ends(in), not_inside_crlf(in));
    else
        mc_buffer_printf(&in->result.pcre, "(?:\\z|(?=(?:%s[%s])\\z)%s)",
                         in->flags & UNIX_LINES ? "" : "\\r\\n|", line_ends(in), not_inside_crlf(in));
}

/* Up to Java 18, which Talend runs on, \b knows the letters of all scripts although \w does not. */
#define WORD "[\\w\\p{L}\\p{Nd}\\p{Mn}]"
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
    static const char *const rewritten[] = {word_boundary, no_word_boundary, "(?:\\A)", "(?:\\z)",
                                            "(?:\\G)",     "(?:\\r\\n|\\v)", "\\X"};
    in->result.uses_last_match |= peek(in) == 'G';
    if (looking_at(in, "b{g}"))
        refuse(in, "\\b{g} is not supported");
    int index = take_one_of(in, "bBAzGRX");
    set named = {0};
    if (index >= 0)
        emit(in, rewritten[index]);
    else if (take(in, "Z"))
        emit_line_end(in, false);
    else if (take_named_set(in, &named))
        write_set(&in->result.pcre, &named);
    else
        return take_back_reference(in);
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
    emit(in, in->flags & ANY_CASE && in->flags & UNICODE_CASE ? "(?i" : "(?-i");
}

static void take_items(reader *in);

/* After the (. False if it only set flags. */
static bool take_group(reader *in) {
    int outer_flags = in->flags;
    size_t start = in->at - 1;
    if (!take(in, "?")) {
        in->groups++;
        emit(in, "(");
    } else if (take_one_of(in, ":=!>") >= 0 || take(in, "<=") || take(in, "<!")) {
        mc_buffer_append(&in->result.pcre, in->pattern.data + start, in->at - start);
    } else if (take(in, "<")) {
        in->groups++;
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
    if (enter(in))
        take_items(in);
    if (!take(in, ")"))
        refuse(in, "a ( is not closed");
    emit(in, ")");
    in->depth--;
    in->flags = outer_flags;
    return true;
}

static void take_quantifier(reader *in) {
    size_t start = in->at;
    if (take_one_of(in, "*+?{") == 3) {
        if (!mc_is_digit(peek(in)))
            refuse(in, "a { starts no count; write \\\\{ for the character");
        uint32_t count = take_number(in, 10, 0, 9);
        if (count > MAX_COUNT || (take(in, ",") && take_number(in, 10, 0, 9) > MAX_COUNT))
            refuse(in, "a count is above 65535");
        if (!take(in, "}"))
            refuse(in, "a { is not closed");
    }
    take_one_of(in, "?+");
    mc_buffer_append(&in->result.pcre, in->pattern.data + start, in->at - start);
}

/* Says whether a quantifier may follow. */
static bool take_item(reader *in) {
    bool was_literal = in->result.is_literal;
    in->result.is_literal = false;
    if (take(in, "|")) {
        emit(in, "|");
        return false;
    }
    if (take(in, "("))
        return take_group(in);
    bool escaped = false;
    if (take(in, "[")) {
        take_class(in, &in->result.pcre);
    } else if (take(in, ".")) {
        mc_buffer_printf(&in->result.pcre, in->flags & DOT_ALL ? "(?s:.)%.0s" : "[^%s]", line_ends(in));
    } else if (take(in, "^")) {
        emit_line_start(in);
    } else if (take(in, "$")) {
        emit_line_end(in, in->flags & MULTILINE);
    } else if (!(escaped = take(in, "\\")) || !take_special_escape(in)) {
        in->result.is_literal = was_literal;
        emit_literal(in, escaped ? take_escaped_character(in) : take_character(in));
    }
    return true;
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
