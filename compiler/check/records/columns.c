/* The statements that give columns their values. */
#include "check/expressions/expressions.h"
#include "check/records/builder.h"

#include "support/text.h"
#include <string.h>

static Column *find_column(Checker *c, Name name) {
    Builder *builder = c->at.builder;
    Column *column = name_table_get(&builder->columns_by_name, name.text);
    if (column)
        note_reference(c, name.span, column->name.span, column->declared);
    else
        fail_at(c, name.span, "'%s' has no column '%s'%s",
                builder->plan.schema ? builder->plan.schema->name : builder->plan.name, name.text,
                suggest(c, name.text, builder->columns_by_name.names));
    return column;
}

/* Gives a column that belongs to no record after an error. */
Column *give(Checker *c, Name name, Expr *value, Span span, Statements *body) {
    Builder *builder = c->at.builder;
    Column *column =
        builder->plan.schema ? find_column(c, name) : name_table_get(&builder->columns_by_name, name.text);
    if (!column && builder->plan.schema) {
        builder->incomplete = true;
        return NEW(Column);
    }
    if (!column)
        column = add_column(builder, name);
    if (builder->branch_depth == 0 && column->givings.count > 0) {
        if (!column->copied)
            fail_at(c, name.span, "column '%s' already has a value", name.text);
        FOR_EACH (replaced, column->givings)
            *replaced.statement = (Statement){.kind = STATEMENT_GROUP};
        column->givings.count = 0;
        column->copied = false;
    }
    Statement *statement = add_assignment(body, NULL, value);
    statement->span = span;
    statement->column = name.text;
    PUSH(column->givings, (Giving){statement, c->at.scope});
    Given *given = NEW(Given);
    *given = (Given){column, builder->given};
    builder->given = given;
    return column;
}

static void check_column(Checker *c, Name name, const Node *node, Statements *body) {
    const Column *known = name_table_get(&c->at.builder->columns_by_name, name.text);
    const Type *declared = node->kind == NODE_COLUMN ? check_type(c, node->type, name.text) : NULL;
    c->at.column = name.text;
    Expr *value = check_expression(c, node->value, declared ? declared : known ? known->declared : NULL);
    c->at.column = NULL;
    if (declared && known && known->declared) {
        value = convert(c, value, declared, pool_printf("column '%s'", name.text));
        if (node->annotations.count && c->at.builder->plan.schema)
            fail_at(c, node->annotations.items[0]->span, "annotate this column in its schema");
    }
    Column *column = give(c, name, value, node->span, body);
    if (column->givings.count)
        column->givings.items[column->givings.count - 1].statement->quoted = true;
    if (declared && !column->declared)
        column->declared = declared;
    if (node->annotations.count) {
        column->annotations = check_annotations(c, node->annotations, declared);
        column->annotated = declared;
    }
}

static bool is_local(const Checker *c, const char *name) {
    for (const Binding *binding = c->at.scope.bindings; binding != c->at.builder->outer_bindings;
         binding = binding->next)
        if (binding->assignable && strcmp(binding->name, name) == 0)
            return true;
    return false;
}

/* `x = ...` sets a variable of these braces if there is one, but `x = x;` and `x = Var.x;` mean a column. */
static bool assigns_column(const Checker *c, const Node *node) {
    if (node->left->kind != NODE_NAME || node->op != OP_NONE)
        return false;
    const char *name = node->left->name.text;
    return !is_local(c, name) || (binding_name(node->value) && strcmp(node->value->name.text, name) == 0);
}

static Node *member_node(Node *left, const char *name, Span span) {
    Node *node = NEW(Node);
    *node = (Node){.kind = NODE_MEMBER, .span = span, .left = left, .name.text = name};
    return node;
}

/* The columns that `source.*` stands for, or NULL after an error. */
static Record *copyable_fields(Checker *c, const Node *source) {
    if (is_named(source, "Var") && !find_binding(c, "Var")) {
        Strings names = names_in_scope(c);
        Record *variables = new_record("Var", source->span);
        while (names.count-- > 0)
            if (has_prefix(names.items[names.count], "Var.") &&
                !find_binding(c, names.items[names.count])->constant)
                add_field(variables, names.items[names.count] + strlen("Var."), source->span,
                          simple_type(TYPE_ERROR));
        return variables;
    }
    Expr *value = check_expression(c, source, NULL);
    if (!is_error(value) && value->type->kind != TYPE_RECORD)
        fail_at(c, source->span, "'.*' copies the fields of a record, but this is %s",
                type_name(value->type));
    return value->type->record;
}

