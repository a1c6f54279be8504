/* Places as an editor names them: URIs, and lines and UTF-16 columns that count from 0. */
#ifndef MAPC_EDITOR_PLACES_H
#define MAPC_EDITOR_PLACES_H

#include "syntax/source.h"
#include <jansson.h>

const char *path_of_uri(const char *uri);
const char *uri_of_path(const char *path);

/* A position past the end of its line, or of the text, is taken as that end. */
unsigned offset_of_position(const Source *source, const json_t *position);

json_t *range_of_span(Span span);
json_t *location_of_span(Span span);
json_t *text_edit(Span span, const char *text);

#endif
