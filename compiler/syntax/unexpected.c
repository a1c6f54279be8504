/* Puts a syntax error into words. */
#include "syntax/parse_state.h"

#include "parser.h"
#include <string.h>

enum { MAX_CHOICES = 6 };

static bool expects(Expected expected, int kind) {
    return is_among(kind, expected.items, expected.count);
}

static const char *describe_kind(int kind) {
    if (kind > 0 && kind < 128)
        return pool_printf("'%c'", kind);
    bool is_class = IS_ONE_OF(kind, TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING);
    return is_class ? token_spelling(kind) : pool_printf("'%s'", token_spelling(kind));
}

static const char *describe_place(const Token *found) {
    if (found->kind == TOKEN_END)
        return "at the end";
    if (found->kind == TOKEN_STRING || found->kind == TOKEN_CHARACTER)
        return "before this text";
    return pool_printf("before '%s'", span_text(found->span));
}

static bool extends_expression(int kind) {
    return (kind >= TOKEN_RANGE && kind <= TOKEN_SHIFT_RIGHT_UNSIGNED) ||
           IS_ONE_OF(kind, '+', '-', '*', '/', '%', '&', '|', '^', '<', '>', '?', '!', '.', '(', '[',
                     TOKEN_IN);
}

/* What could go on with the words before, but is seldom what was meant. */
static bool is_unlikely(int kind, Expected expected) {
    if (expects(expected, '+') && extends_expression(kind))
        return true;
    if ((expects(expected, '?') || expects(expected, '@')) && IS_ONE_OF(kind, '(', '?', '@'))
        return true;
    if (expects(expected, TOKEN_COMPOUND))
        return kind != '=';
    return is_word(kind) && (expects(expected, ')') || expects(expected, ']'));
}

static const char *describe_choices(Expected expected, const Token *found) {
    Strings choices = {0};
    FOR_EACH (kind, expected)
        if (!is_unlikely(kind, expected))
            PUSH(choices, describe_kind(kind));
    if (expects(expected, ';') &&
        (expects(expected, '+') || !is_word(found->kind) || choices.count > MAX_CHOICES))
        return "';'";
    if (choices.count < 2)
        return join_strings(choices, "");
    const char *last = choices.items[--choices.count];
    return pool_printf("%s or %s", join_strings(choices, ", "), last);
}

/* Where a name would do, so would most keywords; the construct is named instead. */
static const char *describe_expected(Expected expected, const Token *found) {
    if (!expects(expected, TOKEN_NAME) || expects(expected, '*'))
        return describe_choices(expected, found);
    if (expects(expected, ';') && expects(expected, TOKEN_WHILE))
        return "a statement";
    if (expects(expected, TOKEN_NUMBER))
        return "an expression";
    if (expects(expected, '['))
        return "a type";
    return expects(expected, '}') ? "a column or '}'" : "a name";
}

static const char *suggest_keyword(const Token *misspelt, Expected expected) {
    Strings keywords = {0};
    FOR_EACH (kind, expected)
        if (is_word(kind) && kind != TOKEN_NAME)
            PUSH(keywords, token_spelling(kind));
    return suggestion(token_name(misspelt).text, keywords);
}

static bool is_spelt(const Token *token, const char *word) {
    return token->kind == TOKEN_NAME && strcasecmp(token_name(token).text, word) == 0;
}

/* Two words in a row open this statement, and the first is no keyword. */
static void report_unknown_statement(Parser *parser, const Token *first) {
    Expected openings = {0};
    for (int kind = TOKEN_NAME; is_word(kind); kind++)
        if (is_statement_word(kind) || IS_ONE_OF(kind, TOKEN_LOOKUP, TOKEN_RETURN, TOKEN_FOR))
            PUSH(openings, kind);
    const char *advice = suggest_keyword(first, openings);
    if (is_spelt(first, "left") || is_spelt(first, "join"))
        advice = "; a join is written 'lookup flow on condition;', which is a left one without 'inner'";
    if (!*advice && first[2].kind == '=')
        advice = "; a variable is declared as 'var name = value;'";
    report_error(parser->diagnostics, first->span, "no statement starts with '%s'%s", span_text(first->span),
                 advice);
}

/* The kind of the token so many places before the unexpected one. */
static int kind_before(const Parser *parser, int distance) {
    return parser->current - parser->tokens.items >= distance ? parser->current[-distance].kind : TOKEN_END;
}

static bool is_in_loop_header(const Parser *parser) {
    return kind_before(parser, 3) == TOKEN_FOR && kind_before(parser, 2) == '(';
}

