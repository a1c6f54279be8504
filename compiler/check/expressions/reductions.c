/* count, sum and their kin: their types, and what they do over a loop. */
#include "check/expressions/expressions.h"
#include "check/flows/flows.h"

#include <string.h>

static const char *const reduction_names[] = {"count", "countDistinct", "sum",  "avg",  "min", "max",
                                              "first", "last",          "join", "list", "any", "all"};

Reduction reduction_named(const char *name) {
    Reduction reduction = REDUCE_COUNT;
    while (reduction < REDUCE_NONE && strcmp(reduction_names[reduction], name) != 0)
        reduction++;
    return reduction;
}

Expr *reduction_argument(Checker *c, Reduction reduction, Expr *item, Span span) {
    const Type *type = (item = check_storable(c, item))->type;
    bool adds = reduction == REDUCE_SUM || reduction == REDUCE_AVG;
    const char *needed = NULL;
    if (adds && !is_number(type))
        needed = "numbers";
    else if ((reduction == REDUCE_ANY || reduction == REDUCE_ALL) && type->kind != TYPE_BOOL)
        needed = "conditions";
    else if ((reduction == REDUCE_MIN || reduction == REDUCE_MAX || reduction == REDUCE_JOIN) &&
             !is_scalar(type))
        needed = "single values";
    if (needed)
        return is_error(item) ? item
                              : fail_at(c, span, "%s needs %s, but these are %s", reduction_names[reduction],
                                        needed, type_name(type));
    if (adds && type->kind != TYPE_DECIMAL)
        return convert(c, item,
                       nullable_if(simple_type(is_integer(type) ? TYPE_LONG : TYPE_DOUBLE), type->nullable),
                       "the sum");
    if (reduction != REDUCE_JOIN || type->kind == TYPE_STRING)
        return item;
    Lift lift = {0};
    return lift_result(&lift, to_text(lift_operand(&lift, item)));
}

const Type *reduction_type(Checker *c, Reduction reduction, const Type *item, const Type *expected,
                           Span span) {
    item = without_null(item);
    if (item->kind == TYPE_ERROR)
        return item;
    switch (reduction) {
    case REDUCE_COUNT:
    case REDUCE_COUNT_DISTINCT:
        return simple_type(TYPE_LONG);
    case REDUCE_SUM:
        return item->precision ? secret_if(decimal_type(MAX_PRECISION, item->scale), item->secret) : item;
    case REDUCE_AVG:
        if (item->kind != TYPE_DECIMAL)
            return nullable_if(simple_type(TYPE_DOUBLE), true);
        if (!expected || !expected->precision)
            return fail_at(c, span,
                           "the avg of decimals must know how to round; declare its type, as in mean: "
                           "decimal(12, 2)? = avg(...)")
                ->type;
        return nullable_if(expected, true);
    case REDUCE_JOIN:
        return without_limits(item);
    case REDUCE_LIST:
        return secret_if(list_type(item), item->secret);
    case REDUCE_ANY:
    case REDUCE_ALL:
        return item;
    default:
        return nullable_if(item, true);
    }
}

static void skip_nulls(Loop *loop) {
    Lift lift = {0};
    loop->item = lift_operand(&lift, loop->item);
    FOR_EACH (statement, lift.setup)
        PUSH(*loop->body, statement);
    if (lift.present)
        loop->body = &add_if(loop->body, lift.present)->body;
}

static Expr *count_items(Checker *c, Loop *loop) {
    Expr *count = declare_ahead(loop, "count", int_expr(0));
    add_assignment(loop->body, count, apply_operator(c, OP_ADD, count, int_expr(1), loop->item->span));
    return count;
}

static Expr *add_items(Checker *c, Loop *loop) {
    const Type *type = reduction_type(c, REDUCE_SUM, loop->item->type, NULL, loop->item->span);
    Expr *total = declare_ahead(loop, "total", convert(c, int_expr(0), type, "the sum"));
    add_assignment(loop->body, total,
                   retyped(apply_operator(c, OP_ADD, total, loop->item, loop->item->span), type));
    return total;
}

static Expr *average(Checker *c, Loop *loop, const Type *type) {
    Expr *total = add_items(c, loop);
    Expr *count = count_items(c, loop);
    Expr *mean = type->kind == TYPE_DECIMAL
                     ? call_expr(without_null(type), "mc_decimal_average", BUILTIN_FAILS,
                                 EXPRS(total, count, int_expr(type->precision), int_expr(type->scale)))
                     : apply_operator(c, OP_DIVIDE, convert(c, total, without_null(type), "the sum"), count,
                                      total->span);
    return conditional_expr(compare(c, OP_GREATER, count, int_expr(0), total->span), some_expr(mean),
                            zero_expr(type));
}

