/* Params: the job's context variables, and those that stand for its paths, hosts and passwords. */
#ifndef MAPC_TALEND_SCRIPT_PARAMS_H
#define MAPC_TALEND_SCRIPT_PARAMS_H

#include "talend/importer.h"

/* params.c: each gives what reads the param, such as `context.name`. Without a value, it must be given. */
const char *declare_param(Import *im, const char *wanted, const char *type, const char *value);
const char *shared_param(Import *im, const char *wanted, const char *type, const char *value); /* by name */
const char *place_param(Import *im, const char *wanted, const char *place); /* a path or an address */
const char *path_as_java(Import *im, const char *java, const char *wanted); /* a param if it is plain text */
const char *path_param(Import *im, const char *java, const char *wanted);   /* that, converted */

/* contexts.c: all params and contexts, for a job with that text. It also sets `offered`. */
const char *context_declarations(Import *im, const char *body);

#endif