/* What SQL would say in an expression, or NULL. */
static const char *sql_hint(const Parser *parser, Expected expected) {
    const Token *found = parser->current;
    if (expects(expected, TOKEN_AND) && is_spelt(found, "and"))
        return "; did you mean '&&'?";
    if (expects(expected, TOKEN_OR) && is_spelt(found, "or"))
        return "; did you mean '||'?";
    if (expects(expected, TOKEN_EQUAL) && is_spelt(found, "is"))
        return "; write '== null' or '!= null'";
    if (found->kind == '>' && kind_before(parser, 1) == '<')
        return "; did you mean '!='?";
    if (found->kind == '*' && kind_before(parser, 1) == '(' && found[1].kind == ')')
        return "; count() counts the rows";
    if (found->kind == ',' && kind_before(parser, 3) == TOKEN_IN && kind_before(parser, 2) == '(')
        return "; a list goes in square brackets";
    if (found->kind == TOKEN_IF && expects(expected, TOKEN_NUMBER) && found[1].kind == '(')
        return "; a choice of values is written 'condition ? a : b'";
    return NULL;
}

/* The form of a declaration that was begun in another way, or NULL. */
static const char *form_hint(const Parser *parser, Expected expected) {
    int found = parser->current->kind, opening = kind_before(parser, 2);
    if (opening == TOKEN_INPUT && expects(expected, ':'))
        return "; write 'input name: Schema from source;', or let 'mapc infer FILE' write it";
    if (opening == TOKEN_PARAM && expects(expected, ':'))
        return "; write 'param name: type = value;'";
    if (expects(expected, ':') && expected.count == 1 && IS_ONE_OF(opening, '{', ';'))
        return "; a column is declared as 'name: type;', with any name that is not one word in `backticks`";
    if (found == '=' && opening == ',' && expects(expected, ':'))
        return "; an option is written 'name: value'";
    if (found == '=' && opening == ',' && expects(expected, ';'))
        return "; columns are separated by ';', not ','";
    if (found == ';' && opening == '.' && expects(expected, TOKEN_COMPOUND))
        return "; a column is written 'name = flow.column;'";
    return NULL;
}

static const char *hint(const Parser *parser, Expected expected) {
    const Token *found = parser->current;
    const char *habit = sql_hint(parser, expected), *form = form_hint(parser, expected);
    if (habit || form)
        return habit ? habit : form;
    if (expects(expected, TOKEN_NAME))
        return is_reserved_word(found->kind) && !expects(expected, ';')
                   ? pool_printf("; it is a reserved word, so as a name it is written `%s`",
                                 span_text(found->span))
                   : "";
    if (is_in_loop_header(parser))
        return "; a loop is written 'for (x in list)' or 'for (i in range(n))'";
    if (found->kind == '=' && expects(expected, TOKEN_EQUAL))
        return "; compare with '=='";
    if (found->kind == TOKEN_INCREMENT || found->kind == TOKEN_COMPOUND)
        return "; an assignment is a statement of its own";
    if (expects(expected, '{') && IS_ONE_OF(kind_before(parser, 1), ')', TOKEN_ELSE) && expected.count <= 2)
        return "; a body needs braces";
    return found->kind == TOKEN_NAME ? suggest_keyword(found, expected) : "";
}

static const Token *unclosed_bracket(const Parser *parser) {
    int depth = 0;
    for (const Token *token = parser->current; token > parser->tokens.items;)
        if ((depth += bracket_step((--token)->kind)) > 0)
            return token;
    return NULL;
}

static bool opens_line(const Parser *parser, const Token *token) {
    return token > parser->tokens.items && span_line(token->span).start >= token[-1].span.end;
}

/* A word such as `input` might also be a variable's name, but that reading only clutters the message. */
static Expected as_keyword(Expected expected) {
    Expected kept = {0};
    FOR_EACH (kind, expected)
        if (!IS_ONE_OF(kind, '=', ',', '.', '(', '[', TOKEN_RANGE, TOKEN_COMPOUND, TOKEN_INCREMENT))
            PUSH(kept, kind);
    return kept;
}

void report_unexpected(Parser *parser, Expected expected) {
    const Token *found = parser->current;
    if (found == parser->reported)
        return;
    parser->reported = found;
    const Token *unclosed = found->kind == TOKEN_END ? unclosed_bracket(parser) : NULL;
    if (unclosed) {
        report_error(parser->diagnostics, unclosed->span, "this '%c' is never closed", unclosed->kind);
        return;
    }
    if (found->kind == '}' && expects(expected, TOKEN_END) && expects(expected, ';')) {
        report_error(parser->diagnostics, found->span, "this '}' closes nothing");
        return;
    }
    if (expects(expected, TOKEN_COMPOUND) && IS_ONE_OF(kind_before(parser, 2), TOKEN_END, ';', '{', '}')) {
        if (is_statement_word(kind_before(parser, 1))) {
            expected = as_keyword(expected);
        } else if (is_word(found->kind)) {
            report_unknown_statement(parser, found - 1);
            return;
        }
    }
    const char *wanted = describe_expected(expected, found), *advice = hint(parser, expected);
    Span span = found->span;
    if (expects(expected, ';') && !expects(expected, TOKEN_NAME) && opens_line(parser, found) && !*advice) {
        parser->semicolon_missing = is_word(found->kind);
        span.start = span.end = found[-1].span.end;
        wanted = "';'";
    }
    report_error(parser->diagnostics, span, "expected %s %s%s", wanted, describe_place(found), advice);
}
