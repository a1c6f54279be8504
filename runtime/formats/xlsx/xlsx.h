/* Excel workbooks: see docs/excel.md. */
#ifndef MC_FORMATS_XLSX_XLSX_H
#define MC_FORMATS_XLSX_XLSX_H

#include "engine/operator.h"

typedef struct mc_xlsx_options {
    mc_text path;
    mc_opt_text sheet, null, decimal, thousands, empty_rows;
    mc_opt_list sheets; /* of mc_text */
    mc_opt_bool header, trim, ragged;
    mc_opt_long sheet_number, skip, skip_columns, footer, limit;
} mc_xlsx_options;

mc_source *mc_xlsx_source(mc_task *task, const mc_binding *binding, const mc_xlsx_options *options);
mc_operator *mc_xlsx_target(mc_task *task, const mc_binding *binding, const mc_xlsx_options *options);

#endif
