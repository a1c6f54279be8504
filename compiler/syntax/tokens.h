/* A job's tokens, as the parser and the formatter see them. The kinds are those of grammar/parser.y. */
#ifndef MAPC_SYNTAX_TOKENS_H
#define MAPC_SYNTAX_TOKENS_H

#include "syntax/diagnostics.h"
#include "syntax/tree.h"

typedef struct Token {
    int kind;    /* a TOKEN_ constant, or the character itself; TOKEN_YYerror for what is not a token */
    Operator op; /* of `+=`, `++` and their kin */
    Span span;
    const char *text; /* a literal's value, a name, or a cast's type */
    size_t text_size;
    const Diagnostic *fault; /* why it is not a token */
} Token;

typedef VECTOR(Token) Tokens;

typedef struct Scan {
    Tokens tokens; /* ends with TOKEN_END; empty if the text as a whole was refused */
    Tokens comments;
} Scan;

Scan scan_source(const Source *source, Diagnostics *diagnostics);

/* The index of the first token that starts at the offset or after it. */
size_t token_at(Tokens tokens, unsigned offset);

/* A statement without its bodies, such as `if (a)`. Any other span stays whole. */
Span statement_head(Tokens tokens, Span span);

Name token_name(const Token *token);
bool is_type_name(const char *name); /* of mapc or of Java */
bool is_word(int kind);
bool is_reserved_word(int kind);
bool is_statement_word(int kind); /* of those that are not reserved */
Strings statement_words(void);    /* all that can open a statement */
int bracket_step(int kind);       /* 1 if it opens, -1 if it closes, else 0 */

bool is_among(int kind, const int *kinds, size_t count);
#define IS_ONE_OF(kind, ...)                                                                                 \
    is_among(kind, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

/* From grammar/. */
Tokens scan_text(const Source *source, unsigned start);
const char *token_spelling(int kind);

#endif
