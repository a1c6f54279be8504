#include "talend/text.h"

#include <ctype.h>

#include <regex.h>
#include <stdlib.h>
#include <string.h>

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

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte & 0x80;
}

const char *next_member(const char **code, const char *owner) {
    for (const char *at = *code; *owner && (at = strstr(at, owner)); at++) {
        const char *dot = at + strlen(owner);
        if (*dot != '.' || (at > *code && is_name_byte(at[-1])))
            continue;
        for (*code = dot + 1; is_name_byte(**code);)
            ++*code;
        return pool_copy(dot + 1, (size_t)(*code - dot - 1));
    }
    return NULL;
}

void note_members(NameTable *members, const char *code, const char *owner) {
    for (const char *name; (name = next_member(&code, owner));)
        name_table_put(members, name, name);
}

const char *glob_as_regex(const char *glob) {
    if (!glob || strpbrk(glob, "[]{}\\"))
        return NULL;
    const char *parts = replaced(replaced(glob, "*", "\\E.*\\Q"), "?", "\\E.\\Q");
    return replaced(pool_printf("\\Q%s\\E", parts), "\\Q\\E", "");
}

const char *on_one_line(const char *text) {
    char *copy = copy_text(text);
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

const char *plain_name(const char *text) {
    char *name = pool_printf("%s%s", isdigit((unsigned char)*text) || !*text ? "_" : "", text);
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    return name;
}
