/* Variables: their declarations, and what becomes of those that nothing reads. */
#include "emit/emitter.h"

bool is_pointer(const Variable *variable) {
    return variable->storage == STORAGE_ROW || variable->storage == STORAGE_OUTPUT;
}

/* A global is declared when it is first named. */
const char *variable_name(Emitter *e, Variable *variable) {
    if (variable->c_read)
        *variable->c_read = true;
    if (!variable->c_name) {
        variable->c_name = global_name(e, variable->holds_names ? "%s" : "current_%s", variable->name);
        add_line(&e->globals, 0, "static %s;", declaration(c_type(e, variable->type), variable->c_name));
    }
    return variable->c_name;
}

const char *variable_type(Emitter *e, const Variable *variable) {
    const char *type = c_type(e, variable->type);
    if (is_pointer(variable))
        return variable->storage == STORAGE_ROW ? pointer_to(type) : pool_printf("%s *", type);
    return variable->storage == STORAGE_BUILDER ? "mc_list_builder" : type;
}

static void name_variable(Emitter *e, Variable *variable) {
    variable->c_name = local_name(e, variable->name);
    variable->c_read = NEW(bool);
}

static void keep_last_line(Emitter *e, const Variable *variable, bool if_read) {
    Line *last = &e->body->lines.items[e->body->lines.count - 1];
    last->read = variable->c_read;
    last->if_read = if_read;
}

static void excuse_if_unread(Emitter *e, const Variable *variable) {
    line(e, "(void)%s;", variable->c_name);
    keep_last_line(e, variable, false);
}

void declare_if_read(Emitter *e, Variable *variable, const char *value) {
    name_variable(e, variable);
    line(e, "%s = %s;", declaration(variable_type(e, variable), variable->c_name), value);
    keep_last_line(e, variable, true);
}

void declare_variable(Emitter *e, Variable *variable, const char *value) {
    if (variable->storage == STORAGE_GLOBAL) {
        line(e, "%s = %s;", variable_name(e, variable), value);
        return;
    }
    name_variable(e, variable);
    line(e, "%s = %s;", declaration(variable_type(e, variable), variable->c_name), value);
    excuse_if_unread(e, variable);
}

const char *parameter(Emitter *e, Variable *variable) {
    name_variable(e, variable);
    excuse_if_unread(e, variable);
    return declaration(variable_type(e, variable), variable->c_name);
}
