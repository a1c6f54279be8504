#include "formats/xml/escape.h"

/* A reader would turn a bare CR into LF, and in an attribute any white space into a blank. */
static const char *reference_for(char byte, bool in_attribute) {
    switch (byte) {
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '&':
        return "&amp;";
    case '\r':
        return "&#13;";
    case '"':
        return in_attribute ? "&quot;" : "\"";
    case '\t':
        return in_attribute ? "&#9;" : "\t";
    case '\n':
        return in_attribute ? "&#10;" : "\n";
    default:
        return NULL;
    }
}

char *mc_xml_write_escaped(const mc_tree_output *output, char *at, mc_text text, bool in_attribute) {
    for (size_t done = 0;; done++) {
        at = mc_tree_room(output, at, text.size - done + 16);
        size_t run = mc_tree_copy_run(at, text.data + done, text.size - done, mc_xml_specials);
        at += run;
        done += run;
        if (done == text.size)
            return at;
        const uint8_t *bytes = (const uint8_t *)text.data + done;
        const char *reference = reference_for(text.data[done], in_attribute);
        if (reference) {
            at = stpcpy(at, reference);
        } else if (bytes[0] == 0xEF && (bytes[1] != 0xBF || bytes[2] < 0xBE)) {
            *at++ = text.data[done];
        } else {
            unsigned code = bytes[0] == 0xEF ? 0xFFC0u | (bytes[2] & 0x3Fu) : bytes[0];
            mc_fail(output->task, "format", "XML cannot carry the character U+%04X", code);
            return NULL;
        }
    }
}
