#include "check/code.h"

#include <string.h>

Exprs exprs_of(Expr *const *items) {
    Exprs exprs = {0};
    for (; *items; items++)
        PUSH(exprs, *items);
    return exprs;
}

Variable *new_variable(const char *name, Span span, const Type *type, Storage storage) {
    Variable *variable = NEW(Variable);
    *variable = (Variable){.name = name, .span = span, .type = type, .storage = storage};
    return variable;
}

Section *new_section(const char *name, Span span, Statements body) {
    Section *section = NEW(Section);
    *section = (Section){.name = name, .span = span, .body = body};
    return section;
}

/* Whatever is computed from a secret is one too, but for the answer to a question about it. */
Expr *new_expr(ExprKind kind, const Type *type, Exprs operands) {
    Expr *expr = NEW(Expr);
    *expr = (Expr){.kind = kind, .type = type, .operands = operands};
    FOR_EACH (operand, operands) {
        if (is_error(operand))
            expr->type = simple_type(TYPE_ERROR);
        if (operand->type->secret && type->kind != TYPE_BOOL)
            expr->type = secret_if(expr->type, true);
        if (!expr->span.source)
            expr->span = operand->span;
    }
    return expr;
}

Expr *retyped(const Expr *expr, const Type *type) {
    Expr *copy = NEW(Expr);
    *copy = *expr;
    copy->type = secret_if(type, expr->type->secret);
    return copy;
}

static Expr *with_text(Expr *expr, const char *text) {
    expr->text = text;
    expr->text_size = strlen(text);
    return expr;
}

Expr *error_expr(void) {
    return zero_expr(simple_type(TYPE_ERROR));
}

bool is_error(const Expr *expr) {
    return expr->type->kind == TYPE_ERROR;
}

Expr *zero_expr(const Type *type) {
    return new_expr(EXPR_ZERO, type, (Exprs){0});
}

Expr *literal_expr(const Type *type, const char *text) {
    return with_text(new_expr(EXPR_LITERAL, type, (Exprs){0}), text);
}

Expr *bool_expr(bool value) {
    return literal_expr(simple_type(TYPE_BOOL), value ? "true" : "false");
}

Expr *int_expr(long long value) {
    return literal_expr(simple_type(TYPE_INT), pool_printf("%lld", value));
}

Expr *string_expr(const char *text) {
    return literal_expr(simple_type(TYPE_STRING), text);
}

Expr *c_string_expr(const char *text) {
    return with_text(new_expr(EXPR_C_STRING, simple_type(TYPE_OPAQUE), (Exprs){0}), text);
}

Expr *constant_expr(const Type *type, const char *text) {
    return with_text(new_expr(EXPR_CONSTANT, type, (Exprs){0}), text);
}

Expr *variable_expr(Variable *variable) {
    Expr *expr = new_expr(EXPR_VARIABLE, variable->type, (Exprs){0});
    expr->variable = variable;
    expr->span = variable->span;
    return expr;
}

Expr *field_expr(Expr *record, Field *field) {
    Expr *expr = new_expr(EXPR_FIELD, field->type, EXPRS(record));
    expr->field = field;
    return expr;
}

Expr *operator_expr(const Type *type, const char *spelling, Exprs operands) {
    return with_text(new_expr(EXPR_OPERATOR, type, operands), spelling);
}

static bool is_operator(const Expr *expr, const char *spelling) {
    return expr->kind == EXPR_OPERATOR && strcmp(expr->text, spelling) == 0;
}

static bool is_bool_literal(const Expr *expr, bool value) {
    return expr->kind == EXPR_LITERAL && (expr->text[0] == 't') == value;
}

Expr *not_expr(Expr *condition) {
    if (is_operator(condition, "!"))
        return condition->operands.items[0];
    if (is_operator(condition, "==") || is_operator(condition, "!="))
        return operator_expr(condition->type,
                             is_operator(condition, "==") ? "!=" : "==", condition->operands);
    if (condition->kind == EXPR_LITERAL)
        return bool_expr(is_bool_literal(condition, false));
    return operator_expr(simple_type(TYPE_BOOL), "!", EXPRS(condition));
}

