/* Java statements, as mapc's. Each function reads one construct and gives its text. */
#include "talend/java.h"

#include "parser.h"
#include <string.h>

enum { MAX_DEPTH = 100 };

typedef struct Reader {
    Import *im;
    const Token *at, *end;
    bool failed;
    int depth;
    size_t breaks, continues; /* of the innermost loop or switch so far */
} Reader;

static const char *give_up(Reader *r) {
    r->failed = true;
    r->at = r->end;
    return "";
}

static bool takes(Reader *r, int kind) {
    bool found = r->at < r->end && r->at->kind == kind;
    r->at += found;
    return found;
}

static bool takes_word(Reader *r, const char *words) {
    bool found = r->at < r->end && is_spelt(r->at, words);
    r->at += found;
    return found;
}

/* The tokens before the mark, which is taken too. */
static TokenRange up_to(Reader *r, int mark) {
    TokenRange range = {r->at, find_outside_brackets((TokenRange){r->at, r->end}, mark)};
    r->at = range.end;
    if (!takes(r, mark))
        give_up(r);
    return range;
}

static TokenRange in_parentheses(Reader *r) {
    if (!takes(r, '('))
        give_up(r);
    return up_to(r, ')');
}

static const char *value(Reader *r, TokenRange range) {
    return r->failed ? "" : java_range(r->im, range);
}

static const char *statement(Reader *r);

static const char *body(Reader *r) {
    const Alias *outer = r->im->aliases;
    const char *text = statement(r);
    r->im->aliases = outer;
    return text;
}

static const char *block(Reader *r) {
    Strings lines = {0};
    while (!r->failed && !takes(r, '}'))
        PUSH(lines, statement(r));
    return join_strings(lines, "");
}

static const char *stored_value(Reader *r, const char *receiver, TokenRange range) {
    const Token *brace = find_outside_brackets(range, '{');
    if (brace < range.end && range.end[-1].kind == '}') {
        Strings items = java_values(r->im, original_text((TokenRange){brace + 1, range.end - 1}));
        return pool_printf("[%s]", join_strings(items, ", "));
    }
    if (range.end - range.first > 4 && is_spelt(range.first, "new") && is_spelt(range.first + 1, "String") &&
        range.first[2].kind == '[' && closing_bracket(range.first + 2, range.end) == range.end - 1)
        return pool_printf("[(String) null for %s in range(%s)]", fresh_name(r->im, "place"),
                           value(r, (TokenRange){range.first + 3, range.end - 1}));
    const Node *literal = range.end - range.first == 1 ? parse_java(range) : NULL;
    return literal ? java_secret_or_value(r->im, receiver, literal) : value(r, range);
}

static bool starts_declaration(const Reader *r) {
    const Token *after = r->at;
    read_java_type(&after);
    return after > r->at && after < r->end && is_word(after->kind) && !is_spelt(after, "instanceof");
}

static const char *zero_for(const char *type) {
    return has_suffix(type, "?") ? "null" : *type == '[' ? "[]" : blank_of((Column){.type = type});
}

static const char *declarator(Reader *r, const char *type, TokenRange range, bool renames) {
    if (range.first == range.end || !is_word(range.first->kind))
        return give_up(r);
    const char *name = token_name(range.first++).text;
    for (; type && range.first->kind == '[' && range.first[1].kind == ']'; range.first += 2)
        type = pool_printf("[%s]", type);
    bool has_value = range.first < range.end;
    if (has_value && range.first++->kind != '=')
        return give_up(r);
    if (!type) {
        const char *object = parse_java(range) ? declare_object(r->im, name, parse_java(range)) : NULL;
        return object ? object : give_up(r);
    }
    const char *start = has_value ? stored_value(r, name, range) : zero_for(type);
    const char *written = renames ? fresh_name(r->im, name) : as_name(name);
    add_alias(r->im, name, written);
    return pool_printf("var %s: %s = %s;\n", written, type, start);
}

