#include "syntax/literals.h"

#include "parser.h"
#include "support/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

static const char *spelling(const Token *token) {
    return token->span.source->text + token->span.start;
}

static size_t spelling_size(const Token *token) {
    return token->span.end - token->span.start;
}

int refuse_token(Token *token, size_t offset, size_t size, const char *message) {
    Diagnostic *fault = NEW(Diagnostic);
    unsigned start = token->span.start + (unsigned)offset;
    *fault = (Diagnostic){true, {token->span.source, start, start + (unsigned)size}, message};
    token->fault = fault;
    return TOKEN_YYerror;
}

static const char *explain_character(ucs4_t code, const char *spelt) {
    if (code >= 0x2018 && code <= 0x201f)
        return pool_printf("%s is a curly quote; type a straight one (\" or ')", spelt);
    if (code == 0xa0 || code == 0x2007 || code == 0x202f)
        return pool_printf("a no-break space (U+%04X); type an ordinary space", code);
    if (uc_is_property_dash(code))
        return pool_printf("%s is a typographic dash; type '-'", spelt);
    if (code == '#')
        return "unexpected '#'; a comment starts with //";
    if (!uc_is_graph(code) || uc_is_property_default_ignorable_code_point(code))
        return pool_printf("an invisible character (U+%04X); delete it or type an ordinary space", code);
    return pool_printf("unexpected character '%s'", spelt);
}

int refuse_character(Token *token, size_t offset) {
    const char *at = spelling(token) + offset;
    ucs4_t code;
    size_t size = (size_t)u8_mbtouc(&code, (const uint8_t *)at, spelling_size(token) - offset);
    return refuse_token(token, offset, size, explain_character(code, pool_copy(at, size)));
}

int refuse_number(Token *token) {
    const char *text = span_text(token->span);
    bool octal = text[0] == '0' && strspn(text, "0123456789") == strlen(text);
    return refuse_token(token, 0, spelling_size(token),
                        pool_printf("'%.40s' is not a number; %s", text,
                                    octal ? "a leading 0 means octal, as in Java"
                                          : "a name that starts with a digit goes in backticks"));
}

int read_number(Token *token) {
    char *digits = pool_allocate(spelling_size(token) + 1);
    for (size_t i = 0; i < spelling_size(token); i++)
        if (spelling(token)[i] != '_')
            digits[token->text_size++] = spelling(token)[i];
    token->text = digits;
    return TOKEN_NUMBER;
}

static bool fits_a_name(ucs4_t code, bool first) {
    if (code < 0x80 || uc_is_property_currency_symbol(code))
        return true;
    return (first ? uc_is_property_id_start(code) : uc_is_property_id_continue(code)) &&
           !uc_is_property_default_ignorable_code_point(code);
}

int read_name(Token *token) {
    for (size_t at = 0; at < spelling_size(token);) {
        ucs4_t code;
        int size = u8_mbtouc(&code, (const uint8_t *)spelling(token) + at, spelling_size(token) - at);
        if (!fits_a_name(code, at == 0))
            return refuse_character(token, at);
        at += (size_t)size;
    }
    token->text = span_text(token->span);
    return TOKEN_NAME;
}

int read_quoted_name(Token *token) {
    token->text = pool_copy(spelling(token) + 1, spelling_size(token) - 2);
    return TOKEN_NAME;
}

/* Escapes */

/* Reads \uXXXX at `*at` and moves past it. Gives -1 if it is something else. */
static long read_code_unit(const char **at) {
    if (!has_prefix(*at, "\\u"))
        return -1;
    const char *digits = *at + 1 + strspn(*at + 1, "u");
    char hex[5] = {0};
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)digits[i]))
            return -1;
        hex[i] = digits[i];
    }
    *at = digits + 4;
    return strtol(hex, NULL, 16);
}

/* Each of these two moves past the escape, or says what is wrong with it. */
static const char *read_unicode_escape(const char **at, ucs4_t *code) {
    long unit = read_code_unit(at);
    if (unit < 0)
        return "\\u needs four hexadecimal digits; write \\\\ for a backslash";
    if (unit >= 0xd800 && unit <= 0xdfff) {
        long low = read_code_unit(at);
        if (unit > 0xdbff || low < 0xdc00 || low > 0xdfff)
            return "half of a surrogate pair is not a character";
        unit = 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00);
    }
    *code = (ucs4_t)unit;
    return NULL;
}

