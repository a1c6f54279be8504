/* Errors and warnings about a job: collected in one run, and printed from one place. */
#ifndef MAPC_SYNTAX_DIAGNOSTICS_H
#define MAPC_SYNTAX_DIAGNOSTICS_H

#include "support/name_table.h"
#include "syntax/source.h"
#include <stdbool.h>
#include <stdio.h>

typedef struct Diagnostic {
    bool is_error;
    Span span;
    const char *message;
} Diagnostic;

/* Zeroed is empty. */
typedef struct Diagnostics {
    VECTOR(Diagnostic) list;
    size_t error_count;
    NameTable seen;
} Diagnostics;

/* A diagnostic that repeats an earlier one, at the same place, is dropped. */
void report_error(Diagnostics *diagnostics, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

void copy_diagnostics(Diagnostics *to, const Diagnostics *from);

/* "; did you mean 'name'?" for the candidate nearest to a misspelt name, or "" if none is near. */
const char *suggestion(const char *misspelt, Strings candidates);

/* In source order. */
void print_diagnostics(const Diagnostics *diagnostics, FILE *out);
void print_diagnostics_as_json(const Diagnostics *diagnostics, FILE *out);

int display_width(const char *text); /* in a terminal's columns */

#endif
