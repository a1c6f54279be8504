/* The components that hold Java. */
#include "talend/components/converters.h"

#include "syntax/parse.h"
#include <string.h>

static Nodes parsed(const char *statements) {
    const char *text = unmarked(statements);
    return parse_job(source_of_text("", text, strlen(text)), &(Diagnostics){0});
}

static bool declares_variables(const char *statements) {
    Nodes nodes = parsed(statements);
    FOR_EACH (node, nodes)
        if (node->kind == NODE_VAR)
            return true;
    return false;
}

/* What the editor puts in a new tJava does nothing. */
static const char *code_of(Import *im, const char *java) {
    const char *statements = java_statements(im, java);
    return same_text(statements, "var foo: string? = \"bar\";\n") ? "" : trimmed(statements);
}

void convert_java(Import *im, Component *c) {
    const char *code = code_of(im, join_strings(TEXTS(setting(c, "CODE"), setting(c, "CODE_START"),
                                                      setting(c, "CODE_MAIN"), setting(c, "CODE_END")),
                                                "\n"));
    if (*code)
        say(im, declares_variables(code) ? "step {\n%s\n}" : "%s", code);
}

/* In a flow, a tJava runs once, before the first row. */
void convert_java_before_rows(Import *im, Component *c) {
    const char *code = code_of(im, setting(c, "CODE"));
    if (*code)
        say_before(im, "%s", code);
    pass_rows_on(c, input_of(c));
}

static const char *assigned_column(const Node *node) {
    bool assigns = node->kind == NODE_ASSIGN && node->op == OP_NONE && node->left->kind == NODE_MEMBER;
    return assigns && same_text(node->left->left->name.text, "output_row") ? node->left->name.text : NULL;
}

static bool always_assigns(Nodes nodes, const char *column) {
    FOR_EACH (node, nodes)
        if (same_text(assigned_column(node), column) ||
            (node->kind == NODE_IF && always_assigns(node->body, column) &&
             always_assigns(node->else_body, column)))
            return true;
    return false;
}

/* Notes the columns that the code assigns; false if it also reads one, or has a variable of such a name. */
static bool only_assigns(const Node *node, Columns columns, NameTable *assigned) {
    const char *column = assigned_column(node);
    if (column)
        name_table_put(assigned, column, node);
    if ((node->kind == NODE_NAME && same_text(node->name.text, "output_row")) ||
        (node->kind == NODE_VAR && column_named(columns, node->name.text)))
        return false;
    Nodes children = node_children(column ? node->value : node);
    FOR_EACH (child, children)
        if (!only_assigns(child, columns, assigned))
            return false;
    return true;
}

/* Talend's output row keeps its values from the row before, which plain columns cannot. */
static bool fits_columns(Nodes nodes, Columns columns, NameTable *assigned) {
    FOR_EACH (node, nodes)
        if ((assigned_column(node) && name_table_get(assigned, assigned_column(node))) ||
            !only_assigns(node, columns, assigned))
            return false;
    FOR_EACH (column, assigned->names)
        if (!always_assigns(nodes, column))
            return false;
    return true;
}

static const char *blank_record(Columns columns) {
    return record_text(blank_values(columns));
}

static const char *row_code(Import *im, Component *c, const char *java, const char *input) {
    add_alias(im, "input_row", input);
    if (main_output(c))
        add_alias(im, main_output(c)->label, "output_row");
    return java_statements(im, java);
}

/* Code that only gives each column a value reads as any other output. */
static bool say_as_values(Import *im, Component *c, const char *code, Columns columns, const char *states) {
    Values values = blank_values(columns);
    Strings lines = split_text(trimmed(code), "\n");
    Nodes nodes = parsed(code);
    FOR_EACH (node, nodes)
        if (!assigned_column(node) || lines.count != nodes.count ||
            !column_named(columns, assigned_column(node)) || strstr(code, "Numeric."))
            return false;
    FOR_EACH (node, nodes) {
        const char *value = strstr(lines.items[node_index], " = ") + strlen(" = ");
        set_value(&values, assigned_column(node), pool_copy(value, strlen(value) - 1));
    }
    say_map(im, input_of(c), states, main_output(c), values);
    return true;
}

static void say_row_code(Import *im, Component *c, const char *code, const char *states) {
    Link *link = main_output(c);
    Columns columns = link ? wanted_columns(im, link) : columns_of(c);
    Values carried = link && same_text(c->kind, "tJavaRow") ? carried_values(im, link) : (Values){0};
    FOR_EACH (value, carried) {
        PUSH(columns, value.column);
        code = pool_printf("%soutput_row.%s = %s;\n", code, as_column(value.column.name), value.text);
    }
    NameTable assigned = {0};
    bool fits = fits_columns(parsed(code), columns, &assigned);
    if (link && fits && say_as_values(im, c, code, columns, states))
        return;
    if (!link && !strstr(code, "output_row") && !declares_variables(code)) {
        say(im, "map %s {\n%s%s}", input_of(c)->name, states, code);
        return;
    }
    const char *label = link ? link->label : c->name, *schema = schema_for(im, label, columns);
    const Rows *rows = new_rows(im, label, columns);
    if (fits) {
        code = replaced(pool_printf("\n%s", code), "\noutput_row.", "\n") + 1;
        FOR_EACH (column, columns)
            if (!column.nullable && !name_table_get(&assigned, column.name))
                code = pool_printf("%s%s = %s;\n", code, as_column(column.name), blank_of(column));
    } else {
        states = pool_printf("%sstate output_row: %s = %s;\n", states, schema, blank_record(columns));
        code = pool_printf("%soutput_row.*;\n", code);
    }
    say(im, "map %s {\n%soutput %s: %s {\n%s}\n}", input_of(c)->name, states, rows->name, schema, code);
    pass_rows_on(c, rows);
}

