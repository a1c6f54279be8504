/* Runs expat over the pieces of formats/xml/cutter.h, and tells true places in the file. It never loads an
   external entity, and it limits the expansion of internal ones. */
#ifndef MC_FORMATS_XML_PARSER_H
#define MC_FORMATS_XML_PARSER_H

#include "formats/xml/cutter.h"

/* A piece may grow to the first size, or by the factor if that is more. */
enum { MC_XML_FREE_EXPANSION = 8 << 20, MC_XML_EXPANSION_FACTOR = 10 };

/* The tags of a piece's context are reported too, before those of its body. A name keeps its prefix, or with
   `namespaces` is spelt as formats/tree/names.h says. */
typedef struct mc_xml_handlers {
    void (*start)(void *user, const char *name, const char **attributes); /* names and values, then NULL */
    void (*end)(void *user, const char *name);
    void (*text)(void *user, const char *data, int size);
    /* For an entity that only a DTD outside the document could declare. If NULL, that ends the step. */
    void (*unknown_entity)(void *user, const char *name);
    bool namespaces;
    bool serial; /* one parser takes all pieces in order, and so no context */
} mc_xml_handlers;

typedef struct mc_xml_parser mc_xml_parser;

mc_xml_parser *mc_xml_parser_new(mc_xml_handlers handlers, void *user);
void mc_xml_parser_free(mc_xml_parser *parser);

/* False if the XML is broken, which ends the step, or after mc_xml_halt. */
bool mc_xml_parse_piece(mc_xml_parser *parser, mc_task *task, const mc_xml_piece *piece);

/* The rest is for handlers. After a halt they may still be called once or twice. */
void mc_xml_halt(mc_xml_parser *parser);
mc_text mc_xml_markup(const mc_xml_parser *parser); /* what is being reported, as the piece's body has it */
mc_origin mc_xml_origin(mc_xml_parser *parser, const char *at); /* quick while `at` moves forward */

/* Expat drops an unknown entity from an attribute's value without a word. This gives the name of one in that
   attribute of the start tag in hand, or empty text. */
mc_text mc_xml_unknown_entity_in(const mc_xml_parser *parser, mc_text local_name);

#endif
