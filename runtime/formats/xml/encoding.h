/* The encoding that a document states for itself. */
#ifndef MC_FORMATS_XML_ENCODING_H
#define MC_FORMATS_XML_ENCODING_H

#include "formats/tree/documents.h"

/* Before the first read: has the document in hand decoded as its mark or its declaration says. */
void mc_xml_decode_document(mc_tree_documents *documents, mc_task *task);

#endif
