#include "editor/places.h"

#include "support/json.h"
#include "support/pool.h"
#include "support/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char file_scheme[] = "file://";

const char *path_of_uri(const char *uri) {
    if (!has_prefix(uri, file_scheme))
        return uri;
    char *path = pool_allocate(strlen(uri)), *end = path;
    for (const char *at = uri + strlen(file_scheme); *at; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *end++ = (char)strtol(pool_copy(at + 1, 2), NULL, 16);
            at += 2;
        } else {
            *end++ = *at;
        }
    }
    return path;
}

const char *uri_of_path(const char *path) {
    if (*path != '/')
        return path;
    Strings pieces = {0};
    PUSH(pieces, file_scheme);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        PUSH(pieces, pool_printf(isalnum(*at) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at));
    return join_strings(pieces, "");
}

/* What a byte adds to a column: a code point of four bytes is two UTF-16 units. */
static int units_of(char byte) {
    return (byte & 0xc0) == 0x80 ? 0 : (byte & 0xf8) == 0xf0 ? 2 : 1;
}

unsigned offset_of_position(const Source *source, const json_t *position) {
    json_int_t line = json_integer_value(json_object_get(position, "line"));
    json_int_t column = json_integer_value(json_object_get(position, "character"));
    Span span = source_line(source, line > 0 ? (size_t)line : 0);
    while (span.start < span.end && (column > 0 || units_of(source->text[span.start]) == 0))
        column -= units_of(source->text[span.start++]);
    return span.start;
}

static json_t *position_of_offset(const Source *source, unsigned offset) {
    Span point = {source, offset, offset};
    int column = 0;
    for (unsigned i = span_line(point).start; i < offset; i++)
        column += units_of(source->text[i]);
    return json_pack("{s:i, s:i}", "line", span_position(point).line - 1, "character", column);
}

json_t *range_of_span(Span span) {
    return json_pack("{s:o, s:o}", "start", position_of_offset(span.source, span.start), "end",
                     position_of_offset(span.source, span.end));
}

json_t *location_of_span(Span span) {
    return json_pack("{s:o, s:o}", "uri", json_text(uri_of_path(span.source->path)), "range",
                     range_of_span(span));
}

json_t *text_edit(Span span, const char *text) {
    return json_pack("{s:o, s:o}", "range", range_of_span(span), "newText", json_text(text));
}
