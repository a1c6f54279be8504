/* Constants at file level: long lists of literals, and the specs of flows. */
#include "emit/emitter.h"

enum { LONGEST_BUILT_LIST = 64 };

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

/* False unless the statements only give constants to the record's fields. */
static bool note_members(Emitter *e, Statements statements, const Variable *record, const char **members) {
    FOR_EACH (statement, statements) {
        const Expr *target = statement->kind == STATEMENT_ASSIGN ? statement->target : NULL;
        if (target && target->field && target->operands.items[0]->variable == record) {
            if (!(members[target->field->index] = initializer(e, statement->value)))
                return false;
        } else if (statement->kind == STATEMENT_GROUP) {
            if (!note_members(e, statement->body, record, members))
                return false;
        } else if (statement->variable != record || statement->value->kind != EXPR_ZERO) {
            return false;
        }
    }
    return true;
}

static const char *record_initializer(Emitter *e, const Expr *block) {
    const Variable *record = block->operands.items[0]->variable;
    if (!record || !block->type->record || block->type->nullable)
        return NULL;
    size_t count = block->type->record->fields.count;
    Strings members = {pool_allocate(count * sizeof(char *)), count, count};
    if (!note_members(e, block->body, record, members.items))
        return NULL;
    FOR_EACH (member, members)
        if (!member)
            return NULL;
    return pool_printf("{%s}", join_strings(members, ", "));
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
const char *emit_constant_list(Emitter *e, const Expr *list) {
    if (list->operands.count <= LONGEST_BUILT_LIST)
        return NULL;
    Strings items = {0};
    FOR_EACH (operand, list->operands) {
        PUSH(items, initializer(e, operand));
        if (!items.items[operand_index])
            return NULL;
    }
    const char *type = c_type(e, list->type->item), *name = global_name(e, "long_list");
    add_line(&e->globals, 0, "static %s[] = {", declaration(type, pool_printf("const %s", name)));
    FOR_EACH (item, items)
        add_line(&e->globals, 1, "%s,", item);
    add_line(&e->globals, 0, "};");
    return pool_printf("(mc_list){%s, %zu}", name, items.count);
}

/* A spec whose members are all constant stands at file level, so that it outlives the wiring. */
const char *static_spec(Emitter *e, const char *type, const char *name, Strings members) {
    name = global_name(e, "%s", name);
    add_line(&e->functions, 0, "static const %s %s = {", type, name);
    FOR_EACH (member, members)
        add_line(&e->functions, 1, "%s,", member);
    add_line(&e->functions, 0, "};");
    blank_line(&e->functions);
    return name;
}
