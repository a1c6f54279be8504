/* The formatter prints a job's own tokens. The tree only decides what may go in the gap before each. */
#ifndef MAPC_FORMAT_LAYOUT_H
#define MAPC_FORMAT_LAYOUT_H

#include "syntax/tokens.h"

enum { LINE_WIDTH = 110, INDENT = 2, CONTINUATION = 4 };

/* Gaps that all become line ends if the tokens from the group's first to `last` do not fit on one line. */
typedef struct Group {
    size_t last;
    size_t anchor;      /* its lines are indented from the line of this token */
    struct Group *next; /* that starts at the same token */
    bool broken;        /* set by the printer */
} Group;

typedef struct Gap {
    bool space;
    Group *group; /* NULL if no line ends here but after a comment */
    int indent;
    bool always;    /* a line end */
    bool fills;     /* a line end only if the next item does not fit */
    bool statement; /* a blank line here is kept */
    bool closes;    /* comments here are indented as the contents are */
} Gap;

typedef struct Piece {
    Gap gap; /* before it */
    const char *text;
    Group *groups; /* that start here */
} Piece;

typedef struct Layout {
    Tokens tokens; /* without those that mean nothing */
    Piece *pieces; /* one for each token */
} Layout;

Layout lay_out(Nodes job, Tokens tokens);
const char *print_layout(Layout layout, Tokens comments);

#endif
