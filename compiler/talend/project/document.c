#include "talend/project/document.h"

#include "talend/text.h"
#include <expat.h>
#include <string.h>

enum { MAX_DEPTH = 200, MAX_DOCUMENT_SIZE = 256 << 20 };

typedef struct Reader {
    XML_Parser parser;
    Element *open[MAX_DEPTH + 1]; /* the first holds the root */
    size_t depth;
    const char *refusal;
} Reader;

static void stop(Reader *reader, const char *refusal) {
    reader->refusal = refusal;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void open_element(void *data, const char *name, const char **attributes) {
    Reader *reader = data;
    if (reader->depth == MAX_DEPTH) {
        stop(reader, "elements nest more than 200 deep");
        return;
    }
    const char *colon = strrchr(name, ':'), *local = colon ? colon + 1 : name;
    Element *element = NEW(Element);
    element->name = copy_text(local);
    for (; *attributes; attributes++)
        PUSH(element->attributes, copy_text(*attributes));
    PUSH(reader->open[reader->depth]->children, element);
    reader->open[++reader->depth] = element;
}

static void close_element(void *data, const char *name) {
    (void)name;
    ((Reader *)data)->depth--;
}

static void refuse_doctype(void *data, const char *name, const char *system, const char *public,
                           int internal) {
    (void)name, (void)system, (void)public, (void)internal;
    stop(data, "Talend's files have no DOCTYPE");
}

const Element *read_document(Bytes bytes, const char **fault) {
    if (bytes.size > MAX_DOCUMENT_SIZE) {
        *fault = "it is larger than 256 MiB";
        return NULL;
    }
    Reader reader = {.parser = XML_ParserCreate(NULL), .open = {NEW(Element)}};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, open_element, close_element);
    XML_SetStartDoctypeDeclHandler(reader.parser, refuse_doctype);
    bool read = XML_Parse(reader.parser, bytes.data, (int)bytes.size, XML_TRUE) == XML_STATUS_OK;
    if (!read)
        *fault =
            pool_printf("line %lu: %s", XML_GetCurrentLineNumber(reader.parser),
                        reader.refusal ? reader.refusal : XML_ErrorString(XML_GetErrorCode(reader.parser)));
    XML_ParserFree(reader.parser);
    return read ? reader.open[0]->children.items[0] : NULL;
}

const char *attribute(const Element *element, const char *name) {
    for (size_t i = 0; i < element->attributes.count; i += 2)
        if (strcmp(element->attributes.items[i], name) == 0)
            return element->attributes.items[i + 1];
    return "";
}

bool attribute_is_on(const Element *element, const char *name) {
    return same_text(attribute(element, name), "true");
}

Elements children_named(const Element *element, const char *name) {
    Elements found = {0};
    FOR_EACH (child, element->children)
        if (same_text(child->name, name))
            PUSH(found, child);
    return found;
}
