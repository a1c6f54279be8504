/* Java expressions, written again with the names that the mapc job uses. */
#include "talend/java/translation.h"

#include <string.h>

enum { LOOSEST = 0, PREFIX = 12, TIGHTEST = 13 };

static int binding_power(const Node *node) {
    static const int powers[] = {
        [OP_OR] = 2,         [OP_AND] = 3,           [OP_BIT_OR] = 4,
        [OP_BIT_XOR] = 5,    [OP_BIT_AND] = 6,       [OP_EQUAL] = 7,
        [OP_NOT_EQUAL] = 7,  [OP_LESS] = 8,          [OP_GREATER] = 8,
        [OP_LESS_EQUAL] = 8, [OP_GREATER_EQUAL] = 8, [OP_SHIFT_LEFT] = 9,
        [OP_ADD] = 10,       [OP_SHIFT_RIGHT] = 9,   [OP_SHIFT_RIGHT_UNSIGNED] = 9,
        [OP_SUBTRACT] = 10,  [OP_MULTIPLY] = 11,     [OP_DIVIDE] = 11,
        [OP_REMAINDER] = 11, [OP_COALESCE] = 1,
    };
    if (node->kind == NODE_BINARY)
        return powers[node->op];
    return node->kind == NODE_CONDITIONAL                        ? LOOSEST
           : node->kind == NODE_UNARY || node->kind == NODE_CAST ? PREFIX
                                                                 : TIGHTEST;
}

/* Parentheses stay where they are needed, or were written around an operation. */
static const char *operand(Import *im, const Node *node, int least) {
    const char *text = java_node(im, node);
    int power = node->kind == NODE_CAST && *text != '(' ? TIGHTEST : binding_power(node);
    return power < least || (node->parenthesized && power < PREFIX) ? pool_printf("(%s)", text) : text;
}

const char *java_receiver(Import *im, const Node *node) {
    return operand(im, node, TIGHTEST);
}

const char *java_arguments(Import *im, Nodes arguments) {
    Strings texts = {0};
    FOR_EACH (argument, arguments)
        PUSH(texts, java_node(im, argument));
    return join_strings(texts, ", ");
}

const char *java_secret_or_value(Import *im, const char *receiver, const Node *node) {
    bool is_secret = node->kind == NODE_STRING && *node->text && names_secret(receiver);
    return is_secret ? declare_param(im, receiver, "secret", NULL) : java_node(im, node);
}

static const char *text_literal(Import *im, const Node *node) {
    if (holds_credentials(node->text))
        return declare_param(im, pool_printf("%s_secret", im->component->name), "secret", NULL);
    if (starts_with_host(node->text))
        return place_param(im, pool_printf("%s_address", im->component->name), node->text);
    return im->in_sql ? as_text_block(node->text) : span_text(node->span);
}

static const char *name(Import *im, const char *written) {
    const Alias *alias = find_alias(im, written);
    if (alias && alias->kind >= ALIAS_EXCEPTION)
        return refuse_code(im, "a Java object is used as a value", written);
    if (alias || !has_word("pid rootPid fatherPid projectName", written))
        return alias ? alias->text : as_name(written);
    bool is_project = same_text(written, "projectName");
    return shared_param(im, is_project ? written : "pid", "string",
                        is_project ? NULL : "TalendString.getAsciiRandomString(6)");
}

static const char *member(Import *im, const Node *node) {
    if (same_text(node->left->name.text, "File") && same_text(node->name.text, "separator"))
        return "\"/\"";
    const char *text =
        node->left->kind == NODE_NAME ? carried_column(im, node->left->name.text, node->name.text) : NULL;
    if (text)
        return text;
    text = pool_printf("%s.%s", java_receiver(im, node->left), as_column(node->name.text));
    const Alias *row = node->left->kind == NODE_NAME ? find_alias(im, node->left->name.text) : NULL;
    if (has_prefix(text, "context."))
        use_shared(im, text, false);
    const Column *blank = row ? column_named(row->blanks, node->name.text) : NULL;
    if (!blank || blank->nullable)
        return text;
    return pool_printf("(%s ?? %s)", text, same_text(blank->type, "string") ? "\"\\0\"" : blank_of(*blank));
}

static const char *cast(Import *im, const Node *node) {
    const char *known = java_global(im, node->value);
    return known ? known : pool_printf("(%s) %s", node->name.text, operand(im, node->value, PREFIX));
}

static const char *construction(Import *im, const Node *node) {
    im->reads_clock |= constructs(node, "Date");
    return pool_printf("new %s(%s)", node->name.text, java_arguments(im, node->arguments));
}

