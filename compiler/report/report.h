/* The forms in which a job's lineage is given out. */
#ifndef MAPC_REPORT_REPORT_H
#define MAPC_REPORT_REPORT_H

#include "report/lineage.h"
#include <jansson.h>

const char *lineage_as_text(Lineage *lineage);
json_t *lineage_as_openlineage(Lineage *lineage);

/* One HTML page. `counts` may be NULL. */
const char *report_page(Lineage *lineage, const char *c_text, json_t *counts);

/* The row counts in a job's --stats file, by panel. Ends the process if it is not such a file. */
json_t *read_counts(const Lineage *lineage, const char *path);

#endif
