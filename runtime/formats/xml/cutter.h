/* Cuts an XML document into pieces that separate parsers can read side by side. A piece ends after a tag that
   lies outside every record, and comes with its context: the prolog and the start tags that are open where it
   begins. The scan is exact for well-formed XML. In any other document, the piece that holds the first fault
   still begins at a true place, so its parser reports that fault. */
#ifndef MC_FORMATS_XML_CUTTER_H
#define MC_FORMATS_XML_CUTTER_H

#include "formats/tree/window.h"
#include "formats/xml/path.h"

/* Zeroed is ready. */
typedef struct mc_xml_piece {
    mc_buffer context, body;
    mc_tree_place place; /* of the body */
    bool first, last;    /* of its document */
    bool too_long;       /* it ends inside a record or text that has passed the limit */
} mc_xml_piece;

void mc_xml_piece_free(mc_xml_piece *piece);

typedef struct mc_xml_cutter mc_xml_cutter;

/* `reader` gives UTF-8, and `origin` is the document's line 0. The reader and the path outlive the cutter. */
mc_xml_cutter *mc_xml_cutter_new(mc_task *task, mc_reader *reader, mc_origin origin,
                                 const mc_xml_record_path *records);
void mc_xml_cutter_free(mc_xml_cutter *cutter); /* NULL is allowed */

/* False after the last piece. One thread at a time. */
bool mc_xml_cut(mc_xml_cutter *cutter, mc_task *task, mc_xml_piece *piece);

#endif
