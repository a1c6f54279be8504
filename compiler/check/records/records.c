/* Builds a record from statements: settles each column's type, and sees that it always gets a value. */
#include "check/expressions/expressions.h"
#include "check/program/program.h"
#include "check/records/builder.h"

#include <string.h>

Branching begin_branching(Checker *c) {
    Builder *builder = c->at.builder;
    if (!builder)
        return (Branching){0};
    builder->branch_depth++;
    return (Branching){.before = builder->given};
}

void switch_branch(Checker *c, Branching *branching) {
    if (c->at.builder) {
        branching->first = c->at.builder->given;
        c->at.builder->given = branching->before;
    }
}

void end_branching(Checker *c, const Branching *branching) {
    Builder *builder = c->at.builder;
    if (!builder)
        return;
    const Given *both = branching->before;
    for (const Given *first = branching->first; first != branching->before; first = first->next) {
        for (const Given *second = builder->given; second != branching->before; second = second->next) {
            if (first->column == second->column) {
                Given *given = NEW(Given);
                *given = (Given){first->column, both};
                both = given;
                break;
            }
        }
    }
    builder->given = both;
    builder->branch_depth--;
}

Column *add_column(Builder *builder, Name name) {
    Column *column = NEW(Column);
    column->name = name;
    PUSH(builder->columns, column);
    name_table_put(&builder->columns_by_name, name.text, column);
    return column;
}

static const Type *settle_type(Checker *c, Column *column, bool always_given) {
    Exprs values = {0};
    FOR_EACH (giving, column->givings)
        PUSH(values, giving.statement->value);
    const Type *type = column->declared;
    if (!type) {
        unify(c, &values, column->name.span, pool_printf("the values of '%s'", column->name.text));
        type = nullable_if(check_storable(c, values.items[0])->type, !always_given);
    }
    FOR_EACH (value, values) {
        Statement *statement = column->givings.items[value_index].statement;
        statement->value = convert(c, value, type, pool_printf("column '%s'", column->name.text));
        type = secret_if(type, value->type->secret || (column->declared && holds_secret(value->type)));
    }
    return type;
}

static Field *settle_field(Checker *c, Builder *builder, Record *record, Column *column, bool always_given) {
    const Type *type = settle_type(c, column, always_given);
    if (builder->plan.schema) {
        builder->plan.target->type = secret_if(builder->plan.target->type, type->secret);
        return find_field(record, column->name.text);
    }
    type = check_room(c, record, type, column->name.span);
    Field *field = add_field(record, column->name.text, column->name.span, type);
    bool still_fit = column->annotated &&
                     (column->annotated->kind == type->kind || (is_time(type) && is_time(column->annotated)));
    FOR_EACH (annotation, column->annotations)
        if (still_fit || strcmp(annotation.member, "external_name") == 0)
            PUSH(field->annotations, annotation);
    return field;
}

static Built finish_record(Checker *c, Builder *builder, Statements statements) {
    RecordPlan *plan = &builder->plan;
    Record *record = plan->schema ? plan->schema : new_record(plan->name, plan->span);
    plan->target->type = record_type(record);
    NameTable always_given = {0};
    for (const Given *given = builder->given; given; given = given->next)
        name_table_put(&always_given, given->column->name.text, given);

    Statements body = {0};
    Strings missing = {0};
    FOR_EACH (column, builder->columns) {
        bool given = name_table_get(&always_given, column->name.text);
        Field *field = settle_field(c, builder, record, column, given);
        Expr *place = field_expr(variable_expr(plan->target), field);
        FOR_EACH (giving, column->givings)
            giving.statement->target = place;
        if (!given && field->type->nullable)
            add_assignment(&body, place, zero_expr(field->type));
        else if (!given && field->type->kind != TYPE_ERROR)
            PUSH(missing, pool_printf("'%s'%s", field->name,
                                      column->givings.count ? " on every way through its 'if'" : ""));
    }
    if (missing.count && !builder->incomplete)
        fail_at(c, plan->span, "'%s' needs a value for %s", plan->name, join_strings(missing, ", "));
    if (record->fields.count == 0 && !builder->incomplete)
        fail_at(c, plan->span, "'%s' needs at least one column", plan->name);
    FOR_EACH (statement, statements)
        PUSH(body, statement);
    bool usable = plan->schema || (!builder->incomplete && record->fields.count > 0);
    return (Built){usable ? plan->target->type : simple_type(TYPE_ERROR), body};
}

Built check_record_body(Checker *c, RecordPlan plan, Nodes nodes) {
    Builder builder = {.plan = plan, .outer_bindings = c->at.scope.bindings};
    Context outer = c->at;
    c->at.builder = &builder;
    c->at.column = NULL;
    c->at.loop_depth = 0;
    if (plan.schema)
        FOR_EACH (field, plan.schema->fields)
            add_column(&builder, (Name){field->name, field->span})->declared = field->type;

    Statements statements = {0};
    FOR_EACH (preset, plan.presets) {
        Column *column = give(c, (Name){preset.field->name, preset.field->span}, preset.value,
                              preset.field->span, &statements);
        column->annotations = preset.field->annotations;
        column->annotated = preset.field->type;
        column->copied = true;
    }
    FOR_EACH (node, nodes)
        check_statement(c, node, &statements);
    if (builder.automap)
        check_automap(c);
    FOR_EACH (application, builder.applications)
        check_application(c, application);
    Built built = finish_record(c, &builder, statements);
    c->at = outer;
    FOR_EACH (node, nodes)
        forget_assigned(c, node);
    return built;
}

Expr *check_record_literal(Checker *c, const Node *node, const Type *expected) {
    Record *schema = expected ? expected->record : NULL;
    const char *name = schema ? schema->name : c->at.column ? c->at.column : "record";
    Variable *target = new_variable(schema && schema->is_schema ? "record" : name, node->span,
                                    simple_type(TYPE_ERROR), STORAGE_LOCAL);
    Built built = check_record_body(
        c, (RecordPlan){.name = name, .span = node->span, .schema = schema, .target = target}, node->body);
    if (built.type->kind == TYPE_ERROR)
        return error_expr();
    Statements body = {0};
    Statement *declaration = add_statement(&body, STATEMENT_DECLARE, node->span);
    declaration->variable = target;
    declaration->value = zero_expr(built.type);
    add_statement(&body, STATEMENT_GROUP, node->span)->body = built.body;
    return block_expr(body, variable_expr(target));
}
