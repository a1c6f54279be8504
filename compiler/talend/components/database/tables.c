/* Reading, writing and creating the tables of a database. */
#include "talend/components/database/database.h"

#include <string.h>

/* mapc puts a table's name in quotes. Talend does not for these vendors, which then read it in capitals. */
static const char *stored_name(Import *im, Component *c, const char *java) {
    if (!has_word("t*Oracle* tDB2* tAS400* tSnowflake*", c->kind) ||
        !switch_or(c, "convertColumnsAndTableToUppercase", true))
        return java_value(im, java);
    return java_text(java) ? as_literal(in_upper_case(java_text(java)))
                           : java_value(im, pool_printf("(%s).toUpperCase()", java));
}

void convert_database_input(Import *im, Component *c) {
    Link *link = main_output(c);
    Columns columns = columns_to_read(im, link);
    const char *connection = connection_name(im, database_of(im, c)), *query = setting(c, "QUERY");
    const char *source = pool_printf("query(%s, %s, header: false)", connection, java_sql(im, query));
    if (!switch_or(c, "manualQuery", true)) {
        source = pool_printf("table(%s, %s)", connection, stored_name(im, c, setting(c, "TABLE")));
        if (text_setting(c, "condition"))
            refuse(im, "a table is read with a condition and no query");
    }
    TableRows choices = table_setting(c, "TRIM_COLUMN");
    const char *adjustments = is_on(c, "TRIM_ALL_COLUMN") ? trimming(columns, (TableRows){0})
                              : choices.count             ? trimming(columns, choices)
                                                          : "";
    Strings numbers = {0};
    FOR_EACH (column, columns)
        if (is_on(c, "NO_NULL_VALUES") && column.nullable && has_word("int long float double", column.type))
            PUSH(numbers, as_column(column.name));
    if (numbers.count > 0)
        adjustments = pool_printf("%sapply ${0} ?? 0 to %s;\n", adjustments, join_strings(numbers, ", "));
    read_adjusted(im, link, columns, source, adjustments);
}

static const char *name_in_table(Column column) {
    return *column.database_name ? column.database_name : column.name;
}

static bool is_written(Component *c, Column column) {
    const NameTable *options = row_for_column(table_setting(c, "FIELD_OPTIONS"), column.name);
    const char *action = setting(c, "DATA_ACTION");
    return !is_on(c, "USE_FIELD_OPTIONS") || cell_is_on(options, "UPDATE_KEY") ||
           cell_is_on(options, "DELETE_KEY") ||
           cell_is_on(options, same_text(action, "INSERT") ? "INSERTABLE" : "UPDATABLE") ||
           (strstr(action, "_OR_") && cell_is_on(options, "INSERTABLE"));
}

Columns as_table_columns(Import *im, Component *c) {
    (void)im;
    Columns declared = columns_of(c), columns = {0};
    FOR_EACH (column, declared) {
        if (!same_text(name_in_table(column), column.name))
            column.annotations = pool_printf(" @name(%s)", as_literal(name_in_table(column)));
        if (is_written(c, column))
            PUSH(columns, column);
    }
    return columns;
}

static const char *sql_type(const Vendor *vendor, Column column) {
    static const char *const types[] = {"string", "int",     "long",     "float",
                                        "double", "decimal", "datetime", "bool"};
    const char *type = column.database_type;
    for (size_t i = 0; !*type && i < sizeof types / sizeof *types; i++)
        if (same_text(column.type ? column.type : "string", types[i]))
            type = vendor->types[i];
    bool is_mysql = same_text(vendor->driver, "mysql"),
         is_text = has_word("*CHAR VARCHAR2", in_upper_case(type));
    bool has_scale =
        has_word(is_mysql ? "DECIMAL NUMERIC FLOAT DOUBLE" : "DECIMAL NUMERIC", in_upper_case(type));
    if (is_text && (column.length > 0 || is_mysql))
        return pool_printf("%s(%d)", type, column.length > 0 ? column.length : 255);
    if (has_scale && column.length > 0 && column.precision >= 0 && column.precision <= column.length)
        return pool_printf("%s(%d, %d)", type, column.length, column.precision);
    return type;
}

