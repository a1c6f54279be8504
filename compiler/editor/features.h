/* What the language server answers. Each answer is in the protocol's form, and NULL is its null. */
#ifndef MAPC_EDITOR_FEATURES_H
#define MAPC_EDITOR_FEATURES_H

#include "syntax/source.h"
#include <jansson.h>

typedef struct Question {
    const Source *source;
    unsigned offset; /* of the cursor */
    const json_t *params;
    const char *refusal; /* set by a feature that cannot do what was asked */
} Question;

typedef json_t *Feature(Question *question);

Feature find_problems, format_document;                  /* document.c */
Feature find_completions;                                /* completion.c */
Feature describe_name, find_definition, find_references; /* navigation.c */
Feature rename_name;                                     /* rename.c */

#endif