static const char *declaration(Reader *r, bool renames) {
    const char *type = read_java_type(&r->at);
    Strings lines = {0};
    for (TokenRange rest = up_to(r, ';'); !r->failed && rest.first < rest.end;) {
        const Token *comma = find_outside_brackets(rest, ',');
        PUSH(lines, declarator(r, type, (TokenRange){rest.first, comma}, renames));
        rest.first = comma + (comma < rest.end);
    }
    return join_strings(lines, "");
}

static const char *place(Reader *r, TokenRange range) {
    const Node *node = parse_java(range);
    bool is_place =
        node && (node->kind == NODE_NAME || (node->kind == NODE_MEMBER && node->left->kind == NODE_NAME));
    const char *text = is_place ? java_node(r->im, node) : give_up(r);
    if (has_prefix(text, "context."))
        use_shared(r->im, text, true);
    return text;
}

/* An assignment, an increment or a call. */
static const char *effect(Reader *r, TokenRange range) {
    if (r->failed || range.first == range.end)
        return "";
    const Token *equals = find_outside_brackets(range, '='),
                *compound = find_outside_brackets(range, TOKEN_COMPOUND);
    const Token *sign = equals < compound ? equals : compound;
    if (sign < range.end) {
        const char *target = place(r, (TokenRange){range.first, sign});
        const Node *added = sign->op == OP_ADD && sign[1].kind != TOKEN_NUMBER
                                ? parse_java((TokenRange){sign + 1, range.end})
                                : NULL;
        if (added) /* spelt out, so that either side can be mended for null */
            return pool_printf("%s = " JAVA_START "%s + %s" JAVA_END ";\n", target, target,
                               java_receiver(r->im, added));
        return pool_printf("%s %s %s;\n", target, span_text(sign->span),
                           stored_value(r, target, (TokenRange){sign + 1, range.end}));
    }
    bool is_prefix = range.first->kind == TOKEN_INCREMENT;
    if (is_prefix || range.end[-1].kind == TOKEN_INCREMENT)
        return pool_printf("%s%s;\n", place(r, (TokenRange){range.first + is_prefix, range.end - !is_prefix}),
                           span_text(is_prefix ? range.first->span : range.end[-1].span));
    const Node *call = parse_java(range);
    if (!call || call->kind != NODE_CALL)
        return give_up(r);
    const char *change = object_change(r->im, call);
    return change ? change : pool_printf("%s;\n", value(r, range));
}

static const char *if_statement(Reader *r) {
    Strings branches = {0};
    do {
        const char *condition = value(r, in_parentheses(r));
        PUSH(branches, pool_printf("if (%s) {\n%s}", condition, body(r)));
        if (!takes_word(r, "else"))
            return pool_printf("%s\n", join_strings(branches, " else "));
    } while (takes_word(r, "if"));
    return pool_printf("%s else {\n%s}\n", join_strings(branches, " else "), body(r));
}

static const char *loop_body(Reader *r, bool *continues) {
    Reader outer = *r;
    r->continues = 0;
    const char *text = body(r);
    *continues = r->continues > 0;
    r->breaks = outer.breaks;
    r->continues = outer.continues;
    return text;
}

static const char *loop_test(Reader *r, TokenRange range) {
    const Alias *outer = r->im->aliases;
    add_alias(r->im, "in a loop's test", "");
    const char *test = range.first == range.end ? "true" : value(r, range);
    r->im->aliases = outer;
    return test;
}

static const char *while_statement(Reader *r) {
    bool continues;
    const char *condition = loop_test(r, in_parentheses(r));
    return pool_printf("while (%s) {\n%s}\n", condition, loop_body(r, &continues));
}

static const char *for_each_statement(Reader *r, TokenRange head, const Token *colon) {
    if (colon == head.first || colon == head.end || !is_word(colon[-1].kind))
        return give_up(r);
    const char *list = value(r, (TokenRange){colon + 1, head.end}), *name = token_name(colon - 1).text;
    bool continues;
    add_alias(r->im, name, as_name(name));
    return pool_printf("for (%s in %s) {\n%s}\n", as_name(name), list, loop_body(r, &continues));
}

