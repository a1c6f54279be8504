#include "functions/text/builder.h"

bool mc_builder_grow(mc_builder *builder, size_t more) {
    size_t needed = builder->size + more;
    if (!mc_result_fits(builder->task, needed))
        return false;
    size_t capacity = needed > 2 * builder->capacity ? needed : 2 * builder->capacity;
    builder->capacity = capacity < MC_RESULT_LIMIT ? capacity : MC_RESULT_LIMIT;
    char *larger = mc_arena_bytes(&builder->task->arena, builder->capacity + MC_SHORT_TEXT);
    builder->data = memcpy(larger, builder->data, builder->size);
    return true;
}

void mc_build_copies(mc_builder *builder, mc_text text, int64_t count) {
    if (count <= 0 || text.size == 0)
        return;
    size_t size = (size_t)count * text.size;
    if (!mc_result_fits(builder->task, (uint64_t)count) || !mc_builder_reserve(builder, size))
        return;
    char *out = builder->data + builder->size;
    builder->size += size;
    if (text.size == 1 && size <= MC_SHORT_TEXT) {
        memset(out, text.data[0], MC_SHORT_TEXT);
        return;
    }
    memcpy(out, text.data, text.size);
    for (size_t done = text.size; done < size; done *= 2)
        memcpy(out + done, out, done < size - done ? done : size - done);
}
