#include "support/text.h"

#include "base/printable.h"
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

bool has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool is_one_of(const char *text, Strings strings) {
    FOR_EACH (string, strings)
        if (strcmp(string, text) == 0)
            return true;
    return false;
}

static const char *with_each_byte(const char *text, int (*changed)(int)) {
    char *copy = copy_text(text);
    for (char *at = copy; *at; at++)
        *at = (char)changed((unsigned char)*at);
    return copy;
}

const char *in_upper_case(const char *text) {
    return with_each_byte(text, toupper);
}

const char *in_lower_case(const char *text) {
    return with_each_byte(text, tolower);
}

const char *take_text(mc_buffer *buffer) {
    const char *text = pool_copy(buffer->data, buffer->size);
    mc_buffer_free(buffer);
    return text;
}

bool same_text(const char *left, const char *right) {
    return left && right ? strcmp(left, right) == 0 : left == right;
}

bool has_suffix(const char *text, const char *suffix) {
    size_t size = strlen(text), suffix_size = strlen(suffix);
    return size >= suffix_size && strcmp(text + size - suffix_size, suffix) == 0;
}

const char *trimmed(const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    size_t size = strlen(text);
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    return text[size] ? pool_copy(text, size) : text;
}

Strings split_text(const char *text, const char *separator) {
    Strings parts = {0};
    for (const char *end; *separator && (end = strstr(text, separator)); text = end + strlen(separator))
        PUSH(parts, pool_copy(text, (size_t)(end - text)));
    PUSH(parts, text);
    return parts;
}

const char *replaced(const char *text, const char *part, const char *replacement) {
    return strstr(text, part) ? join_strings(split_text(text, part), replacement) : text;
}

static bool fits_word(const char *pattern, size_t size, const char *word) {
    char glob[100] = {0};
    if (memchr(pattern, '*', size) && size < sizeof glob)
        return fnmatch(memcpy(glob, pattern, size), word, 0) == 0;
    return strncmp(pattern, word, size) == 0 && word[size] == '\0';
}

bool has_word(const char *words, const char *word) {
    for (size_t size; word && *words; words += size + (words[size] == ' ')) {
        size = strcspn(words, " ");
        if (fits_word(words, size, word))
            return true;
    }
    return false;
}

const char *printable_text(const char *text, size_t limit) {
    mc_buffer out = {0};
    mc_append_printable(&out, text, strlen(text), limit);
    return take_text(&out);
}

char *copy_text(const char *text) {
    return text ? pool_copy(text, strlen(text)) : NULL;
}