static const char *sql_name(const Vendor *vendor, const char *name) {
    return pool_printf("%s%s%s", vendor->quote,
                       replaced(name, vendor->quote, pool_printf("%s%s", vendor->quote, vendor->quote)),
                       vendor->quote);
}

/* As Talend defines the table, with the schema's own types, lengths and key. */
static const char *column_definitions(const Vendor *vendor, Columns columns) {
    Strings lines = {0}, key = {0};
    FOR_EACH (column, columns) {
        bool has_default = fits_pattern(column.fallback, "^(-?[0-9.]+|'[^']*')$") &&
                           !same_text(column.type, "bool") && !same_text(column.type, "datetime");
        PUSH(lines, pool_printf("%s %s%s%s%s", sql_name(vendor, name_in_table(column)),
                                sql_type(vendor, column), has_default ? " DEFAULT " : "",
                                has_default ? column.fallback : "", column.required ? " NOT NULL" : ""));
        if (column.key)
            PUSH(key, sql_name(vendor, name_in_table(column)));
    }
    if (key.count > 0)
        PUSH(lines, pool_printf("PRIMARY KEY (%s)", join_strings(key, ", ")));
    return pool_printf(" (\n  %s\n)", join_strings(lines, ",\n  "));
}

/* Java, or NULL. */
static const char *schema_of(Component *user, Database *database) {
    const Setting *own = name_table_get(&user->settings, "TABLESCHEMA");
    if (text_setting(user, "TABLESCHEMA") && !own->hidden)
        return text_setting(user, "TABLESCHEMA");
    Component *c = database->settings;
    return text_setting(c, *setting(c, "SCHEMA_DB")   ? "SCHEMA_DB"
                           : *setting(c, "DB_SCHEMA") ? "DB_SCHEMA"
                                                      : "TABLESCHEMA");
}

static void execute_on_table(Import *im, Component *c, Database *database, const char *verb,
                             const char *rest) {
    const char *quote = as_literal(database->vendor->quote), *schema = schema_of(c, database);
    const char *qualifier =
        as_literal(schema ? pool_printf("%s.%s", database->vendor->quote, database->vendor->quote) : "");
    Strings javas = TEXTS(as_literal(verb), quote, schema ? schema : "\"\"", qualifier, setting(c, "TABLE"),
                          quote, as_literal(rest));
    say_before(im, "execute(%s, %s);", database->name, java_concatenation(im, javas, true));
}

static void add_table_action(Import *im, Component *c, Database *database, Strings *options) {
    const char *action = setting_or(c, "TABLE_ACTION", "NONE");
    bool drops = has_word("DROP_CREATE DROP_IF_EXISTS_AND_CREATE", action);
    if (has_word("CLEAR TRUNCATE*", action)) {
        PUSH(*options, "truncate: true");
    } else if (!drops && !has_word("CREATE CREATE_IF_NOT_EXISTS", action)) {
        if (!same_text(action, "NONE"))
            refuse(im, "mapc has no counterpart of the action %s on a table", plain_name(action));
    } else if (!database->vendor->quote) {
        remark(im, "the table is created with mapc's column types, and not with those of Talend's schema");
        PUSH(*options, drops ? "create: \"replace\"" : "create: true");
    } else {
        if (drops)
            execute_on_table(im, c, database,
                             same_text(action, "DROP_CREATE") ? "DROP TABLE " : "DROP TABLE IF EXISTS ", "");
        execute_on_table(im, c, database,
                         same_text(action, "CREATE_IF_NOT_EXISTS") ? "CREATE TABLE IF NOT EXISTS "
                                                                   : "CREATE TABLE ",
                         column_definitions(database->vendor, columns_of(c)));
    }
}

void convert_table_creation(Import *im, Component *c) {
    const char *action = setting(c, "TABLEACTION");
    Database *database = database_of(im, c);
    connection_name(im, database);
    set_setting(c, "TABLE_ACTION",
                same_text(action, "CREATE_TABLE")           ? "CREATE"
                : same_text(action, "CREATE_IF_NOT_EXIST")  ? "CREATE_IF_NOT_EXISTS"
                : same_text(action, "DROP_IF_EXIST_CREATE") ? "DROP_IF_EXISTS_AND_CREATE"
                                                            : action);
    add_table_action(im, c, database, &(Strings){0});
}

