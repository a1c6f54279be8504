#include "talend/script/rows.h"

#include "values/dates/pattern.h"
#include <ctype.h>

#include "talend/components/component.h"
#include "talend/java/java.h"
#include "talend/script/script.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_SCALE = 38, MAX_LOOK_AHEAD = 50 };

Rows *new_rows(Import *im, const char *wanted, Columns columns) {
    Rows *rows = NEW(Rows);
    *rows = (Rows){.name = fresh_name(im, replaced(wanted, "`", "")), .columns = columns};
    return rows;
}

const Rows *input_of(const Component *c) {
    return c->inputs.items[0]->rows;
}

const char *column_in(const Rows *rows, const char *column) {
    return pool_printf("%s.%s", rows->name, as_column(column));
}

const char *column_type_text(Import *im, Column column) {
    if (!column.type && same_text(column.java_type, "Object"))
        remark(im, "a column of type Object is text here");
    else if (!column.type)
        refuse_code(im, pool_printf("mapc has no type for a column of %s", column.java_type), column.name);
    return pool_printf("%s%s%s%s%s", column.type ? column.type : "string", column.nullable ? "?" : "",
                       column.format ? pool_printf(" @format(%s)", column.format) : "",
                       column.default_text ? pool_printf(" @default(%s)", column.default_text) : "",
                       column.annotations ? column.annotations : "");
}

const char *blank_of(Column column) {
    if (column.nullable || !column.type)
        return "null";
    return same_text(column.type, "string") ? "\" \"" : same_text(column.type, "bool") ? "false" : "0";
}

const char *schema_for(Import *im, const char *wanted, Columns columns) {
    Strings lines = {0};
    FOR_EACH (column, columns)
        PUSH(lines, pool_printf("%s: %s;\n", as_column(column.name), column_type_text(im, column)));
    const char *body = join_strings(lines, "");
    if (wanted && !name_table_get(&im->schemas, body)) {
        char *name = copy_text(plain_name(replaced(wanted, "`", "")));
        *name = (char)toupper((unsigned char)*name);
        name_table_put(&im->schemas, body,
                       fresh_name(im, same_text(name, wanted) ? pool_printf("%sRow", name) : name));
        PUSH(im->schema_lines,
             pool_printf("schema %s {\n%s}\n\n", (char *)name_table_get(&im->schemas, body), body));
    }
    return name_table_get(&im->schemas, body);
}

const char *date_format(Import *im, const char *pattern) {
    char *mended = copy_text(pattern);
    if (mc_date_pattern_mend(mended))
        remark(im, "the date pattern %s gives wrong dates in Talend, and is mended", as_literal(pattern));
    return as_literal(mended);
}

static const char *format_of(Import *im, Column column, const char *otherwise) {
    const char *pattern = java_text(column.pattern);
    if (!pattern && *column.pattern)
        refuse_code(im, "the date pattern of a column must be plain text", column.pattern);
    return pattern && *pattern ? date_format(im, pattern) : otherwise;
}

const char *from_text(Import *im, Column column, const char *text) {
    static const char *const parsers[][2] = {
        {"int", "Integer.parseInt"},      {"long", "Long.parseLong"},    {"float", "Float.parseFloat"},
        {"double", "Double.parseDouble"}, {"decimal", "new BigDecimal"},
    };
    for (size_t i = 0; i < sizeof parsers / sizeof *parsers; i++)
        if (same_text(column.type, parsers[i][0]))
            return pool_printf("%s(%s)", parsers[i][1], text);
    if (same_text(column.type, "datetime"))
        return pool_printf("TalendDate.parseDate(%s, %s.trim())", format_of(im, column, "\"dd-MM-yyyy\""),
                           text);
    if (same_text(column.type, "bool"))
        return pool_printf("(%s == null ? null : %s.toLowerCase() in [\"true\", \"1\"])", text, text);
    return same_text(column.java_type, "Character") ? pool_printf("StringHandling.LEFT(%s, 1)", text) : text;
}

const char *or_zero(Column column, const char *value) {
    return column.nullable ? value : pool_printf("(%s) ?? %s", value, blank_of(column));
}

const char *parsed_unless_empty(Import *im, Column column, const char *text) {
    return or_zero(column, pool_printf("%s == \"\" ? null : %s", text, from_text(im, column, text)));
}

