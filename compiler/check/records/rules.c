/* A schema's `check` lines, which become functions that list a record's violations. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"
#include "check/records/records.h"

typedef struct Rule {
    Expr *number, *condition, *message;
    bool warning;
} Rule;

typedef struct Ruled {
    Record *record;
    Module *module;
    Variable *subject;
    VECTOR(Rule) rules;
    bool consulted;       /* by isValid or violations, so its checks do not fail a row by themselves */
    Function *listers[2]; /* of all violations, and of those that are enforced */
} Ruled;

typedef struct Enforcement {
    Operation *read;
    Statement *place;
    Variable *row;
} Enforcement;

typedef struct Rules {
    NameTable by_record;
    Record *violation;
    VECTOR(Enforcement) enforcements;
} Rules;

static Rules *rules_of(Checker *c) {
    if (!c->rules) {
        c->rules = NEW(Rules);
        c->rules->violation = new_record("violation", (Span){0});
        static const char *const names[] = {"number", "severity", "message", "path"};
        for (size_t i = 0; i < sizeof names / sizeof names[0]; i++)
            add_field(c->rules->violation, names[i], (Span){0}, simple_type(i == 0 ? TYPE_INT : TYPE_STRING));
    }
    return c->rules;
}

static Ruled *ruled(Checker *c, Record *record) {
    const char *key = address_key(record);
    Ruled *found = name_table_get(&rules_of(c)->by_record, key);
    if (!found) {
        found = NEW(Ruled);
        *found = (Ruled){.record = record, .module = c->at.module};
        name_table_put(&c->rules->by_record, key, found);
    }
    return found;
}

void note_rules(Checker *c, Record *record) {
    if (record->rules.count > 0)
        ruled(c, record);
}

/* Checked late, since a rule may use params, and schemas that contain this one. */
static void check_rules(Checker *c, Ruled *owner) {
    if (owner->subject)
        return;
    owner->subject = new_variable("record", owner->record->span, record_type(owner->record), STORAGE_LOCAL);
    Context outer = c->at;
    c->at = (Context){.module = owner->module, .place = PLACE_FUNCTION, .scope = owner->module->globals};
    bind(c, NULL, owner->record->span, variable_expr(owner->subject));
    FOR_EACH (node, owner->record->rules) {
        Rule rule = {.number = check_as(c, node->left, simple_type(TYPE_INT), "a check's number"),
                     .warning = node->warning};
        rule.condition = check_condition(c, node->condition);
        Scope before = c->at.scope;
        assume(c, node->condition, false);
        rule.message = check_as(c, node->value, simple_type(TYPE_STRING), "a check's message");
        if (rule.message->type->secret)
            fail_at(c, node->value->span, "a check's message cannot be made from a secret");
        c->at.scope = before;
        PUSH(owner->rules, rule);
    }
    c->at = outer;
}

typedef VECTOR(Ruled *) RuledList;

static void add_beneath(Checker *c, const Type *type, NameTable *seen, RuledList *found) {
    type = without_lists(type);
    if (!type->record || !is_first_visit(seen, type->record))
        return;
    if (type->record->rules.count > 0)
        PUSH(*found, ruled(c, type->record));
    FOR_EACH (field, type->record->fields)
        add_beneath(c, field->type, seen, found);
}

static RuledList beneath(Checker *c, const Type *type) {
    RuledList found = {0};
    add_beneath(c, type, &(NameTable){0}, &found);
    return found;
}

static bool has_rules(Checker *c, const Type *type, bool enforced) {
    RuledList found = beneath(c, type);
    FOR_EACH (owner, found)
        if (!enforced || !owner->consulted)
            return true;
    return false;
}

static Expr *part(Expr *violation, const char *name) {
    return field_expr(violation, find_field(violation->type->record, name));
}

static Function *lister(Checker *c, Record *record, bool enforced);

/* Paths are put together only for what has failed, so a valid record costs no more than its tests. */
static void list_beneath(Checker *c, Statements *body, Expr *found, Expr *value, Expr *path, bool enforced) {
    Lift lift = {0};
    value = lift_operand(&lift, value);
    if (lift.present)
        body = &add_if(body, lift.present)->body;
    if (value->type->kind == TYPE_LIST) {
        Statement *items = add_for_item(body, "item", value);
        items->index = new_variable("index", value->span, simple_type(TYPE_INT), STORAGE_LOCAL);
        path = concat_expr(
            EXPRS(path, string_expr("["), to_text(variable_expr(items->index)), string_expr("]")));
        list_beneath(c, &items->body, found, variable_expr(items->variable), path, enforced);
        return;
    }
    Statement *each =
        add_for_item(body, "inner", invoke_expr(lister(c, value->type->record, enforced), EXPRS(value)));
    Expr *inner = variable_expr(each->variable);
    Expr *at_root = compare(c, OP_EQUAL, part(inner, "path"), string_expr(""), value->span);
    Expr *dot = path->kind == EXPR_LITERAL && !path->text_size
                    ? path
                    : conditional_expr(at_root, string_expr(""), string_expr("."));
    add_append(&each->body, found,
               record_expr(c->rules->violation,
                           EXPRS(part(inner, "number"), part(inner, "severity"), part(inner, "message"),
                                 concat_expr(EXPRS(path, dot, part(inner, "path"))))));
}

