#include "formats/xml/parser.h"

#include "base/memory.h"
#include "formats/tree/names.h"
#include "values/text.h"
#include <search.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#define XML_DTD /* as expat was built; its header then declares the limits on expansion */
#include <expat.h>

struct mc_xml_parser {
    XML_Parser expat;
    mc_xml_handlers handlers;
    void *user;
    unsigned long salt;
    mc_task *task;
    const mc_xml_piece *piece;
    int64_t body_index; /* expat's index of the body's first byte */
    const char *counted;
    mc_origin counted_origin, first_line;
    bool has_outside_dtd;
    void *entities; /* a search tree of the declared names, as mc_text */
};

/* Expat gives most handlers the user's pointer, so these find the parser here. */
static _Thread_local mc_xml_parser *running;

mc_xml_parser *mc_xml_parser_new(mc_xml_handlers handlers, void *user) {
    mc_xml_parser *parser = mc_allocate(sizeof *parser);
    parser->handlers = handlers;
    parser->user = user;
    parser->expat =
        handlers.namespaces ? XML_ParserCreateNS(NULL, MC_TREE_NAMESPACE_MARK) : XML_ParserCreate(NULL);
    if (!parser->expat)
        mc_die("out of memory");
    /* Left to itself, expat asks the kernel for a salt at each document. */
    if (getrandom(&parser->salt, sizeof parser->salt, 0) < 0)
        parser->salt = 0;
    return parser;
}

void mc_xml_parser_free(mc_xml_parser *parser) {
    XML_ParserFree(parser->expat);
    tdestroy(parser->entities, mc_free);
    mc_free(parser);
}

void mc_xml_halt(mc_xml_parser *parser) {
    XML_StopParser(parser->expat, XML_FALSE);
}

mc_text mc_xml_markup(const mc_xml_parser *parser) {
    const mc_buffer *body = &parser->piece->body;
    int64_t index = XML_GetCurrentByteIndex(parser->expat) - parser->body_index;
    if (index < 0 || (uint64_t)index > body->size)
        return (mc_text){body->data + (index < 0 ? 0 : body->size), 0};
    return (mc_text){body->data + index, (size_t)XML_GetCurrentByteCount(parser->expat)};
}

mc_origin mc_xml_origin(mc_xml_parser *parser, const char *at) {
    if (at < parser->counted)
        return parser->counted_origin - mc_tree_count_lines(at, parser->counted);
    parser->counted_origin += mc_tree_count_lines(parser->counted, at);
    parser->counted = at;
    return parser->counted_origin;
}

static int compare_names(const void *left, const void *right) {
    return mc_text_compare(*(const mc_text *)left, *(const mc_text *)right);
}

static void declare_entity(void *user, const char *name, int is_parameter, const char *value, int value_size,
                           const char *base, const char *system_id, const char *public_id,
                           const char *notation) {
    (void)user, (void)value, (void)value_size, (void)base, (void)system_id, (void)public_id, (void)notation;
    if (is_parameter)
        return;
    size_t size = strlen(name);
    mc_text *copy = mc_allocate(sizeof *copy + size + 1);
    *copy = (mc_text){memcpy(copy + 1, name, size + 1), size};
    mc_text **found = tsearch(copy, &running->entities, compare_names);
    if (!found || *found != copy)
        mc_free(copy);
}

static bool is_known_entity(const mc_xml_parser *parser, mc_text name) {
    static const char *const built_in[] = {"lt", "gt", "amp", "quot", "apos"};
    for (size_t i = 0; i < sizeof built_in / sizeof *built_in; i++)
        if (mc_text_equals(name, mc_text_of(built_in[i])))
            return true;
    return *name.data == '#' || tfind(&name, &parser->entities, compare_names);
}

/* Expat has accepted the tag, so each `=` outside quotes has a name before it and a quoted value after it. */
mc_text mc_xml_unknown_entity_in(const mc_xml_parser *parser, mc_text local_name) {
    int offset, size;
    const char *at = parser->has_outside_dtd ? XML_GetInputContext(parser->expat, &offset, &size) : NULL;
    if (!at)
        return (mc_text){0};
    at += offset;
    const char *end = at + XML_GetCurrentByteCount(parser->expat);
    for (const char *equals; (equals = memchr(at, '=', (size_t)(end - at))); at++) {
        mc_text name = {equals, 0};
        while ((uint8_t)name.data[-1] <= ' ')
            name.data--;
        for (; (uint8_t)name.data[-1] > ' ' && name.data[-1] != ':'; name.data--)
            name.size++;
        const char *quote = equals + 1 + strspn(equals + 1, " \t\r\n");
        for (at = quote + 1; *at != *quote; at++) {
            mc_text entity = {at + 1, *at == '&' ? strcspn(at + 1, ";") : 0};
            if (entity.size > 0 && mc_text_equals(name, local_name) && !is_known_entity(parser, entity))
                return entity;
        }
    }
    return (mc_text){0};
}

static int note_outside_dtd(void *user) {
    (void)user;
    running->has_outside_dtd = true;
    return XML_STATUS_OK;
}

