/* Questions about the texts in a Talend job, and how its names are written in a mapc job. */
#ifndef MAPC_TALEND_TEXT_H
#define MAPC_TALEND_TEXT_H

#include "support/text.h"
#include "syntax/quoting.h"
#include <stdint.h>

bool fits_pattern(const char *text, const char *pattern);   /* a POSIX one that is a literal; case is free */
const char *after_name(const char *text, const char *name); /* what follows its first whole use, or NULL */
const char *on_one_line(const char *text);                  /* fit for a comment */
const char *glob_as_regex(const char *glob);                /* NULL unless its only marks are `*` and `?` */

const char *as_name(const char *name); /* in backticks if it needs them */
const char *as_column(const char *name);
const char *plain_name(const char *text); /* letters, digits and `_` alone */

#endif
