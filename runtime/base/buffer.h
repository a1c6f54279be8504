/* A growing run of bytes on the heap. A zeroed buffer is empty and ready. */
#ifndef MC_BASE_BUFFER_H
#define MC_BASE_BUFFER_H

#include <stddef.h>

/* So many bytes past the room that was asked for may be read or overwritten. */
enum { MC_BUFFER_SLACK = 64 };

typedef struct mc_buffer {
    char *data;
    size_t size, capacity;
} mc_buffer;

void mc_buffer_grow(mc_buffer *buffer, size_t more);

/* Room for `more` bytes at the end. The caller adds what it used to `size`. */
static inline char *mc_buffer_room(mc_buffer *buffer, size_t more) {
    if (__builtin_expect(buffer->capacity - buffer->size <= more, 0))
        mc_buffer_grow(buffer, more);
    return buffer->data + buffer->size;
}

void mc_buffer_append(mc_buffer *buffer, const void *data, size_t size);
void mc_buffer_append_string(mc_buffer *buffer, const char *string);
void mc_buffer_printf(mc_buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void mc_buffer_drop_front(mc_buffer *buffer, size_t size);
const char *mc_buffer_string(mc_buffer *buffer); /* the bytes with a NUL after them */
void mc_buffer_free(mc_buffer *buffer);

#endif
