/* Text as XML carries it. */
#ifndef MC_FORMATS_XML_ESCAPE_H
#define MC_FORMATS_XML_ESCAPE_H

#include "formats/tree/output.h"

/* 0xEF starts U+FFFE and U+FFFF, which XML forbids. */
static inline mc_vector mc_xml_specials(mc_vector bytes) {
    return mc_vector_equals(bytes | 2, '>') | mc_vector_equals(bytes | 4, '&') |
           mc_vector_equals(bytes & 0xE0, 0) | mc_vector_equals(bytes, (char)0xEF);
}

char *mc_xml_write_escaped(const mc_tree_output *output, char *at, mc_text text, bool in_attribute);

/* A character that XML cannot carry is a row error. */
MC_TREE_INLINE char *mc_xml_write_text(const mc_tree_output *output, char *at, mc_text text,
                                       bool in_attribute) {
    at = mc_tree_room(output, at, MC_TREE_SHORT_TEXT + 8);
    if (mc_tree_copy_short(output->task, at, text, mc_xml_specials))
        return at + text.size;
    return mc_xml_write_escaped(output, at, text, in_attribute);
}

#endif
