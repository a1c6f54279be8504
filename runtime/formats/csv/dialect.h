/* How a file marks its fields. */
#ifndef MC_FORMATS_CSV_DIALECT_H
#define MC_FORMATS_CSV_DIALECT_H

#include "formats/csv/csv.h"
#include "formats/table/chunks.h"
#include "formats/table/table.h"
#include "io/target.h"

enum { MC_CSV_SEPARATOR_LIMIT = 16, MC_CSV_NONE = 256 /* equal to no byte */ };

typedef struct mc_csv_dialect {
    char separator[MC_CSV_SEPARATOR_LIMIT]; /* an LF if a line is one field */
    size_t separator_size;
    int quote, escape; /* a byte or MC_CSV_NONE; a quote is always escaped by doubling, too */
    size_t padding;    /* so many blanks after a separator belong to it */
    bool loose;        /* blanks may stand outside a field's quotes */
} mc_csv_dialect;

/* With commas, unless the options say otherwise. A bad option fails the task. */
mc_csv_dialect mc_csv_dialect_of(mc_task *task, const mc_csv_options *options);

/* Each line is one field, as it stands. */
extern const mc_csv_dialect mc_csv_whole_lines;

mc_tabular mc_csv_table(mc_task *task, mc_arena *arena, const mc_record *record,
                        const mc_csv_options *options, bool writing);

static inline mc_chunk_options mc_csv_chunk_options(const mc_csv_options *options) {
    return (mc_chunk_options){options->path, options->encoding, options->skip, options->footer,
                              options->limit};
}

static inline mc_file_options mc_csv_file_options(const mc_csv_options *options) {
    return (mc_file_options){.path = options->path,
                             .encoding = options->encoding,
                             .append = options->append.value,
                             .bom = options->bom.value};
}

mc_source *mc_csv_dialect_source(mc_task *task, const mc_binding *binding, const mc_csv_options *options,
                                 mc_csv_dialect dialect);
mc_operator *mc_csv_dialect_target(mc_task *task, const mc_binding *binding, const mc_csv_options *options,
                                   mc_csv_dialect dialect);

#endif
