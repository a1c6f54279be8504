#include "syntax/tokens.h"

#include "parser.h"
#include "support/text.h"
#include <string.h>
#include <unistr.h>

bool is_word(int kind) {
    return kind >= TOKEN_NAME && kind <= TOKEN_WARNING;
}

bool is_reserved_word(int kind) {
    return kind >= TOKEN_BREAK && kind <= TOKEN_WHILE;
}

bool is_statement_word(int kind) {
    return kind >= TOKEN_APPLY && kind <= TOKEN_WRITE;
}

Strings statement_words(void) {
    Strings words = {0};
    for (int kind = TOKEN_BREAK; kind <= TOKEN_WRITE; kind++)
        if (is_statement_word(kind) || IS_ONE_OF(kind, TOKEN_FINALLY, TOKEN_FOR, TOKEN_IF, TOKEN_LOOKUP,
                                                 TOKEN_RETURN, TOKEN_TRY, TOKEN_WHILE))
            PUSH(words, token_spelling(kind));
    return words;
}

int bracket_step(int kind) {
    return IS_ONE_OF(kind, '(', '[', '{') - IS_ONE_OF(kind, ')', ']', '}');
}

bool is_among(int kind, const int *kinds, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (kinds[i] == kind)
            return true;
    return false;
}

Name token_name(const Token *token) {
    return (Name){token->text ? token->text : span_text(token->span), token->span};
}

