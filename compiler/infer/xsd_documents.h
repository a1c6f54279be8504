/* The elements of an XSD, and of those that it includes or imports from the local disk. */
#ifndef MAPC_INFER_XSD_DOCUMENTS_H
#define MAPC_INFER_XSD_DOCUMENTS_H

#include "infer/infer.h"
#include "support/name_table.h"
#include <stdbool.h>

#define XSD_NAMESPACE "http://www.w3.org/2001/XMLSchema"

typedef struct XsdNode {
    const char *kind; /* its local name */
    NameTable attributes;
    struct XsdNode *parent;
    VECTOR(struct XsdNode *) children;
    const char *target;           /* the namespace of what its document declares */
    struct StarterSchema *schema; /* for a complex type, once it is made */
} XsdNode;

typedef VECTOR(XsdNode *) XsdNodes;

typedef struct XsdSet {
    const Sample *sample;
    XsdNodes documents; /* the sample's first */
    size_t node_count;
    NameTable globals, users, paths;
    Strings unread; /* the locations that are not local files */
} XsdSet;

XsdSet read_xsd_set(const Sample *sample);

const char *xsd_attribute(const XsdNode *node, const char *name); /* or NULL */
XsdNode *xsd_child(const XsdNode *node, const char *kind);        /* or NULL */
const char *xsd_local_name(const char *name);

/* The namespace of a name with a prefix, where the node stands. */
const char *xsd_namespace(const XsdNode *node, const char *name);

/* The global declaration of that kind which a name in one of the node's attributes means, or NULL. */
XsdNode *xsd_find(const XsdSet *set, const XsdNode *node, const char *kind, const char *name);

/* The nodes whose `ref`, `base` or `substitutionGroup` has that local name. */
XsdNodes xsd_users(const XsdSet *set, const char *attribute, const char *name);

#endif
