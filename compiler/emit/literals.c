/* Literals: of scalars, records and lists. */
#include "emit/emitter.h"

#include "plan/plan.h"
#include "plan/walk.h"
#include "values/decimal.h"
#include <stdlib.h>
#include <string.h>

enum { LONGEST_BUILT_LIST = 64 };

/* A long text of several lines, such as SQL, gets a literal for each, so that it can wrap between them. */
static const char *text_literal(const char *text, size_t size) {
    enum { SHORT_TEXT = 60 };
    Strings parts = {0};
    const char *end = text + size, *line_end;
    while (size > SHORT_TEXT && (line_end = memchr(text, '\n', (size_t)(end - text))) && line_end + 1 < end) {
        PUSH(parts, c_string(text, (size_t)(line_end + 1 - text)));
        text = line_end + 1;
    }
    PUSH(parts, c_string(text, (size_t)(end - text)));
    return pool_printf("MC_TEXT(%s)", join_strings(parts, " "));
}

/* Its units and scale; NULL if a long cannot hold them. */
static const char *decimal_parts(const char *text) {
    enum { DIGITS_IN_LONG = 18 };
    const char *point = strchr(text, '.');
    const char *digits = point ? pool_printf("%.*s%s", (int)(point - text), text, point + 1) : text;
    if (strlen(digits) > DIGITS_IN_LONG)
        return NULL;
    return pool_printf("%lld, %zu", strtoll(digits, NULL, 10), point ? strlen(point + 1) : 0);
}

static const char *decimal_literal(Emitter *e, const char *text) {
    const char *parts = decimal_parts(text);
    return parts ? pool_printf("mc_decimal_of(%s)", parts)
                 : pool_printf("mc_decimal_parse(%s, %s)", task(e), text_literal(text, strlen(text)));
}

const char *emit_decimal_of_text(Emitter *e, const Expr *call) {
    if (!reads_decimal_literal(call))
        return NULL;
    const Expr *literal = call->operands.items[0];
    mc_task trial = {0};
    mc_text plain =
        mc_decimal_to_text(&trial, mc_decimal_parse(&trial, (mc_text){literal->text, literal->text_size}));
    const char *constant = trial.failed ? NULL : decimal_literal(e, pool_copy(plain.data, plain.size));
    mc_task_free(&trial);
    return constant;
}

static const char *long_text(Emitter *e, const Expr *literal) {
    Strings bytes = {0};
    for (size_t i = 0; i < literal->text_size; i++)
        PUSH(bytes, pool_printf("%d", (unsigned char)literal->text[i]));
    const char *name = global_name(e, "long_text");
    add_line(&e->globals, 0, "static const unsigned char %s[] = {%s};", name, join_strings(bytes, ", "));
    return pool_printf("(mc_text){(const char *)%s, sizeof %s}", name, name);
}

const char *emit_literal(Emitter *e, const Expr *literal) {
    const char *text = literal->text;
    switch (literal->type->kind) {
    case TYPE_STRING:
        return literal->text_size > MAX_C_STRING ? long_text(e, literal)
                                                 : text_literal(text, literal->text_size);
    case TYPE_DECIMAL:
        return decimal_literal(e, text);
    case TYPE_FLOAT:
    case TYPE_DOUBLE:
        return pool_printf("%s%s%s", text, strpbrk(text, ".eEpP") ? "" : ".0",
                           literal->type->kind == TYPE_FLOAT ? "f" : "");
    case TYPE_LONG:
        return strtoll(text, NULL, 10) == INT64_MIN ? "INT64_MIN" : text;
    default:
        return strtoll(text, NULL, 10) == INT32_MIN ? "INT32_MIN" : text;
    }
}

/* Of a block that only gives each field of a new record its value. Any other has none. */
static Statements field_assignments(const Expr *block) {
    const Variable *record = block->operands.items[0]->variable;
    if (!record || !record->type->record || record->type->nullable)
        return (Statements){0};
    Statements all = without_groups(block->body);
    if (all.count != record->type->record->fields.count + 1 || all.items[0]->variable != record ||
        all.items[0]->value->kind != EXPR_ZERO)
        return (Statements){0};
    Statements assignments = {all.items + 1, all.count - 1, 0};
    FOR_EACH (statement, assignments)
        if (record_assigned(statement) != record)
            return (Statements){0};
    return assignments;
}