size_t token_at(Tokens tokens, unsigned offset) {
    size_t low = 0, high = tokens.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tokens.items[middle].span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A brace before the body's, as in `output o: { a: int; } where ...`, has more of the head after it. */
Span statement_head(Tokens tokens, Span span) {
    const Token *first = &tokens.items[token_at(tokens, span.start)], *open = first;
    if (!IS_ONE_OF(first->kind, TOKEN_IF, TOKEN_WHILE, TOKEN_FOR, TOKEN_TRY, TOKEN_FINALLY, TOKEN_STEP,
                   TOKEN_TRANSACTION, TOKEN_FUNCTION, TOKEN_MAP, TOKEN_OUTPUT, TOKEN_FLOW))
        return span;
    int depth = 0;
    for (const Token *token = first; token->span.start < span.end; token++) {
        open = depth == 0 ? token : open;
        depth += bracket_step(token->kind);
        if (depth == 0 && token->kind == '}' &&
            (token->span.end == span.end || IS_ONE_OF(token[1].kind, TOKEN_ELSE, TOKEN_CATCH)))
            return span_over(first->span, open[-1].span);
    }
    return span;
}

/* Any word may name a column. These are the places where one token of lookahead cannot show that it does. */
static bool names_a_column(int before, int word, int after) {
    if (IS_ONE_OF(before, '.', TOKEN_RANGE, '@') || IS_ONE_OF(after, '=', TOKEN_RANGE))
        return true;
    bool opens_statement = IS_ONE_OF(before, TOKEN_END, ';', '{', '}');
    if (after == ':')
        return opens_statement || before == '(' || before == ',';
    if (after == ',' && opens_statement)
        return true;
    if (IS_ONE_OF(word, TOKEN_NEW, TOKEN_SWITCH, TOKEN_TRY) && IS_ONE_OF(before, TOKEN_BY, ',', '='))
        return IS_ONE_OF(after, ',', ';', TOKEN_ASC, TOKEN_DESC, TOKEN_DUPLICATES) ||
               (after == '{' && (word != TOKEN_TRY || before == TOKEN_BY));
    return !is_reserved_word(word) && IS_ONE_OF(after, '.', TOKEN_COMPOUND, TOKEN_INCREMENT);
}

bool is_type_name(const char *name) {
    static const char *const names[] = {
        "string", "int",   "long",    "decimal",   "float",      "double",     "bool", "date",   "datetime",
        "byte",   "short", "char",    "boolean",   "String",     "Integer",    "Long", "Float",  "Double",
        "Byte",   "Short", "Boolean", "Character", "BigDecimal", "BigInteger", "Date", "Number", "Object",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

/* After these, a parenthesis holds arguments or a condition. */
static bool owns_parenthesis(int kind) {
    if (is_reserved_word(kind))
        return IS_ONE_OF(kind, TOKEN_IF, TOKEN_WHILE, TOKEN_SWITCH);
    return is_word(kind) &&
           !IS_ONE_OF(kind, TOKEN_WHERE, TOKEN_ON, TOKEN_BY, TOKEN_LIMIT, TOKEN_APPLY, TOKEN_TO, TOKEN_FROM);
}

static bool opens_operand(int kind) {
    if (is_reserved_word(kind))
        return IS_ONE_OF(kind, TOKEN_NEW, TOKEN_NULL, TOKEN_TRUE, TOKEN_FALSE, TOKEN_SWITCH, TOKEN_TRY);
    return is_word(kind) || IS_ONE_OF(kind, TOKEN_NUMBER, TOKEN_STRING, TOKEN_CHARACTER, TOKEN_PLACEHOLDER,
                                      TOKEN_YYerror, '(', '-', '+', '!', '~');
}

/* Makes one token of the cast that opens here, if any, and gives the number of tokens that it took. */
static size_t join_cast(Token *open) {
    if (open[1].kind != TOKEN_NAME || open[1].span.source->text[open[1].span.start] == '`')
        return 1;
    Strings parts = {0};
    const Token *last = open + 1;
    PUSH(parts, token_name(last).text);
    bool qualified = strcmp(parts.items[0], "java") == 0;
    for (; qualified && last[1].kind == '.' && last[2].kind == TOKEN_NAME; last += 2)
        PUSH(parts, token_name(last + 2).text);
    const char *type = parts.items[parts.count - 1];
    /* A constant such as java.lang.Math.PI has a fourth part. */
    if (!(is_type_name(type) || parts.count == 3) || last[1].kind != ')' || !opens_operand(last[2].kind))
        return 1;
    *open = (Token){
        .kind = TOKEN_CAST, .span = span_over(open->span, last[1].span), .text = join_strings(parts, ".")};
    return (size_t)(last + 2 - open);
}

static void settle_words_and_casts(Tokens *tokens) {
    size_t kept = 0;
    int before = TOKEN_END;
    for (size_t i = 0; i < tokens->count;) {
        Token *token = &tokens->items[i];
        if (is_word(token->kind) && names_a_column(before, token->kind, token[1].kind))
            token->kind = TOKEN_NAME;
        i += token->kind == '(' && !owns_parenthesis(before) ? join_cast(token) : 1;
        before = token->kind;
        tokens->items[kept++] = *token;
    }
    tokens->count = kept;
}

static bool is_utf8_text(const Source *source, Diagnostics *diagnostics) {
    const char *text = source->text;
    const char *nul = memchr(text, 0, source->size);
    const char *invalid = (const char *)u8_check((const uint8_t *)text, source->size);
    unsigned at = (unsigned)((nul ? nul : invalid ? invalid : text) - text);
    Span span = {source, at, at + 1};
    if (has_prefix(text, "\xff\xfe") || has_prefix(text, "\xfe\xff") || (nul && at < 2))
        report_error(diagnostics, (Span){source, 0, 0}, "this file is UTF-16 or not text; save it as UTF-8");
    else if (nul)
        report_error(diagnostics, span, "a NUL byte: this file is not text");
    else if (invalid)
        report_error(diagnostics, span, "byte 0x%02X is not valid UTF-8; save this file as UTF-8",
                     (unsigned char)*invalid);
    return !nul && !invalid;
}

Scan scan_source(const Source *source, Diagnostics *diagnostics) {
    Scan scan = {0};
    if (source->size > MAX_SOURCE_SIZE) {
        report_error(diagnostics, (Span){source, 0, 0}, "a job file may hold at most %d MiB",
                     MAX_SOURCE_SIZE >> 20);
        return scan;
    }
    if (!is_utf8_text(source, diagnostics))
        return scan;
    scan.tokens = scan_text(source, source_start(source));
    size_t kept = 0;
    FOR_EACH (token, scan.tokens) {
        if (token.kind == TOKEN_COMMENT)
            PUSH(scan.comments, token);
        else
            scan.tokens.items[kept++] = token;
    }
    scan.tokens.count = kept;
    unsigned end = kept ? scan.tokens.items[kept - 1].span.end : source_start(source);
    PUSH(scan.tokens, (Token){.kind = TOKEN_END, .span = {source, end, end}});
    settle_words_and_casts(&scan.tokens);
    return scan;
}
