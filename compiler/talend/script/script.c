#include "talend/script/script.h"

#include "talend/script/privacy.h"
#include <string.h>

#define FORMATTED(text, format)                                                                              \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    const char *text = pool_vprintf(format, arguments);                                                      \
    va_end(arguments)

const char *take_remarks(Import *im) {
    const char *remarks = join_strings(im->notes, "");
    im->notes.count = 0;
    return remarks;
}

static Strings *actions_of(Import *im) {
    return im->stage ? &im->stage->before : &im->block->lines;
}

static void say_in(Import *im, Strings *lines, const char *text) {
    const char *heading = im->named ? "" : pool_printf("\n" COMPONENT_MARK "%s\n", im->component->name);
    PUSH(*lines, pool_printf("%s%s%s\n", heading, take_remarks(im), text));
    name_table_put(&im->spoken, im->component->name, im->component);
    im->named = true;
}

void say(Import *im, const char *format, ...) {
    FORMATTED(text, format);
    say_in(im, im->stage ? &im->stage->flows : &im->block->lines, text);
}

void say_before(Import *im, const char *format, ...) {
    FORMATTED(text, format);
    say_in(im, actions_of(im), text);
    im->named = !im->stage;
}

void say_after(Import *im, const char *format, ...) {
    FORMATTED(text, format);
    say_in(im, im->stage ? &im->stage->after : &im->block->lines, text);
}

void remark(Import *im, const char *format, ...) {
    FORMATTED(text, format);
    const char *comment = pool_printf("// NOTE %s: %s\n", im->component->name, on_one_line(text));
    FOR_EACH (earlier, im->notes)
        if (same_text(earlier, comment))
            return;
    PUSH(im->notes, comment);
}

const char *refuse_code(Import *im, const char *reason, const char *original) {
    const char *name = im->component->name;
    PUSH(*actions_of(im), pool_printf("\n// UNCONVERTED %s: %s\n%s" STUB_CALL "(\"%s\");\n", name,
                                      on_one_line(reason), shown_code(original), name));
    name_table_put(&im->spoken, name, im->component);
    im->stub_count++;
    return pool_printf(STUB_CALL "(\"%s\")", name);
}

const char *refuse(Import *im, const char *format, ...) {
    FORMATTED(reason, format);
    return refuse_code(im, reason, "");
}

void enter_block(Import *im) {
    Block *block = NEW(Block);
    *block = (Block){.parent = im->block,
                     .position = im->block ? im->block->lines.count : 0,
                     .outer_aliases = im->aliases};
    im->block = block;
}

const char *leave_block(Import *im) {
    const char *text = join_strings(im->block->lines, "");
    im->aliases = im->block->outer_aliases;
    im->block = im->block->parent;
    return text;
}

void add_to_block(Import *im, const char *text) {
    if (*text)
        PUSH(im->block->lines, text);
}

const char *fresh_name(Import *im, const char *wanted) {
    return as_name(claim_name(&im->names, wanted));
}

const char *unmarked(const char *text) {
    return replaced(replaced(text, JAVA_START, ""), JAVA_END, "");
}
