#include "formats/csv/dialect.h"

#include "formats/table/line_ends.h"
#include <ctype.h>
#include <string.h>

const mc_csv_dialect mc_csv_whole_lines = {"\n", 1, MC_CSV_NONE, MC_CSV_NONE, 0, false};

static int mark_of(mc_task *task, const char *name, mc_opt_text option, int otherwise) {
    mc_text text = option.value;
    if (text.size == 0)
        return option.present ? MC_CSV_NONE : otherwise;
    if (text.size > 1 || !ispunct((unsigned char)text.data[0]))
        mc_stop(task, MC_BAD_DATA, "`%s` is %s, but must be one ASCII punctuation mark, or \"\" for none",
                name, mc_show(task, text.data, text.size));
    return (unsigned char)text.data[0];
}

static bool can_separate(const mc_csv_dialect *dialect, mc_text separator) {
    for (size_t i = 0; i < separator.size; i++) {
        unsigned char byte = (unsigned char)separator.data[i];
        if (byte == 0 || mc_is_line_end((char)byte) || byte == dialect->quote || byte == dialect->escape)
            return false;
    }
    return separator.size > 0 && separator.size <= MC_CSV_SEPARATOR_LIMIT;
}

mc_csv_dialect mc_csv_dialect_of(mc_task *task, const mc_csv_options *options) {
    mc_csv_dialect dialect = {.quote = mark_of(task, "quote", options->quote, '"'),
                              .escape = mark_of(task, "escape", options->escape, MC_CSV_NONE),
                              .loose = options->trim.value};
    if (dialect.escape == dialect.quote)
        dialect.escape = MC_CSV_NONE;
    mc_text separator = options->separator.present ? options->separator.value : MC_TEXT(",");
    if (!can_separate(&dialect, separator)) {
        mc_stop(task, MC_BAD_DATA,
                "`separator` is %s, but must be 1 to %d bytes without a line end, the quote or the escape",
                mc_show(task, separator.data, separator.size), MC_CSV_SEPARATOR_LIMIT);
        return mc_csv_whole_lines;
    }
    memcpy(dialect.separator, separator.data, separator.size);
    dialect.separator_size = separator.size;
    return dialect;
}

mc_tabular mc_csv_table(mc_task *task, mc_arena *arena, const mc_record *record,
                        const mc_csv_options *options, bool writing) {
    return mc_tabular_prepare(task, arena, record,
                              (mc_tabular_options){.null = options->null,
                                                   .decimal = options->decimal,
                                                   .thousands = options->thousands,
                                                   .empty_rows = options->empty_rows,
                                                   .trim = options->trim,
                                                   .ragged = options->ragged,
                                                   .writing = writing});
}