static Expr *choose_item(Checker *c, Reduction reduction, Loop *loop, const Type *type) {
    Expr *chosen = declare_ahead(loop, reduction_names[reduction], zero_expr(type));
    Expr *none_yet = not_expr(is_present(chosen));
    Expr *item = loop->item;
    if (reduction == REDUCE_FIRST) {
        continue_while(loop, none_yet);
    } else if (reduction != REDUCE_LAST) {
        item = evaluated_once(loop->body, "item", item);
        Expr *best = new_expr(EXPR_VALUE, item->type, EXPRS(chosen));
        bool is_min = reduction == REDUCE_MIN;
        Expr *better = item->type->kind == TYPE_BOOL
                           ? (is_min ? not_expr(item) : item)
                           : compare(c, is_min ? OP_LESS : OP_GREATER, item, best, item->span);
        loop->body = &add_if(loop->body, or_expr(none_yet, better))->body;
    }
    add_assignment(loop->body, chosen, some_expr(item));
    return chosen;
}

static Expr *test_items(Reduction reduction, Loop *loop) {
    bool is_all = reduction == REDUCE_ALL;
    Expr *answer = declare_ahead(loop, reduction_names[reduction], bool_expr(is_all));
    continue_while(loop, is_all ? answer : not_expr(answer));
    add_assignment(loop->body, answer, loop->item);
    return answer;
}

static Expr *count_distinct(Loop *loop) {
    Projection entry = {.record = new_record("entry", loop->item->span)};
    add_projected(&entry, "value", loop->item);
    Expr *entries = collect(loop, "entries", record_expr(entry.record, entry.values));
    Expr *distinct =
        call_expr(entries->type, "mc_loop_distinct", BUILTIN_TASK,
                  EXPRS(entries, table_expr(EXPR_RECORD_TABLE, entries->type->item), int_expr(1)));
    return new_expr(EXPR_COUNT, simple_type(TYPE_INT), EXPRS(distinct));
}

Expr *reduce(Checker *c, Reduction reduction, Loop loop, const Type *result, Expr *separator) {
    if (is_error(loop.item) || result->kind == TYPE_ERROR)
        return error_expr();
    skip_nulls(&loop);
    Expr *value;
    switch (reduction) {
    case REDUCE_COUNT_DISTINCT:
        return count_distinct(&loop);
    case REDUCE_LIST:
        return collect(&loop, "list", loop.item);
    case REDUCE_JOIN:
        return call_expr(result, "mc_text_join", BUILTIN_TASK,
                         EXPRS(collect(&loop, "parts", loop.item), separator));
    case REDUCE_COUNT:
        if (!is_path(loop.item))
            add_declaration(loop.body, "item", loop.item);
        value = count_items(c, &loop);
        break;
    case REDUCE_SUM:
        value = add_items(c, &loop);
        break;
    case REDUCE_AVG:
        value = average(c, &loop, result);
        break;
    case REDUCE_ANY:
    case REDUCE_ALL:
        value = test_items(reduction, &loop);
        break;
    default:
        value = choose_item(c, reduction, &loop, result);
    }
    return block_expr(loop.setup, value);
}

Expr *check_reduction(Checker *c, Reduction reduction, const Node *node, const Type *expected) {
    bool over_loop = node->arguments.count > 0 && node->arguments.items[0]->kind == NODE_LOOP;
    if (c->at.aggregation && !over_loop) {
        Expr *accumulated = check_accumulation(c, reduction, node, expected);
        if (accumulated)
            return accumulated;
    }
    size_t count = reduction == REDUCE_JOIN ? 2 : 1;
    if (!expect_arguments(c, node, count, count))
        return error_expr();
    Loop loop =
        check_loop(c, node->arguments.items[0], expected && reduction == REDUCE_LIST ? expected->item : NULL);
    loop.item = reduction_argument(c, reduction, loop.item, node->arguments.items[0]->span);
    Expr *separator =
        count == 2 ? check_as(c, node->arguments.items[1], simple_type(TYPE_STRING), "the separator") : NULL;
    return reduce(c, reduction, loop, reduction_type(c, reduction, loop.item->type, expected, node->span),
                  separator);
}
