/* Calls: finds what a name means, and picks among a built-in function's overloads. */
#include "check/expressions/expressions.h"
#include "check/program/program.h"

#include "support/text.h"
#include <fnmatch.h>
#include <string.h>

bool expect_arguments(Checker *c, const Node *call, size_t least, size_t most) {
    size_t count = call->arguments.count;
    if (count >= least && count <= most)
        return true;
    size_t bound = count < least ? least : most;
    fail_at(c, call->span, "%s takes %s%zu argument%s, not %zu", call->name.text,
            least == most   ? ""
            : count < least ? "at least "
                            : "at most ",
            bound, bound == 1 ? "" : "s", count);
    return false;
}

static Parameter parameter_at(const Signature *signature, size_t index) {
    size_t last = signature->parameters.count - 1;
    return signature->parameters.items[index < last ? index : last];
}

static int call_cost(Checker *c, const Signature *signature, Exprs arguments, bool is_method) {
    size_t count = signature->parameters.count;
    if (signature->is_constant ||
        (signature->variadic ? arguments.count + 1 < count : arguments.count != count))
        return NO_CONVERSION;
    if (is_method && !fits_receiver(arguments.items[0]->type, signature->parameters.items[0].type))
        return NO_CONVERSION;
    int total = signature->variadic;
    FOR_EACH (argument, arguments) {
        Parameter parameter = parameter_at(signature, argument_index);
        int cost = conversion_cost(c, argument, parameter.type);
        if (cost == NO_CONVERSION)
            return cost;
        if (parameter.pattern && strcmp(parameter.pattern, "daypattern") == 0) {
            if (argument->kind != EXPR_LITERAL || pattern_has_time(argument))
                return NO_CONVERSION;
        } else if (parameter.pattern) {
            total++;
        }
        total += 2 * cost + (argument->type->nullable != parameter.type->nullable);
    }
    return total;
}

/* A call of TYPE_prepare, which for a literal is made only once. */
static Expr *prepared_from(Expr *text, const char *type, const char *header) {
    Expr *call =
        call_expr(simple_type(TYPE_OPAQUE), pool_printf("%s_prepare", type), BUILTIN_FAILS, EXPRS(text));
    call->header = header;
    if (text->kind != EXPR_LITERAL)
        return call;
    Expr *prepared = new_expr(EXPR_PREPARED, call->type, EXPRS(call));
    prepared->text = type;
    return prepared;
}

static Expr *prepare_pattern(Checker *c, Expr *text, const char *kind) {
    if (text->kind == EXPR_LITERAL && !check_literal_text(c, text, kind))
        return error_expr();
    return strcmp(kind, "regex") == 0 ? prepared_from(text, "mc_regex", "functions/regex/regex.h")
                                      : prepared_from(text, "mc_date_pattern", NULL);
}

static Expr *pass_argument(Checker *c, Lift *lift, Expr *argument, Parameter parameter, const char *name) {
    if (!parameter.type->nullable && parameter.type->kind != TYPE_ANY) {
        if (argument->type->kind == TYPE_NULL)
            argument = zero_expr(nullable_if(parameter.type, true));
        argument = lift_operand(lift, argument);
    }
    argument = convert(c, argument, parameter.type, name);
    return parameter.pattern ? prepare_pattern(c, argument, parameter.pattern) : argument;
}

static Expr *call_signature(Checker *c, const Signature *signature, Exprs arguments, const char *name) {
    Lift lift = {.setup = keep_written_order(arguments)};
    Exprs passed = {0}, rest = {0};
    size_t fixed = signature->parameters.count - signature->variadic;
    FOR_EACH (argument, arguments) {
        Expr *value = pass_argument(c, &lift, argument, parameter_at(signature, argument_index), name);
        if (argument_index < fixed)
            PUSH(passed, value);
        else
            PUSH(rest, value);
    }
    if (strcmp(signature->builtin->c_name, "mc_format_fill") == 0 && passed.count > 0) {
        if (passed.items[0]->kind == EXPR_LITERAL && !check_literal_format(c, passed.items[0], rest))
            return error_expr();
        passed.items[0] = prepared_from(passed.items[0], "mc_format", signature->header);
    }
    if (signature->variadic) {
        PUSH(passed, new_expr(EXPR_LIST, list_type(parameter_at(signature, fixed).type), rest));
        passed.items[fixed]->is_lent = true;
    }
    Expr *call = call_expr(signature->result, signature->builtin->c_name, signature->builtin->flags, passed);
    call->header = signature->header;
    c->effect_count += (call->flags & BUILTIN_ORDERED) != 0;
    if (has_prefix(signature->builtin->signature, "globalMap."))
        follow_secrets_in_global_map(c, call, arguments);
    return lift_result(&lift, call);
}

static Expr *no_overload(Checker *c, const Node *node, Signatures signatures, Exprs arguments,
                         bool is_method) {
    enum { MAX_SHOWN = 6 };
    Strings given = {0}, offered = {0};
    FOR_EACH (argument, arguments)
        if (!is_method || argument_index > 0)
            PUSH(given, type_name(argument->type));
    FOR_EACH (signature, signatures)
        if (offered.count < MAX_SHOWN &&
            (!is_method || fits_receiver(arguments.items[0]->type, signature.parameters.items[0].type)))
            PUSH(offered, signature.builtin->signature);
    if (offered.count == 0)
        return fail_at(c, node->name.span, "%s has no method '%s'", type_name(arguments.items[0]->type),
                       node->name.text);
    return fail_at(c, node->span, "%s does not take (%s); there is %s", node->name.text,
                   join_strings(given, ", "), join_strings(offered, ", and "));
}

