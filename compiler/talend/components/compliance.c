/* tSchemaComplianceCheck: a list of the tests that a row fails, with the codes and words of Talend. */
#include "talend/components/converters.h"

typedef struct ColumnCheck {
    Column given, wanted;
    const char *value;
    const char *is_present; /* the start of a test that is not for a missing value */
    Strings *tests;
} ColumnCheck;

enum { WRONG_TYPE = 2, MISSING = 4, TOO_LONG = 8, SEVERAL_COLUMNS = 16 };

static void add_test(const ColumnCheck *check, int code, const char *message, const char *failure) {
    PUSH(*check->tests, pool_printf("{ column = %s; code = %d; message = \"%s\"; fails = %s%s; }",
                                    as_literal(check->given.name), code, message,
                                    code == MISSING ? "" : check->is_present, failure));
}

static void add_date_test(Import *im, const ColumnCheck *check) {
    const char *pattern = java_text(check->wanted.pattern);
    if (pattern && has_word("String Object", check->given.java_type))
        add_test(check, WRONG_TYPE, "wrong DATE pattern or wrong DATE data",
                 pool_printf("!TalendDate.isDate(%s, %s, %s)", check->value, date_format(im, pattern),
                             is_on(im->component, "IGNORE_TIMEZONE") ? "true" : "false"));
    else if (!pattern || !same_text(check->given.java_type, "Date") ||
             !same_text(check->given.pattern, check->wanted.pattern))
        refuse_code(im, "a date must be checked against a plain pattern that its column can have",
                    check->given.name);
}

static void add_type_test(const ColumnCheck *check) {
    const char *type = check->wanted.java_type, *value = check->value;
    if (!has_word("String Object", check->given.java_type) || has_word("String Object", type))
        return;
    const char *parser = same_text(type, "BigDecimal") ? "new BigDecimal" : pool_printf("%s.valueOf", type);
    add_test(check, WRONG_TYPE, "wrong type",
             same_text(type, "Boolean")     ? pool_printf("!(%s in [\"true\", \"false\"])", value)
             : same_text(type, "Character") ? pool_printf("%s.length() != 1", value)
                                            : pool_printf("(try %s(%s) else null) == null", parser, value));
}

static void add_size_tests(const ColumnCheck *check) {
    int length = check->wanted.length, scale = check->wanted.precision;
    if (length > 0 && has_word("String Integer", check->given.java_type))
        add_test(check, TOO_LONG, "exceed max length",
                 pool_printf("%s.length() > %d",
                             as_written(plain_column("", check->given.java_type), check->value), length));
    if (scale < 0 || !same_text(check->given.java_type, "BigDecimal"))
        return;
    const char *decimals = pool_printf("%s.stripTrailingZeros().scale()", check->value);
    const char *is_large = length < scale ? ""
                                          : pool_printf(" && %s.abs() >= new BigDecimal(\"1E%d\")",
                                                        check->value, length - scale);
    add_test(check, TOO_LONG, "precision Non-matches", pool_printf("%s > %d", decimals, scale));
    add_test(check, TOO_LONG, "invalid Length setting is unsuitable for Precision",
             pool_printf("%s <= %d%s", decimals, scale, is_large));
}

static Column wanted_column(Component *c, Column own) {
    if (switch_or(c, "CHECK_ALL", true))
        return own;
    const NameTable *row = row_for_column(table_setting(c, "CHECKCOLS"), own.name);
    Strings type = split_text(cell(row, "SELECTED_TYPE"), ".");
    return (Column){.java_type = type.items[type.count - 1],
                    .pattern = cell(row, "DATEPATTERN"),
                    .required = !cell_is_on(row, "NULLABLE"),
                    .length = cell_is_on(row, "MAX_LENGTH") ? own.length : -1,
                    .precision = -1};
}

static void add_column_tests(Import *im, Component *c, ColumnCheck check) {
    bool empty_is_null =
        has_word("String Object", check.given.java_type) &&
        (is_on(c, "ALL_EMPTY_ARE_NULL") ||
         cell_is_on(row_for_column(table_setting(c, "EMPTY_NULL_TABLE"), check.given.name), "EMPTY_NULL"));
    const char *subject = empty_is_null ? pool_printf("(%s ?? \"\")", check.value) : check.value;
    const char *missing = empty_is_null ? "\"\"" : "null";
    check.is_present = !check.given.nullable   ? ""
                       : check.wanted.required ? pool_printf("%s != null && ", check.value)
                                               : pool_printf("%s != %s && ", subject, missing);
    if (check.wanted.required && check.given.nullable)
        add_test(&check, MISSING, "empty or null", pool_printf("%s == %s", subject, missing));
    if (same_text(check.wanted.java_type, "Date"))
        add_date_test(im, &check);
    else
        add_type_test(&check);
    add_size_tests(&check);
}

static Values reject_values(Import *im, const Rows *input, const Link *link) {
    Values values = copied_values(input, wanted_columns(im, link));
    set_value(&values, "errorCode",
              pool_printf("String.valueOf(countDistinct(r.column for r in Var.faults) > 1 ? %d : sum(r.code "
                          "for r in Var.faults))",
                          SEVERAL_COLUMNS));
    set_value(&values, "errorMessage",
              "join(g.key + \":\" + join(f.message for f in g.items, \"|\") for r in Var.faults group by "
              "r.column into g, \";\")");
    return values;
}

void convert_compliance_check(Import *im, Component *c) {
    const Rows *input = input_of(c);
    Columns given = link_columns(c->inputs.items[0]), own = columns_of(c);
    Strings tests = {0};
    for (size_t i = 0; i < given.count && i < own.count; i++)
        add_column_tests(im, c,
                         (ColumnCheck){.given = given.items[i],
                                       .wanted = wanted_column(c, own.items[i]),
                                       .value = column_in(input, given.items[i].name),
                                       .tests = &tests});
    if (tests.count == 0)
        PUSH(tests, "{ column = \"\"; code = 0; message = \"\"; fails = false; }");
    RowsList inputs = {0};
    PUSH(inputs, input);
    Link *kept = main_output(c), *rejects = output_from(c, "REJECT");
    const char *first = kept ? output_for(im, kept, "where Var.faults.isEmpty()",
                                          copied_values(input, wanted_columns(im, kept)), inputs)
                             : "";
    const char *second = rejects ? output_for(im, rejects, "where !Var.faults.isEmpty()",
                                              reject_values(im, input, rejects), inputs)
                                 : "";
    if (kept || rejects)
        say(im, "map %s {\nvar tests = [%s];\nvar faults = [r for r in Var.tests where r.fails];\n%s%s}",
            input->name, join_strings(tests, ",\n"), first, second);
}
