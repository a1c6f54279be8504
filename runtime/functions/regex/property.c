#include "functions/regex/syntax.h"

#include "functions/text/strings.h"
#include <unictype.h>

typedef struct property {
    const char *name;
    const char *ascii; /* for the POSIX classes, which keep to ASCII without the flag U or the prefix Is */
    const char *unicode;
    bool is_case;
} property;

#define WORD "\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}"
#define GRAPHIC "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Co}"
#define CASED "\\p{Lowercase}\\p{Uppercase}\\p{Lt}"

static const property properties[] = {
    {"Lower", "a-z", "\\p{Lowercase}", true},
    {"Upper", "A-Z", "\\p{Uppercase}", true},
    {"ASCII", "\\x00-\\x7f", "\\x00-\\x7f", false},
    {"Alpha", "a-zA-Z", "\\p{Alphabetic}", false},
    {"Digit", "0-9", "\\p{Nd}", false},
    {"Alnum", "a-zA-Z0-9", "\\p{Alphabetic}\\p{Nd}", false},
    {"Punct", "\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e", "\\p{P}", false},
    {"Graph", "\\x21-\\x7e", GRAPHIC, false},
    {"Print", "\\x20-\\x7e", GRAPHIC "\\p{Zs}", false},
    {"Blank", "\\x20\\t", "\\p{Zs}\\t", false},
    {"Cntrl", "\\x00-\\x1f\\x7f", "\\p{Cc}", false},
    {"XDigit", "0-9a-fA-F", "\\p{Nd}\\p{Hex_Digit}", false},
    {"Space", "\\t-\\r\\x20", "\\p{White_Space}", false},
    {"Word", "a-zA-Z0-9_", WORD, false},
    {"Alphabetic", NULL, "\\p{Alphabetic}", false},
    {"Ideographic", NULL, "\\p{Ideographic}", false},
    {"Letter", NULL, "\\p{L}", false},
    {"LetterOrDigit", NULL, "\\p{L}\\p{Nd}", false},
    {"LD", NULL, "\\p{L}\\p{Nd}", false},
    {"L1", NULL, "\\x00-\\x{ff}", false},
    {"Lowercase", NULL, "\\p{Lowercase}", true},
    {"Uppercase", NULL, "\\p{Uppercase}", true},
    {"Titlecase", NULL, "\\p{Lt}", true},
    {"Punctuation", NULL, "\\p{P}", false},
    {"Control", NULL, "\\p{Cc}", false},
    {"ISOControl", NULL, "\\p{Cc}", false},
    {"WhiteSpace", NULL, "\\p{White_Space}", false},
    {"SpaceChar", NULL, "\\p{Z}", false},
    {"HexDigit", NULL, "\\p{Nd}\\p{Hex_Digit}", false},
    {"JoinControl", NULL, "\\p{Join_Control}", false},
    {"NoncharacterCodePoint", NULL, "\\p{Noncharacter_Code_Point}", false},
    {"Assigned", NULL, "\\P{Cn}", false},
    {"Defined", NULL, "\\P{Cn}", false},
    {"Emoji", NULL, "\\p{Emoji}", false},
};

static const char java_whitespace[] = "\\t-\\r\\x1c-\\x20\\x{1680}\\x{2000}-\\x{2006}\\x{2008}-\\x{200a}"
                                      "\\x{2028}\\x{2029}\\x{205f}\\x{3000}";

static char next_significant(mc_text name, size_t *at) {
    while (*at < name.size && (name.data[*at] == ' ' || name.data[*at] == '_' || name.data[*at] == '-'))
        ++*at;
    return *at < name.size ? (char)(name.data[(*at)++] | 0x20) : 0;
}

/* Ignores letter case, blanks, _ and -. */
static bool same_name(mc_text name, const char *known) {
    for (size_t in_name = 0, in_known = 0;;) {
        char letter = next_significant(name, &in_name);
        if (letter != next_significant(mc_text_of(known), &in_known))
            return false;
        if (!letter)
            return true;
    }
}

static bool drop_prefix(mc_text *name, const char *prefix) {
    bool found = mc_text_starts_with(*name, mc_text_of(prefix));
    if (found)
        *name = mc_slice_from(*name, strlen(prefix));
    return found;
}

static bool add_block(mc_buffer *out, mc_text name) {
    if (same_name(name, "Greek"))
        name = MC_TEXT("Greek and Coptic");
    const uc_block_t *blocks;
    size_t count;
    uc_all_blocks(&blocks, &count);
    for (size_t i = 0; i < count; i++) {
        if (same_name(name, blocks[i].name)) {
            mc_buffer_printf(out, "\\x{%x}-\\x{%x}", blocks[i].start, blocks[i].end);
            return true;
        }
    }
    return false;
}

/* PCRE2 knows the names of scripts and categories, and refuses others. */
static bool pass_on(mc_buffer *out, const char *prefix, mc_text name) {
    for (size_t i = 0; i < name.size; i++)
        if (!mc_is_ascii_letter(name.data[i]) && name.data[i] != '_')
            return false;
    mc_buffer_printf(out, "\\p{%s%.*s}", prefix, (int)name.size, name.data);
    return true;
}

static bool add_category(mc_buffer *out, mc_text name, bool any_case) {
    if (any_case && (same_name(name, "Lu") || same_name(name, "Ll") || same_name(name, "Lt")))
        name = MC_TEXT("LC");
    return name.size <= 2 && pass_on(out, "", name);
}

static bool add_named(mc_buffer *out, mc_text name, bool unicode, bool any_case) {
    for (const property *row = properties; row < properties + sizeof properties / sizeof *row; row++) {
        if (!same_name(name, row->name))
            continue;
        bool ascii = row->ascii && !unicode;
        if (any_case && row->is_case)
            mc_buffer_append_string(out, ascii ? "a-zA-Z" : CASED);
        else
            mc_buffer_append_string(out, ascii ? row->ascii : row->unicode);
        return true;
    }
    return add_category(out, name, any_case);
}

bool mc_regex_property(mc_buffer *out, mc_text name, bool unicode, bool any_case) {
    if (mc_text_equals(name, MC_TEXT("javaWhitespace"))) {
        mc_buffer_append_string(out, java_whitespace);
        return true;
    }
    if (drop_prefix(&name, "In") || drop_prefix(&name, "blk=") || drop_prefix(&name, "block="))
        return add_block(out, name);
    if (drop_prefix(&name, "sc=") || drop_prefix(&name, "script="))
        return pass_on(out, "sc=", name);
    if (drop_prefix(&name, "gc=") || drop_prefix(&name, "general_category="))
        return add_category(out, name, any_case);
    if (drop_prefix(&name, "Is"))
        return add_named(out, name, true, any_case) || pass_on(out, "sc=", name);
    unicode |= drop_prefix(&name, "java");
    return add_named(out, name, unicode, any_case);
}
