/* What the writers of nested formats share. They move a cursor through a buffer, and give NULL on a fault. */
#ifndef MC_FORMATS_TREE_OUTPUT_H
#define MC_FORMATS_TREE_OUTPUT_H

#include "base/simd_base.h"
#include "formats/tree/plan.h"
#include "values/print.h"

typedef struct mc_tree_output {
    mc_task *task;
    mc_buffer *buffer;
} mc_tree_output;

/* The cursor, with room for `size` bytes and the buffer's slack after it. */
static inline char *mc_tree_room(const mc_tree_output *output, char *at, size_t size) {
    mc_buffer *buffer = output->buffer;
    if (MC_LIKELY((size_t)(buffer->data + buffer->capacity - at) > size))
        return at;
    buffer->size = (size_t)(at - buffer->data);
    return mc_buffer_room(buffer, size);
}

/* Copies text from mc_tree_plan_keep, and leaves room for a printed scalar and a few marks. */
static inline char *mc_tree_put(const mc_tree_output *output, char *at, mc_text kept) {
    at = mc_tree_room(output, at, kept.size + MC_PRINT_ROOM + 8);
    memcpy(at, kept.data, 32);
    if (MC_UNLIKELY(kept.size > 32))
        memcpy(at, kept.data, kept.size);
    return at + kept.size;
}

/* A line break and two blanks for each level. */
static inline char *mc_tree_indent(const mc_tree_output *output, char *at, size_t depth) {
    at = mc_tree_room(output, at, 2 * depth + MC_PRINT_ROOM + 8);
    *at = '\n';
    memset(at + 1, ' ', 2 * depth);
    return at + 1 + 2 * depth;
}

/* The value in a slot, or NULL for null. */
static inline const void *mc_tree_content(const mc_tree_value *value, const char *slot) {
    if (!value->nullable)
        return slot;
    if (value->kind == MC_KIND_RECORD)
        return *(const void *const *)slot;
    return slot[value->present_at] ? slot : NULL;
}

MC_TREE_INLINE char *mc_tree_print(char *at, mc_kind kind, const void *content) {
    switch (kind) {
    case MC_KIND_INT:
        return mc_print_long(at, *(const int32_t *)content);
    case MC_KIND_LONG:
        return mc_print_long(at, *(const int64_t *)content);
    case MC_KIND_DECIMAL:
        return mc_print_decimal(at, *(const mc_decimal *)content);
    default:
        return mc_print_scalar(at, kind, content);
    }
}

static inline bool mc_tree_too_deep(const mc_tree_output *output, size_t depth) {
    if (MC_LIKELY(depth < MC_TREE_DEPTH_LIMIT))
        return false;
    mc_fail(output->task, "limit", "the row is nested more than %d levels deep", MC_TREE_DEPTH_LIMIT);
    return true;
}

/* All ones in each byte that a format may have to escape. */
typedef mc_vector mc_tree_specials(mc_vector bytes);

/* Copies text without reading past it, and says whether it holds nothing special. Short text is covered by
   two loads that overlap. */
MC_TREE_INLINE bool mc_tree_copy_plain(char *at, mc_text text, mc_tree_specials *specials) {
    typedef uint64_t two_words __attribute__((vector_size(16)));
    const char *from = text.data;
    size_t size = text.size;
    uint64_t first, last;
    if (size >= MC_VECTOR_SIZE) {
        mc_vector tail = mc_vector_load(from + size - MC_VECTOR_SIZE), found = specials(tail);
        for (size_t i = 0; i < size - MC_VECTOR_SIZE; i += MC_VECTOR_SIZE) {
            mc_vector bytes = mc_vector_load(from + i);
            mc_vector_store(at + i, bytes);
            found |= specials(bytes);
        }
        mc_vector_store(at + size - MC_VECTOR_SIZE, tail);
        return !mc_vector_mask(found);
    }
    if (size >= 4) {
        /* Four loads of four bytes cover every size from 4 to 15 with no branch between them. */
        size_t inner = size >> 3 << 2, places[4] = {0, inner, size - 4 - inner, size - 4};
        uint32_t parts[4];
        _Pragma("GCC unroll 4") for (size_t i = 0; i < 4; i++) {
            memcpy(&parts[i], from + places[i], 4);
            memcpy(at + places[i], &parts[i], 4);
        }
        first = parts[0] | (uint64_t)parts[1] << 32;
        last = parts[2] | (uint64_t)parts[3] << 32;
    } else if (size) {
        uint8_t head = (uint8_t)from[0], middle = (uint8_t)from[size / 2], end = (uint8_t)from[size - 1];
        first = last =
            (head | middle << 8 | (uint64_t)end << 16 | (uint64_t)end << 24) * UINT64_C(0x100000001);
        mc_store_word(at, first);
    } else {
        return true;
    }
    return !mc_vector_mask(specials((mc_vector)(two_words){first, last}));
}

/* Copies up to the first special byte and gives the count. It may overwrite a vector's worth after that. */
MC_TREE_INLINE size_t mc_tree_copy_run(char *at, const char *from, size_t size, mc_tree_specials *specials) {
    size_t done = 0;
    for (; size - done >= MC_VECTOR_SIZE; done += MC_VECTOR_SIZE) {
        mc_vector bytes = mc_vector_load(from + done);
        mc_vector_store(at + done, bytes);
        uint64_t found = mc_vector_mask(specials(bytes));
        if (found)
            return done + (size_t)__builtin_ctzll(found);
    }
    mc_vector bytes = {0};
    memcpy(&bytes, from + done, size - done);
    mc_vector_store(at + done, bytes);
    return done + (size_t)__builtin_ctzll(mc_vector_mask(specials(bytes)) | UINT64_C(1) << (size - done));
}

typedef char *mc_tree_row_writer(const mc_tree_output *output, const void *writer, char *at, const char *row);

/* The body of an mc_encoder's `encode`. */
MC_TREE_INLINE size_t mc_tree_encode(mc_tree_output output, const void *writer, mc_tree_row_writer *write_row,
                                     const char *rows, size_t count, size_t row_size) {
    mc_buffer *buffer = output.buffer;
    mc_buffer_room(buffer, 1);
    for (size_t i = 0; i < count; i++) {
        size_t start = buffer->size;
        char *end = write_row(&output, writer, buffer->data + start, rows + i * row_size);
        buffer->size = end ? (size_t)(end - buffer->data) : start;
        if (!end)
            return i;
    }
    return count;
}

#endif
