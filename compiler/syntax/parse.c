#include "syntax/parse.h"

#include "parser.h"

enum { MAX_SYNTAX_ERRORS = 50 };

const Token *next_token(Parser *parser) {
    if (!parser->started) {
        parser->started = true;
        return &parser->start;
    }
    const Token *token = parser->current = &parser->tokens.items[parser->next];
    parser->next += token->kind != TOKEN_END;
    if (token->fault)
        report_error(parser->diagnostics, token->fault->span, "%s", token->fault->message);
    return token;
}

void refuse_nesting(Parser *parser, Span span) {
    report_error(parser->diagnostics, span,
                 "this nests more than %d levels deep (each operator of a chain counts); split it with 'var'",
                 MAX_NESTING);
}

/* Whether a statement goes on after a closing brace. */
static bool continues_statement(int kind) {
    return IS_ONE_OF(kind, ';', ',', ')', ']', '?', '@', '=', '{', TOKEN_ELSE, TOKEN_CATCH, TOKEN_FROM);
}

static size_t end_of_statement(Tokens tokens, size_t first, size_t failed) {
    /* Java's three-part loop has semicolons before its body. */
    bool ends_with_body = tokens.items[first].kind == TOKEN_FOR && tokens.items[first + 1].kind == '(';
    int depth = 0;
    size_t i = first;
    for (; tokens.items[i].kind != TOKEN_END; i++) {
        int kind = tokens.items[i].kind;
        depth += (kind == '{') - (kind == '}');
        if (i < failed)
            continue;
        if (depth < 0)
            return i == first ? i + 1 : i;
        bool ends =
            kind == '}' ? !continues_statement(tokens.items[i + 1].kind) : kind == ';' && !ends_with_body;
        if (depth == 0 && ends)
            return i + 1;
    }
    return i;
}

bool skip_statement(Parser *parser, Span broken) {
    size_t failed = (size_t)(parser->current - parser->tokens.items);
    size_t first = token_at(parser->tokens, broken.start);
    if (++parser->error_count == MAX_SYNTAX_ERRORS) {
        report_error(parser->diagnostics, parser->current->span, "too many syntax errors; stopping here");
        return false;
    }
    bool at_next_statement = parser->semicolon_missing && first < failed;
    parser->semicolon_missing = false;
    parser->next = at_next_statement ? failed : end_of_statement(parser->tokens, first, failed);
    return parser->tokens.items[parser->next].kind != TOKEN_END;
}

static const Node *find_too_deep(const Node *node, int depth) {
    if (depth > MAX_NESTING)
        return node;
    Nodes children = node_children(node);
    FOR_EACH (child, children) {
        const Node *found = find_too_deep(child, depth + 1);
        if (found)
            return found;
    }
    return NULL;
}

/* Parentheses leave no node, so the depth of the tree does not bound them. */
static bool brackets_are_shallow(Parser *parser) {
    int depth = 0;
    FOR_EACH (token, parser->tokens) {
        depth += bracket_step(token.kind);
        if (depth > MAX_NESTING) {
            refuse_nesting(parser, token.span);
            return false;
        }
    }
    return true;
}

static Nodes parse(int start, const Source *source, Diagnostics *diagnostics) {
    Parser parser = {.source = source,
                     .diagnostics = diagnostics,
                     .start = {.kind = start, .span = {source, 0, 0}},
                     .tokens = scan_source(source, diagnostics).tokens};
    if (parser.tokens.count == 0 || !brackets_are_shallow(&parser) || yyparse(&parser) != 0)
        return (Nodes){0};
    FOR_EACH (node, parser.result) {
        const Node *too_deep = find_too_deep(node, 1);
        if (too_deep) {
            refuse_nesting(&parser, too_deep->span);
            return (Nodes){0};
        }
    }
    return parser.result;
}

Nodes parse_job(const Source *source, Diagnostics *diagnostics) {
    return parse(TOKEN_START_JOB, source, diagnostics);
}

Node *parse_expression(const Source *source, Diagnostics *diagnostics) {
    Diagnostics own = {0}; /* the caller's count would not grow for an error that it already holds */
    Nodes result = parse(TOKEN_START_EXPRESSION, source, &own);
    copy_diagnostics(diagnostics, &own);
    return own.error_count || !result.count ? NULL : result.items[0];
}
