/* Making a text of unknown size in a task's arena. */
#ifndef MC_FUNCTIONS_TEXT_BUILDER_H
#define MC_FUNCTIONS_TEXT_BUILDER_H

#include "base/task.h"
#include "functions/text/code_points.h"
#include "values/text.h"

/* The most bytes that one call of a function may make. */
enum { MC_RESULT_LIMIT = 256 << 20 };

/* Fails if `size` is past the limit. */
static inline bool mc_result_fits(mc_task *task, uint64_t size) {
    if (size > MC_RESULT_LIMIT)
        mc_fail(task, "limit", "the result would be larger than %d MiB, the limit for one call",
                MC_RESULT_LIMIT >> 20);
    return size <= MC_RESULT_LIMIT;
}

/* Past the limit it fails the task and ignores what it is given. Others may use the arena meanwhile. */
typedef struct mc_builder {
    mc_task *task;
    char *data;
    size_t size, capacity; /* MC_SHORT_TEXT bytes past the capacity are its own too, for mc_text_put */
} mc_builder;

static inline mc_builder mc_builder_start(mc_task *task, size_t expected_size) {
    size_t capacity = expected_size + 32;
    return (mc_builder){task, mc_arena_bytes(&task->arena, capacity + MC_SHORT_TEXT), 0, capacity};
}

bool mc_builder_grow(mc_builder *builder, size_t more);

static inline bool mc_builder_reserve(mc_builder *builder, size_t more) {
    return builder->capacity - builder->size >= more || mc_builder_grow(builder, more);
}

static inline void mc_build_text(mc_builder *builder, mc_text text) {
    if (!mc_builder_reserve(builder, text.size))
        return;
    char *out = builder->data + builder->size;
    builder->size += text.size;
    mc_text_put(out, text);
}

static inline void mc_build_byte(mc_builder *builder, char byte) {
    if (mc_builder_reserve(builder, 1))
        builder->data[builder->size++] = byte;
}

static inline void mc_build_code_point(mc_builder *builder, uint32_t code) {
    if (mc_builder_reserve(builder, 4))
        builder->size = (size_t)(mc_put_code_point(builder->data + builder->size, code) - builder->data);
}

/* A count below 1 adds nothing. */
void mc_build_copies(mc_builder *builder, mc_text text, int64_t count);

/* Gives the unused room back to the arena, if nothing lies after it. Empty after a failure, which may have
   cut a character in two. */
static inline mc_text mc_built(const mc_builder *builder) {
    if (builder->task->arena.next == builder->data + builder->capacity + MC_SHORT_TEXT)
        builder->task->arena.next = builder->data + builder->size;
    return (mc_text){builder->data, builder->task->failed ? 0 : builder->size};
}

#endif
