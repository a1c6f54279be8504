/* tContextLoad, and the implicit context load. */
#include "talend/components/converters.h"

#include <string.h>

/* Talend passes over a name that the job does not have. */
static void load_context(Import *im, const Rows *rows, bool is_strict) {

    Strings names = {0};
    FOR_EACH (name, im->item.variables.names)
        PUSH(names, as_literal(name));
    if (!column_named(rows->columns, "key") || !column_named(rows->columns, "value"))
        refuse(im, "it needs the columns key and value");
    if (names.count == 0)
        return;
    im->loads_context = true;
    remark(im, "a loaded value replaces one from the command line in Talend, and not in mapc");
    const char *known = fresh_name(im, "settings"), *key = column_in(rows, "key");
    say(im, "map %s {\noutput %s %s {\nkey = %s!;\nvalue = %s;\n}\n}", rows->name, known,
        is_strict ? "" : pool_printf("where %s.trim() in [%s]", key, join_strings(names, ", ")), key,
        column_in(rows, "value"));
    say_after(im, "load context from %s;", known);
}

void convert_context_load(Import *im, Component *c) {
    load_context(im, input_of(c),
                 same_text(setting(c, "LOAD_NEW_VARIABLE"), "Error") && is_on(c, "DIEONERROR"));
    pass_rows_on(c, input_of(c));
}

static Component *implicit_query(Component *options) {
    Component *reader =
        new_component(plain_name(setting(options, "DB_TYPE_IMPLICIT_CONTEXT")), "implicit_context");
    Strings names = TEXTS("HOST", "PORT", "DBNAME", "SCHEMA_DB", "USER", "PASS", "PROPERTIES");
    FOR_EACH (name, names)
        set_setting(reader, name, setting(options, pool_printf("%s_IMPLICIT_CONTEXT", name)));
    if (strstr(reader->kind, "SQLite"))
        set_setting(reader, "DBNAME", setting(options, "DBFILE_IMPLICIT_CONTEXT"));
    const char *quote = strstr(reader->kind, "Mysql") ? "`" : "\\\"",
               *schema = setting_or(reader, "SCHEMA_DB", "\"\"");
    const char *condition = setting_or(options, "QUERY_CONDITION_IMPLICIT_CONTEXT", "\"\"");
    bool has_schema = !same_text(schema, "\"\"") && *quote != '`';
    const char *query =
        pool_printf("\"SELECT %skey%s, %svalue%s FROM %s\" + %s%s + \"%s\"%s", quote, quote, quote, quote,
                    quote, has_schema ? pool_printf("%s + \"%s.%s\" + ", schema, quote, quote) : "",
                    setting(options, "DBTABLE_IMPLICIT_CONTEXT"), quote,
                    same_text(condition, "\"\"") ? "" : pool_printf(" + \" WHERE \" + %s", condition));
    set_setting(reader, "QUERY", java_text(query) ? as_literal(java_text(query)) : query);
    return reader;
}

static Component *implicit_file(Component *options) {
    Component *reader = new_component("tFileInputDelimited", "implicit_context");
    set_setting(reader, "FILENAME", setting(options, "IMPLICIT_TCONTEXTLOAD_FILE"));
    set_setting(reader, "FIELDSEPARATOR", setting(options, "FIELDSEPARATOR"));
    set_setting(reader, "ENCODING", "\"UTF-8\"");
    set_setting(reader, "DIE_ON_ERROR", "true");
    set_setting(reader, "CHECK_FIELDS_NUM", "true");
    return reader;
}

/* It is the subjob that one would draw for it. */
void load_implicit_context(Import *im) {
    Component *options = im->item.options;
    bool from_file = is_on(options, "FROM_FILE_FLAG_IMPLICIT_CONTEXT");
    if (!is_on(options, "IMPLICIT_TCONTEXTLOAD") ||
        !(from_file || is_on(options, "FROM_DATABASE_FLAG_IMPLICIT_CONTEXT")))
        return;
    Component *reader = from_file ? implicit_file(options) : implicit_query(options);
    Component *loader = new_component("tContextLoad", "implicit_context_load");
    Schema schema = {.name = "", .connector = "FLOW"};
    PUSH(schema.columns, plain_column("key", "String"));
    PUSH(schema.columns, plain_column("value", "String"));
    PUSH(reader->schemas, schema);
    connect_components((Link){
        .label = "context_rows", .connector = "FLOW", .table = "", .source = reader, .target = loader});
    reader->type = type_of_component(reader);
    loader->type = type_of_component(loader);
    run_subjob(im, reader);
}