static Function *lister(Checker *c, Record *record, bool enforced) {
    Ruled *owner = ruled(c, record);
    if (owner->listers[enforced])
        return owner->listers[enforced];
    const Type *violation = record_type(c->rules->violation);
    Function *function = owner->listers[enforced] = NEW(Function);
    *function = (Function){.name = pool_printf("violations_of_%s", record->name),
                           .span = record->span,
                           .result = list_type(violation)};
    check_rules(c, owner);
    PUSH(function->parameters, owner->subject);
    Expr *found = add_builder(&function->body, "found", violation);
    FOR_EACH (rule, owner->rules) {
        if (enforced && (owner->consulted || rule.warning))
            continue;
        Statement *broken = add_if(&function->body, not_expr(rule.condition));
        broken->span = record->rules.items[rule_index]->span;
        broken->quoted = true;
        add_append(
            &broken->body, found,
            record_expr(violation->record, EXPRS(rule.number, string_expr(rule.warning ? "warning" : "error"),
                                                 rule.message, string_expr(""))));
    }
    FOR_EACH (field, record->fields)
        if (has_rules(c, field->type, enforced))
            list_beneath(c, &function->body, found, field_expr(variable_expr(owner->subject), field),
                         string_expr(field->name), enforced);
    add_statement(&function->body, STATEMENT_RETURN, record->span)->value = found;
    return function;
}

Expr *check_violations(Checker *c, Expr *value) {
    const Type *violation = record_type(rules_of(c)->violation);
    RuledList found = beneath(c, value->type);
    if (found.count == 0)
        return is_error(value) ? value
                               : fail_at(c, value->span, "%s has no 'check' lines, and nothing in it has",
                                         type_name(value->type));
    FOR_EACH (owner, found)
        owner->consulted = true;
    if (value->type->kind == TYPE_RECORD && !value->type->nullable)
        return invoke_expr(lister(c, value->type->record, false), EXPRS(value));
    Statements body = {0};
    value = evaluated_once(&body, "subject", value);
    Expr *list = add_builder(&body, "found", violation);
    list_beneath(c, &body, list, value, string_expr(""), false);
    return block_expr(body, list);
}

Expr *check_validity(Checker *c, Expr *value) {
    Loop loop = loop_over(check_violations(c, value));
    if (!is_error(loop.item))
        loop.item = compare(c, OP_EQUAL, part(loop.item, "severity"), string_expr("warning"), value->span);
    return reduce(c, REDUCE_ALL, loop, simple_type(TYPE_BOOL), NULL);
}

void enforce_rules_on_input(Checker *c, Operation *read) {
    PUSH(rules_of(c)->enforcements,
         (Enforcement){.read = read, .row = row_variable(read->outputs.items[0], "row")});
}

void enforce_rules_on_output(Checker *c, Statements *body, Variable *row) {
    PUSH(rules_of(c)->enforcements,
         (Enforcement){.place = add_statement(body, STATEMENT_GROUP, row->span), .row = row});
}

static void enforce(Checker *c, Enforcement enforcement) {
    Variable *row = enforcement.row;
    Statements *body = enforcement.place ? &enforcement.place->body : NULL;
    if (!body) {
        Function *check = enforcement.read->check = NEW(Function);
        *check = (Function){.name = pool_printf("check_%s", row->flow->name), .span = row->span};
        PUSH(check->parameters, row);
        body = &check->body;
    }
    Statement *each = add_for_item(
        body, "violation", invoke_expr(lister(c, row->type->record, true), EXPRS(variable_expr(row))));
    Expr *violation = variable_expr(each->variable);
    add_evaluation(&each->body, row->span,
                   void_call_expr("mc_fail_check", BUILTIN_FAILS,
                                  EXPRS(part(violation, "number"), part(violation, "message"),
                                        part(violation, "path"))));
}

void finish_rules(Checker *c) {
    Rules *rules = rules_of(c);
    FOR_EACH (key, rules->by_record.names)
        check_rules(c, name_table_get(&rules->by_record, key));
    if (rules->by_record.names.count == 0)
        return;
    FOR_EACH (enforcement, rules->enforcements)
        if (has_rules(c, enforcement.row->type, true))
            enforce(c, enforcement);
}
