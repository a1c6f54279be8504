/* Small questions about text, and how a name or a text is written in a job. */
#ifndef MAPC_TALEND_TEXT_H
#define MAPC_TALEND_TEXT_H

#include "support/text.h"
#include <stdbool.h>
#include <stdint.h>

/* Some texts, as Strings that cannot grow. */
#define TEXTS(...)                                                                                           \
    ((Strings){(const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *), 0})

bool same_text(const char *left, const char *right); /* either may be NULL */
bool has_suffix(const char *text, const char *suffix);
bool has_word(const char *words, const char *word); /* words have blanks between them, and may hold `*` */
bool fits_pattern(const char *text, const char *pattern); /* a POSIX one that is a literal; case is free */

const char *after_name(const char *text, const char *name); /* what follows its first whole use, or NULL */
const char *trimmed(const char *text);
const char *replaced(const char *text, const char *part, const char *replacement);
const char *on_one_line(const char *text);   /* fit for a comment */
const char *glob_as_regex(const char *glob); /* NULL unless its only marks are `*` and `?` */
Strings split_text(const char *text, const char *separator);

const char *as_name(const char *name); /* in backticks if it needs them */
const char *as_column(const char *name);
const char *as_literal(const char *text);
const char *as_text_block(const char *text); /* or a plain literal, if it is one line */
const char *plain_name(const char *text);    /* letters, digits and `_` alone */

#endif
