/* The text of job files, and places in it. */
#ifndef MAPC_SYNTAX_SOURCE_H
#define MAPC_SYNTAX_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct Source {
    const char *path; /* as the user or the including file gave it */
    const char *text; /* with a NUL after it */
    size_t size;
    struct LineIndex *lines;
} Source;

typedef struct Span {
    const Source *source;
    unsigned start, end; /* byte offsets */
} Span;

typedef struct Position {
    int line, column; /* from 1; columns count code points */
} Position;

enum { MAX_SOURCE_SIZE = 16 << 20 };

const Source *source_read(const char *path); /* NULL, with errno set, if it cannot be read */
const Source *source_of_text(const char *path, const char *text, size_t size);
const Source *source_of_stream(const char *path, FILE *stream); /* as source_read */
unsigned source_start(const Source *source);                    /* the offset after a UTF-8 mark */

/* An editor's text for a file, which source_read then gives in place of the file's; NULL for none. */
extern const Source *(*unsaved_source)(const char *path);

Span source_line(const Source *source, size_t index); /* from 0; past the last, it is the text's end */
/* Its path from the folder of `root`, if it lies beneath that. */
const char *source_name(const Source *source, const Source *root);

Position span_position(Span span);
int span_line_number(Span span); /* quicker than that on a long line */
const char *span_text(Span span);
Span span_line(Span span); /* the line on which it starts, without the line end */
Span span_over(Span first, Span last);
bool span_holds(Span outer, Span inner);

#endif
