/* The program's text: how long lines wrap, and the template around them. */
#include "emit/emitter.h"

#include "support/embedded.h"
#include "support/text.h"
#include <limits.h>
#include <string.h>

enum { INDENT = 4, LINE_WIDTH = 110, MOST_INDENTS = 20, MOST_NESTED_INDENTS = 4, SHORT_TARGET = 12 };

static size_t room_after(int indent) {
    return indent < LINE_WIDTH / 2 ? (size_t)(LINE_WIDTH - indent) : LINE_WIDTH / 2;
}

/* The blanks at which a line may break, the best first. */
typedef enum Break { AFTER_COMMA, BEFORE_CHOICE, BEFORE_OR, BEFORE_AND, BETWEEN_LITERALS, NO_BREAK } Break;

static Break break_at(const char *blank) {
    if (blank[-1] == ',' || blank[-1] == ';')
        return AFTER_COMMA;
    if (has_prefix(blank, " ? ") || has_prefix(blank, " : "))
        return BEFORE_CHOICE;
    if (has_prefix(blank, " || "))
        return BEFORE_OR;
    if (has_prefix(blank, " && "))
        return BEFORE_AND;
    return blank[-1] == '"' && blank[1] == '"' ? BETWEEN_LITERALS : NO_BREAK;
}

/* The offset past its closing quote. */
static size_t end_of_literal(const char *text, size_t quote) {
    size_t i = quote + 1;
    while (text[i] != '"')
        i += text[i] == '\\' ? 2 : 1;
    return i + 1;
}

/* The last of the best breaks within `room`, as far out of the brackets as can be; else the first after it.
   Gives 0 if the text needs no break or has none. */
static size_t break_point(const char *text, size_t room, int *nesting) {
    bool fits = strnlen(text, room + 1) <= room;
    size_t best = 0;
    int start = *nesting, depth = start, lowest = INT_MAX;
    for (size_t i = 0; text[i] && (i <= room || !best);
         i = text[i] == '"' ? end_of_literal(text, i) : i + 1) {
        depth += (strchr("({[", text[i]) != NULL) - (strchr(")}]", text[i]) != NULL);
        if (text[i] != ' ' || i == 0)
            continue;
        bool value_fits_below = !fits && !best && depth == 0 && i > SHORT_TARGET &&
                                has_prefix(text + i - 2, " = ") && strnlen(text + i, room) <= room - INDENT;
        bool follows_wrapped_member = depth < start && has_prefix(text + i - 1, ", .");
        if (value_fits_below || follows_wrapped_member) {
            *nesting = depth;
            return i;
        }
        Break kind = break_at(text + i);
        int cost = depth * NO_BREAK + (int)kind;
        if (!fits && kind != NO_BREAK && cost <= lowest) {
            best = i;
            lowest = cost;
            *nesting = depth;
        }
    }
    return best;
}

static void render_code(mc_buffer *out, const char *text, int depth) {
    for (int nesting = 0, extra = 0;;) {
        int indent = *text ? (depth + extra) * INDENT : 0;
        size_t size = break_point(text, room_after(indent), &nesting);
        mc_buffer_printf(out, "%*s%.*s\n", indent, "", (int)(size ? size : strlen(text)), text);
        if (size == 0)
            return;
        text += size + 1;
        extra = nesting < 1 ? 1 : nesting < MOST_NESTED_INDENTS ? nesting : MOST_NESTED_INDENTS;
    }
}

/* A backslash at the end, or its trigraph, would make the next line a comment too. */
static bool splices(const char *text) {
    return has_suffix(text, "\\") || has_suffix(text, "?\?/");
}

/* Its lines are the job's own, so they are not wrapped. */
static void render_comment(mc_buffer *out, const char *text, int indent) {
    Strings lines = split_text(text, "\n");
    FOR_EACH (part, lines) {
        const char *shown = trimmed(part);
        mc_buffer_printf(out, "%*s%s%s\n", indent, "", shown, splices(shown) ? " //" : "");
    }
}

const char *render_lines(Lines lines) {
    mc_buffer out = {0};
    FOR_EACH (source, lines) {
        int depth = source.depth < MOST_INDENTS ? source.depth : MOST_INDENTS;
        if (has_prefix(source.text, "//"))
            render_comment(&out, source.text, depth * INDENT);
        else
            render_code(&out, source.text, depth);
    }
    return take_text(&out);
}

const char *fill_template(const char *name, const char *const *slots) {
    mc_buffer out = {0};
    const char *rest = embedded_file(name);
    for (const char *slot; (slot = strstr(rest, "@{"));) {
        mc_buffer_append(&out, rest, (size_t)(slot - rest));
        rest = strchr(slot, '}') + 1;
        const char *slot_name = pool_copy(slot + 2, (size_t)(rest - slot - 3));
        const char *const *pair = slots;
        while (strcmp(pair[0], slot_name) != 0)
            pair += 2;
        mc_buffer_append_string(&out, pair[1]);
        /* A slot on a line of its own takes whole lines, or none. */
        rest += slot[-1] == '\n' && *rest == '\n';
    }
    mc_buffer_append_string(&out, rest);
    return take_text(&out);
}