typedef struct Plainness {
    Visitor visitor;
    bool is_plain;
} Plainness;

static bool check_plainness(Visitor *visitor, Expr *expr) {
    Plainness *plainness = (Plainness *)visitor;
    return plainness->is_plain =
               plainness->is_plain && (expr->kind != EXPR_BLOCK || field_assignments(expr).count > 0);
}

/* Other statements could change a variable that an earlier field has yet to read. */
bool is_plain_record(Expr *block) {
    Plainness plainness = {{.expr = check_plainness}, true};
    walk_expr(&plainness.visitor, block);
    return plainness.is_plain;
}

Value emit_plain_record(Emitter *e, const Expr *block) {
    const char *type = c_type(e, block->type);
    Statements assignments = field_assignments(block);
    Exprs values = {0};
    FOR_EACH (statement, assignments)
        PUSH(values, statement->value);
    Strings members = emit_in_order(e, values);
    FOR_EACH (statement, assignments)
        members.items[statement_index] =
            pool_printf(".%s = %s", statement->target->field->c_name, members.items[statement_index]);
    const char *braces = pool_printf("{%s}", join_strings(members, ", "));
    return (Value){
        .text = pool_printf("(%s)%s", type, braces), .tightness = BINDS_TIGHTLY, .initializer = braces};
}

static const char *initializer(Emitter *e, Expr *expr);

static const char *literal_initializer(Emitter *e, Expr *literal) {
    TypeKind kind = literal->type->kind;
    if (kind == TYPE_STRING)
        return literal->text_size > MAX_C_STRING
                   ? NULL
                   : pool_printf("{%s, %zu}", c_string(literal->text, literal->text_size),
                                 literal->text_size);
    if (kind != TYPE_DECIMAL)
        return emit_expr(e, literal);
    const char *parts = decimal_parts(literal->text);
    return parts ? pool_printf("{%s}", parts) : NULL;
}

static const char *record_initializer(Emitter *e, const Expr *block) {
    Statements assignments = field_assignments(block);
    Strings members = {pool_allocate(assignments.count * sizeof(char *)), assignments.count, 0};
    FOR_EACH (statement, assignments)
        if (!(members.items[statement->target->field->index] = initializer(e, statement->value)))
            return NULL;
    return members.count ? pool_printf("{%s}", join_strings(members, ", ")) : NULL;
}

/* NULL unless the value is constant. */
static const char *initializer(Emitter *e, Expr *expr) {
    switch (expr->kind) {
    case EXPR_LITERAL:
        return literal_initializer(e, expr);
    case EXPR_CONSTANT:
        return is_time(expr->type) ? expr->text : NULL;
    case EXPR_ZERO:
        return !expr->type->nullable ? NULL : expr->type->record ? "NULL" : "{.present = false}";
    case EXPR_SOME: {
        const char *value = is_scalar(expr->type) ? initializer(e, expr->operands.items[0]) : NULL;
        return value ? pool_printf("{%s, true}", value) : NULL;
    }
    case EXPR_BLOCK:
        return record_initializer(e, expr);
    default:
        return NULL;
    }
}

/* As a table, the list costs the C compiler little and the running job nothing. */
static const char *emit_constant_list(Emitter *e, const Expr *list) {
    if (list->operands.count <= LONGEST_BUILT_LIST)
        return NULL;
    Strings items = {0};
    FOR_EACH (operand, list->operands) {
        PUSH(items, initializer(e, operand));
        if (!items.items[operand_index])
            return NULL;
    }
    const char *type = c_type(e, list->type->item), *name = global_name(e, "long_list");
    add_definition(&e->globals, declaration(type, pool_printf("const %s[]", name)), items);
    return pool_printf("(mc_list){%s, %zu}", name, items.count);
}

const char *emit_list(Emitter *e, Expr *list) {
    if (list->operands.count == 0)
        return "(mc_list){0}";
    const char *table = emit_constant_list(e, list);
    if (table)
        return table;
    const char *item = c_type(e, list->type->item);
    const char *items = pool_printf("(%s[]){%s}", item, join_strings(emit_in_order(e, list->operands), ", "));
    if (list->is_lent)
        return pool_printf("(mc_list){%s, %zu}", items, list->operands.count);
    return pool_printf("mc_list_of(%s, %zu, sizeof(%s), %s)", task(e), list->operands.count, item, items);
}