Expr *and_expr(Expr *left, Expr *right) {
    if (!left || !right)
        return left ? left : right;
    return is_bool_literal(left, true) ? right
                                       : operator_expr(simple_type(TYPE_BOOL), "&&", EXPRS(left, right));
}

Expr *or_expr(Expr *left, Expr *right) {
    if (!left || !right)
        return left ? left : right;
    return is_bool_literal(left, false) ? right
                                        : operator_expr(simple_type(TYPE_BOOL), "||", EXPRS(left, right));
}

Expr *conditional_expr(Expr *condition, Expr *left, Expr *right) {
    return new_expr(EXPR_CONDITIONAL, left->type, EXPRS(condition, left, right));
}

Expr *concat_expr(Exprs parts) {
    Exprs flat = {0};
    FOR_EACH (part, parts) {
        if (part->kind == EXPR_CONCAT) {
            FOR_EACH (inner, part->operands)
                PUSH(flat, inner);
        } else if (part->kind != EXPR_LITERAL || part->text_size > 0) {
            PUSH(flat, part);
        }
    }
    if (flat.count == 0)
        return string_expr("");
    if (flat.count == 1 && !is_error(flat.items[0])) {
        Expr *only = retyped(flat.items[0], simple_type(TYPE_STRING));
        only->is_character = false;
        return only;
    }
    return new_expr(EXPR_CONCAT, simple_type(TYPE_STRING), flat);
}

Expr *call_expr(const Type *type, const char *function, unsigned flags, Exprs arguments) {
    Expr *call = with_text(new_expr(EXPR_CALL, type, arguments), function);
    call->flags = flags;
    return call;
}

Expr *void_call_expr(const char *function, unsigned flags, Exprs arguments) {
    return call_expr(simple_type(TYPE_OPAQUE), function, flags, arguments);
}

Expr *invoke_expr(Function *function, Exprs arguments) {
    Expr *call =
        new_expr(EXPR_INVOKE, function->result ? function->result : simple_type(TYPE_OPAQUE), arguments);
    call->function = function;
    return call;
}

Expr *block_expr(Statements body, Expr *result) {
    if (body.count == 0)
        return result;
    Expr *block = new_expr(EXPR_BLOCK, result->type, EXPRS(result));
    block->body = body;
    return block;
}

Expr *address_expr(Expr *value) {
    return new_expr(EXPR_ADDRESS, secret_if(simple_type(TYPE_OPAQUE), holds_secret(value->type)),
                    EXPRS(value));
}

Expr *table_expr(ExprKind kind, const Type *subject) {
    Expr *table = new_expr(kind, simple_type(TYPE_OPAQUE), (Exprs){0});
    table->subject = subject;
    return table;
}

bool is_path(const Expr *expr) {
    if (expr->kind == EXPR_FIELD || expr->kind == EXPR_VALUE)
        return is_path(expr->operands.items[0]);
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_LITERAL || expr->kind == EXPR_ZERO;
}

static bool same_spelling(const Expr *left, const Expr *right) {
    return left->text_size == right->text_size &&
           (left->text_size == 0 || memcmp(left->text, right->text, left->text_size) == 0);
}

static bool same_details(const Expr *left, const Expr *right) {
    return left->kind == right->kind && same_type(left->type, right->type) &&
           left->type->secret == right->type->secret && same_spelling(left, right) &&
           left->field == right->field && left->function == right->function &&
           left->subject == right->subject && left->endpoint == right->endpoint &&
           left->connection == right->connection && left->operands.count == right->operands.count;
}

bool same_expr(const Expr *left, const Expr *right, const Variable *left_row, const Variable *right_row) {
    if (left->kind == EXPR_BLOCK || !same_details(left, right) ||
        right->variable != (left->variable == left_row ? right_row : left->variable))
        return false;
    FOR_EACH (operand, left->operands)
        if (!same_expr(operand, right->operands.items[operand_index], left_row, right_row))
            return false;
    return true;
}

