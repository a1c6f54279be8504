/* A connection's password must come from a secret, so that neither the job nor its executable holds it. */
#include "base/task.h"
#include "check/flows/flows.h"
#include "formats/database/address.h"

#include <string.h>
#include <strings.h>

/* What stands for a part of a text that is not known until the job runs. */
#define SECRET_PART "\1"
#define OTHER_PART "\2"

static const Param *param_read_by(const Checker *c, const Expr *expr) {
    const Job *job = c->at.module->job;
    for (size_t i = 0; expr->kind == EXPR_FIELD && i < job->params.count; i++)
        if (job->params.items[i].field == expr->field)
            return &job->params.items[i];
    return NULL;
}

/* A param's default is followed only here, at the top, since defaults can refer to one another. */
static const char *outline(const Checker *c, const Expr *expr, bool follows_params) {
    const Param *param = follows_params ? param_read_by(c, expr) : NULL;
    if (expr->kind == EXPR_LITERAL)
        return expr->text;
    if (param && param->fallback)
        return outline(c, param->fallback, false);
    if (expr->kind != EXPR_CONCAT && expr->kind != EXPR_SOME && expr->kind != EXPR_VALUE)
        return expr->type->secret ? SECRET_PART : OTHER_PART;
    Strings parts = {0};
    FOR_EACH (operand, expr->operands)
        PUSH(parts, outline(c, operand, follows_params));
    return join_strings(parts, "");
}

/* Diagnostics mask what is registered, so the excerpt does not show the password either. */
static bool refuse_password(Checker *c, const Expr *expr, const char *password) {
    if (password[strspn(password, SECRET_PART)] == '\0')
        return false;
    for (const char *part = password; *(part += strspn(part, SECRET_PART OTHER_PART));) {
        size_t size = strcspn(part, SECRET_PART OTHER_PART);
        mc_register_secret(part, size);
        part += size;
    }
    fail_at(c, expr->span,
            "a password must come from a secret, which is not compiled in: declare `param pass: secret;` and "
            "give the connection the option `password: context.pass`");
    return true;
}

static bool check_address(Checker *c, const Expr *expr, bool follows_params) {
    mc_text password = mc_db_password_in(outline(c, expr, follows_params));
    bool refused = password.size && refuse_password(c, expr, pool_copy(password.data, password.size));
    const Param *param = follows_params ? param_read_by(c, expr) : NULL;
    if (param)
        FOR_EACH (value, param->context_values)
            refused |= check_address(c, value, false);
    FOR_EACH (operand, expr->operands)
        refused = refused || check_address(c, operand, follows_params);
    return refused;
}

void check_passwords(Checker *c, const Endpoint *connection) {
    FOR_EACH (option, connection->options) {
        if (is_error(option.value))
            continue;
        if (strcmp(option.declaration->name, "url") == 0) {
            c->has_server = true;
            check_address(c, option.value, true);
        }
        if (strcmp(option.declaration->name, "password") == 0)
            refuse_password(c, option.value, outline(c, option.value, true));
    }
}

Expr *note_if_address(Checker *c, Expr *literal, Span span) {
    static const char *const starts[] = {"postgres://", "postgresql://", "mysql://",
                                         "mariadb://",  "dsn=",          "driver="};
    literal->span = span;
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncasecmp(mc_db_without_jdbc(literal->text), starts[i], strlen(starts[i])) == 0)
            PUSH(c->addresses, literal);
    return literal;
}

/* After other errors it would repeat what the connections have reported. */
void check_noted_addresses(Checker *c) {
    if (c->has_server && c->diagnostics->error_count == 0)
        FOR_EACH (address, c->addresses)
            check_address(c, address, false);
}
