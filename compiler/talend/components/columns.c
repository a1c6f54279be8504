/* The components that change a row's columns, each as a small map. */
#include "talend/components/converters.h"

#include <string.h>

static Values kept_values(Import *im, Component *c) {
    return copied_values(input_of(c), wanted_columns(im, main_output(c)));
}

void convert_column_filter(Import *im, Component *c) {
    if (main_output(c))
        say_map(im, input_of(c), "", main_output(c), kept_values(im, c));
}

void convert_normalize(Import *im, Component *c) {
    Link *link = main_output(c);
    const char *name = setting(c, "NORMALIZE_COLUMN"), *source = column_in(input_of(c), name);
    const Column *column = column_named(input_of(c)->columns, name);
    if (!link || !column) {
        refuse(im, "it needs a column to split, and an output");
        return;
    }
    const char *item = fresh_name(im, "item"),
               *value = is_on(c, "TRIM") ? pool_printf("%s.trim()", item) : item;
    const char *loop = pool_printf("for %s in %s.split(%s%s);\n", item,
                                   column->nullable ? pool_printf("(%s ?? \"\")", source) : source,
                                   java_value(im, setting_or(c, "ITEMSEPARATOR", "\",\"")),
                                   is_on(c, "DISCARD_TRAILING_EMPTY_STR") ? "" : ", -1");
    Values values = kept_values(im, c);
    set_value(&values, name, column->nullable ? pool_printf("%s == null ? null : %s", source, value) : value);
    Link all = {.label = pool_printf("%s_all", link->label)};
    say_map(im, input_of(c), loop, is_on(c, "DEDUPLICATE") ? &all : link, values);
    if (all.rows)
        say(im, "flow %s = distinct %s;", (link->rows = new_rows(im, link->label, all.rows->columns))->name,
            all.rows->name);
}

static const char *substituted(Import *im, const NameTable *rule, const char *text) {
    const char *search = java_operand(im, cell(rule, "SEARCH_PATTERN")),
               *replacement = java_operand(im, cell(rule, "REPLACE_STRING"));
    bool minds_case = cell_is_on(rule, "CASE_SENSITIVE");
    if (cell_is_on(rule, "USE_GLOB")) {
        const char *regex = glob_as_regex(java_text(cell(rule, "SEARCH_PATTERN")));
        if (!regex)
            return refuse_code(im, "a glob must be plain text with * and ?", cell(rule, "SEARCH_PATTERN"));
        regex =
            pool_printf(cell_is_on(rule, "WHOLE_WORD") ? "%s^%s$" : "%s%s", minds_case ? "" : "(?i)", regex);
        return pool_printf("%s.replaceAll(%s, %s)", text, as_literal(regex), replacement);
    }
    if (same_text(cell(rule, "SEARCH_PATTERN"), "null"))
        return pool_printf("%s ?? %s", text, replacement);
    if (cell_is_on(rule, "WHOLE_WORD"))
        return pool_printf("%s.%s(%s) ? %s : %s", text, minds_case ? "equals" : "equalsIgnoreCase", search,
                           replacement, text);
    const char *plain = java_text(cell(rule, "SEARCH_PATTERN"));
    if (minds_case || (plain && fits_pattern(plain, "^[[:punct:][:digit:][:space:]]+$")))
        return pool_printf("%s.replace(%s, %s)", text, search, replacement);
    return pool_printf("%s.replaceAll(\"(?i)\" + Pattern.quote(%s), Matcher.quoteReplacement(%s))", text,
                       search, replacement);
}

void convert_replace(Import *im, Component *c) {
    TableRows simple = table_setting(c, "SUBSTITUTIONS"), advanced = table_setting(c, "ADVANCED_SUBST");
    simple.count = switch_or(c, "SIMPLE_MODE", true) ? simple.count : 0;
    advanced.count = is_on(c, "ADVANCED_MODE") ? advanced.count : 0;
    if (!switch_or(c, "STRICT_MATCH", true) && simple.count > 0)
        refuse(im, "its search is not strict");
    if (!main_output(c))
        return;
    Values values = kept_values(im, c);
    NameTable latest = {0};
    Strings lines = {0};
    for (size_t i = 0; i < simple.count + advanced.count; i++) {
        const NameTable *rule = i < simple.count ? simple.items[i] : advanced.items[i - simple.count];
        const char *name = cell(rule, "INPUT_COLUMN"),
                   *variable = as_column(pool_printf("%s_%zu", name, i + 1));
        const char *text =
            name_table_get(&latest, name) ? name_table_get(&latest, name) : column_in(input_of(c), name);
        text = i < simple.count
                   ? substituted(im, rule, text)
                   : pool_printf("%s.replaceAll(%s, %s)", text, java_value(im, cell(rule, "SEARCH_COLUMN")),
                                 java_value(im, cell(rule, "REPLACE_COLUMN")));
        PUSH(lines, pool_printf("var %s = %s;\n", variable, text));
        name_table_put(&latest, name, pool_printf("Var.%s", variable));
        set_value(&values, name, name_table_get(&latest, name));
    }
    say_map(im, input_of(c), join_strings(lines, ""), main_output(c), values);
}

