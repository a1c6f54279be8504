/* Java's blocks, branches, loops and jumps. */
#include "talend/java/reader.h"

enum { MAX_DEPTH = 100 };

const char *scoped_statement(JavaReader *r) {
    const Alias *outer = r->im->aliases;
    const char *text = next_statement(r);
    r->im->aliases = outer;
    return text;
}

static const char *block(JavaReader *r) {
    Strings lines = {0};
    while (!r->failed && !takes(r, '}'))
        PUSH(lines, next_statement(r));
    return join_strings(lines, "");
}

static const char *if_statement(JavaReader *r) {
    Strings branches = {0};
    do {
        const char *condition = value_in(r, in_parentheses(r));
        PUSH(branches, pool_printf("if (%s) {\n%s}", condition, scoped_statement(r)));
        if (!takes_word(r, "else"))
            return pool_printf("%s\n", join_strings(branches, " else "));
    } while (takes_word(r, "if"));
    return pool_printf("%s else {\n%s}\n", join_strings(branches, " else "), scoped_statement(r));
}

static const char *loop_body(JavaReader *r, bool *continues) {
    JavaReader outer = *r;
    r->continues = 0;
    const char *text = scoped_statement(r);
    *continues = r->continues > 0;
    r->breaks = outer.breaks;
    r->continues = outer.continues;
    return text;
}

static const char *loop_test(JavaReader *r, TokenRange range) {
    r->im->in_loop_test = true;
    const char *test = range.first == range.end ? "true" : value_in(r, range);
    r->im->in_loop_test = false;
    return test;
}

static const char *while_statement(JavaReader *r) {
    bool continues;
    const char *condition = loop_test(r, in_parentheses(r));
    return pool_printf("while (%s) {\n%s}\n", condition, loop_body(r, &continues));
}

static const char *for_each_statement(JavaReader *r, TokenRange head, const Token *colon) {
    if (colon == head.first || colon == head.end || !is_word(colon[-1].kind))
        return give_up(r);
    const char *list = value_in(r, (TokenRange){colon + 1, head.end}), *name = token_name(colon - 1).text;
    bool continues;
    add_alias(r->im, name, as_name(name));
    return pool_printf("for (%s in %s) {\n%s}\n", as_name(name), list, loop_body(r, &continues));
}

static const char *for_statement(JavaReader *r) {
    TokenRange head = in_parentheses(r);
    if (find_outside_brackets(head, ';') == head.end)
        return for_each_statement(r, head, find_outside_brackets(head, ':'));
    JavaReader parts = {.im = r->im, .at = head.first, .end = head.end};
    const char *start = starts_declaration(&parts) ? declaration_statement(&parts, true)
                                                   : effect_statement(&parts, up_to(&parts, ';'));
    const char *condition = loop_test(&parts, up_to(&parts, ';'));
    const char *advance = effect_statement(&parts, (TokenRange){parts.at, head.end});
    bool continues;
    const char *repeated = loop_body(r, &continues);
    if (parts.failed || continues)
        return give_up(r);
    return pool_printf("%swhile (%s) {\n%s%s}\n", start, condition, repeated, advance);
}

static const char *throw_statement(JavaReader *r) {
    const Node *thrown = parse_java(up_to(r, ';'));
    if (!thrown || thrown->kind != NODE_NEW)
        return give_up(r);
    return pool_printf("fail(" JAVA_START "%s" JAVA_END ");\n",
                       thrown->arguments.count ? java_node(r->im, thrown->arguments.items[0])
                                               : as_literal(thrown->name.text));
}

/* A function that gives nothing in Java gives true here. */
static const char *return_statement(JavaReader *r) {
    TokenRange result = up_to(r, ';');
    return pool_printf("return %s;\n", result.first == result.end ? "true" : stored_value(r, "", result));
}

static const char *jump(JavaReader *r, size_t *count, const char *text) {
    ++*count;
    return takes(r, ';') ? text : give_up(r);
}

static const char *any_statement(JavaReader *r) {
    static const struct {
        const char *word, *(*read)(JavaReader *r);
    } constructs[] = {
        {"if", if_statement},         {"while", while_statement}, {"for", for_statement},
        {"switch", switch_statement}, {"try", try_statement},     {"throw", throw_statement},
        {"return", return_statement},
    };
    for (size_t i = 0; i < sizeof constructs / sizeof *constructs; i++)
        if (takes_word(r, constructs[i].word))
            return constructs[i].read(r);
    if (takes(r, '{'))
        return block(r);
    if (takes_word(r, "break"))
        return jump(r, &r->breaks, "break;\n");
    if (takes_word(r, "continue"))
        return jump(r, &r->continues, "continue;\n");
    takes_word(r, "final");
    return starts_declaration(r) ? declaration_statement(r, false) : effect_statement(r, up_to(r, ';'));
}

const char *next_statement(JavaReader *r) {
    const char *text = ++r->depth > MAX_DEPTH || r->at == r->end ? give_up(r) : any_statement(r);
    r->depth--;
    return text;
}

const char *java_body(Import *im, TokenRange range) {
    JavaReader r = {.im = im, .at = range.first, .end = range.end};
    Strings lines = {0};
    while (r.at < r.end)
        PUSH(lines, next_statement(&r));
    if (!r.failed && !r.continues && !r.breaks)
        return join_strings(lines, "");
    refuse_code(im, "this Java uses statements or classes that mapc does not have", original_text(range));
    return "";
}

const char *java_opening(Import *im, const char *java) {
    return java_body(im, scan_java(java));
}

const char *java_statements(Import *im, const char *java) {
    const Alias *outer = im->aliases;
    const char *statements = java_opening(im, java);
    im->aliases = outer;
    return statements;
}
