#include "values/list.h"

#include "values/text.h"
#include <inttypes.h>

void mc_list_grow(mc_task *task, mc_list_builder *builder, size_t item_size) {
    builder->capacity = builder->capacity ? 2 * builder->capacity : 8;
    char *items = mc_arena_allocate(&task->arena, builder->capacity * item_size);
    if (builder->count)
        memcpy(items, builder->items, builder->count * item_size);
    builder->items = items;
}

const void *mc_fail_list_index(mc_task *task, mc_list list, size_t item_size, int64_t index) {
    mc_fail(task, "index", "index %" PRId64 " is out of range for a list of %zu", index, list.count);
    return mc_arena_zeroed(&task->arena, item_size);
}

mc_text mc_text_join(mc_task *task, mc_list texts, mc_text separator) {
    const mc_text *parts = texts.items;
    if (texts.count <= 1)
        return texts.count ? parts[0] : MC_TEXT("");
    size_t size = separator.size * (texts.count - 1);
    for (size_t i = 0; i < texts.count; i++)
        size += parts[i].size;
    if (size > MC_TEXT_LIMIT)
        return mc_fail_text_limit(task);
    char *out = mc_text_put(mc_arena_room(&task->arena, size), parts[0]);
    for (size_t i = 1; i < texts.count; i++)
        out = mc_text_put(mc_text_put(out, separator), parts[i]);
    return mc_text_claim(task, out);
}
