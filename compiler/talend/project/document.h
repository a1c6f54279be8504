/* An XML document as a tree of elements with attributes, which is all that Talend's files use. */
#ifndef MAPC_TALEND_PROJECT_DOCUMENT_H
#define MAPC_TALEND_PROJECT_DOCUMENT_H

#include "support/files.h"

typedef struct Element Element;
typedef VECTOR(const Element *) Elements;

struct Element {
    const char *name;   /* without its prefix */
    Strings attributes; /* each name, then its value */
    Elements children;
};

/* Gives the root, or NULL and the fault. */
const Element *read_document(Bytes bytes, const char **fault);

const char *attribute(const Element *element, const char *name); /* "" if it is absent */
bool attribute_is_on(const Element *element, const char *name);
Elements children_named(const Element *element, const char *name);

#endif
