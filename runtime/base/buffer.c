#include "base/buffer.h"

#include "base/memory.h"
#include "base/task.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 128 };

void mc_buffer_grow(mc_buffer *buffer, size_t more) {
    if (more > SIZE_MAX / 4)
        mc_die("out of memory");
    size_t capacity = buffer->capacity ? 2 * buffer->capacity : FIRST_CAPACITY;
    if (capacity <= buffer->size + more)
        capacity = buffer->size + more + 1;
    buffer->data = mc_reallocate(buffer->data, capacity + MC_BUFFER_SLACK);
    buffer->capacity = capacity;
}

void mc_buffer_append(mc_buffer *buffer, const void *data, size_t size) {
    if (size == 0)
        return;
    memcpy(mc_buffer_room(buffer, size), data, size);
    buffer->size += size;
}

void mc_buffer_append_string(mc_buffer *buffer, const char *string) {
    mc_buffer_append(buffer, string, strlen(string));
}

void mc_buffer_printf(mc_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0)
        mc_die("a text is too long to format");
    va_start(arguments, format);
    vsnprintf(mc_buffer_room(buffer, (size_t)size), (size_t)size + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)size;
}

void mc_buffer_drop_front(mc_buffer *buffer, size_t size) {
    if (size == 0)
        return;
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size);
}

const char *mc_buffer_string(mc_buffer *buffer) {
    *mc_buffer_room(buffer, 0) = '\0';
    return buffer->data;
}

void mc_buffer_free(mc_buffer *buffer) {
    mc_free(buffer->data);
    *buffer = (mc_buffer){0};
}
