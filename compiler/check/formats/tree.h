/* What the checks of nested formats share. */
#ifndef MAPC_CHECK_FORMATS_TREE_H
#define MAPC_CHECK_FORMATS_TREE_H

#include "check/type.h"
#include "syntax/diagnostics.h"

typedef VECTOR(const Record *) Records;

/* The record of a row type, then each record beneath it, once. */
Records records_within(const Type *row);

/* Reports fields that stand for the same thing in a file. `key` describes that thing, or gives NULL. */
void report_shared_keys(Diagnostics *diagnostics, const Record *record, const char *(*key)(const Field *));

#endif
