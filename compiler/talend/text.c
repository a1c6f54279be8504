#include "talend/text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

bool same_text(const char *left, const char *right) {
    return left && right ? strcmp(left, right) == 0 : left == right;
}

bool has_suffix(const char *text, const char *suffix) {
    size_t size = strlen(text), suffix_size = strlen(suffix);
    return size >= suffix_size && strcmp(text + size - suffix_size, suffix) == 0;
}

bool has_word(const char *words, const char *word) {
    while (*words) {
        char pattern[100] = {0};
        size_t size = strcspn(words, " ");
        memcpy(pattern, words, size < sizeof pattern ? size : sizeof pattern - 1);
        if (strchr(pattern, '*') ? fnmatch(pattern, word, 0) == 0 : strcmp(pattern, word) == 0)
            return true;
        words += size + (words[size] == ' ');
    }
    return false;
}

bool fits_pattern(const char *text, const char *pattern) {
    enum { MAX_PATTERNS = 64 };
    static struct {
        const char *source;
        regex_t compiled;
    } known[MAX_PATTERNS];
    size_t i = 0;
    while (i < MAX_PATTERNS && known[i].source && known[i].source != pattern)
        i++;
    if (i == MAX_PATTERNS ||
        (!known[i].source && regcomp(&known[i].compiled, pattern, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0))
        abort();
    known[i].source = pattern;
    return regexec(&known[i].compiled, text, 0, NULL, 0) == 0;
}

const char *after_name(const char *text, const char *name) {
    while ((text = strstr(text, name))) {
        text += strlen(name);
        if (!isalnum((unsigned char)*text) && *text != '_')
            return text;
    }
    return NULL;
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

const char *glob_as_regex(const char *glob) {
    if (!glob || strpbrk(glob, "[]{}\\"))
        return NULL;
    const char *parts = replaced(replaced(glob, "*", "\\E.*\\Q"), "?", "\\E.\\Q");
    return replaced(pool_printf("\\Q%s\\E", parts), "\\Q\\E", "");
}

const char *on_one_line(const char *text) {
    char *copy = pool_copy(text, strlen(text));
    for (char *at = copy; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = ' ';
    return trimmed(copy);
}

const char *as_column(const char *name) {
    bool plain = *name && !isdigit((unsigned char)*name);
    for (const char *at = name; *at; at++)
        plain &= isalnum((unsigned char)*at) || *at == '_' || *at == '$';
    return plain ? name
                 : pool_printf("`%s`", *on_one_line(name) ? replaced(on_one_line(name), "`", "'") : "_");
}

const char *as_name(const char *name) {
    bool reserved = has_word("break case catch continue default else false finally for if in lookup new null "
                             "return switch true try while apply where",
                             name);
    return reserved ? pool_printf("`%s`", name) : as_column(name);
}

static const char *escaped(const char *text, bool in_block) {
    char *result = pool_allocate(4 * strlen(text) + 1), *out = result;
    for (; *text; text++) {
        const char *special = strchr("\n\r\t\\\"", *text);
        if (in_block && (*text == '\t' || (*text == '"' && text[1] != '"')))
            *out++ = *text;
        else if (special)
            out = stpcpy(out, *text == '\n'   ? "\\n"
                              : *text == '\r' ? "\\r"
                              : *text == '\t' ? "\\t"
                              : *text == '"'  ? "\\\""
                                              : "\\\\");
        else if (iscntrl((unsigned char)*text))
            out = stpcpy(out, pool_printf("\\%03o", *text));
        else
            *out++ = *text;
    }
    return result;
}

const char *as_literal(const char *text) {
    return pool_printf("\"%s\"", escaped(text, false));
}

/* For SQL, where the blanks around a line end mean nothing. */
const char *as_text_block(const char *text) {
    if (!strchr(trimmed(text), '\n'))
        return as_literal(text);
    Strings lines = split_text(replaced(text, "\r\n", "\n"), "\n");
    FOR_EACH (line, lines)
        lines.items[line_index] = escaped(line, true);
    const char *body = join_strings(lines, "\n");
    bool ends_badly = has_suffix(body, "\"") || has_suffix(body, " ") || has_suffix(body, "\t");
    bool is_indented = isblank((unsigned char)*body) || *body == '\n';
    return pool_printf("\"\"\"\n%s%s%s\"\"\"", is_indented ? "\\s" : "", body, ends_badly ? "\\s" : "");
}

const char *plain_name(const char *text) {
    char *name = pool_printf("%s%s", isdigit((unsigned char)*text) || !*text ? "_" : "", text);
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    return name;
}