void convert_java_row(Import *im, Component *c) {
    say_row_code(im, c, row_code(im, c, setting(c, "CODE"), input_of(c)->name), "");
}

typedef struct Flex {
    Strings before, states, each_row, after;
} Flex;

/* A variable of the start code lives across rows. The end code gets its last value through globalMap. */
static void add_flex_variable(Import *im, Flex *flex, const Node *variable, const char *end_code) {
    const char *name = as_name(variable->name.text), *type = span_text(variable->type->span);
    const char *key = as_literal(pool_printf("%s.%s", im->component->name, variable->name.text));
    PUSH(flex->states, pool_printf("state %s: %s = %s;\n", name, type, name));
    add_alias(im, variable->name.text, pool_printf("Var.%s", name));
    if (!strstr(end_code, name))
        return;
    PUSH(flex->before, pool_printf("globalMap.put(%s, %s);\n", key, name));
    PUSH(flex->each_row, pool_printf("globalMap.put(%s, Var.%s);\n", key, name));
    PUSH(flex->after, pool_printf("%s = ((%s) globalMap.get(%s))%s;\n", name, replaced(type, "?", ""), key,
                                  has_suffix(type, "?") ? "" : "!"));
}

static const char *propagation(Component *c) {
    bool propagates = is_on(c, "DATA_AUTO_PROPAGATE") && !is_on(c, "Version_V2_0") && main_output(c);
    Columns columns = propagates ? link_columns(main_output(c)) : (Columns){0};
    Strings copies = {0};
    FOR_EACH (column, columns)
        if (column_named(input_of(c)->columns, column.name))
            PUSH(copies, pool_printf("output_row.%s = %s;\n", as_column(column.name),
                                     column_in(input_of(c), column.name)));
    return join_strings(copies, "");
}

void convert_java_flex(Import *im, Component *c) {
    const char *start = java_opening(im, setting(c, "CODE_START")),
               *end = code_of(im, setting(c, "CODE_END"));
    Flex flex = {0};
    Nodes nodes = parsed(start);
    FOR_EACH (node, nodes)
        if (node->kind == NODE_VAR && node->type)
            add_flex_variable(im, &flex, node, end);
    if (*start)
        say_before(im, "%s", trimmed(pool_printf("%s%s", start, join_strings(flex.before, ""))));
    const char *main = row_code(im, c, setting(c, "CODE_MAIN"), input_of(c)->name), *copies = propagation(c);
    bool copies_last = is_on(c, "Version_V3_2");
    say_row_code(im, c,
                 join_strings(TEXTS(copies_last ? main : copies, copies_last ? copies : main,
                                    join_strings(flex.each_row, "")),
                              ""),
                 join_strings(flex.states, ""));
    if (*end)
        say_after(im, "%s%s", join_strings(flex.after, ""), end);
}

/* Params change only between steps, so this code runs in a loop over the finished flow. */
void convert_java_row_action(Import *im, Component *c) {
    const char *row = im->row->name, *code = pool_printf("\n%s", row_code(im, c, setting(c, "CODE"), row)),
               *rest = code;
    Columns columns = columns_of(c);
    bool copies_all = true;
    FOR_EACH (column, columns) {
        const char *name = as_column(column.name);
        const char *shorter = replaced(
            rest, pool_printf("\noutput_row.%s = " JAVA_START "%s.%s" JAVA_END ";\n", name, row, name), "\n");
        copies_all &= shorter != rest;
        rest = shorter;
    }
    if ((copies_all || c->outputs.count == 0) && !strstr(rest, "output_row")) {
        say(im, "%s", trimmed(rest));
        return;
    }
    im->row = new_rows(im, "output_row", columns);
    say(im, "var %s: %s = %s;%s", im->row->name, schema_for(im, c->name, columns), blank_record(columns),
        replaced(code, "output_row.", pool_printf("%s.", im->row->name)));
}

void convert_global_variables(Import *im, Component *c) {
    TableRows variables = table_setting(c, "VARIABLES");
    FOR_EACH (variable, variables)
        say(im, "%s",
            code_of(im, pool_printf("globalMap.put(%s,\n%s\n);", cell(variable, "KEY"),
                                    cell(variable, "VALUE"))));
}

void convert_library(Import *im, Component *c) {
    (void)c;
    remark(im, "mapc loads no JAR, so any call into it is a stub");
}
