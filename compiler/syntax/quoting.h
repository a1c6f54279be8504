/* How a text is written in a job. */
#ifndef MAPC_SYNTAX_QUOTING_H
#define MAPC_SYNTAX_QUOTING_H

/* A literal that shows every character. It may also stand in a comment. */
const char *as_literal(const char *text);

/* Or a plain literal, if it is one line. For SQL, since the blanks around a line end may change. */
const char *as_text_block(const char *text);

#endif
