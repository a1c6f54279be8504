/* An extern function: its C declaration, and the body that passes plain C values to it. */
#include "emit/emitter.h"

static const char *plain_type(Emitter *e, const Type *type) {
    return type->kind == TYPE_STRING ? "const char *" : c_type(e, type);
}

static const char *plain_argument(Emitter *e, Variable *variable) {
    const char *name = variable_name(e, variable);
    if (variable->type->kind != TYPE_STRING)
        return name;
    const char *text =
        variable->type->nullable
            ? pool_printf("%s.present ? mc_text_to_string(%s, %s.value) : NULL", name, task(e), name)
            : pool_printf("mc_text_to_string(%s, %s)", task(e), name);
    const char *string = local_name(e, pool_printf("%s_string", variable->name));
    line(e, "const char *%s = %s;", string, text);
    return string;
}

void emit_extern_body(Emitter *e, const Function *function) {
    name_table_put(&e->extern_files, function->extern_file, function);
    Strings types = {0}, arguments = {0};
    FOR_EACH (variable, function->parameters) {
        PUSH(types, plain_type(e, variable->type));
        PUSH(arguments, plain_argument(e, variable));
    }
    /* Declared under a name of its own, so that it cannot clash with a header's declaration of it. */
    const char *name = global_name(e, "extern_%s", function->name);
    add_line(&e->functions, 0, "extern %s(%s) __asm__(%s);",
             declaration(plain_type(e, function->result), name),
             types.count ? join_strings(types, ", ") : "void", quoted(function->name));
    blank_line(&e->functions);
    line(e, "if (%s->failed) %s", task(e), e->body->leave);
    const char *call = pool_printf("%s(%s)", name, join_strings(arguments, ", "));
    if (function->result->kind == TYPE_STRING)
        line(e, "return mc_extern_text(task, %s, %s, %s)%s;", quoted(function->name), call,
             function->result->nullable ? "true" : "false", function->result->nullable ? "" : ".value");
    else
        line(e, "return %s;", call);
}
