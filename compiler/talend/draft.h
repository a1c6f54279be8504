/* A job's whole text, before it is mended and laid out. */
#ifndef MAPC_TALEND_DRAFT_H
#define MAPC_TALEND_DRAFT_H

#include "talend/importer.h"

enum { MAX_COMPONENTS = 2000 };

/* Also gives the conversion its params. `text` is that of the document with this root. */
const char *draft_of(Importer *importer, Conversion *conversion, const Element *root, const char *text);

#endif
