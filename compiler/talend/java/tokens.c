/* Java text as tokens. */
#include "talend/java/translation.h"

#include "parser.h"
#include "syntax/parse.h"
#include <string.h>

/* Talend lets a text in a setting run over several lines. */
static const char *with_closed_lines(const char *java) {
    char *result = pool_allocate(2 * strlen(java) + 1), *out = result;
    const char *closer = NULL;
    for (; *java; java++) {
        bool in_literal = closer && strchr("\"'", *closer);
        if (in_literal && *java == '\\' && java[1]) {
            *out++ = *java++;
        } else if (in_literal && (*java == '\n' || *java == '\r')) {
            out = stpcpy(out, *java == '\n' ? "\\n" : "");
            continue;
        } else if (closer) {
            closer = has_prefix(java, closer) ? NULL : closer;
        } else {
            closer = *java == '"'             ? "\""
                     : *java == '\''          ? "'"
                     : has_prefix(java, "//") ? "\n"
                     : has_prefix(java, "/*") ? "*/"
                                              : NULL;
        }
        *out++ = *java > 0 && *java <= '\3' ? ' ' : *java;
    }
    return result;
}

TokenRange scan_java(const char *java) {
    static const Token unreadable[] = {{.kind = TOKEN_YYerror}, {.kind = TOKEN_END}};
    const char *text = with_closed_lines(java);
    Tokens tokens = scan_source(source_of_text("java", text, strlen(text)), &(Diagnostics){0}).tokens;
    return tokens.count ? (TokenRange){tokens.items, tokens.items + tokens.count - 1}
                        : (TokenRange){unreadable, unreadable + 1};
}

bool is_spelt(const Token *token, const char *words) {
    return is_word(token->kind) && has_word(words, token_name(token).text);
}

const Token *find_outside_brackets(TokenRange range, int kind) {
    int depth = 0;
    const Token *at = range.first;
    for (; at < range.end && (depth > 0 || at->kind != kind); at++)
        depth += bracket_step(at->kind);
    return at;
}

const Token *closing_bracket(const Token *open, const Token *end) {
    int kind = open->kind == '(' ? ')' : open->kind == '[' ? ']' : '}';
    return open < end ? find_outside_brackets((TokenRange){open + 1, end}, kind) : end;
}

TokenRange take_listed(TokenRange *list) {
    TokenRange item = {list->first, find_outside_brackets(*list, ',')};
    list->first = item.end + (item.end < list->end);
    return item;
}

const Node *parse_java(TokenRange range) {
    Strings words = {0};
    for (const Token *at = range.first; at < range.end; at++) {
        if (at->kind == TOKEN_YYerror)
            return NULL;
        PUSH(words, IS_ONE_OF(at->kind, TOKEN_IN, TOKEN_LOOKUP) ? as_name(span_text(at->span))
                                                                : span_text(at->span));
    }
    const char *text = join_strings(words, " ");
    return parse_expression(source_of_text("java", text, strlen(text)), &(Diagnostics){0});
}

const char *original_text(TokenRange range) {
    bool is_readable = range.first < range.end && range.first->span.source;
    return is_readable ? span_text(span_over(range.first->span, range.end[-1].span)) : "";
}

static const char *type_for(const char *name) {
    static const char *const types[][2] = {
        {"int short byte", "int"},  {"Integer Short Byte", "int?"},
        {"long", "long"},           {"Long", "long?"},
        {"float", "float"},         {"Float", "float?"},
        {"double", "double"},       {"Double", "double?"},
        {"boolean", "bool"},        {"Boolean", "bool?"},
        {"char", "string"},         {"String Character", "string?"},
        {"BigDecimal", "decimal?"}, {"Date", "datetime?"},
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (has_word(types[i][0], name))
            return types[i][1];
    return NULL;
}

const char *read_java_type(const Token **at) {
    const Token *name = *at;
    while (is_word(name->kind) && name[1].kind == '.' && is_word(name[2].kind))
        name += 2;
    if (!is_word(name->kind))
        return NULL;
    const char *type = type_for(token_name(name).text);
    for (*at = name + 1; (*at)->kind == '[' && (*at)[1].kind == ']'; *at += 2)
        type = type && !is_spelt(name, "byte") ? pool_printf("[%s]", type) : NULL;
    return type;
}