static const char *for_statement(Reader *r) {
    TokenRange head = in_parentheses(r);
    if (find_outside_brackets(head, ';') == head.end)
        return for_each_statement(r, head, find_outside_brackets(head, ':'));
    Reader parts = {.im = r->im, .at = head.first, .end = head.end};
    const char *start =
        starts_declaration(&parts) ? declaration(&parts, true) : effect(&parts, up_to(&parts, ';'));
    const char *condition = loop_test(&parts, up_to(&parts, ';'));
    const char *advance = effect(&parts, (TokenRange){parts.at, head.end});
    bool continues;
    const char *repeated = loop_body(r, &continues);
    if (parts.failed || continues)
        return give_up(r);
    return pool_printf("%swhile (%s) {\n%s%s}\n", start, condition, repeated, advance);
}

typedef struct Case {
    Strings labels; /* none for the default */
    const char *body;
} Case;

typedef VECTOR(Case) Cases;

static bool starts_case(const Reader *r) {
    return r->at == r->end || r->at->kind == '}' || is_spelt(r->at, "case default");
}

/* A case that runs on into the next, or breaks before its end, has no counterpart. */
static Case switch_case(Reader *r) {
    Case read = {0};
    bool is_default = false;
    while (r->at < r->end && is_spelt(r->at, "case default")) {
        is_default |= is_spelt(r->at++, "default");
        TokenRange label = up_to(r, ':');
        if (!is_default)
            PUSH(read.labels, unmarked(value(r, label)));
    }
    Strings lines = {0};
    for (r->breaks = 0; !starts_case(r);)
        PUSH(lines, statement(r));
    const char *last = lines.count ? lines.items[lines.count - 1] : "";
    bool breaks = has_suffix(last, "break;\n");
    bool leaves = breaks || fits_pattern(last, "(^|\n)(return |fail\\(|continue;)[^\n]*\n$");
    if (r->breaks != breaks || !(leaves || r->at->kind == '}') || !(is_default || read.labels.count))
        give_up(r);
    read.body = join_strings(lines, "");
    read.body = pool_copy(read.body, strlen(read.body) - (breaks ? strlen("break;\n") : 0));
    read.labels.count = is_default ? 0 : read.labels.count;
    return read;
}

/* The "return " or "x = " that starts the body, if that is all it does. */
static const char *sole_receiver(const char *body) {
    if (!fits_pattern(body, "^(return |[[:alnum:]_]+ = )[^\n]*;\n$"))
        return NULL;
    return has_prefix(body, "return ") ? "return " : pool_copy(body, strcspn(body, "=") + 2);
}

/* NULL unless every case gives one value to the same receiver. */
static const char *switch_as_value(const char *subject, Cases cases, const char *fallback) {
    const char *receiver = cases.count ? sole_receiver(cases.items[0].body) : NULL;
    if (!receiver ||
        (*fallback ? !same_text(sole_receiver(fallback), receiver) : same_text(receiver, "return ")))
        return NULL;
    Strings lines = {0};
    FOR_EACH (each, cases) {
        if (!same_text(sole_receiver(each.body), receiver))
            return NULL;
        PUSH(lines,
             pool_printf("case %s -> %s", join_strings(each.labels, ", "), each.body + strlen(receiver)));
    }
    return pool_printf("%sswitch (%s) {\n%sdefault -> %s};\n", receiver, subject, join_strings(lines, ""),
                       *fallback ? fallback + strlen(receiver) : replaced(receiver, " = ", ";\n"));
}

