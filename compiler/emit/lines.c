/* Lines of C: their nesting, how long ones wrap, and the template around them. */
#include "emit/emitter.h"

#include "base/buffer.h"
#include "support/embedded.h"
#include "support/text.h"
#include <string.h>

enum { INDENT = 4, LINE_WIDTH = 110, MOST_INDENTS = 20 };

void add_line(Lines *lines, int depth, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PUSH(*lines, (Line){.depth = depth, .text = pool_vprintf(format, arguments)});
    va_end(arguments);
}

void line(Emitter *e, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PUSH(e->body->lines, (Line){.depth = e->body->depth, .text = pool_vprintf(format, arguments)});
    va_end(arguments);
}

size_t open_block(Emitter *e, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    line(e, "%s {", pool_vprintf(format, arguments));
    va_end(arguments);
    e->body->depth++;
    return e->body->names.count;
}

static void leave_scope(Body *body, size_t scope) {
    while (body->names.count > scope)
        name_table_put(&body->in_scope, body->names.items[--body->names.count], NULL);
    body->depth--;
}

void next_block(Emitter *e, size_t scope, const char *opening) {
    leave_scope(e->body, scope);
    open_block(e, "} %s", opening);
}

void close_block(Emitter *e, size_t scope) {
    leave_scope(e->body, scope);
    line(e, "}");
}

void blank_line(Lines *lines) {
    const char *last = lines->count ? lines->items[lines->count - 1].text : "";
    if (*last && last[strlen(last) - 1] != '{')
        add_line(lines, 0, "%s", "");
}

/* The best place to break within `room`: after a comma or an operator or between literals, as far out of the
   brackets as can be. */
static size_t break_point(const char *text, size_t room, int *nesting) {
    size_t best = 0;
    int depth = *nesting, best_depth = 0;
    bool in_string = false;
    for (size_t i = 0; text[i] && (i < room || !best); i++) {
        if (in_string || text[i] == '"') {
            in_string = text[i] == '"' ? !in_string : true;
            i += text[i] == '\\';
            continue;
        }
        depth += (strchr("({[", text[i]) != NULL) - (strchr(")}]", text[i]) != NULL);
        bool allowed = text[i] == ' ' && i > 0 &&
                       (strchr(",;?:&|", text[i - 1]) || (text[i - 1] == '"' && text[i + 1] == '"'));
        if (allowed && (!best || depth <= best_depth || best < room / 4)) {
            best = i;
            best_depth = depth;
        }
    }
    *nesting = best_depth;
    return best;
}

static void render_line(mc_buffer *out, Line source) {
    int nesting = 0;
    source.depth = source.depth < MOST_INDENTS ? source.depth : MOST_INDENTS;
    int indent = *source.text ? source.depth * INDENT : 0;
    bool wraps = source.text[0] != '/' && source.text[0] != '#';
    for (const char *rest = source.text;; indent = (source.depth + 1 + (nesting > 1)) * INDENT) {
        size_t room = indent < LINE_WIDTH / 2 ? (size_t)(LINE_WIDTH - indent) : LINE_WIDTH / 2;
        size_t size = wraps && strnlen(rest, room + 1) > room ? break_point(rest, room, &nesting) : 0;
        mc_buffer_printf(out, "%*s%.*s\n", indent, "", (int)(size ? size : strlen(rest)), rest);
        if (size == 0)
            return;
        rest += size + 1;
    }
}

const char *render_lines(Lines lines) {
    mc_buffer out = {0};
    FOR_EACH (source, lines)
        render_line(&out, source);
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
