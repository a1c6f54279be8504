#include "formats/database/sql.h"

#include "values/text.h"
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

void mc_sql_append_name(mc_buffer *out, const mc_db_dialect *dialect, const char *name) {
    mc_buffer_append(out, &dialect->quote, 1);
    for (; *name; name++) {
        mc_buffer_append(out, name, 1);
        if (*name == dialect->quote)
            mc_buffer_append(out, name, 1);
    }
    mc_buffer_append(out, &dialect->quote, 1);
}

const char *mc_sql_column_list(mc_arena *arena, const mc_db_dialect *dialect, const mc_db_column *columns,
                               size_t count) {
    mc_buffer list = {0};
    for (size_t i = 0; i < count; i++) {
        mc_buffer_append_string(&list, i ? ", " : "");
        mc_sql_append_name(&list, dialect, columns[i].name);
    }
    return mc_sql_take(arena, &list);
}

const char *mc_sql_copy(mc_arena *arena, const char *string) {
    return mc_arena_copy(arena, string, strlen(string) + 1);
}

const char *mc_sql_take(mc_arena *arena, mc_buffer *text) {
    const char *copy = mc_sql_copy(arena, mc_buffer_string(text));
    mc_buffer_free(text);
    return copy;
}

const char *mc_sql_printf(mc_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = mc_arena_bytes(arena, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static bool starts_word(char character) {
    return mc_is_ascii_letter(character) || mc_is_digit(character) || character == '_' || character & 0x80;
}

static const char *past_comment(const char *at) {
    int depth = 0;
    do {
        int change = strncmp(at, "/*", 2) == 0 ? 1 : strncmp(at, "*/", 2) == 0 ? -1 : 0;
        depth += change;
        at += change ? 2 : 1;
    } while (depth > 0 && *at);
    return at;
}

static const char *past_blanks(const char *at) {
    for (;;) {
        at += strspn(at, " \t\n\r\f");
        if (strncmp(at, "--", 2) == 0)
            at += strcspn(at, "\r\n");
        else if (strncmp(at, "/*", 2) == 0)
            at = past_comment(at);
        else
            return at;
    }
}

static const char *past_quoted(const char *at, bool has_escapes) {
    char quote = *at++;
    for (; *at; at++) {
        if (*at == quote && at[1] != quote)
            return at + 1;
        at += *at == quote || (has_escapes && *at == '\\' && at[1]);
    }
    return at;
}

/* $tag$ ... $tag$ */
static const char *past_dollars(const char *at) {
    size_t size = 1;
    while (starts_word(at[size]) && !mc_is_digit(at[1]))
        size++;
    if (at[size++] != '$')
        return at + 1;
    const char *end = at + size;
    while (*(end = strchrnul(end, '$')) && strncmp(end, at, size) != 0)
        end++;
    return *end ? end + size : end;
}

mc_text mc_sql_token(const char **at) {
    const char *start = past_blanks(*at), *end = start;
    if (*start == '\'' || *start == '"' || *start == '`')
        end = past_quoted(start, false);
    else if (mc_ascii_lower(*start) == 'e' && start[1] == '\'')
        end = past_quoted(start + 1, true);
    else if (*start == '$')
        end = past_dollars(start);
    else if (!starts_word(*start))
        end += *start != '\0';
    else
        while (starts_word(*end) || *end == '$')
            end++;
    *at = end;
    return (mc_text){start, (size_t)(end - start)};
}

bool mc_sql_starts_with(const char *sql, const char *const *words) {
    mc_text first = mc_sql_token(&sql);
    while (first.size && *first.data == '(')
        first = mc_sql_token(&sql);
    while (*words && !mc_text_is_word(first, *words))
        words++;
    return *words;
}

const char *mc_sql_next_statement(const char *sql) {
    for (mc_text token; (token = mc_sql_token(&sql)).size;)
        if (*token.data == ';')
            return sql;
    return NULL;
}

mc_text mc_sql_trimmed(const char *sql) {
    const char *at = sql, *end = sql;
    for (mc_text token; (token = mc_sql_token(&at)).size;)
        end = *token.data == ';' ? end : at;
    return (mc_text){sql, (size_t)(end - sql)};
}

bool mc_sql_mentions(const char *sql, const char *name) {
    size_t size = strlen(name);
    for (mc_text token; (token = mc_sql_token(&sql)).size;) {
        size_t quoted = *token.data == '"' || *token.data == '`';
        if (token.size == size + 2 * quoted && strncasecmp(token.data + quoted, name, size) == 0)
            return true;
    }
    return false;
}