static const char *switch_statement(Reader *r) {
    const char *subject = value(r, in_parentheses(r)), *fallback = "";
    size_t breaks = r->breaks;
    Cases cases = {0};
    for (takes(r, '{'); !r->failed && !takes(r, '}');) {
        Case read = switch_case(r);
        if (read.labels.count)
            PUSH(cases, read);
        else
            fallback = read.body;
    }
    r->breaks = breaks;
    const char *as_value = switch_as_value(subject, cases, fallback);
    if (as_value || cases.count == 0)
        return as_value ? as_value : fallback;
    const char *name = fresh_name(r->im, "subject");
    Strings branches = {0};
    FOR_EACH (each, cases)
        PUSH(branches,
             pool_printf("if (%s in [%s]) {\n%s}", name, join_strings(each.labels, ", "), each.body));
    if (*fallback)
        PUSH(branches, pool_printf("{\n%s}", fallback));
    return pool_printf("var %s = %s;\n%s\n", name, subject, join_strings(branches, " else "));
}

/* Outside the job's actions, mapc can catch the failure of one value. */
static const char *try_statement(Reader *r) {
    const char *attempt = body(r);
    TokenRange caught = takes_word(r, "catch") ? in_parentheses(r) : (TokenRange){0};
    if (caught.first == caught.end || !is_word(caught.end[-1].kind))
        return give_up(r);
    add_alias(r->im, token_name(caught.end - 1).text, "error")->kind = ALIAS_EXCEPTION;
    const char *handler = body(r), *receiver = sole_receiver(attempt);
    if (r->at < r->end && is_spelt(r->at, "catch finally"))
        return give_up(r);
    if (!is_spelt(caught.first, "Exception Throwable RuntimeException"))
        remark(r->im, "mapc catches any failure here, and not only a %s",
               original_text((TokenRange){caught.first, caught.end - 1}));
    if (!r->im->stage)
        return pool_printf("try {\n%s} catch {\n%s}\n", attempt, handler);
    if (receiver && !*handler && !same_text(receiver, "return "))
        handler = pool_printf("%s%s", receiver, replaced(receiver, " = ", ";\n"));
    if (!receiver || !same_text(receiver, sole_receiver(handler)))
        return give_up(r);
    size_t start = strlen(receiver);
    return pool_printf("%stry %.*s else %s", receiver, (int)(strlen(attempt) - start - 2), attempt + start,
                       handler + start);
}

static const char *throw_statement(Reader *r) {
    const Node *thrown = parse_java(up_to(r, ';'));
    if (!thrown || thrown->kind != NODE_NEW)
        return give_up(r);
    return pool_printf("fail(" JAVA_START "%s" JAVA_END ");\n",
                       thrown->arguments.count ? java_node(r->im, thrown->arguments.items[0])
                                               : as_literal(thrown->name.text));
}

/* A function that gives nothing in Java gives true here. */
static const char *return_statement(Reader *r) {
    TokenRange result = up_to(r, ';');
    return pool_printf("return %s;\n", result.first == result.end ? "true" : stored_value(r, "", result));
}

static const char *jump(Reader *r, size_t *count, const char *text) {
    ++*count;
    return takes(r, ';') ? text : give_up(r);
}

static const char *any_statement(Reader *r) {
    static const struct {
        const char *word, *(*read)(Reader *r);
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
    return starts_declaration(r) ? declaration(r, false) : effect(r, up_to(r, ';'));
}

static const char *statement(Reader *r) {
    const char *text = ++r->depth > MAX_DEPTH || r->at == r->end ? give_up(r) : any_statement(r);
    r->depth--;
    return text;
}

const char *java_body(Import *im, TokenRange range) {
    Reader r = {.im = im, .at = range.first, .end = range.end};
    const Alias *outer = im->aliases;
    Strings lines = {0};
    while (r.at < r.end)
        PUSH(lines, statement(&r));
    im->aliases = outer;
    if (!r.failed && !r.continues && !r.breaks)
        return join_strings(lines, "");
    refuse_code(im, "this Java uses statements or classes that mapc does not have", original_text(range));
    return "";
}

const char *java_statements(Import *im, const char *java) {
    return java_body(im, scan_java(java));
}
