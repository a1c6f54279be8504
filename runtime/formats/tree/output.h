/* What the writers of nested formats share. They move a cursor through a buffer, and give NULL on a fault. */
#ifndef MC_FORMATS_TREE_OUTPUT_H
#define MC_FORMATS_TREE_OUTPUT_H

#include "base/simd_base.h"
#include "base/simd_overread.h"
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

/* All ones in each byte that a format may have to escape. */
typedef mc_vector mc_tree_specials(mc_vector bytes);

enum { MC_TREE_SHORT_TEXT = 32, MC_TREE_LONGEST_ESCAPE = 8 };

/* Copies text that is short and holds nothing special, or gives false. It needs the buffer's slack at
   `at`. */
MC_TREE_INLINE bool mc_tree_copy_short(mc_task *task, char *at, mc_text text, mc_tree_specials *specials) {
    if (MC_UNLIKELY(text.size > MC_TREE_SHORT_TEXT))
        return false;
    const char *from = mc_overreadable(&task->arena, text.data, text.size, MC_TREE_SHORT_TEXT);
    uint64_t found = UINT64_C(1) << MC_TREE_SHORT_TEXT;
    for (size_t i = 0; i < MC_TREE_SHORT_TEXT; i += MC_VECTOR_SIZE) {
        mc_vector bytes = mc_vector_load(from + i);
        mc_vector_store(at + i, bytes);
        found |= mc_vector_mask(specials(bytes)) << i;
    }
    return MC_LIKELY((unsigned)__builtin_ctzll(found) >= text.size);
}

/* Writes what stands for a special byte, in at most MC_TREE_LONGEST_ESCAPE bytes, or fails and gives NULL. */
typedef char *mc_tree_escaper(void *context, char *at, const char *special);

/* Copies a block at a time, and again from after each special byte in it. It leaves room for a few marks. */
MC_TREE_INLINE char *mc_tree_copy_escaped(const mc_tree_output *output, char *at, mc_text text,
                                          mc_tree_specials *specials, mc_tree_escaper *escape,
                                          void *context) {
    const char *from = mc_overreadable(&output->task->arena, text.data, text.size, MC_BLOCK_SIZE);
    for (size_t left = text.size, size; left > 0; left -= size, from += size) {
        size = left < MC_BLOCK_SIZE ? left : MC_BLOCK_SIZE;
        at = mc_tree_room(output, at, (size_t)(MC_BLOCK_SIZE + 1) * MC_TREE_LONGEST_ESCAPE);
        mc_block block = mc_block_load(from);
        mc_block_store(at, block);
        MC_FOR_EACH_VECTOR (i)
            block.part[i] = specials(block.part[i]);
        size_t done = 0;
        for (uint64_t found = mc_block_high(block) & UINT64_MAX >> (64 - size); found; found &= found - 1) {
            size_t place = (unsigned)__builtin_ctzll(found);
            if (!(at = escape(context, at + (place - done), from + place)))
                return NULL;
            done = place + 1;
            mc_block_store(at, mc_block_load(from + done));
        }
        at += size - done;
    }
    return at;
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
