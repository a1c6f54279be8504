/* Small questions about C strings, and changed copies of them in the pool. */
#ifndef MAPC_SUPPORT_TEXT_H
#define MAPC_SUPPORT_TEXT_H

#include "base/buffer.h"
#include "support/pool.h"
#include <stdbool.h>

/* Some texts, as Strings that cannot grow. */
#define TEXTS(...)                                                                                           \
    ((Strings){(const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *), 0})

bool same_text(const char *left, const char *right); /* either may be NULL */
bool has_prefix(const char *text, const char *prefix);
bool has_suffix(const char *text, const char *suffix);
bool is_one_of(const char *text, Strings strings);

/* The words have blanks between them, and may hold `*`. NULL is none of them. */
bool has_word(const char *words, const char *word);

char *copy_text(const char *text); /* NULL for NULL */
const char *trimmed(const char *text);
const char *replaced(const char *text, const char *part, const char *replacement);
Strings split_text(const char *text, const char *separator);
const char *printable_text(const char *text, size_t limit); /* as mc_append_printable */

/* Of ASCII letters alone. */
const char *in_upper_case(const char *text);
const char *in_lower_case(const char *text);

/* Moves the buffer's text to the pool, and frees the buffer. */
const char *take_text(mc_buffer *buffer);

#endif
