#include "formats/lines/lines.h"

#include "formats/csv/dialect.h"

static mc_csv_options without_header(const mc_lines_options *options) {
    mc_csv_options csv = *options;
    csv.header = mc_some_bool(false);
    return csv;
}

mc_source *mc_lines_source(mc_task *task, const mc_binding *binding, const mc_lines_options *options) {
    mc_csv_options csv = without_header(options);
    return mc_csv_dialect_source(task, binding, &csv, mc_csv_whole_lines);
}

mc_operator *mc_lines_target(mc_task *task, const mc_binding *binding, const mc_lines_options *options) {
    mc_csv_options csv = without_header(options);
    return mc_csv_dialect_target(task, binding, &csv, mc_csv_whole_lines);
}
