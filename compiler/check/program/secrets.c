/* A secret can reach a variable, parameter or result after its uses were checked, as in a loop. So each such
   holder is noted by its place, and the job is checked again until no new one turns up. */
#include "check/program/program.h"

#include "support/text.h"

static const char *holder_at(Span declaration) {
    return pool_printf("%s:%u", declaration.source ? declaration.source->path : "", declaration.start);
}

static void note(Checker *c, const char *holder) {
    name_table_put(&c->secret_holders, holder, holder);
}

static bool is_noted(const Checker *c, const char *holder) {
    return name_table_get(&c->secret_holders, holder) != NULL;
}

void note_if_secret(Checker *c, Span declaration, const Expr *value) {
    if (holds_secret(value->type))
        note(c, holder_at(declaration));
}

const Type *secret_if_noted(const Checker *c, Span declaration, const Type *type) {
    return secret_if(type, c->secret_holders.names.count > 0 && is_noted(c, holder_at(declaration)));
}

static const char *reader_at(Span function) {
    return pool_printf("reader %s", holder_at(function));
}

void note_outer_secret(Checker *c, const Type *type) {
    if (c->at.function && holds_secret(type))
        note(c, reader_at(c->at.function->span));
}

/* A function that has secrets only from its arguments gives one only at the calls that pass one. */
void note_returned_secret(Checker *c, const Expr *value) {
    Function *function = c->at.function;
    if (is_noted(c, reader_at(function->span)))
        note_if_secret(c, function->span, value);
    function->result = secret_if_noted(c, function->span, function->result);
}

void mark_noted_fields(const Checker *c, const Record *record) {
    FOR_EACH (field, record->fields)
        field->type = secret_if_noted(c, field->span, field->type);
}

/* Literal keys are told apart. Any other may be any of them. */
void follow_secrets_in_global_map(Checker *c, Expr *call, Exprs arguments) {
    if (call->type->kind != TYPE_ANY)
        return;
    const Expr *key = arguments.items[0];
    const char *entry = key->kind == EXPR_LITERAL ? pool_printf("globalMap key %s", key->text) : NULL;
    if (same_text(call->text, "mc_global_put") && holds_secret(arguments.items[1]->type)) {
        note(c, "globalMap at all");
        note(c, entry ? entry : "globalMap anywhere");
    }
    call->type = secret_if(call->type, is_noted(c, "globalMap anywhere") ||
                                           is_noted(c, entry ? entry : "globalMap at all"));
    note_outer_secret(c, call->type);
}

Module *check_in_rounds(Checker *c, Module *(*check)(Checker *c, const void *subject), const void *subject) {
    enum { MAX_ROUNDS = 51 };
    Checker fresh = *c;
    for (int round = 1;; round++) {
        Diagnostics *found = c->diagnostics = NEW(Diagnostics);
        size_t known = c->secret_holders.names.count;
        Module *module = check(c, subject);
        bool is_settled = c->secret_holders.names.count == known;
        if (!is_settled && round == MAX_ROUNDS)
            report_error(found, (Span){module->job->source, 0, 0},
                         "a secret is handed on through more than %d variables and functions in turn",
                         MAX_ROUNDS - 1);
        if (is_settled || round == MAX_ROUNDS) {
            copy_diagnostics(c->diagnostics = fresh.diagnostics, found);
            return module;
        }
        fresh.secret_holders = c->secret_holders;
        *c = fresh;
    }
}
