/* Runs the runtime's XML parser over a whole document, which may have any size. */
#ifndef MAPC_INFER_MARKUP_H
#define MAPC_INFER_MARKUP_H

#include "formats/xml/parser.h"
#include "infer/infer.h"

/* Gives the document's size. Broken XML ends the process. */
uint64_t read_markup(const Sample *sample, mc_xml_handlers handlers, void *user);

#endif
