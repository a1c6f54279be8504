/* The job's text as reports show it. */
#ifndef MAPC_REPORT_SHOWN_H
#define MAPC_REPORT_SHOWN_H

#include "report/trace.h"
#include <jansson.h>

/* Each gives one line, without passwords or control characters. Long code is cut. */
const char *shown_name(const char *name);
const char *shown_span(Span span);
const char *shown_clause(Span span);                          /* without its semicolon */
const char *shown_formula(const Formula *formula, Span span); /* without what its parts' formulas say */

json_t *shown_json(const char *text); /* without passwords; null for NULL */

#endif
