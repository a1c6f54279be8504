/* parse(Schema, csv(text)). */
#include "base/memory.h"
#include "formats/csv/layout.h"
#include "formats/csv/record.h"
#include <string.h>

static void read_only_record(mc_task *task, const mc_tabular *table, const mc_csv_layout *layout,
                             mc_text text, void *row) {
    mc_csv_index index = {0};
    if (!mc_csv_index_text(task, &index, &layout->dialect, text))
        mc_fail(task, "quote", "a quote in %s never closes", mc_show(task, text.data, text.size));
    else if (index.record_count > 1)
        mc_fail(task, "format", "%s holds %zu rows, not one", mc_show(task, text.data, text.size),
                index.record_count);
    else
        mc_csv_read_record(task, table, layout, mc_csv_record_at(&index, index.ends), row);
    mc_csv_index_free(&index);
}

void mc_csv_parse(mc_task *task, const mc_record *record, const mc_csv_options *options, void *row) {
    memset(row, 0, record->size);
    if (task->failed)
        return;
    mc_csv_schema schema = {.table = mc_csv_table(task, &task->arena, record, options, false),
                            .dialect = mc_csv_dialect_of(task, options),
                            .has_header = options->header.value,
                            .knows_separator = options->separator.present};
    if (task->failed)
        return;
    mc_head head = {.text = options->path.size ? options->path : MC_TEXT(""), .complete = true};
    if (mc_csv_read_head(task, &schema, &head)) {
        mc_text rest = {head.text.data + head.used, head.text.size - head.used};
        read_only_record(task, &schema.table, head.layout, rest, row);
    } else { /* here a bad header spoils only one row */
        task->fault.row_error = true;
        task->fault.code = "header";
        task->fault.origin = 0;
    }
    mc_free(head.layout);
}
