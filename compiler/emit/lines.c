/* Lines of C, and the blocks that they stand in. */
#include "emit/emitter.h"

#include "support/text.h"
#include <string.h>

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

void leave_scope(Emitter *e, size_t scope) {
    Body *body = e->body;
    while (body->names.count > scope)
        name_table_put(&body->in_scope, body->names.items[--body->names.count], NULL);
    body->depth--;
}

void close_block(Emitter *e, size_t scope) {
    leave_scope(e, scope);
    line(e, "}");
}

void open_initializer(Emitter *e, const char *opening) {
    line(e, "%s{", opening);
    e->body->depth++;
}

void close_initializer(Emitter *e) {
    e->body->depth--;
    line(e, "});");
}

void add_definition(Lines *lines, const char *declared, Strings items) {
    add_line(lines, 0, "static %s = {", declared);
    FOR_EACH (item, items)
        add_line(lines, 1, has_prefix(item, "//") ? "%s" : "%s,", item);
    add_line(lines, 0, "};");
}

void blank_line(Lines *lines) {
    const char *last = lines->count ? lines->items[lines->count - 1].text : "";
    if (*last && (last[strlen(last) - 1] != '{' || has_prefix(last, "//")))
        add_line(lines, 0, "%s", "");
}