static bool inserts_only_new(Component *c) {
    return has_word("INSERT_IF_NOT_EXIST INSERT_IGNORE", setting(c, "DATA_ACTION"));
}

/* The first row of each key that the table does not hold yet. */
static const Rows *new_to_table(Import *im, Component *c, const Rows *rows, Strings table) {
    Columns declared = as_table_columns(im, c), key = {0};
    const Rows *once = new_rows(im, pool_printf("%s_once", rows->name), rows->columns);
    Link stored = {.label = pool_printf("%s_stored", rows->name)};
    FOR_EACH (column, declared)
        if (column.key)
            PUSH(key, column);
    if (key.count == 0 || has_word("CLEAR TRUNCATE*", setting(c, "TABLE_ACTION")))
        refuse(im, "to insert only new rows, mapc needs a key and a table that is not emptied");
    read_from(im, &stored, key, call_of("table", table));
    Strings names = {0}, tests = {0};
    FOR_EACH (column, key) {
        PUSH(names, as_name(column.name));
        PUSH(tests,
             pool_printf("%s == %s", column_in(stored.rows, column.name), column_in(once, column.name)));
    }
    const Rows *fresh = new_rows(im, pool_printf("%s_new", rows->name), rows->columns);
    if (key.count > 0)
        say(im,
            "flow %s = distinct %s by %s;\nmap %s {\nlookup %s first on %s;\noutput %s where %s == null "
            "{\n%s.*;\n}\n}",
            once->name, rows->name, join_strings(names, ", "), once->name, stored.rows->name,
            join_strings(tests, " && "), fresh->name, stored.rows->name, once->name);
    return fresh;
}

static void add_data_action(Import *im, Component *c, Strings *options) {
    const char *action = setting_or(c, "DATA_ACTION", "INSERT");
    const char *mode = has_word("INSERT_OR_UPDATE UPDATE_OR_INSERT UPSERT", action) ? "upsert"
                       : same_text(action, "UPDATE")                                ? "update"
                       : same_text(action, "DELETE")                                ? "delete"
                                                                                    : NULL;
    if (!mode && !same_text(action, "INSERT") && !inserts_only_new(c))
        refuse(im, "mapc has no counterpart of the action %s on data", plain_name(action));
    bool matches_null = is_on(c, "SUPPORT_NULL_WHERE");
    if (!mode)
        return;
    Columns columns = columns_of(c);
    Strings key = {0};
    const char *own_key = same_text(action, "UPSERT") && !is_on(c, "useSchemaKeysForUpsert")
                              ? replaced(setting(c, "upsertKeyColumn"), "\"", "")
                              : "";
    FOR_EACH (column, columns) {
        column.key = *own_key ? same_text(column.name, own_key) : column.key;
        const NameTable *field = row_for_column(table_setting(c, "FIELD_OPTIONS"), column.name);
        bool has_options = is_on(c, "USE_FIELD_OPTIONS");
        if (matches_null && column.key && !column.required)
            refuse_code(im, "a null in a key is to match a null in the table", column.name);
        if (has_options ? cell_is_on(field, same_text(mode, "delete") ? "DELETE_KEY" : "UPDATE_KEY")
                        : column.key)
            PUSH(key, as_literal(column.name));
        else if (has_options && same_text(mode, "upsert") &&
                 cell_is_on(field, "INSERTABLE") != cell_is_on(field, "UPDATABLE"))
            refuse_code(im, "a column is written by inserts or by updates, but not by both", column.name);
    }
    if (key.count == 0)
        refuse(im, "the schema has no key to update or delete by");
    PUSH(*options, pool_printf("mode: \"%s\", key: [%s]", mode, join_strings(key, ", ")));
}