static Expr *unknown_builtin(Checker *c, const Node *node, const char *prefix, const char *name,
                             const Expr *receiver) {
    const char *replacement = builtin_replacement(receiver ? name : pool_printf("%s%s", prefix, name));
    bool suggests = wants_suggestion(c, name);
    Strings known = !suggests  ? (Strings){0}
                    : receiver ? method_names(c, receiver->type)
                               : builtin_names(c, prefix);
    const char *full_name = pool_printf("%s%s", prefix, name);
    const char *hint = replacement ? pool_printf("; use %s", replacement) : suggest(c, name, known);
    if (receiver && receiver->variable == c->at.module->job->context)
        return fail_at(c, node->name.span, "'context' has no methods; a param is read as context.name");
    if (receiver)
        return fail_at(c, node->name.span, "%s has no method '%s'%s", type_name(receiver->type), name, hint);
    if (!*hint && suggests)
        hint = suggestion(full_name, *prefix ? builtin_names(c, "") : c->at.module->functions.names);
    if (!*hint && suggests && *prefix && known.count == 0)
        hint = suggest(c, pool_copy(prefix, strlen(prefix) - 1), names_in_scope(c));
    return fail_at(c, node->name.span, "there is no '%s'%s", full_name, hint);
}

static Expr *call_builtin(Checker *c, const Node *node, const char *prefix, const char *name,
                          Expr *receiver) {
    Signatures signatures = find_signatures(c, pool_printf("%s%s", prefix, name));
    Exprs arguments = receiver ? EXPRS(receiver) : (Exprs){0};
    bool failed = receiver && is_error(receiver);
    if (signatures.count == 0 && !failed)
        return unknown_builtin(c, node, prefix, name, receiver);
    FOR_EACH (argument, node->arguments) {
        PUSH(arguments, check_expression(c, argument, NULL));
        failed |= is_error(arguments.items[arguments.count - 1]);
    }
    if (failed)
        return error_expr();
    const Signature *best = NULL;
    int lowest = 0;
    for (size_t i = 0; i < signatures.count; i++) {
        int cost = call_cost(c, &signatures.items[i], arguments, receiver != NULL);
        if (cost != NO_CONVERSION && (!best || cost < lowest)) {
            best = &signatures.items[i];
            lowest = cost;
        }
    }
    if (best)
        PUSH(c->root->references,
             (Reference){.span = node->name.span, .type = best->result, .builtin = best->builtin});
    return best ? call_signature(c, best, arguments, name)
                : no_overload(c, node, signatures, arguments, receiver != NULL);
}

static Expr *check_plain_call(Checker *c, const Node *node, const Type *expected) {
    const char *name = node->name.text;
    Declaration *function = name_table_get(&c->at.module->functions, name);
    if (function)
        return check_invocation(c, function, node);
    Reduction reduction = reduction_named(name);
    if (reduction != REDUCE_NONE)
        return check_reduction(c, reduction, node, expected);
    Expr *intrinsic = check_intrinsic(c, name, node);
    return intrinsic ? intrinsic : call_builtin(c, node, "", name, NULL);
}

static void note_global_key(Checker *c, const Node *call) {
    Node *key = call->arguments.count > 0 ? call->arguments.items[0] : NULL;
    if (!key || key->kind != NODE_STRING || !is_named(call->left, "globalMap"))
        return;
    if (strcmp(call->name.text, "put") == 0)
        name_table_put(&c->keys_put, key->text, key);
    else if (strcmp(call->name.text, "get") == 0)
        PUSH(c->keys_got, key);
}

/* A pasted expression would get null for a key such as tFileList_1_CURRENT_FILE. */
void warn_of_component_variables(Checker *c) {
    FOR_EACH (key, c->keys_got)
        if (fnmatch("t[A-Z]*_[0-9]*_[A-Z]*", key->text, 0) == 0 && !name_table_get(&c->keys_put, key->text))
            report_warning(c->diagnostics, key->span,
                           "this is always null: mapc has no components, and the job does not put this key");
}

Expr *check_call(Checker *c, const Node *node, const Type *expected) {
    if (!node->left)
        return check_plain_call(c, node, expected);
    const char *owner = static_owner(c, node->left);
    if (owner) {
        note_global_key(c, node);
        Expr *intrinsic = check_intrinsic(c, pool_printf("%s.%s", owner, node->name.text), node);
        return intrinsic ? intrinsic
                         : call_builtin(c, node, pool_printf("%s.", owner), node->name.text, NULL);
    }
    Expr *receiver = check_expression(c, node->left, NULL);
    Expr *intrinsic = is_error(receiver) ? NULL : check_intrinsic_method(c, receiver, node);
    return intrinsic ? intrinsic : call_builtin(c, node, ".", node->name.text, receiver);
}

Expr *check_construction(Checker *c, const Node *node) {
    const char *dot = strrchr(node->name.text, '.');
    return call_builtin(c, node, "new ", dot ? dot + 1 : node->name.text, NULL);
}

Expr *check_constant(Checker *c, const char *owner, const Node *node) {
    Signatures signatures = find_signatures(c, pool_printf("%s.%s", owner, node->name.text));
    if (signatures.count == 0)
        return unknown_builtin(c, node, pool_printf("%s.", owner), node->name.text, NULL);
    const Signature *signature = &signatures.items[0];
    if (!signature->is_constant)
        return fail_at(c, node->span, "this is a function; add () to call it");
    Expr *constant = constant_expr(signature->result, signature->builtin->c_name);
    constant->header = signature->header;
    return constant;
}
