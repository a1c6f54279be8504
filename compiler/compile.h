/* The way from a job's text to its C: parse, check, plan, emit. */
#ifndef MAPC_COMPILE_H
#define MAPC_COMPILE_H

#include "syntax/diagnostics.h"

typedef struct Program {
    const char *name;
    const struct Job *job;
    const char *c_text;
    Strings libraries;    /* that it can reach, by their names in the table of libraries */
    Strings extern_files; /* the C sources and libraries of its extern functions */
    Strings extern_flags; /* -lNAME, for each library that an extern function names */
    Strings source_files; /* every job file that was read */
} Program;

/* Each gives NULL if it reported an error. */
struct Job *check_source(const Source *source, Diagnostics *diagnostics);
Program *compile_job(const Source *source, Diagnostics *diagnostics);

/* Programs that write nothing: one runs a test of the job, and one shows the first rows of each flow. */
Program *compile_test(const Source *source, size_t test, Diagnostics *diagnostics);
Program *compile_preview(const Source *source, int rows, Diagnostics *diagnostics);

/* A program that prints the expression's value. `job` may be NULL; each setting is "name=value". */
Program *compile_evaluation(const Source *expression, const Source *job, Strings settings,
                            Diagnostics *diagnostics);

#endif