/* A reject holds its row only as text, by which the row is found again. */
static void write_with_rejects(Import *im, Component *c, const Rows *rows, const char *target) {
    Link *link = output_from(c, "REJECT");
    if (main_output(c))
        refuse(im, "mapc cannot pass on only the rows that the table took");
    const Rows *refused = new_rows(im, pool_printf("%s_raw", link->label), (Columns){0});
    say(im, "write %s to %s rejects %s;", rows->name, target, refused->name);
    Values values = copied_values(rows, wanted_columns(im, link));
    FOR_EACH (value, values) {
        if (value.text)
            values.items[value_index].text = pool_printf("%s!.%s", rows->name, as_column(value.column.name));
        else if (column_named(input_of(c)->columns, value.column.name))
            refuse_code(im, "a reject has a column that is not written", value.column.name);
    }
    set_value(&values, "errorCode", column_in(refused, "errorCode"));
    set_value(&values, "errorMessage", column_in(refused, "errorMessage"));
    remark(im, "errorCode and errorMessage have mapc's words");
    say_map(im, refused,
            pool_printf("lookup %s first on String.valueOf(%s) == %s.raw;\n", rows->name, rows->name,
                        refused->name),
            link, values);
}

void convert_database_output(Import *im, Component *c) {
    Database *database = database_of(im, c);
    Strings options = {0};
    PUSH(options, connection_name(im, database));
    PUSH(options, stored_name(im, c, setting(c, "TABLE")));
    if (schema_of(c, database))
        PUSH(options, pool_printf("schema: %s", stored_name(im, c, schema_of(c, database))));
    Strings table = options;
    if (columns_of(c).count == 0)
        refuse(im, "the table's schema has no columns");
    note_write(im, database);
    add_table_action(im, c, database, &options);
    add_data_action(im, c, &options);
    const Rows *rows = rows_to_write(im, c);
    if (inserts_only_new(c))
        rows = new_to_table(im, c, rows, table);
    remark_on_bad_rows(im, c, "DIE_ON_ERROR");
    bool is_sqlite = same_text(database->vendor->driver, "sqlite"), may_round = false;
    FOR_EACH (column, rows->columns) {
        may_round |= has_word("Float Double BigDecimal Date", column.java_type);
        if (is_sqlite && same_text(column.java_type, "Date"))
            remark(im, "mapc stores a date in SQLite as text, and Talend as milliseconds");
    }
    if (may_round && !is_sqlite) /* which keeps every digit */
        PUSH(options, "round: true");
    if (output_from(c, "REJECT") && !is_on(c, "DIE_ON_ERROR"))
        write_with_rejects(im, c, rows, call_of("table", options));
    else
        say(im, "write %s to %s;", rows->name, call_of("table", options));
}

void convert_bulk_load(Import *im, Component *c) {
    if (!same_text(setting_or(c, "ACTION", "INSERT"), "INSERT") ||
        !same_text(setting_or(c, "DATA_ACTION", "INSERT"), "INSERT"))
        refuse(im, "a bulk load can only insert");
    remark(im, "the rows go straight to the table, and not through a file that may change them");
    set_setting(c, "DIE_ON_ERROR", "true");
    convert_database_output(im, c);
}

void convert_database_statement(Import *im, Component *c) {
    Database *database = database_of(im, c);
    Strings arguments = {0};
    PUSH(arguments, connection_name(im, database));
    PUSH(arguments, java_sql(im, setting(c, "QUERY")));
    TableRows parameters = is_on(c, "USE_PREPAREDSTATEMENT")
                               ? table_setting(c, "SET_PREPAREDSTATEMENT_PARAMETERS")
                               : (TableRows){0};
    FOR_EACH (parameter, parameters) {
        if (!same_text(cell(parameter, "PARAMETER_INDEX"), pool_printf("%zu", parameter_index + 1)))
            refuse(im, "the parameters of a statement are not in order");
        PUSH(arguments, java_value(im, cell(parameter, "PARAMETER_VALUE")));
    }
    note_write(im, database);
    if (is_on(c, "DIE_ON_ERROR"))
        say(im, "%s;", call_of("execute", arguments));
    else
        say(im, "try {\n%s;\n} catch {\nprint(error.message);\n}", call_of("execute", arguments));
}
