#include "formats/xml/escape.h"

typedef struct reference {
    char text[MC_TREE_LONGEST_ESCAPE - 1];
    uint8_t size;
} reference;

#define REFERENCE(text)                                                                                      \
    { text, sizeof(text) - 1 }

/* A reader would turn a bare CR into LF, and in an attribute any white space into a blank. */
static const reference in_text['>' + 1] = {
    ['<'] = REFERENCE("&lt;"),   ['>'] = REFERENCE("&gt;"), ['&'] = REFERENCE("&amp;"),
    ['\r'] = REFERENCE("&#13;"), ['"'] = REFERENCE("\""),   ['\t'] = REFERENCE("\t"),
    ['\n'] = REFERENCE("\n")};
static const reference in_attributes['>' + 1] = {
    ['<'] = REFERENCE("&lt;"),   ['>'] = REFERENCE("&gt;"),   ['&'] = REFERENCE("&amp;"),
    ['\r'] = REFERENCE("&#13;"), ['"'] = REFERENCE("&quot;"), ['\t'] = REFERENCE("&#9;"),
    ['\n'] = REFERENCE("&#10;")};

typedef struct escaping {
    mc_task *task;
    const reference *references;
} escaping;

static inline char *escape(void *context, char *at, const char *special) {
    const escaping *self = context;
    const uint8_t *bytes = (const uint8_t *)special;
    if (*bytes != 0xEF && self->references[*bytes].size > 0) {
        memcpy(at, &self->references[*bytes], sizeof(reference));
        return at + self->references[*bytes].size;
    }
    if (*bytes == 0xEF && (bytes[1] != 0xBF || bytes[2] < 0xBE))
        return at + 1;
    unsigned code = *bytes == 0xEF ? 0xFFC0u | (bytes[2] & 0x3Fu) : *bytes;
    mc_fail(self->task, "format", "XML cannot carry the character U+%04X", code);
    return NULL;
}

char *mc_xml_write_escaped(const mc_tree_output *output, char *at, mc_text text, bool in_attribute) {
    escaping self = {output->task, in_attribute ? in_attributes : in_text};
    return mc_tree_copy_escaped(output, at, text, mc_xml_specials, escape, &self);
}
