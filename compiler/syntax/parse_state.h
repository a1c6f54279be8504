/* What the grammar calls to get tokens, to report errors and to go on after them. */
#ifndef MAPC_SYNTAX_PARSE_STATE_H
#define MAPC_SYNTAX_PARSE_STATE_H

#include "syntax/parse.h"
#include "syntax/tokens.h"

typedef struct Parser {
    const Source *source;
    Diagnostics *diagnostics;
    Token start; /* tells the grammar what to parse */
    bool started;
    Tokens tokens;
    size_t next;
    const Token *current;   /* the last one read */
    const Token *reported;  /* the last one that was unexpected */
    bool semicolon_missing; /* at the end of the line before `reported` */
    int error_count;
    Nodes result;
} Parser;

typedef VECTOR(int) Expected; /* token kinds */

const Token *next_token(Parser *parser);
void report_unexpected(Parser *parser, Expected expected);
void refuse_nesting(Parser *parser, Span span);

/* Moves past the statement that starts at `broken`. False if parsing should stop. */
bool skip_statement(Parser *parser, Span broken);

#endif