static const char *with_type(Import *im, Component *c, const Column *from, Column to) {
    const char *value = column_in(input_of(c), from->name);
    bool empty_is_null = is_on(c, "EMPTYTONULL") && same_text(from->type, "string");
    to.type = type_for_column(to);
    if (empty_is_null)
        return parsed_unless_empty(im, to, value);
    if (same_text(from->java_type, to.java_type))
        return from->nullable ? or_zero(to, value) : value;
    if (same_text(from->type, "string"))
        return or_zero(to, from_text(im, to, value));
    if (same_text(to.type, "string") && same_text(from->type, "datetime"))
        return pool_printf(
            "%s.format(%s)", value,
            date_format(im, java_text(from->pattern) ? java_text(from->pattern) : "dd-MM-yyyy"));
    if (same_text(to.type, "string"))
        return pool_printf("String.valueOf(%s)", value);
    if (same_text(to.type, "decimal") && !has_word("int long", from->type))
        remark(im, "a fraction becomes the decimal that it prints as, and in Talend its binary expansion");
    return or_zero(to, pool_printf("(%s) %s", to.type ? to.type : "string", value));
}

/* With an output for errors, if the component has a Reject link. */
static void say_guarded_map(Import *im, Component *c, const char *statements, Values values,
                            const char *die_setting) {
    RowsList inputs = {0};
    PUSH(inputs, input_of(c));
    remark_on_bad_rows(im, c, die_setting);
    const char *outputs = output_for(im, main_output(c), "", values, inputs);
    Link *rejects = is_on(c, die_setting) ? NULL : output_from(c, "REJECT");
    if (rejects) {
        Values kept = copied_values(input_of(c), wanted_columns(im, rejects));
        FOR_EACH (value, kept)
            if (value.text && !same_text(column_named(input_of(c)->columns, value.column.name)->java_type,
                                         value.column.java_type))
                kept.items[value_index].text = NULL;
        set_value(&kept, "errorMessage", "error.message");
        remark(im, "a reject has mapc's words in errorMessage, and none of the new values");
        outputs = pool_printf("%s%s", outputs, output_for(im, rejects, "errors", kept, inputs));
    }
    say(im, "map %s {\n%s%s}", input_of(c)->name, statements, outputs);
}

void convert_types(Import *im, Component *c) {
    if (!main_output(c))
        return;
    TableRows pairs = table_setting(c, "MANUALTABLE");
    Values values = kept_values(im, c);
    bool by_name = is_on(c, "AUTOCAST");
    FOR_EACH (value, values) {
        const Column *from = column_named(input_of(c)->columns, value.column.name);
        if (from && !by_name && !same_text(from->java_type, value.column.java_type))
            from = NULL;
        FOR_EACH (pair, pairs)
            if (!by_name && same_text(cell(pair, "OUTPUT_COLUMN"), value.column.name))
                from = column_named(input_of(c)->columns, cell(pair, "INPUT_COLUMN"));
        values.items[value_index].text = from ? with_type(im, c, from, value.column) : NULL;
    }
    say_guarded_map(im, c, "", values, "DIEONERROR");
}

/* The columns that the input lacks take the fields in turn. */
void convert_field_extraction(Import *im, Component *c) {
    if (!main_output(c))
        return;
    const char *source = column_in(input_of(c), setting(c, "FIELD")),
               *separator = setting_or(c, "FIELDSEPARATOR", "\";\"");
    const char *skip = is_on(c, "IGNORE_SOURCE_NULL") ? pool_printf("where %s != null;\n", source) : "";
    const char *lines = pool_printf("%svar fields = %s!.split(Pattern.quote(%s), -1);\n", skip, source,
                                    java_value(im, separator));
    Values values = kept_values(im, c);
    size_t count = 0;
    FOR_EACH (value, values) {
        if (value.text)
            continue;
        const char *field = pool_printf("Var.fields[%zu]%s", count, is_on(c, "TRIM") ? ".trim()" : "");
        Column column = value.column;
        column.type = type_for_column(column);
        values.items[value_index].text =
            pool_printf("Var.fields.length > %zu ? (%s) : %s", count++,
                        same_text(column.type, "string") ? field : parsed_unless_empty(im, column, field),
                        blank_of(column));
    }
    say_guarded_map(im, c, lines, values, "DIE_ON_ERROR");
}

/* Each match gives a row. Its groups are found by matching it again, without the text around it. */
void convert_regex_extraction(Import *im, Component *c) {
    const char *java = setting(c, "REGEX"), *regex = java_text(java),
               *source = column_in(input_of(c), setting(c, "FIELD"));
    if (!main_output(c) || !regex || fits_pattern(regex, "\\(\\?<?[=!]|\\\\[bg]|\\$.")) {
        refuse_code(im, "it needs an output, and a plain regex that does not look around its match", java);
        return;
    }
    const char *match = fresh_name(im, "match"), *pattern = java_value(im, java);
    Values values = kept_values(im, c);
    size_t group = 0;
    FOR_EACH (value, values) {
        if (value.text)
            continue;
        Column column = value.column;
        column.type = type_for_column(column);
        const char *text = pool_printf("%s.extract(%s, %zu)", match, pattern, ++group);
        values.items[value_index].text = same_text(column.type, "string")
                                             ? text
                                             : parsed_unless_empty(im, column, pool_printf("%s!", text));
        if (*column.fallback && !same_text(column.type, "string"))
            remark(im, "an empty group gives the column's default in Talend, and not here");
    }
    remark_on_bad_rows(im, c, "DIE_ON_ERROR");
    say_map(im, input_of(c),
            pool_printf("where %s != null;\nfor %s in %s!.extractAll(%s);\n", source, match, source, pattern),
            main_output(c), values);
}
