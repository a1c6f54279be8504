/* The components that start Iterate links, but for tFileList. */
#include "talend/components/converters.h"

void convert_flow_iteration(Import *im, Component *c) {
    TableRows keys = table_setting(c, "MAP");
    if (switch_or(c, "DEFAULT_MAP", true)) {
        FOR_EACH (column, im->row->columns)
            publish(im, pool_printf("%s.%s", c->inputs.items[0]->label, column.name),
                    column_in(im->row, column.name));
        return;
    }
    FOR_EACH (key, keys) {
        const char *name = java_text(cell(key, "KEY"));
        if (name)
            publish(im, name, column_in(im->row, cell(key, "VALUE")));
        else
            refuse_code(im, "a key must be plain text", cell(key, "KEY"));
    }
}

/* Follows the links inside a block that the caller has opened. */
void say_loop(Import *im, Component *c, const char *head, const char *ending) {
    const char *remarks = take_remarks(im);
    follow_iterations(im, c);
    const char *body = leave_block(im);
    im->named = false;
    say(im, "%s%s {\n%s%s}", remarks, head, body, ending);
}

void convert_for_each(Import *im, Component *c) {
    TableRows rows = table_setting(c, "VALUES");
    Strings values = {0};
    FOR_EACH (row, rows)
        PUSH(values, java_value(im, cell(row, "VALUE")));
    const char *value = fresh_name(im, "value");
    enter_block(im);
    publish_own(im, "CURRENT_VALUE", value);
    say_loop(im, c, pool_printf("for (%s in [%s])", value, join_strings(values, ", ")), "");
}

static void convert_while_loop(Import *im, Component *c) {
    const char *start = java_statements(im, pool_printf("%s;", setting(c, "DECLARATION")));
    const char *condition = java_value(im, setting(c, "CONDITION"));
    const char *advance = java_statements(im, pool_printf("%s;", setting(c, "ITERATION")));
    if (*start)
        say(im, "%s", trimmed(start));
    enter_block(im);
    say_loop(im, c, pool_printf("while (%s)", condition), advance);
}

void convert_loop(Import *im, Component *c) {
    if (is_on(c, "WHILELOOP")) {
        convert_while_loop(im, c);
        return;
    }
    const char *value = fresh_name(im, "value"), *first = java_operand(im, setting(c, "FROM")),
               *last = java_operand(im, setting(c, "TO"));
    const char *step = java_operand(im, setting_or(c, "STEP", "1"));
    say(im, "var %s = %s;", value, first);
    enter_block(im);
    publish_own(im, "CURRENT_VALUE", value);
    publish_own(im, "CURRENT_ITERATION", pool_printf("((%s - %s) / %s + 1)", value, first, step));
    say_loop(im, c,
             pool_printf("while (%s %s %s)", value, switch_or(c, "INCREASE", true) ? "<=" : ">=", last),
             pool_printf("%s += %s;\n", value, step));
}
