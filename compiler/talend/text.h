/* Questions about the texts in a Talend job, and how its names are written in a mapc job. */
#ifndef MAPC_TALEND_TEXT_H
#define MAPC_TALEND_TEXT_H

#include "support/name_table.h"
#include "support/text.h"
#include "syntax/quoting.h"
#include <stdint.h>

bool fits_pattern(const char *text, const char *pattern); /* a POSIX one that is a literal; case is free */

const char *on_one_line(const char *text);   /* fit for a comment */
const char *glob_as_regex(const char *glob); /* NULL unless its only marks are `*` and `?` */

/* Each `x` of an `owner.x` in the code. The first moves past the next one, and gives NULL after the last. */
const char *next_member(const char **code, const char *owner);
void note_members(NameTable *members, const char *code, const char *owner);

const char *as_name(const char *name); /* in backticks if it needs them */
const char *as_column(const char *name);
const char *plain_name(const char *text); /* letters, digits and `_` alone */

#endif
