/* JSON in files and in fields. A path of plain keys becomes a schema of that shape. */
#include "talend/components/converters.h"

#include <string.h>

enum { MAX_INNER_LOOPS = 20 };

typedef struct Branch {
    NameTable branches;
    const char *type; /* of a leaf */
} Branch;

typedef struct Extraction {
    Strings loop;
    VECTOR(Strings) inner_loops; /* the keys from each array to the next */
    Branch record;
    Values values; /* each text is the path below the record, with a dot before it */
} Extraction;

/* The keys of a JsonPath or an XPath that has nothing else. */
static bool read_keys(const char *query, Strings *keys) {
    if (fits_pattern(query, "^([^][']|\\['[^]['./]+'\\])*$"))
        query = replaced(replaced(replaced(query, ".['", "."), "['", "."), "']", "");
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
    Strings arrays = split_text(loop ? loop : "", "[*]");
    bool is_plain = loop && read_keys(arrays.items[0], &x.loop);
    for (size_t i = 1; i < arrays.count; i++) {
        Strings keys = {0};
        is_plain &= read_keys(arrays.items[i], &keys) && keys.count > 0;
        PUSH(x.inner_loops, keys);
    }
    if (!is_plain || x.inner_loops.count > MAX_INNER_LOOPS || x.record.branches.names.count == 0)
        refuse(im, "the loop of a JSON query must be a path of plain keys");
    remark_on_bad_rows(im, c, "DIE_ON_ERROR");
    return x;
}

/* Makes `record` the item of the outermost array, and gives the statements that lead from it to `item`. */
static const char *inner_loops(Import *im, Extraction *x, const char *outermost, const char **item) {
    Strings lines = {0};
    *item = outermost;
    FOR_EACH (keys, x->inner_loops) {
        const char *inner = fresh_name(im, "item");
        PUSH(lines, pool_printf("for %s in %s%s;\n", inner, *item, member_path(keys)));
        *item = inner;
    }
    for (size_t i = x->inner_loops.count; i-- > 0;) {
        const char *items = pool_printf("[%s]", type_text(&x->record));
        x->record = (Branch){0};
        add_leaf(&x->record, x->inner_loops.items[i], items);
    }
    return join_strings(lines, "");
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
    const char *item, *loops = inner_loops(im, &x, raw->name, &item);
    say(im, "input %s: %s from %s;", raw->name, type_text(&x.record), call_of("json", options));
    say_map(im, raw, loops, link, values_below(&x, item, NULL));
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
    const char *outer = fresh_name(im, "item"), *item, *loops = inner_loops(im, &x, outer, &item);
    Branch document = {0};
    add_leaf(&document, keys, pool_printf("[%s]", type_text(&x.record)));
    const char *schema = fresh_name(im, "Document");
    PUSH(im->schema_lines, pool_printf("schema %s %s\n\n", schema, type_text(&document)));
    const char *loop =
        pool_printf("for %s in parse(%s, json(\"{\\\"root\\\":\" + %s! + \"}\"))%s;\n%s", outer, schema,
                    column_in(input_of(c), setting(c, "JSONFIELD")), member_path(keys), loops);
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
