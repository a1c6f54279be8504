/* The kinds of component, and the conversion of one. */
#ifndef MAPC_TALEND_COMPONENTS_COMPONENT_H
#define MAPC_TALEND_COMPONENTS_COMPONENT_H

#include "talend/importer.h"

typedef void Converter(Import *im, Component *c);

typedef enum ComponentFlags {
    ACTS = 1,        /* it is an action, done once or for each row; any other declares flows */
    ITERATES = 2,    /* it follows its own Iterate links */
    TAKES_ROWS = 4,  /* it never runs without an input */
    GIVES_ROWS = 8,  /* it never runs without an output */
    KEEPS_ROWS = 16, /* its output has the columns of its input */
    MERGES = 32,     /* it gathers the rows of all iterations */
    JOINS = 64,      /* it takes several inputs */
} ComponentFlags;

typedef struct ComponentType {
    const char *kinds; /* words */
    Converter *convert;
    unsigned flags;
    const char *harmless; /* words: settings that matter only if the converter reads them */
    Columns (*written)(Import *im, Component *c); /* for a target: its columns, with their annotations */
} ComponentType;

const ComponentType *type_of_component(Component *c); /* table.c */
void convert_component(Import *im, Component *c);

#endif
