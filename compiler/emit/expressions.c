/* Expressions as C. What C cannot say in an expression goes on lines before it. */
#include "emit/emitter.h"

#include "check/libraries.h"
#include "plan/plan.h"
#include <stdlib.h>
#include <string.h>

static Value tight(const char *text) {
    return (Value){.text = text,
                   .tightness = text[0] == '-' || text[0] == '&' ? BINDS_AS_UNARY : BINDS_TIGHTLY};
}

static Value place(const char *text) {
    return (Value){.text = text, .tightness = BINDS_TIGHTLY, .is_place = true};
}

const char *parenthesized(Value value, Tightness least) {
    return value.tightness < least ? pool_printf("(%s)", value.text) : value.text;
}

static Value pointee(Value pointer) {
    const char *text = parenthesized(pointer, BINDS_TIGHTLY);
    return (Value){
        .text = pool_printf("*%s", text), .tightness = BINDS_AS_UNARY, .pointer = text, .is_place = true};
}

static Value member(Value record, const char *name) {
    Value value = tight(record.pointer ? pool_printf("%s->%s", record.pointer, name)
                                       : pool_printf("%s.%s", parenthesized(record, BINDS_TIGHTLY), name));
    value.is_place = record.is_place;
    return value;
}

const char *task(Emitter *e) {
    e->body->uses_task = true;
    return "task";
}

const char *fallible_task(Emitter *e) {
    e->body->may_have_failed = true;
    return task(e);
}

const char *emit_expr(Emitter *e, Expr *expr) {
    return emit_value(e, expr).text;
}

static const char *emit_operand(Emitter *e, Expr *expr, Tightness least) {
    return parenthesized(emit_value(e, expr), least);
}

const char *emit_temporary(Emitter *e, const Type *type, const char *name, const char *value) {
    name = local_name(e, name);
    line(e, "%s = %s;", declaration(c_type(e, type), name), value);
    return name;
}

const char *emit_held(Emitter *e, const Expr *expr, const char *name, const char *value) {
    if (expr->kind != EXPR_CONNECTION)
        return emit_temporary(e, expr->type, name, value);
    name = local_name(e, expr->connection->name);
    line(e, "mc_connection *%s = %s;", name, value);
    return name;
}

Aside emit_aside(Emitter *e, Expr *expr) {
    Body *body = e->body;
    Lines outer = body->lines;
    int depth = body->depth;
    bool failed_before = body->may_have_failed;
    body->lines = (Lines){0};
    body->depth = 0;
    body->may_have_failed = false;
    Value value = emit_value(e, expr);
    Aside aside = {body->lines, value, body->may_have_failed};
    body->lines = outer;
    body->depth = depth;
    body->may_have_failed |= failed_before;
    return aside;
}

void place_aside(Emitter *e, const Aside *aside) {
    Lines lines = aside->lines;
    if (lines.count > 0)
        PUSH(e->body->lines, (Line){.depth = e->body->depth,
                                    .text = lines.items[lines.count - 1].text,
                                    .group = lines.items,
                                    .group_size = lines.count});
}

/* C does not order the operands of a call, so one that can fail is finished before a later one that can. */
static Value *values_in_order(Emitter *e, Exprs exprs) {
    Aside *asides = pool_allocate(exprs.count * sizeof(Aside));
    size_t last_eventful = 0;
    FOR_EACH (expr, exprs) {
        asides[expr_index] = emit_aside(e, expr);
        if (asides[expr_index].may_fail)
            last_eventful = expr_index;
    }
    Value *values = pool_allocate(exprs.count * sizeof(Value));
    FOR_EACH (expr, exprs) {
        Aside *aside = &asides[expr_index];
        place_aside(e, aside);
        values[expr_index] = aside->value;
        if (aside->may_fail && expr_index < last_eventful && !aside->value.is_place)
            values[expr_index] = place(emit_held(e, expr, "operand", aside->value.text));
    }
    return values;
}

Strings emit_in_order(Emitter *e, Exprs exprs) {
    Value *values = values_in_order(e, exprs);
    Strings texts = {0};
    for (size_t i = 0; i < exprs.count; i++)
        PUSH(texts, values[i].text);
    return texts;
}

