/* tHashOutput and tBufferOutput, which keep rows, and the components that read them again. */
#include "talend/components/converters.h"

#include <string.h>

static const char *store_name(Component *c, bool is_linked) {
    return has_prefix(c->kind, "tBuffer") ? "buffer" : is_linked ? setting(c, "LIST") : c->name;
}

/* A flow ends with its block, so the rows of a loop or an error handler are added to a temporary file. */
static Rows *kept_in_file(Import *im, const Link *link) {
    Columns declared = link_columns(link), columns = {0};
    Strings lines = {0};
    FOR_EACH (column, declared) {
        PUSH(columns, column);
        PUSH(lines, pool_printf("%s = %s;\n", as_column(column.name), column_in(link->rows, column.name)));
    }
    const char *schema = schema_for(im, link->label, columns), *none = fresh_name(im, "no_rows");
    Rows *rows = new_rows(im, pool_printf("%s_kept", link->label), columns);
    rows->file = fresh_name(im, pool_printf("%s_file", link->target->name));
    PUSH(im->opening_lines,
         pool_printf("var %s = temporaryFolder() + \"/rows.jsonl\";\nstep {\ninput %s: %s from rows([]);\n"
                     "write %s to jsonl(%s);\n}\n",
                     rows->file, none, schema, none, rows->file));
    say(im, "map %s {\noutput %s: %s {\n%s}\n}\nwrite %s to jsonl(%s, append: true);", link->rows->name,
        rows->name, schema, join_strings(lines, ""), rows->name, rows->file);
    return rows;
}

/* A finished step's flows stay readable, so a store is the list of those that were put in it. */
void convert_store(Import *im, Component *c) {
    const char *name = store_name(c, is_on(c, "LINK_WITH"));
    if (!name_table_get(&im->stores, name))
        name_table_put(&im->stores, name, NEW(RowsList));
    bool outlives_block = (switch_or(c, "APPEND", true) && im->loop_depth > 0) || im->in_error_handler;
    if (!same_text(setting_or(c, "KEYS_MANAGEMENT", "KEEP_ALL"), "KEEP_ALL"))
        refuse(im, "it keeps only one row of each key");
    if (has_prefix(c->kind, "tBuffer") && !strstr(im->item_text, "\"tBufferInput\""))
        remark(im, "the rows are not handed to the job that runs this one");
    Rows *kept = NEW(Rows);
    *kept = outlives_block                   ? *kept_in_file(im, c->inputs.items[0])
            : has_prefix(c->kind, "tBuffer") ? *as_sent(im, c->inputs.items[0])
                                             : *input_of(c);
    kept->loop_depth = im->loop_depth;
    PUSH(*(RowsList *)name_table_get(&im->stores, name), kept);
    pass_rows_on(c, input_of(c));
}

void convert_recall(Import *im, Component *c) {
    RowsList *store = name_table_get(&im->stores, store_name(c, true)), inputs = {0};
    if (!store || store->count == 0) {
        refuse(im, "it reads rows that no earlier subjob of this job has kept");
        return;
    }
    FOR_EACH (rows, *store) {
        if (is_on(c, "RELEASE_CACHE") && im->loop_depth > 0 &&
            (rows->file || rows->loop_depth < im->loop_depth))
            refuse(im, "it clears its rows inside a loop, and mapc keeps them");
        if (rows->file)
            rows = read_from(im, &(Link){.label = pool_printf("%s_kept", main_output(c)->label)},
                             rows->columns, pool_printf("jsonl(%s)", rows->file));
        PUSH(inputs, conformed(im, rows, wanted_columns(im, main_output(c)), has_prefix(c->kind, "tBuffer")));
    }
    say_union(im, main_output(c), inputs);
    if (is_on(c, "RELEASE_CACHE"))
        store->count = 0;
}
