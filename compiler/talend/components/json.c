/* JSON in files and in fields. A path of plain keys becomes a schema of that shape. */
#include "talend/components/converters.h"

#include <string.h>

typedef struct Branch {
    NameTable branches;
    const char *type; /* of a leaf */
} Branch;

typedef struct Extraction {
    Strings loop;
    Branch record;
    Values values; /* each text is the path below the record, with a dot before it */
} Extraction;

/* The keys of a JsonPath or an XPath that has nothing else. */
static bool read_keys(const char *query, Strings *keys) {
    if (!fits_pattern(query, "^[$@]?[./]?([^][*$@?()/.:]+[./]?)*$"))
        return false;
    Strings parts = split_text(replaced(query, "/", "."), ".");
    FOR_EACH (part, parts)
        if (*part && !has_word("$ @", part))
            PUSH(*keys, part);
    return true;
}

static bool add_leaf(Branch *branch, Strings keys, const char *type) {
    FOR_EACH (key, keys) {
        if (!name_table_get(&branch->branches, key))
            name_table_put(&branch->branches, key, NEW(Branch));
        if (branch->type)
            return false;
        branch = name_table_get(&branch->branches, key);
    }
    bool is_free = keys.count > 0 && branch->branches.names.count == 0 &&
                   (!branch->type || same_text(branch->type, type));
    branch->type = type;
    return is_free;
}

static const char *type_text(const Branch *branch) {
    Strings fields = {0};
    FOR_EACH (key, branch->branches.names) {
        const Branch *field = name_table_get(&branch->branches, key);
        PUSH(fields, pool_printf("%s: %s%s;\n", as_column(key), field->type ? field->type : type_text(field),
                                 field->type ? "" : "?"));
    }
    return pool_printf("{\n%s}", join_strings(fields, ""));
}

static const char *member_path(Strings keys) {
    const char *path = "";
    FOR_EACH (key, keys)
        path = pool_printf("%s.%s", path, as_column(key));
    return path;
}

static void extract_column(Import *im, Extraction *x, Column column, const char *query, const char *prefix) {
    Strings keys = {0};
    Column read = as_read_text(im, (Columns){&column, 1, 0}).items[0];
    read.nullable = true;
    if (!has_prefix(query, prefix) || !read_keys(query + strlen(prefix), &keys) ||
        !add_leaf(&x->record, keys, column_type_text(im, read)))
        refuse_code(im, "a JSON query must be a path of plain keys below the loop", query);
    PUSH(x->values, (Value){column, member_path(keys)});
}

static Extraction read_extraction(Import *im, Component *c, const char *path_table, const char *xpath_table) {
    const char *mode = setting_or(c, "READ_BY", name_table_get(&c->settings, "LOOP_QUERY") ? "XPATH" : "");
    bool by_xpath = same_text(mode, "XPATH"), has_loop = by_xpath || same_text(mode, "JSONPATH");
    bool loop_is_root = is_on(c, "USE_LOOP_AS_ROOT");
    TableRows mapping = table_setting(c, by_xpath ? xpath_table : has_loop ? path_table : "MAPPING");
    const char *loop = has_loop ? java_text(setting(c, by_xpath ? "LOOP_QUERY" : "JSON_LOOP_QUERY")) : NULL;
    Extraction x = {0};
    Columns columns = wanted_columns(im, main_output(c));
    FOR_EACH (column, columns) {
        const char *java = cell(row_for_column(mapping, column.name), "QUERY"), *query = java_text(java);
        const char *star = query ? strstr(query, "[*]") : NULL;
        if (!has_loop && !loop && query)
            loop = star ? pool_copy(query, (size_t)(star - query) + strlen("[*]")) : "$";
        bool is_absolute = query && loop && (*query == '/' || (*query == '$' && !loop_is_root));
        if (*java && !same_text(query, ""))
            extract_column(im, &x, column, query ? query : java, is_absolute ? loop : "");
        else
            PUSH(x.values, (Value){column, NULL});
    }
    if (loop && has_suffix(loop, "[*]"))
        loop = pool_copy(loop, strlen(loop) - strlen("[*]"));
    if (!loop || !read_keys(loop, &x.loop) || x.record.branches.names.count == 0)
        refuse(im, "the loop of a JSON query must be a path of plain keys");
    remark_on_bad_rows(im, c, "DIE_ON_ERROR");
    return x;
}

static Values values_below(Extraction *x, const char *record, const Rows *others) {
    FOR_EACH (value, x->values)
        x->values.items[value_index].text = value.text ? pool_printf("%s%s", record, value.text)
                                            : others && column_named(others->columns, value.column.name)
                                                ? column_in(others, value.column.name)
                                                : NULL;
    return x->values;
}

void convert_json_input(Import *im, Component *c) {
    Link *link = main_output(c);
    Extraction x = read_extraction(im, c, "MAPPING_JSONPATH", "MAPPINGXPATH");
    Strings options = {0};
    PUSH(options, file_path(im, c, link->label));
    if (x.loop.count > 0)
        PUSH(options,
             pool_printf("record: %s",
                         as_literal(pool_printf("/%s", replaced(join_strings(x.loop, "/"), "~", "~0")))));
    add_encoding(im, c, &options);
    const Rows *raw = new_rows(im, pool_printf("%s_raw", link->label), (Columns){0});
    say(im, "input %s: %s from %s;", raw->name, type_text(&x.record), call_of("json", options));
    say_map(im, raw, "", link, values_below(&x, raw->name, NULL));
}

/* The text is put under a key, so that it may be an array. */
void convert_json_extraction(Import *im, Component *c) {
    if (!main_output(c))
        return;
    Extraction x = read_extraction(im, c, "MAPPING_4_JSONPATH", "MAPPING");
    Strings keys = {0};
    PUSH(keys, "root");
    FOR_EACH (key, x.loop)
        PUSH(keys, key);
    Branch document = {0};
    add_leaf(&document, keys, pool_printf("[%s]", type_text(&x.record)));
    const char *schema = fresh_name(im, "Document"), *item = fresh_name(im, "item");
    PUSH(im->schema_lines, pool_printf("schema %s %s\n\n", schema, type_text(&document)));
    const char *loop =
        pool_printf("for %s in parse(%s, json(\"{\\\"root\\\":\" + %s! + \"}\"))%s;\n", item, schema,
                    column_in(input_of(c), setting(c, "JSONFIELD")), member_path(keys));
    say_map(im, input_of(c), loop, main_output(c), values_below(&x, item, input_of(c)));
}

void convert_json_output(Import *im, Component *c) {
    const Rows *rows = rows_to_write(im, c);
    Strings options = {0};
    PUSH(options, file_path(im, c, c->inputs.items[0]->label));
    const char *block = setting_or(c, "DATABLOCKNAME", "\"data\"");
    if (!is_on(c, "GENERATE_JSON_ARRAY"))
        PUSH(options, pool_printf("record: %s", java_concatenation(im, TEXTS("\"/\"", block), false)));
    remark(im, "keys come in the schema's order, and in Talend in that of a hash table");
    say_write(im, rows, "json", options);
}