const char *variable_name(Emitter *e, Variable *variable) {
    if (variable->c_read)
        *variable->c_read = true;
    if (!variable->c_name) {
        variable->c_name = global_name(
            e, strstr(variable->name, "context") || strstr(variable->name, "_state") ? "%s" : "current_%s",
            variable->name);
        add_line(&e->globals, 0, "static %s;", declaration(c_type(e, variable->type), variable->c_name));
    }
    return variable->c_name;
}

static Value emit_variable(Emitter *e, Variable *variable) {
    const char *name = variable_name(e, variable);
    if (variable->storage == STORAGE_BUILDER)
        return tight(pool_printf("mc_list_built(%s)", name));
    return variable->storage == STORAGE_ROW || variable->storage == STORAGE_OUTPUT ? pointee(place(name))
                                                                                   : place(name);
}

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

const char *decimal_parts(const char *text) {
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

static const char *long_text(Emitter *e, const Expr *literal) {
    Strings bytes = {0};
    for (size_t i = 0; i < literal->text_size; i++)
        PUSH(bytes, pool_printf("%d", (unsigned char)literal->text[i]));
    const char *name = global_name(e, "long_text");
    add_line(&e->globals, 0, "/* %s */", comment_text(literal->text));
    add_line(&e->globals, 0, "static const unsigned char %s[] = {%s};", name, join_strings(bytes, ", "));
    return pool_printf("(mc_text){(const char *)%s, sizeof %s}", name, name);
}

static const char *emit_literal(Emitter *e, const Expr *literal) {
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

static Value against_null(Emitter *e, Expr *pointer, const char *infix) {
    const char *text = pool_printf("%s %s NULL", emit_operand(e, pointer, BINDS_AS_UNARY), infix);
    return (Value){.text = text, .tightness = BINDS_AS_BINARY, .infix = infix};
}

/* `a <= b` for `a > b`, and so on. NULL for other conditions, and for those in which NaN makes both false. */
static Expr *opposite_order(const Expr *condition) {
    static const char *const orders[] = {"<", ">=", ">", "<="};
    for (size_t i = 0; i < 4 && condition->kind == EXPR_OPERATOR; i++) {
        if (strcmp(condition->text, orders[i]) != 0)
            continue;
        FOR_EACH (operand, condition->operands)
            if (operand->type->kind == TYPE_FLOAT || operand->type->kind == TYPE_DOUBLE)
                return NULL;
        return operator_expr(condition->type, orders[i ^ 1], condition->operands);
    }
    return NULL;
}

static Value emit_operator(Emitter *e, Expr *expr) {
    if (strcmp(expr->text, "&&") == 0 || strcmp(expr->text, "||") == 0)
        return emit_logic(e, expr);
    Expr *first = expr->operands.items[0];
    if (strcmp(expr->text, "!") == 0 && first->kind == EXPR_PRESENT && first->operands.items[0]->type->record)
        return against_null(e, first->operands.items[0], "==");
    Expr *opposite = strcmp(expr->text, "!") == 0 ? opposite_order(first) : NULL;
    if (opposite)
        return emit_operator(e, opposite);
    Value *operands = values_in_order(e, expr->operands);
    if (expr->operands.count == 1)
        return (Value){.text = pool_printf("%s%s", expr->text, parenthesized(operands[0], BINDS_TIGHTLY)),
                       .tightness = BINDS_AS_UNARY};
    /* A negation beside a comparison reads as a mistake, to people and to compilers. */
    const char *left =
        parenthesized(operands[0], operands[0].text[0] == '!' ? BINDS_TIGHTLY : BINDS_AS_UNARY);
    return (Value){.text =
                       pool_printf("%s %s %s", left, expr->text, parenthesized(operands[1], BINDS_AS_UNARY)),
                   .tightness = BINDS_AS_BINARY,
                   .infix = expr->text};
}

static const char *emit_address(Emitter *e, Expr *expr) {
    Value value = emit_value(e, expr);
    if (value.pointer)
        return value.pointer;
    return pool_printf("&%s",
                       value.is_place ? value.text : emit_temporary(e, expr->type, "value", value.text));
}

static Value emit_some(Emitter *e, Expr *value) {
    if (value->type->kind != TYPE_RECORD)
        return tight(pool_printf("mc_some_%s(%s)", kind_name(value->type->kind), emit_expr(e, value)));
    if (value->kind == EXPR_VALUE)
        return emit_value(e, value->operands.items[0]);
    if (value->kind == EXPR_VARIABLE && value->variable->storage == STORAGE_ROW)
        return place(variable_name(e, value->variable));
    const char *name = c_type(e, value->type);
    return (Value){.text = pool_printf("(const %s *)mc_arena_copy(&%s->arena, %s, sizeof(%s))", name, task(e),
                                       emit_address(e, value), name),
                   .tightness = BINDS_AS_UNARY};
}

static Value emit_item(Emitter *e, Expr *expr) {
    Strings operands = emit_in_order(e, expr->operands);
    const char *item = c_type(e, expr->type);
    const char *pointer = pool_printf("(%s)mc_list_at(%s, %s, sizeof(%s), %s)", pointer_to(item),
                                      fallible_task(e), operands.items[0], item, operands.items[1]);
    Value value = pointee((Value){.text = pointer, .tightness = BINDS_AS_UNARY});
    value.is_place = false;
    return value;
}

static const char *emit_list(Emitter *e, Expr *list) {
    if (list->operands.count == 0)
        return "(mc_list){0}";
    const char *table = emit_constant_list(e, list);
    if (table)
        return table;
    const char *item = c_type(e, list->type->item);
    const char *items = pool_printf("(%s){%s}", pool_printf("%s[]", item),
                                    join_strings(emit_in_order(e, list->operands), ", "));
    return pool_printf("mc_list_of(%s, %zu, sizeof(%s), %s)", task(e), list->operands.count, item, items);
}

static const char *emit_box(Emitter *e, Expr *value) {
    const char *kind = kind_constant(value->type->kind);
    if (value->type->nullable)
        return pool_printf("mc_any_of(%s, true, %s)", kind, emit_address(e, value));
    return pool_printf("(mc_any){%s, true, .as_%s = %s}", kind, kind_name(value->type->kind),
                       emit_expr(e, value));
}

/* A call with effects gets a line of its own, so that the effects happen once and in written order. */
static Value finish_call(Emitter *e, Expr *expr, const char *call, bool has_effects) {
    if (!has_effects || expr == e->body->whole_statement)
        return tight(call);
    return place(emit_temporary(e, expr->type, "result", call));
}

static Value emit_call(Emitter *e, Expr *expr) {
    Strings operands = emit_in_order(e, expr->operands);
    Strings arguments = {0};
    if (expr->flags & (BUILTIN_TASK | BUILTIN_FAILS))
        PUSH(arguments, expr->flags & BUILTIN_FAILS ? fallible_task(e) : task(e));
    FOR_EACH (operand, operands)
        PUSH(arguments, operand);
    return finish_call(e, expr, pool_printf("%s(%s)", expr->text, join_strings(arguments, ", ")),
                       expr->flags & BUILTIN_ORDERED);
}

static Value emit_invocation(Emitter *e, Expr *expr) {
    Strings arguments = emit_in_order(e, expr->operands);
    const char *call = pool_printf("%s(%s%s%s)", function_name(e, expr->function), fallible_task(e),
                                   arguments.count ? ", " : "", join_strings(arguments, ", "));
    return finish_call(e, expr, call, depends_on_order(EXPRS(expr)));
}

static const char *emit_prepared(Emitter *e, Expr *expr) {
    Expr *call = expr->operands.items[0];
    const Expr *literal = call->operands.items[0];
    const char *key = pool_printf("%s %s", expr->text, c_string(literal->text, literal->text_size));
    const char *name = made_for(e, key, NULL);
    if (!name) {
        name = remember(e, key, NULL, global_name(e, "%s", expr->text + strlen("mc_")));
        add_line(&e->globals, 0, "static const %s *%s; /* %s */", expr->text, name,
                 comment_text(literal->text));
        Body *outer = e->body;
        e->body = &e->preparation;
        line(e, "%s = %s;", name, emit_expr(e, call));
        e->body = outer;
    }
    return name;
}

static Value emit_parse(Emitter *e, Expr *expr) {
    const char *options = emit_options(e, expr->endpoint, emit_in_order(e, expr->operands));
    const char *row = emit_temporary(e, expr->type, "parsed", "{0}");
    line(e, "mc_%s_parse(%s, %s, %s, &%s);", expr->endpoint->format->name, fallible_task(e),
         record_table(e, expr->type->record), options, row);
    return place(row);
}

static Value emit_block(Emitter *e, Expr *expr) {
    e->body->expression_depth++;
    emit_statements(e, expr->body);
    e->body->expression_depth--;
    return emit_value(e, expr->operands.items[0]);
}

static Value emit_structure(Emitter *e, Expr *expr) {
    Expr *first = expr->operands.items[0];
    switch (expr->kind) {
    case EXPR_FIELD:
        struct_name(e, first->type->record);
        return member(emit_value(e, first), expr->field->c_name);
    case EXPR_ITEM:
        return emit_item(e, expr);
    case EXPR_COUNT:
        return (Value){.text = pool_printf("(int32_t)%s", member(emit_value(e, first), "count").text),
                       .tightness = BINDS_AS_UNARY};
    case EXPR_SOME:
        return emit_some(e, first);
    case EXPR_PRESENT:
        return first->type->record ? against_null(e, first, "!=") : member(emit_value(e, first), "present");
    default:
        return expr->type->record ? pointee(emit_value(e, first)) : member(emit_value(e, first), "value");
    }
}

Value emit_value(Emitter *e, Expr *expr) {
    e->body->saw_secret |= expr->type->secret;
    if (expr->header)
        name_table_put(&e->headers, expr->header, expr);
    const Library *library = expr->header ? optional_library_of(expr->header) : NULL;
    if (library)
        name_table_put(&e->libraries, library->name, library);
    switch (expr->kind) {
    case EXPR_LITERAL:
        return tight(emit_literal(e, expr));
    case EXPR_ZERO:
        return tight(zero_of(e, expr->type));
    case EXPR_VARIABLE:
        return emit_variable(e, expr->variable);
    case EXPR_OPERATOR:
        return emit_operator(e, expr);
    case EXPR_CAST:
        return (Value){.text = pool_printf("(%s)%s", c_type(e, expr->type),
                                           emit_operand(e, expr->operands.items[0], BINDS_AS_UNARY)),
                       .tightness = BINDS_AS_UNARY};
    case EXPR_CONDITIONAL:
        return emit_conditional(e, expr);
    case EXPR_TRY:
        return emit_try(e, expr);
    case EXPR_CONCAT:
        return tight(pool_printf("mc_text_concat(%s, %zu, (mc_text[]){%s})", task(e), expr->operands.count,
                                 join_strings(emit_in_order(e, expr->operands), ", ")));
    case EXPR_LIST:
        return tight(emit_list(e, expr));
    case EXPR_BOX:
        return tight(emit_box(e, expr->operands.items[0]));
    case EXPR_CALL:
        return emit_call(e, expr);
    case EXPR_PREPARED:
        return place(emit_prepared(e, expr));
    case EXPR_INVOKE:
        return emit_invocation(e, expr);
    case EXPR_PARSE:
        return emit_parse(e, expr);
    case EXPR_BLOCK:
        return emit_block(e, expr);
    case EXPR_CONSTANT:
        e->body->uses_task |= expr->flags & BUILTIN_TASK;
        return (Value){.text = expr->text,
                       .tightness = strchr(expr->text, ' ') && expr->type->kind != TYPE_OPAQUE
                                        ? BINDS_AS_CHOICE
                                        : tight(expr->text).tightness};
    case EXPR_C_STRING:
        return tight(quoted(expr->text));
    case EXPR_ADDRESS:
        return tight(emit_address(e, expr->operands.items[0]));
    case EXPR_TYPE_TABLE:
        return tight(type_table(e, expr->subject));
    case EXPR_RECORD_TABLE:
        return tight(record_table(e, expr->subject->record));
    case EXPR_CONNECTION:
        return tight(pool_printf("%s(%s)", connection_function(e, expr->connection), fallible_task(e)));
    default:
        return emit_structure(e, expr);
    }
}