const char *as_written(Column column, const char *value) {
    if (column.format)
        return pool_printf("%s.format(%s)", value, column.format);
    if (column.type && strchr(column.type, ','))
        return pool_printf("%s.setScale(%d, RoundingMode.HALF_UP).toString()", value, column.precision);
    return same_text(column.type, "string") ? value : pool_printf("String.valueOf(%s)", value);
}

/* NULL if the text is not a value of the column's type. */
const char *constant_of(Import *im, Column column, const char *text) {
    if (same_text(column.type, "bool"))
        return has_word("TRUE 1", in_upper_case(text)) ? "true" : "false";
    if (same_text(column.type, "datetime"))
        return pool_printf("TalendDate.parseDate(%s, %s)", format_of(im, column, "\"dd-MM-yyyy\""),
                           as_literal(text));
    if (!column.type || same_text(column.type, "string"))
        return as_literal(text);
    if (has_word("int long", column.type))
        return fits_pattern(text, "^[-+]?[0-9]{1,19}$")
                   ? pool_printf("%lld%s", strtoll(text, NULL, 10), same_text(column.type, "long") ? "L" : "")
                   : NULL;
    if (!fits_pattern(text, "^[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)(e[-+]?[0-9]+)?$"))
        return NULL;
    if (same_text(column.type, "decimal"))
        return from_text(im, column, as_literal(text));
    return pool_printf("%s%s", text,
                       same_text(column.type, "float") ? "f"
                       : strpbrk(text, ".eE")          ? ""
                                                       : ".0");
}

Columns as_written_text(Import *im, Component *c) {
    Columns declared = columns_of(c), columns = {0};
    FOR_EACH (column, declared) {
        if (same_text(column.type, "datetime"))
            column.format = format_of(im, column, JAVA_DATE_PATTERN);
        if (same_text(column.type, "decimal") && column.precision >= 0 && column.precision < MAX_SCALE)
            column.type = pool_printf("decimal(38, %d)", column.precision);
        PUSH(columns, column);
    }
    return columns;
}

static const char *default_of(Import *im, Column column) {
    const char *text = java_text(column.fallback);
    if (!*column.fallback || same_text(column.fallback, "null") || same_text(text, ""))
        return NULL;
    if (text && !same_text(column.type, "datetime"))
        return as_literal(text);
    if (fits_pattern(column.fallback, "^(-?[0-9.]+[fdl]?|true|false)$"))
        return column.fallback;
    refuse_code(im, "the default of a column must be a plain value", column.fallback);
    return NULL;
}

/* Talend reads an empty field as empty text. */
Columns as_read_text(Import *im, Columns declared) {
    Columns columns = {0};
    FOR_EACH (column, declared) {
        column.default_text = default_of(im, column);
        if (has_word("String Object", column.java_type))
            column.nullable = false;
        else if (same_text(column.java_type, "Character"))
            column.type = "string(1)";
        else if (same_text(column.type, "datetime"))
            column.format = format_of(im, column, "\"dd-MM-yyyy\"");
        else if (same_text(column.type, "bool"))
            remark(im, "Talend reads yes, y and t in a Boolean column as false, and mapc as true");
        PUSH(columns, column);
    }
    return columns;
}

/* The link's columns, annotated as the target that they reach unchanged will need them. */
Columns wanted_columns(Import *im, const Link *link) {
    Columns own = link_columns(link), columns = {0};
    Component *target = link->target;
    for (int i = 0; i < MAX_LOOK_AHEAD && !target->type->written && target->type->flags & KEEPS_ROWS &&
                    target->outputs.count > 0;
         i++)
        target = target->outputs.items[0]->target;
    Columns written = target->type->written ? target->type->written(im, target) : (Columns){0};
    bool is_last = target == link->target && target->outputs.count == 0;
    FOR_EACH (column, own) {
        const Column *same = column_named(written, column.name);
        if (same && same_text(same->java_type, column.java_type)) {
            column.format = same->format;
            column.annotations = same->annotations;
            column.type = is_last ? same->type : column.type;
        }
        PUSH(columns, column);
    }
    return columns;
}

const Rows *read_from(Import *im, Link *link, Columns columns, const char *source) {
    Rows *rows = new_rows(im, link->label, columns);
    rows->has_parameters = im->parameters && link->target;
    link->rows = rows;
    say(im, "input %s%s: %s from %s;", rows->name, im->parameters ? im->parameters : "",
        schema_for(im, link->label, columns), source);
    return rows;
}