static void check_copy_all(Checker *c, Node *node, Statements *body) {
    Builder *builder = c->at.builder;
    Record *source = copyable_fields(c, node->left);
    builder->incomplete |= !source;
    if (!source)
        return;
    NameTable left_out = {0};
    FOR_EACH (item, node->items) {
        Field *field = find_field(source, item->name.text);
        if (field)
            note_reference(c, item->span, field->span, field->type);
        else
            fail_at(c, item->span, "'%s' has no column '%s'%s", span_text(node->left->span), item->name.text,
                    suggest(c, item->name.text, field_names(source)));
        name_table_put(&left_out, item->name.text, item);
    }
    Statement *group = add_statement(body, STATEMENT_GROUP, node->span);
    group->quoted = true;
    FOR_EACH (field, source->fields) {
        const Column *known = name_table_get(&builder->columns_by_name, field->name);
        if (name_table_get(&left_out, field->name))
            continue;
        if (known ? known->givings.count > 0 && builder->branch_depth == 0 : builder->plan.schema != NULL) {
            fail_at(c, node->span,
                    known ? "column '%s' already has a value; add 'except (%s)'"
                          : "the schema has no column '%s'; add 'except (%s)'",
                    field->name, field->name);
            continue;
        }
        Expr *value = check_expression(c, member_node(node->left, field->name, node->span), NULL);
        Column *column =
            give(c, (Name){field->name, known ? (Span){0} : field->span}, value, node->span, &group->body);
        column->annotations = field->annotations;
        column->annotated = field->type;
        column->copied = true;
    }
}

static void expand_range(Checker *c, Node *range, const Record *record, Nodes *expanded) {
    Name ends[] = {range->left->name, range->name};
    const Field *fields[2];
    for (size_t i = 0; i < 2; i++) {
        fields[i] = find_field(record, ends[i].text);
        if (!fields[i]) {
            fail_at(c, ends[i].span, "'%s' has no column '%s'%s", record->name, ends[i].text,
                    suggest(c, ends[i].text, field_names(record)));
            return;
        }
    }
    if (fields[0]->index > fields[1]->index)
        fail_at(c, range->span, "'%s' comes after '%s'", ends[0].text, ends[1].text);
    for (size_t i = fields[0]->index; i <= fields[1]->index; i++) {
        Node *node = member_node(range->left->left, record->fields.items[i]->name, range->span);
        node->kind = range->left->kind;
        PUSH(*expanded, node);
    }
}

static Nodes expand_ranges(Checker *c, Nodes nodes, bool are_targets) {
    Nodes expanded = {0};
    FOR_EACH (node, nodes) {
        const Node *first = node->kind == NODE_RANGE ? node->left : node;
        if (are_targets ? first->kind != NODE_NAME : first != node && first->kind != NODE_MEMBER) {
            fail_at(c, node->span,
                    are_targets ? "a column's name is needed here" : "a range is written flow.first..last");
        } else if (first == node) {
            PUSH(expanded, node);
        } else {
            const Record *record = are_targets ? c->at.builder->plan.schema : copyable_fields(c, first->left);
            if (record)
                expand_range(c, node, record, &expanded);
            else if (are_targets)
                fail_at(c, node->span, "a range of columns needs a schema, as in 'output name: Schema'");
        }
    }
    return expanded;
}

static void check_copy_each(Checker *c, const Node *node, Statements *body) {
    size_t errors = c->diagnostics->error_count;
    Nodes targets = expand_ranges(c, node->items, true);
    Nodes values = expand_ranges(c, node->arguments, false);
    if (errors == c->diagnostics->error_count && targets.count != values.count)
        fail_at(c, node->span, "there are %zu columns on the left and %zu values on the right", targets.count,
                values.count);
    if (errors != c->diagnostics->error_count) {
        c->at.builder->incomplete = true;
        return;
    }
    Statement *group = add_statement(body, STATEMENT_GROUP, node->span);
    group->quoted = true;
    FOR_EACH (target, targets)
        give(c, target->name, check_expression(c, values.items[target_index], NULL), node->span,
             &group->body);
}

