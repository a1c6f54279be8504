/* The ways from an element to the fields of its record. */
#ifndef MC_FORMATS_XML_ROUTES_H
#define MC_FORMATS_XML_ROUTES_H

#include "formats/tree/binder.h"

/* A field of the outermost record whose path starts at an element above the record's. */
typedef struct mc_xml_outer_field {
    const mc_tree_member *member;
    size_t up; /* 0 for a path from the top of the document */
} mc_xml_outer_field;

typedef struct mc_xml_routes {
    mc_tree_scope *outer_scope; /* leads to the outer fields, from wherever their paths start */
    mc_xml_outer_field *outer_fields;
    size_t outer_count;
    bool names_namespaces;
} mc_xml_routes;

/* Gives each shape of the binder's plan its scope and its `text` member. */
mc_xml_routes mc_xml_lay_routes(mc_tree_binder *binder);

#endif
