/* Text to tree. After a syntax error the parser reports it and goes on with the next statement. */
#ifndef MAPC_SYNTAX_PARSE_H
#define MAPC_SYNTAX_PARSE_H

#include "syntax/diagnostics.h"
#include "syntax/tree.h"

/* No tree is deeper than this, so that later passes may recurse. */
enum { MAX_NESTING = 1000 };

Nodes parse_job(const Source *source, Diagnostics *diagnostics);
Node *parse_expression(const Source *source, Diagnostics *diagnostics); /* NULL after an error */

#endif
