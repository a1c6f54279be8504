/* The encoding that a document states for itself. */
#ifndef MC_FORMATS_XML_ENCODING_H
#define MC_FORMATS_XML_ENCODING_H

#include "formats/tree/documents.h"

/* As its mark or its declaration says. */
mc_tree_encoding_finder mc_xml_encoding;

#endif
