/* The parts of a pattern that match one character: literals, escapes and classes. */
#include "functions/regex/reader.h"

/* One operand of && in a class: the members of a plain class, and further alternatives, each after a |. */
typedef struct set {
    mc_buffer members, alternatives;
} set;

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

uint32_t mc_regex_take_escaped_character(reader *in) {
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

static bool take_named_set(reader *in, set *out) {
    static const char *const posix_names[] = {"Digit", "Space", "Word"};
    static const char letters[] = "dswhvpDSWHVP";
    enum { KINDS = 6, POSIX_KINDS = 3, PROPERTY = 5 };
    int index = take_one_of(in, letters), kind = index % KINDS;
    if (index < 0)
        return false;
    bool negated = index >= KINDS, unicode = in->flags & UNICODE;
    if (kind < POSIX_KINDS ? !unicode : kind != PROPERTY) {
        mc_buffer_printf(&out->members, "\\%c", letters[index]);
        return true;
    }
    mc_text name = kind < POSIX_KINDS ? mc_text_of(posix_names[kind]) : take_property_name(in);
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

bool mc_regex_take_named_set(reader *in) {
    set named = {0};
    if (!take_named_set(in, &named))
        return false;
    write_set(&in->result.pcre, &named);
    return true;
}

static void take_class_member(reader *in, set *operand) {
    if (take(in, "[")) {
        mc_buffer_append_string(&operand->alternatives, "|");
        mc_regex_take_class(in, &operand->alternatives);
        return;
    }
    bool escaped = take(in, "\\");
    if (escaped && take_named_set(in, operand))
        return;
    uint32_t first = escaped ? mc_regex_take_escaped_character(in) : take_character(in), last = first;
    skip_comments(in);
    if (!looking_at(in, "-]") && !looking_at(in, "-[") && take(in, "-")) {
        skip_comments(in);
        last = take(in, "\\") ? mc_regex_take_escaped_character(in) : take_character(in);
    }
    if (last < first)
        refuse(in, "a range in [...] runs backwards");
    add_range(in, &operand->members, first, last);
}

/* An intersection becomes lookaheads before its last operand. */
void mc_regex_take_class(reader *in, mc_buffer *out) {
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

bool mc_regex_emit_literal(reader *in, uint32_t code) {
    if ((folds_ascii(in) && is_ascii_letter(code)) || !mc_is_code_point(code)) {
        mc_buffer_append_string(&in->result.pcre, "[");
        add_range(in, &in->result.pcre, code, code);
        mc_buffer_append_string(&in->result.pcre, "]");
        return false;
    }
    mc_buffer_printf(&in->result.pcre, "\\x{%x}", code);
    char bytes[4];
    mc_buffer_append(&in->result.literal, bytes, (size_t)(mc_put_code_point(bytes, code) - bytes));
    return true;
}
