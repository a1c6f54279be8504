#include "editor/buffers.h"

#include "editor/places.h"
#include "support/files.h"

static json_t *buffers;

const Source *buffer_source(const char *uri) {
    const json_t *text = json_object_get(buffers, uri);
    return text ? source_of_text(path_of_uri(uri), json_string_value(text), json_string_length(text)) : NULL;
}

static const Source *buffer_of_file(const char *path) {
    for (void *at = json_object_iter(buffers); at; at = json_object_iter_next(buffers, at))
        if (is_same_file(path_of_uri(json_object_iter_key(at)), path))
            return buffer_source(json_object_iter_key(at));
    return NULL;
}

json_t *open_buffers(void) {
    if (!buffers) {
        buffers = json_object();
        unsaved_source = buffer_of_file;
    }
    return buffers;
}

void set_buffer(const char *uri, json_t *text) {
    if (text)
        json_object_set(open_buffers(), uri, text);
    else
        json_object_del(open_buffers(), uri);
}
