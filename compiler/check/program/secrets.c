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
}
