/* The components that start Iterate links. */
#include "talend/components/converters.h"

#include <ctype.h>
#include <string.h>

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
static void say_loop(Import *im, Component *c, const char *head, const char *ending) {
    const char *remarks = take_remarks(im);
    follow_iterations(im, c);
    const char *body = leave_block(im);
    im->named = false;
    say(im, "%s%s {\n%s%s}", remarks, head, body, ending);
}

static bool minds_case(Component *list) {
    return !has_word("NO false", setting_or(list, "CASE_SENSITIVE", "YES"));
}

static const char *folder_of_list(Import *im, Component *list) {
    if (!same_text(setting_or(list, "LIST_MODE", "FILES"), "FILES"))
        refuse(im, "mapc lists files, and not folders");
    remark(im, "names that start with a dot are not listed, and paths are not made absolute");
    return path_as_java(im, setting(list, "DIRECTORY"), pool_printf("%s_folder", list->name));
}

static const char *pattern_with(Import *im, Component *list, const char *mask) {
    const char *depth = is_on(list, "INCLUDSUBDIR") ? "\"/**/\"" : "\"/\"";
    return java_concatenation(im, TEXTS(folder_of_list(im, list), depth, mask), false);
}

static bool is_one_pattern(Component *list) {
    TableRows masks = table_setting(list, "FILES");
    return masks.count <= 1 && switch_or(list, "GLOBEXPRESSIONS", true) && !is_on(list, "IFEXCLUDE") &&
           (minds_case(list) || masks.count == 0 || java_text(cell(masks.items[0], "FILEMASK")));
}

static const char *in_either_case(const char *mask) {
    Strings parts = {0};
    for (; *mask; mask++)
        PUSH(parts, isalpha((unsigned char)*mask) ? pool_printf("[%c%c]", tolower(*mask), toupper(*mask))
                                                  : pool_copy(mask, 1));
    return as_literal(join_strings(parts, ""));
}

static const char *pattern_of(Import *im, Component *list) {
    TableRows masks = table_setting(list, "FILES");
    const char *mask = masks.count ? cell(masks.items[0], "FILEMASK") : "\"*\"";
    if (!minds_case(list) && java_text(mask))
        mask = in_either_case(java_text(mask));
    return pattern_with(im, list, mask);
}

static const char *order_of(Component *list, const char *file) {
    const char *key = is_on(list, "ORDER_BY_FILESIZE")       ? "size"
                      : is_on(list, "ORDER_BY_MODIFIEDDATE") ? "modified"
                                                             : NULL;
    bool by_name = is_on(list, "ORDER_BY_FILENAME"), descends = is_on(list, "ORDER_ACTION_DESC");
    return key || (by_name && (descends || is_on(list, "INCLUDSUBDIR")))
               ? pool_printf(" order by %s.%s%s", file, key ? key : "name", descends ? " desc" : "")
               : "";
}

const char *list_pattern(Import *im, Component *list) {
    if (!is_one_pattern(list) || *order_of(list, ""))
        return refuse(im, "files whose rows are merged must have one glob, and come in name order");
    if (!is_on(list, "ERROR"))
        remark(im, "it is an error in mapc if no file matches");
    return pattern_of(im, list);
}

static const char *name_test(Import *im, Component *list, const char *file, const char *mask) {
    const char *text = java_text(mask), *regex = mask;
    if (switch_or(list, "GLOBEXPRESSIONS", true) && !glob_as_regex(text))
        return refuse_code(im, "among several masks, each must be a plain glob", mask);
    if (switch_or(list, "GLOBEXPRESSIONS", true))
        regex = as_literal(glob_as_regex(text));
    return pool_printf("%s.name.matches(%s)", file,
                       java_concatenation(im, TEXTS(minds_case(list) ? "\"\"" : "\"(?i)\"", regex), false));
}

static const char *files_of(Import *im, Component *list, const char *file) {
    const char *order = order_of(list, file);
    if (is_one_pattern(list))
        return *order ? pool_printf("[%s for %s in files(%s)%s]", file, file, pattern_of(im, list), order)
                      : pool_printf("files(%s)", pattern_of(im, list));
    TableRows masks = table_setting(list, "FILES");
    Strings tests = {0};
    FOR_EACH (mask, masks)
        PUSH(tests, name_test(im, list, file, cell(mask, "FILEMASK")));
    const char *test = tests.count ? join_strings(tests, " || ") : "true",
               *excluded = java_text(setting(list, "EXCLUDEFILEMASK"));
    Strings exclusions = excluded ? split_text(excluded, ",") : TEXTS(NULL);
    FOR_EACH (mask, exclusions)
        if (is_on(list, "IFEXCLUDE"))
            test = pool_printf(
                "(%s) && !%s", test,
                name_test(im, list, file, mask ? as_literal(mask) : setting(list, "EXCLUDEFILEMASK")));
    return pool_printf("[%s for %s in files(%s) where %s%s]", file, file, pattern_with(im, list, "\"*\""),
                       test, order);
}

static void alias_file_variables(Import *im, const Component *list, const char *file,
                                 void (*add)(Import *im, const char *key, const char *value)) {
    static const char *const fields[][2] = {
        {"", "name"}, {"PATH", "path"}, {"DIRECTORY", "folder"}, {"EXTENSION", "extension"}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        add(im, pool_printf("%s_CURRENT_FILE%s", list->name, fields[i][0]),
            pool_printf("%s.%s", file, fields[i][1]));
}

void convert_file_list(Import *im, Component *c) {
    if (reader_of_list(c))
        return;
    const char *file = fresh_name(im, "file"), *list = files_of(im, c, file), *index = NULL;
    if (is_on(c, "ERROR") || is_wanted(im, "NB_FILE")) {
        const char *name = fresh_name(im, "listed");
        say(im, "var %s = %s;", name, list);
        list = name;
    }
    if (is_on(c, "ERROR"))
        say(im, "if (%s.isEmpty()) {\nfail(\"%s found no file\");\n}", list, c->name);
    enter_block(im);
    alias_file_variables(im, c, file, publish);
    if (is_wanted(im, "NB_FILE"))
        publish_own(im, "NB_FILE", pool_printf("(%s + 1)", index = fresh_name(im, "index")));
    say_loop(im, c, pool_printf("for (%s%s%s in %s)", file, index ? ", " : "", index ? index : "", list), "");
    if (index)
        publish_own(im, "NB_FILE", pool_printf("%s.length", list));
}

/* The files of a tFileList, as rows. */
void convert_iteration_rows(Import *im, Component *c) {
    Component *list = listed_by(c);
    Link *link = main_output(c);
    if (!list) {
        refuse(im, "mapc makes rows only from the iterations of a tFileList");
        return;
    }
    const char *file = fresh_name(im, "file"), *files = files_of(im, list, file);
    alias_file_variables(im, list, file, alias_key);
    Values values = copied_values(&(Rows){0}, wanted_columns(im, link));
    FOR_EACH (value, values) {
        const char *java = cell(row_for_column(table_setting(c, "MAPPING"), value.column.name), "VALUE");
        values.items[value_index].text = is_blank_java(java) ? NULL : java_value(im, java);
    }
    if (is_on(list, "ERROR"))
        say_before(im, "if (%s.isEmpty()) {\nfail(\"%s found no file\");\n}", files, list->name);
    read_from(im, link, wanted_columns(im, link),
              pool_printf("rows([%s for %s in %s])", record_text(values), file, files));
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