static void note_automap(Checker *c, const Node *node, Statements *body) {
    Builder *builder = c->at.builder;
    if (!builder->plan.schema || builder->branch_depth > 0) {
        fail_at(c, node->span,
                "'automap' needs a schema, as in 'output name: Schema', and stands outside any 'if'");
        builder->incomplete = true;
        return;
    }
    builder->automap = add_statement(body, STATEMENT_GROUP, node->span);
    builder->automap->quoted = true;
    builder->automap_scope = c->at.scope;
}

bool check_column_statement(Checker *c, Node *node, Statements *body) {
    if (node->kind == NODE_COLUMN)
        check_column(c, node->name, node, body);
    else if (node->kind == NODE_ASSIGN && assigns_column(c, node))
        check_column(c, node->left->name, node, body);
    else if (node->kind == NODE_COPY_ALL)
        check_copy_all(c, node, body);
    else if (node->kind == NODE_COPY_EACH)
        check_copy_each(c, node, body);
    else if (node->kind == NODE_AUTOMAP)
        note_automap(c, node, body);
    else if (node->kind == NODE_APPLY && c->at.builder->branch_depth > 0)
        fail_at(c, node->span, "'apply' stands outside any 'if'; put the condition in its expression");
    else if (node->kind == NODE_APPLY)
        PUSH(c->at.builder->applications, node);
    else
        return false;
    return true;
}

/* Whether the `on` of the lookup behind `row` equates its column with a column of the same name. */
static bool is_equated(const Binding *row, const char *column) {
    FOR_EACH (condition, row->join_conditions) {
        bool between_columns = condition->kind == NODE_BINARY && condition->op == OP_EQUAL &&
                               condition->left->kind == NODE_MEMBER && condition->right->kind == NODE_MEMBER;
        if (between_columns && strcmp(condition->left->name.text, column) == 0 &&
            strcmp(condition->right->name.text, column) == 0 && mentions(condition, row->name))
            return true;
    }
    return false;
}

static Strings rows_with(const Checker *c, const char *column) {
    Strings rows = {0};
    for (const Binding *binding = c->at.scope.bindings; binding; binding = binding->next) {
        const Record *record = binding->is_input && !binding->refusal ? binding->value->type->record : NULL;
        if (record && find_field(record, column) && find_binding(c, binding->name) == binding &&
            !is_equated(binding, column))
            PUSH(rows, binding->name);
    }
    return rows;
}

void check_automap(Checker *c) {
    Builder *builder = c->at.builder;
    Span span = builder->automap->span;
    c->at.scope = builder->automap_scope;
    FOR_EACH (column, builder->columns) {
        if (column->givings.count > 0)
            continue;
        const char *name = column->name.text;
        Strings rows = rows_with(c, name);
        Expr *value;
        if (rows.count == 1) {
            Node row = {.kind = NODE_NAME, .span = span, .name.text = rows.items[0]};
            value = check_expression(c, member_node(&row, name, span), NULL);
        } else if (rows.count == 0) {
            value = fail_at(c, span, "no input has a column '%s'; give it a value", name);
        } else {
            value = fail_at(c, span, "both %s have a column '%s'; say which to take",
                            join_strings(rows, " and "), name);
        }
        give(c, (Name){name, {0}}, value, span, &builder->automap->body);
    }
}

static void apply_to(Checker *c, const Node *node, Column *column) {
    FOR_EACH (giving, column->givings) {
        Statements setup = {0};
        Expr *value = giving.statement->value;
        if (value->type->kind == TYPE_NULL)
            continue;
        c->at.scope = giving.scope;
        c->at.placeholder = evaluated_once(&setup, column->name.text, value);
        giving.statement->value = block_expr(setup, check_expression(c, node->value, column->declared));
        giving.statement->value->span = node->value->span;
        PUSH(giving.statement->applied, node->span);
    }
}

static const Type *column_type(Checker *c, const Column *column) {
    Exprs values = {0};
    FOR_EACH (giving, column->givings)
        PUSH(values, giving.statement->value);
    return column->declared ? column->declared : common_type(c, values);
}

void check_application(Checker *c, const Node *node) {
    Builder *builder = c->at.builder;
    FOR_EACH (item, node->items) {
        const Type *type = name_table_get(&builder->columns_by_name, item->name.text)
                               ? NULL
                               : scalar_type_named(item->name.text);
        if (!type) {
            Column *column = builder->incomplete ? NULL : find_column(c, item->name);
            if (column)
                apply_to(c, node, column);
            continue;
        }
        FOR_EACH (column, builder->columns) {
            const Type *own = column_type(c, column);
            if (own && own->kind == type->kind)
                apply_to(c, node, column);
        }
    }
}
