/* The simple types of an XSD. */
#ifndef MAPC_INFER_XSD_VALUES_H
#define MAPC_INFER_XSD_VALUES_H

#include "infer/starter.h"
#include "infer/xsd_documents.h"

/* The type that an attribute of the node names, or else the one that it holds. NULL for one of XSD's own, and
   if there is none. One that is declared nowhere ends the process. */
XsdNode *xsd_type_of(const XsdSet *set, const XsdNode *node, const char *attribute);

/* Types the field by that type, which is simple. */
void conclude_xsd_value(const XsdSet *set, const XsdNode *node, const char *attribute, StarterField *field);

_Noreturn void refuse_unknown_name(const XsdSet *set, const char *name);

#endif
