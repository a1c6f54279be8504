#include "report/shown.h"

#include "support/json.h"
#include "support/text.h"
#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { MAX_CODE_LENGTH = 400, MAX_CODE_SIZE = 64 << 10, MAX_USER_SIZE = 200 };

/* The size of `://user:`, if a password follows. */
static size_t url_prefix(const char *text, size_t *password_size) {
    if (!has_prefix(text, "://"))
        return 0;
    size_t user = strcspn(text + 3, ":/@\" \n");
    if (user > MAX_USER_SIZE || text[3 + user] != ':')
        return 0;
    const char *password = text + 4 + user;
    size_t size = strcspn(password, "\" \n");
    const char *at = memrchr(password, '@', size);
    *password_size = at ? (size_t)(at - password) : 0;
    return 4 + user;
}

/* With the braces or quotes around it. */
static size_t setting_value_size(const char *value) {
    if (*value != '{' && *value != '\'')
        return strcspn(value, ";&\" \n");
    const char *ends = *value == '{' ? "}\"\n" : "'\"\n";
    size_t size = 1 + strcspn(value + 1, ends);
    return size + (value[size] == *ends);
}

static size_t setting_prefix(const char *text, size_t *password_size) {
    Strings keys = TEXTS("password=", "passwd=", "pwd=");
    FOR_EACH (key, keys)
        if (strncasecmp(text, key, strlen(key)) == 0) {
            *password_size = setting_value_size(text + strlen(key));
            return strlen(key);
        }
    return 0;
}

/* Masks what looks like a password in a URL or a connection string. */
static const char *without_passwords(const char *text) {
    mc_buffer out = {0};
    const char *copied = text;
    bool after_quote = false;
    for (const char *at = text; *at; at++) {
        after_quote = *at == '"' || (after_quote && *at != '\n');
        size_t size = 0, prefix = 0;
        if (*at == ':')
            prefix = url_prefix(at, &size);
        else if (after_quote && tolower((unsigned char)*at) == 'p')
            prefix = setting_prefix(at, &size);
        if (size == 0)
            continue;
        mc_buffer_append(&out, copied, (size_t)(at + prefix - copied));
        mc_buffer_append_string(&out, "***");
        copied = at + prefix + size;
        at = copied - 1;
    }
    if (copied == text)
        return text;
    mc_buffer_append_string(&out, copied);
    return take_text(&out);
}

static const char *printable(const char *text, size_t limit) {
    return printable_text(without_passwords(text), limit);
}

const char *shown_name(const char *name) {
    return printable(name, SIZE_MAX);
}

/* Blanks shrink to one and comments go, but not inside a text. With `folds`, so does what braces hold. */
static const char *one_line(Span span, bool folds) {
    const char *text = span.source->text;
    size_t end = span.end - span.start > MAX_CODE_SIZE ? span.start + MAX_CODE_SIZE : span.end;
    mc_buffer out = {0};
    bool in_text = false;
    int depth = 0;
    for (size_t i = span.start; i < end; i++) {
        size_t size = in_text && text[i] == '\\' ? 2 : 1;
        in_text ^= text[i] == '"' && !(text[i - (i > 0)] == '\'' && text[i + 1] == '\'');
        if (!in_text && text[i] == '/' && text[i + 1] == '/')
            i += strcspn(text + i, "\n");
        depth -= folds && !in_text && text[i] == '}';
        bool is_blank = isspace((unsigned char)text[i]) && (!in_text || text[i] != ' ');
        if (depth == 0 && !(is_blank && out.size > 0 && out.data[out.size - 1] == ' '))
            mc_buffer_append(&out, is_blank ? " " : text + i, size);
        if (folds && !in_text && text[i] == '{' && depth++ == 0)
            mc_buffer_append_string(&out, "...");
        i += size - 1;
    }
    return printable(take_text(&out), MAX_CODE_LENGTH);
}

const char *shown_span(Span span) {
    return one_line(span, false);
}

static Span without_semicolon(Span span) {
    span.end -= span.source->text[span.end - 1] == ';';
    return span;
}

const char *shown_clause(Span span) {
    return shown_span(without_semicolon(span));
}

const char *shown_formula(const Formula *formula, Span span) {
    return one_line(without_semicolon(span), formula->has_parts);
}

json_t *shown_json(const char *text) {
    return json_text(text ? without_passwords(text) : NULL);
}
