/* Sources, targets and connections: a struct of options, and one call of the format's constructor. */
#include "emit/emitter.h"

#include <strings.h>

static bool needs_iconv(const Endpoint *endpoint) {
    const Expr *encoding = option_named(endpoint, "encoding");
    return encoding && (encoding->kind != EXPR_LITERAL || strcasecmp(encoding->text, "UTF-8") != 0);
}

static const char *runtime_name(const Format *format) {
    return format->runtime_name ? format->runtime_name : format->name;
}

const char *emit_options(Emitter *e, const Endpoint *endpoint, Strings values) {
    const Format *format = endpoint->format;
    name_table_put(&e->headers, format->header, format);
    e->needs_iconv |= needs_iconv(endpoint);
    Strings members = {0};
    FOR_EACH (option, endpoint->options) {
        const FormatOption *declared = option.declaration;
        PUSH(members, pool_printf(".%s = %s", declared->member ? declared->member : declared->name,
                                  values.items[option_index]));
    }
    if (members.count > 0)
        return pool_printf("&(mc_%s_options){%s}", runtime_name(format), join_strings(members, ", "));
    const char *defaults = local_name(e, "defaults");
    line(e, "mc_%s_options %s = {0};", runtime_name(format), defaults);
    return pool_printf("&%s", defaults);
}

/* Options that can fail are computed first, so that a constructor never sees a value after a fault. */
static const char *emit_checked_options(Emitter *e, const Endpoint *endpoint) {
    Strings values = {0};
    FOR_EACH (option, endpoint->options) {
        Aside aside = emit_aside(e, option.value);
        place_aside(e, &aside);
        bool waits = aside.may_fail && !aside.value.is_place;
        const char *text = aside.value.text;
        PUSH(values, waits ? emit_held(e, option.value, option.declaration->name, text) : text);
    }
    check_fault(e, endpoint->span, NULL);
    return emit_options(e, endpoint, values);
}

static bool has_secret_option(const Endpoint *endpoint) {
    FOR_EACH (option, endpoint->options)
        if (option.value->type->secret)
            return true;
    return false;
}

const char *emit_endpoint(Emitter *e, const Endpoint *endpoint, const char *role) {
    const char *options = emit_checked_options(e, endpoint);
    Strings members = {0};
    PUSH(members,
         pool_printf(".flow = %s, .record = %s", quoted(endpoint->flow), record_table(e, endpoint->record)));
    if (endpoint->rejects)
        PUSH(members, ".rejects = true");
    if (endpoint->sharded)
        PUSH(members, ".sharded = true");
    if (has_secret_option(endpoint))
        PUSH(members, ".has_secret = true");
    if (endpoint->path_of_row)
        PUSH(members, pool_printf(".path_of_row = %s", row_callback(e, endpoint->path_of_row)));
    return pool_printf("mc_%s_%s(%s, &(mc_binding){%s}, %s)", runtime_name(endpoint->format), role, task(e),
                       join_strings(members, ", "), options);
}

/* The options are computed at each use, since a param may have changed. */
const char *connection_function(Emitter *e, Connection *connection) {
    if (connection->c_name)
        return connection->c_name;
    const Endpoint *endpoint = connection->endpoint;
    if (!e->has_connections)
        add_line(&e->clean_up.lines, 0, "mc_connections_close();");
    e->has_connections = true;
    Body *outer = begin_function(e);
    e->body->leave = "return NULL;";
    const char *options = emit_checked_options(e, endpoint);
    line(e, "return mc_%s_connection(%s, %s);", endpoint->format->name, task(e), options);
    connection->c_name = global_name(e, "connect_%s", connection->name);
    end_function(e, outer, source_comment(e, endpoint->span),
                 pool_printf("mc_connection *%s", connection->c_name), "mc_task *task");
    return connection->c_name;
}
