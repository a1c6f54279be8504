/* The scanner's actions. Each takes a token whose span is set, fills in the rest and gives its kind. */
#ifndef MAPC_SYNTAX_LITERALS_H
#define MAPC_SYNTAX_LITERALS_H

#include "syntax/tokens.h"

int read_number(Token *token);
int read_string(Token *token);
int read_text_block(Token *token);
int read_character(Token *token);
int read_name(Token *token);
int read_quoted_name(Token *token);

/* The lines between the quotes of a sound text block, as written but for their common indentation. */
Strings text_block_lines(Span span);

/* `offset` and `size` pick the bytes of the token to underline. */
int refuse_token(Token *token, size_t offset, size_t size, const char *message);
int refuse_character(Token *token, size_t offset);
int refuse_number(Token *token);

#endif
