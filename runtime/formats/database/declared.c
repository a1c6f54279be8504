#include "formats/database/declared.h"

#include "formats/database/sql.h"
#include "values/text.h"
#include <stdlib.h>

enum { SECOND_DIGITS = 6 };

static bool is(const char *type, const char *word) {
    size_t size = strlen(word);
    return strncmp(type, word, size) == 0 && strchr(" ([", type[size]);
}

static int number_after(const char *type, char mark, int otherwise) {
    const char *at = strchr(type, mark);
    return at ? (int)strtol(at + 1, NULL, 10) : otherwise;
}

static void rounds_text(mc_db_column *column, int scale) {
    column->type = (mc_type){.kind = MC_KIND_TEXT, .scale = scale > 0 ? scale : 0};
    column->has_scale = true;
}

static void apply_postgres(const mc_db_dialect *dialect, mc_db_column *column, const char *type) {
    bool is_array = strchr(type, '[');
    if (is(type, "time") || is(type, "interval") || is(type, "money") || (is_array && is(type, "timestamp")))
        rounds_text(column, number_after(type, '(', SECOND_DIGITS));
    else if (is_array && is(type, "numeric") && strchr(type, ','))
        rounds_text(column, number_after(type, ',', 0));
    else if (strcmp(type, "name") == 0 || strcmp(type, "\"char\"") == 0)
        column->most_bytes = *type == 'n' ? dialect->longest_name : 1;
    else if (!strchr(type, '(')) /* the ODBC driver makes up a size for a column that has none */
        column->type = (mc_type){.kind = column->type.kind};
}

static void apply_mysql(mc_db_column *column, const char *type) {
    if (is(type, "time")) {
        rounds_text(column, number_after(type, '(', 0));
    } else if (is(type, "enum") || is(type, "set")) {
        column->members = type;
    } else if (is(type, "bit")) {
        mc_db_column_holds_bits(column, number_after(type, '(', 1), false);
    } else if (is(type, "year")) {
        mc_db_column_holds_years(column);
    } else if (is(type, "float") || is(type, "double")) {
        column->type.precision = number_after(type, '(', 0);
        column->type.scale = number_after(type, ',', 0);
    }
}

void mc_db_apply_declared_types(mc_db_load *load, const char *types) {
    const mc_db_dialect *dialect = load->session->dialect;
    if (!*types)
        return;
    for (mc_db_column *column = load->columns; column < load->columns + load->column_count; column++) {
        const char *label = mc_sql_printf(&load->memory, "\n%s\t", column->name), *at = strstr(types, label);
        if (!at)
            continue;
        at += strlen(label);
        const char *type = mc_sql_printf(&load->memory, "%.*s", (int)strcspn(at, "\n"), at);
        if (dialect->product == MC_DB_POSTGRES)
            apply_postgres(dialect, column, type);
        else
            apply_mysql(column, type);
    }
}