static void add_ungrouped(Statements *flat, Statements statements) {
    FOR_EACH (statement, statements) {
        if (statement->kind == STATEMENT_GROUP)
            add_ungrouped(flat, statement->body);
        else
            PUSH(*flat, statement);
    }
}

Statements without_groups(Statements statements) {
    Statements flat = {0};
    add_ungrouped(&flat, statements);
    return flat;
}

const Variable *record_assigned(const Statement *statement) {
    const Expr *target = statement->kind == STATEMENT_ASSIGN ? statement->target : NULL;
    return target && target->field ? target->operands.items[0]->variable : NULL;
}

Statement *add_statement(Statements *body, StatementKind kind, Span span) {
    Statement *statement = NEW(Statement);
    *statement = (Statement){.kind = kind, .span = span};
    PUSH(*body, statement);
    return statement;
}

static Statement *add_valued(Statements *body, StatementKind kind, Expr *value) {
    Statement *statement = add_statement(body, kind, value->span);
    statement->value = value;
    return statement;
}

Expr *add_declaration(Statements *body, const char *name, Expr *value) {
    Statement *statement = add_valued(body, STATEMENT_DECLARE, value);
    statement->variable = new_variable(name, value->span, value->type, STORAGE_LOCAL);
    return variable_expr(statement->variable);
}

Expr *add_builder(Statements *body, const char *name, const Type *item) {
    Expr *builder = add_declaration(body, name, zero_expr(secret_if(list_type(item), item->secret)));
    builder->variable->storage = STORAGE_BUILDER;
    return builder;
}

Expr *add_pointer(Statements *body, const char *name, Expr *record) {
    Statement *statement = add_statement(body, STATEMENT_DECLARE, (Span){0});
    statement->variable = new_variable(name, record->span, record->type, STORAGE_OUTPUT);
    statement->value = address_expr(record);
    return variable_expr(statement->variable);
}

Statement *add_assignment(Statements *body, Expr *target, Expr *value) {
    Statement *statement = add_valued(body, STATEMENT_ASSIGN, value);
    statement->target = target;
    return statement;
}

Statement *add_append(Statements *body, Expr *builder, Expr *value) {
    Statement *statement = add_valued(body, STATEMENT_APPEND, value);
    statement->variable = builder->variable;
    return statement;
}

Statement *add_evaluation(Statements *body, Span span, Expr *value) {
    Statement *statement = add_valued(body, STATEMENT_EVALUATE, value);
    statement->span = span;
    return statement;
}

Statement *add_if(Statements *body, Expr *condition) {
    return add_valued(body, STATEMENT_IF, condition);
}

Statement *add_for_item(Statements *body, const char *name, Expr *list) {
    Statement *loop = add_valued(body, STATEMENT_FOR_ITEM, list);
    const Type *item = is_error(list) ? list->type : secret_if(list->type->item, list->type->secret);
    Storage storage = item->kind == TYPE_RECORD && !item->nullable ? STORAGE_ROW : STORAGE_LOCAL;
    loop->variable = new_variable(name, list->span, item, storage);
    return loop;
}

Statement *add_section(Statements *body, const char *name, Span span, Statements section_body) {
    Statement *call = add_statement(body, STATEMENT_SECTION, span);
    call->section = new_section(name, span, section_body);
    return call;
}

Expr *evaluated_once(Statements *setup, const char *name, Expr *value) {
    return is_path(value) ? value : add_declaration(setup, name, value);
}

Expr *record_expr(Record *record, Exprs values) {
    Statements body = {0};
    Expr *result = add_declaration(&body, "record", zero_expr(record_type(record)));
    FOR_EACH (value, values) {
        add_assignment(&body, field_expr(result, record->fields.items[value_index]), value);
        result = retyped(result, secret_if(result->type, value->type->secret && !value->type->record));
    }
    return block_expr(body, result);
}
