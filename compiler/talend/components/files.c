/* What the readers and writers of files have in common. */
#include "talend/components/converters.h"

#include <stdlib.h>
#include <string.h>

const char *file_path(Import *im, Component *c, const char *flow) {
    const char *java = setting(c, "FILENAME");
    Component *list = listed_by(c);
    return list ? list_pattern(im, list) : path_param(im, java, pool_printf("%s_file", flow));
}

/* A count of 0, or a negative one, means none. */
void add_count(Import *im, Strings *options, const char *option, const char *java) {
    bool is_number = fits_pattern(java, "^-?[0-9]{1,18}$");
    long long count = is_number ? strtoll(java, NULL, 10) : 0;
    if (*java && !same_text(java, "\"\"") &&
        (!is_number || count > 0 || (count == 0 && same_text(option, "limit"))))
        PUSH(*options,
             pool_printf("%s: %s", option, is_number ? pool_printf("%lld", count) : java_value(im, java)));
}

void add_row_range(Import *im, Component *c, Strings *options) {
    add_count(im, options, "skip", setting(c, "HEADER"));
    add_count(im, options, "footer", setting(c, "FOOTER"));
    add_count(im, options, "limit", setting(c, "LIMIT"));
}

void add_encoding(Import *im, Component *c, Strings *options) {
    const char *java = setting_or(c, "ENCODING", "\"ISO-8859-15\""), *name = java_text(java);
    if (!name || !has_word("UTF-8 UTF8", in_upper_case(name)))
        PUSH(*options, pool_printf("encoding: %s", java_value(im, java)));
}

void add_number_marks(Import *im, Component *c, Strings *options) {
    const char *decimal = setting_or(c, "DECIMAL_SEPARATOR", "\".\""),
               *thousands = setting_or(c, "THOUSANDS_SEPARATOR", "\",\"");
    if (!is_on(c, "ADVANCED_SEPARATOR"))
        return;
    PUSH(*options, pool_printf("decimal: %s", java_value(im, decimal)));
    if (!same_text(java_text(thousands), ""))
        PUSH(*options, pool_printf("thousands: %s", java_value(im, thousands)));
}

const char *call_of(const char *format, Strings options) {
    return pool_printf("%s(%s)", format, join_strings(options, ", "));
}

/* Talend gives a row for each one that it reads, even if the schema is empty. */
Columns columns_to_read(Import *im, const Link *link) {
    Columns columns = link_columns(link);
    if (columns.count == 0) {
        remark(im, "the schema has no columns, so its rows carry no values");
        PUSH(columns, plain_column("unused", "String"));
    }
    return columns;
}

void remark_on_bad_rows(Import *im, Component *c, const char *die_setting) {
    if (!is_on(c, die_setting) && !output_from(c, "REJECT"))
        remark(im, "Talend drops a bad row and goes on; mapc stops at it");
}

const char *trimming(Columns columns, TableRows choices) {
    Strings names = {0};
    size_t texts = 0;
    FOR_EACH (column, columns) {
        texts += same_text(column.type, "string");
        if (same_text(column.type, "string") &&
            (!choices.items || cell_is_on(row_for_column(choices, column.name), "TRIM")))
            PUSH(names, as_column(column.name));
    }
    return names.count ? pool_printf("apply ${0}.trim() to %s;\n",
                                     names.count == texts ? "string" : join_strings(names, ", "))
                       : "";
}

/* The adjustments are statements that change columns in place. */
const Rows *read_adjusted(Import *im, Link *link, Columns columns, const char *source,
                          const char *adjustments) {
    if (!*adjustments)
        return read_from(im, link, columns, source);
    const Rows *raw = read_from(im, &(Link){.label = pool_printf("%s_raw", link->label)}, columns, source);
    link->rows = new_rows(im, link->label, columns);
    say(im, "map %s {\noutput %s {\n%s.*;\n%s}\n}", raw->name, link->rows->name, raw->name, adjustments);
    return link->rows;
}

void say_write(Import *im, const Rows *rows, const char *format, Strings options) {
    im->files_written++;
    say(im, "write %s to %s;", rows->name, call_of(format, options));
}