static const char *read_escape(const char **at, ucs4_t *code) {
    static const char letters[] = "btnfrs\"'\\", meanings[] = "\b\t\n\f\r \"'\\";
    const char *next = *at + 1;
    const char *letter = memchr(letters, *next, sizeof letters - 1);
    if (*next == 'u')
        return read_unicode_escape(at, code);
    if (letter) {
        *code = (ucs4_t)meanings[letter - letters];
        *at += 2;
        return NULL;
    }
    const char *limit = next + (*next <= '3' ? 3 : 2);
    for (*code = 0; next < limit && *next >= '0' && *next <= '7'; next++)
        *code = *code * 8 + (ucs4_t)(*next - '0');
    if (next == *at + 1)
        return "unknown escape; write \\\\ for a backslash";
    *at = next;
    return NULL;
}

/* Adds a part of the token's spelling to its value, which is never longer than the spelling. */
static bool decode(Token *token, char *value, const char *at, const char *end) {
    while (at < end) {
        if (*at != '\\') {
            value[token->text_size++] = *at++;
            continue;
        }
        size_t offset = (size_t)(at - spelling(token));
        ucs4_t code;
        const char *problem = read_escape(&at, &code);
        if (problem) {
            refuse_token(token, offset, 1, problem);
            return false;
        }
        token->text_size += (size_t)u8_uctomb((uint8_t *)value + token->text_size, code, 4);
    }
    return true;
}

int read_string(Token *token) {
    char *value = pool_allocate(spelling_size(token) + 4);
    token->text = value;
    const char *last = spelling(token) + spelling_size(token) - 1;
    return decode(token, value, spelling(token) + 1, last) ? TOKEN_STRING : TOKEN_YYerror;
}

int read_character(Token *token) {
    if (read_string(token) != TOKEN_STRING)
        return TOKEN_YYerror;
    if (u8_mbsnlen((const uint8_t *)token->text, token->text_size) == 1)
        return TOKEN_CHARACTER;
    return refuse_token(token, 0, spelling_size(token),
                        "single quotes hold one character; text goes in double quotes");
}

/* Text blocks: Java drops the common indentation and trailing blanks first, and reads escapes after. */

typedef struct Line {
    const char *start, *end; /* without trailing blanks */
    size_t indent;
    const char *next; /* NULL on the last */
} Line;

static Line read_line(const char *start, const char *limit) {
    Line line = {start, start, strspn(start, " \t\f"), NULL};
    while (line.end < limit && *line.end != '\n' && *line.end != '\r')
        line.end++;
    if (line.end < limit)
        line.next = line.end + (line.end[0] == '\r' && line.end[1] == '\n' ? 2 : 1);
    while (line.end > start && strchr(" \t\f", line.end[-1]))
        line.end--;
    return line;
}

static bool ends_with_open_escape(Line line) {
    const char *at = line.end;
    while (at > line.start && at[-1] == '\\')
        at--;
    return (line.end - at) % 2 == 1;
}

static size_t common_indent(Line opening, const char *limit) {
    size_t indent = SIZE_MAX;
    for (Line line = opening; line.next;) {
        line = read_line(line.next, limit);
        if ((line.end > line.start || !line.next) && line.indent < indent)
            indent = line.indent;
    }
    return indent;
}

int read_text_block(Token *token) {
    const char *limit = spelling(token) + spelling_size(token) - 3;
    Line opening = read_line(spelling(token) + 3, limit);
    if (opening.end != opening.start || !opening.next)
        return refuse_token(token, 0, 3, "the text of a text block starts on the line after \"\"\"");
    size_t indent = common_indent(opening, limit);
    char *value = pool_allocate(spelling_size(token));
    token->text = value;
    for (Line line = opening; line.next;) {
        line = read_line(line.next, limit);
        bool continued = line.next && ends_with_open_escape(line);
        if (line.end > line.start && !decode(token, value, line.start + indent, line.end - continued))
            return TOKEN_YYerror;
        if (line.next && !continued)
            value[token->text_size++] = '\n';
    }
    return TOKEN_STRING;
}

Strings text_block_lines(Span span) {
    const char *limit = span.source->text + span.end - 3;
    Line line = read_line(span.source->text + span.start + 3, limit);
    size_t indent = common_indent(line, limit);
    Strings lines = {0};
    while (line.next) {
        line = read_line(line.next, limit);
        const char *end = line.next ? line.end : limit; /* a blank may part a quote from the closing ones */
        PUSH(lines, line.end > line.start
                        ? pool_copy(line.start + indent, (size_t)(end - line.start) - indent)
                        : "");
    }
    return lines;
}
