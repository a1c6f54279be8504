/* Java's declarations, assignments and calls, as statements. */
#include "talend/java/reader.h"

#include "parser.h"

const char *stored_value(JavaReader *r, const char *receiver, TokenRange range) {
    const Token *brace = find_outside_brackets(range, '{');
    if (brace < range.end && range.end[-1].kind == '}') {
        Strings items = java_values(r->im, original_text((TokenRange){brace + 1, range.end - 1}));
        return pool_printf("[%s]", join_strings(items, ", "));
    }
    if (range.end - range.first > 4 && is_spelt(range.first, "new") && is_spelt(range.first + 1, "String") &&
        range.first[2].kind == '[' && closing_bracket(range.first + 2, range.end) == range.end - 1)
        return pool_printf("[(String) null for %s in range(%s)]", fresh_name(r->im, "place"),
                           value_in(r, (TokenRange){range.first + 3, range.end - 1}));
    const Node *literal = range.end - range.first == 1 ? parse_java(range) : NULL;
    return literal ? java_secret_or_value(r->im, receiver, literal) : value_in(r, range);
}

bool starts_declaration(const JavaReader *r) {
    const Token *after = r->at;
    read_java_type(&after);
    return after > r->at && after < r->end && is_word(after->kind) && !is_spelt(after, "instanceof");
}

static const char *zero_for(const char *type) {
    return has_suffix(type, "?") ? "null" : *type == '[' ? "[]" : blank_of((Column){.type = type});
}

static const char *declarator(JavaReader *r, const char *type, TokenRange range, bool renames) {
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

const char *declaration_statement(JavaReader *r, bool renames) {
    const char *type = read_java_type(&r->at);
    Strings lines = {0};
    for (TokenRange rest = up_to(r, ';'); !r->failed && rest.first < rest.end;)
        PUSH(lines, declarator(r, type, take_listed(&rest), renames));
    return join_strings(lines, "");
}

static const char *place(JavaReader *r, TokenRange range) {
    const Node *node = parse_java(range);
    bool is_place =
        node && (node->kind == NODE_NAME || (node->kind == NODE_MEMBER && node->left->kind == NODE_NAME));
    const char *text = is_place ? java_node(r->im, node) : give_up(r);
    if (has_prefix(text, "context."))
        use_shared(r->im, text, true);
    return text;
}

const char *effect_statement(JavaReader *r, TokenRange range) {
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
    return change ? change : pool_printf("%s;\n", value_in(r, range));
}