static void stop_here(mc_xml_parser *parser, const char *cause) {
    const mc_xml_piece *piece = parser->piece;
    mc_tree_place place = mc_tree_advance(piece->place, piece->body.data, mc_xml_markup(parser).data);
    /* A serial parser may find that a token of an earlier piece never closes. It has seen all lines. */
    if (parser->handlers.serial && !piece->first &&
        XML_GetCurrentByteIndex(parser->expat) < parser->body_index)
        place = (mc_tree_place){parser->first_line + XML_GetCurrentLineNumber(parser->expat) - 1,
                                (int64_t)XML_GetCurrentColumnNumber(parser->expat) + 1};
    mc_tree_stop_at(parser->task, place, "XML", cause);
}

static void skip_entity(void *user, const char *name, int is_parameter) {
    if (is_parameter)
        return;
    if (running->handlers.unknown_entity) {
        running->handlers.unknown_entity(user, name);
        return;
    }
    stop_here(running, XML_ErrorString(XML_ERROR_UNDEFINED_ENTITY));
    mc_xml_halt(running);
}

static int refuse_external_entity(XML_Parser expat, const char *context, const char *base,
                                  const char *system_id, const char *public_id) {
    (void)expat, (void)context, (void)base, (void)system_id, (void)public_id;
    return XML_STATUS_ERROR;
}

static void begin_document(mc_xml_parser *parser) {
    XML_Parser expat = parser->expat;
    XML_ParserReset(expat, "UTF-8"); /* whatever the declaration says, since the reader has decoded it */
    XML_SetHashSalt(expat, parser->salt);
    XML_SetUserData(expat, parser->user);
    XML_SetElementHandler(expat, parser->handlers.start, parser->handlers.end);
    XML_SetCharacterDataHandler(expat, parser->handlers.text);
    XML_SetSkippedEntityHandler(expat, skip_entity);
    XML_SetEntityDeclHandler(expat, declare_entity);
    XML_SetNotStandaloneHandler(expat, note_outside_dtd);
    XML_SetExternalEntityRefHandler(expat, refuse_external_entity);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(expat, MC_XML_FREE_EXPANSION);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(expat, MC_XML_EXPANSION_FACTOR);
    tdestroy(parser->entities, mc_free);
    parser->entities = NULL;
    parser->has_outside_dtd = false;
    parser->body_index = 0;
}

static bool is_cut_short(enum XML_Error error) {
    return error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
           error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
}

static const char *cause_of(const mc_xml_parser *parser, enum XML_Error error) {
    _Static_assert(MC_XML_FREE_EXPANSION == 8 << 20 && MC_XML_EXPANSION_FACTOR == 10,
                   "a message names the limits");
    const char *at = mc_xml_markup(parser).data;
    switch (error) {
    case XML_ERROR_NO_ELEMENTS:
        return "the document ends before its root element does";
    case XML_ERROR_EXTERNAL_ENTITY_HANDLING:
        return "this refers to an external entity, and those are never loaded";
    case XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
        return "entities expand past the limit of 8 MiB and 10 times the size of the input";
    case XML_ERROR_INVALID_TOKEN:
        if (mc_utf8_valid_size(at, 4) > 0)
            return "this character cannot stand here (in text, & and < are written &amp; and &lt;)";
        char *cause = mc_arena_bytes(&parser->task->arena, MC_MESSAGE_SIZE);
        snprintf(cause, MC_MESSAGE_SIZE,
                 "the byte 0x%02X is not UTF-8; declare the text's encoding, or name it with the `encoding` "
                 "option",
                 (uint8_t)*at);
        return cause;
    default:
        return XML_ErrorString(error);
    }
}

static bool has_parsed(mc_xml_parser *parser) {
    const mc_xml_piece *piece = parser->piece;
    enum XML_Error error = XML_GetErrorCode(parser->expat);
    if (error == XML_ERROR_NO_MEMORY)
        mc_die("out of memory");
    if (piece->too_long && (error == XML_ERROR_NONE || is_cut_short(error)))
        mc_tree_refuse_long_record(parser->task, piece->place.origin);
    else if (error == XML_ERROR_NONE || (error == XML_ERROR_NO_ELEMENTS && !piece->last))
        return true;
    else if (error != XML_ERROR_ABORTED)
        stop_here(parser, cause_of(parser, error));
    return false;
}

bool mc_xml_parse_piece(mc_xml_parser *parser, mc_task *task, const mc_xml_piece *piece) {
    bool serial = parser->handlers.serial;
    size_t context_size = serial ? 0 : piece->context.size, size = context_size + piece->body.size;
    if (!serial || piece->first)
        begin_document(parser);
    if (piece->first)
        parser->first_line = piece->place.origin;
    parser->task = task;
    parser->piece = piece;
    parser->counted = piece->body.data;
    parser->counted_origin = piece->place.origin;
    parser->body_index += (int64_t)context_size;
    char *input = XML_GetBuffer(parser->expat, (int)size + 1);
    if (!input)
        mc_die("out of memory");
    if (context_size > 0)
        memcpy(input, piece->context.data, context_size);
    memcpy(input + context_size, piece->body.data, piece->body.size);

    /* Calling a piece final saves expat a pass that counts lines; it then misses only the end tags. A handler
       may deliver rows to a map that parses a field. */
    mc_xml_parser *outer = running;
    running = parser;
    XML_ParseBuffer(parser->expat, (int)size, !serial || piece->last);
    running = outer;
    bool parsed = has_parsed(parser);
    parser->body_index += (int64_t)piece->body.size;
    return parsed;
}