static const char *binary(Import *im, const Node *node) {
    int power = binding_power(node);
    const char *left = operand(im, node->left, power);
    return pool_printf("%s %s %s", left, operator_spelling(node->op), operand(im, node->right, power + 1));
}

static const char *conditional(Import *im, const Node *node) {
    const char *condition = operand(im, node->condition, LOOSEST + 1),
               *chosen = operand(im, node->left, LOOSEST);
    return pool_printf("%s ? %s : %s", condition, chosen, operand(im, node->right, LOOSEST));
}

const char *java_node(Import *im, const Node *node) {
    switch (node->kind) {
    case NODE_STRING:
        return text_literal(im, node);
    case NODE_NUMBER:
    case NODE_CHARACTER:
    case NODE_TRUE:
    case NODE_FALSE:
    case NODE_NULL:
        return span_text(node->span);
    case NODE_NAME:
        return name(im, node->name.text);
    case NODE_MEMBER:
        return member(im, node);
    case NODE_INDEX:
        return pool_printf("%s[%s]", java_receiver(im, node->left), java_node(im, node->right));
    case NODE_CALL:
        return java_call(im, node);
    case NODE_NEW:
        return construction(im, node);
    case NODE_UNARY:
        return pool_printf("%s%s", operator_spelling(node->op),
                           operand(im, node->value, node->value->kind == NODE_UNARY ? TIGHTEST : PREFIX));
    case NODE_BINARY:
        return binary(im, node);
    case NODE_CAST:
        return cast(im, node);
    case NODE_CONDITIONAL:
        return conditional(im, node);
    default:
        return refuse_code(im, "this is not Java", span_text(node->span));
    }
}

static TokenRange without_semicolons(TokenRange range) {
    while (range.end > range.first && range.end[-1].kind == ';')
        range.end--;
    return range;
}

static const char *marked_value(Import *im, TokenRange range, int least) {
    const Node *node = parse_java(without_semicolons(range));
    if (!node)
        return refuse_code(
            im, range.first == range.end ? "a value is missing" : "mapc cannot read this Java expression",
            original_text(range));
    return pool_printf(JAVA_START "%s" JAVA_END,
                       least == LOOSEST ? java_node(im, node) : operand(im, node, least));
}

const char *java_range(Import *im, TokenRange range) {
    return marked_value(im, range, LOOSEST);
}

const char *java_value(Import *im, const char *java) {
    return java_range(im, scan_java(java));
}

const char *java_operand(Import *im, const char *java) {
    return marked_value(im, scan_java(java), TIGHTEST);
}

const char *java_sql(Import *im, const char *java) {
    im->in_sql = true;
    const char *sql = java_value(im, java);
    im->in_sql = false;
    return sql;
}

const char *java_concatenation(Import *im, Strings javas, bool is_sql) {
    const char *(*literal)(const char *) = is_sql ? as_text_block : as_literal;
    Strings parts = {0};
    const char *pending = "";
    FOR_EACH (java, javas) {
        const char *text = java_text(java);
        if (text && !is_private_text(text)) {
            pending = pool_printf("%s%s", pending, text);
            continue;
        }
        if (*pending)
            PUSH(parts, literal(pending));
        PUSH(parts, java_operand(im, java));
        pending = "";
    }
    if (*pending || parts.count == 0)
        PUSH(parts, literal(pending));
    return pool_printf(JAVA_START "%s" JAVA_END, unmarked(join_strings(parts, " + ")));
}

Strings java_values(Import *im, const char *java) {
    Strings values = {0};
    for (TokenRange rest = scan_java(java); rest.first < rest.end;)
        PUSH(values, java_range(im, take_listed(&rest)));
    return values;
}

bool is_blank_java(const char *java) {
    TokenRange range = without_semicolons(scan_java(java));
    return range.first == range.end;
}

static const char *constant_text(const Node *node) {
    if (node->kind == NODE_STRING || node->kind == NODE_CHARACTER)
        return strlen(node->text) == node->text_size ? node->text : NULL;
    const char *left = node->op == OP_ADD ? constant_text(node->left) : NULL;
    const char *right = left ? constant_text(node->right) : NULL;
    return right ? pool_printf("%s%s", left, right) : NULL;
}

const char *java_text(const char *java) {
    if (same_text(java, "\"\"\"")) /* how the editor stores a quote */
        return "\"";
    const Node *node = *java ? parse_java(scan_java(java)) : NULL;
    return node ? constant_text(node) : NULL;
}
