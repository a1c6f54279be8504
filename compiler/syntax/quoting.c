#include "syntax/quoting.h"

#include "support/text.h"
#include <ctype.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

static bool is_invisible(ucs4_t code) {
    return code != ' ' && code <= 0xFFFF &&
           (code == 0xFFFD ||
            uc_is_general_category_withtable(code, UC_CATEGORY_MASK_C | UC_CATEGORY_MASK_Z));
}

static const char *escaped(const char *text, bool in_block) {
    static const char specials[] = "\"\\\t\n\r", letters[] = "\"\\tnr";
    mc_buffer out = {0};
    for (size_t left = strlen(text), size; left > 0; text += size, left -= size) {
        ucs4_t code;
        size = (size_t)u8_mbtouc(&code, (const uint8_t *)text, left);
        const char *special = strchr(specials, *text);
        bool block_holds_it = in_block && (*text == '\t' || (*text == '"' && text[1] != '"'));
        if (block_holds_it || !(special || is_invisible(code)))
            mc_buffer_append(&out, text, size);
        else if (special)
            mc_buffer_printf(&out, "\\%c", letters[special - specials]);
        else
            mc_buffer_printf(&out, "\\u%04x", (unsigned)code);
    }
    return take_text(&out);
}

const char *as_literal(const char *text) {
    return pool_printf("\"%s\"", escaped(text, false));
}

const char *as_text_block(const char *text) {
    if (!strchr(trimmed(text), '\n'))
        return as_literal(text);
    Strings lines = split_text(replaced(text, "\r\n", "\n"), "\n");
    FOR_EACH (line, lines)
        lines.items[line_index] = escaped(line, true);
    const char *body = join_strings(lines, "\n");
    bool ends_badly = has_suffix(body, "\"") || has_suffix(body, " ") || has_suffix(body, "\t");
    bool is_indented = isblank((unsigned char)*body) || *body == '\n';
    return pool_printf("\"\"\"\n%s%s%s\"\"\"", is_indented ? "\\s" : "", body, ends_badly ? "\\s" : "");
}
