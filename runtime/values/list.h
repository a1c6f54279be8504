/* Building and reading lists in a task's arena. */
#ifndef MC_VALUES_LIST_H
#define MC_VALUES_LIST_H

#include "base/task.h"
#include "values/value.h"
#include <string.h>

/* Zeroed is empty. */
typedef struct mc_list_builder {
    char *items;
    size_t count, capacity;
} mc_list_builder;

void mc_list_grow(mc_task *task, mc_list_builder *builder, size_t item_size);

/* The place of a new last item, not zeroed. It is valid until the next item is added. */
static inline void *mc_list_add(mc_task *task, mc_list_builder *builder, size_t item_size) {
    if (builder->count == builder->capacity)
        mc_list_grow(task, builder, item_size);
    return builder->items + item_size * builder->count++;
}

static inline mc_list mc_list_built(mc_list_builder builder) {
    return (mc_list){builder.items, builder.count};
}

/* Copies the items, of which there is at least one. */
static inline mc_list mc_list_of(mc_task *task, size_t count, size_t item_size, const void *items) {
    return (mc_list){memcpy(mc_arena_allocate(&task->arena, count * item_size), items, count * item_size),
                     count};
}

const void *mc_fail_list_index(mc_task *task, mc_list list, size_t item_size, int64_t index)
    __attribute__((cold));

/* An index out of range fails and gives a zeroed item. */
static inline const void *mc_list_at(mc_task *task, mc_list list, size_t item_size, int64_t index) {
    if ((uint64_t)index >= list.count)
        return mc_fail_list_index(task, list, item_size, index);
    return (const char *)list.items + (size_t)index * item_size;
}

mc_text mc_text_join(mc_task *task, mc_list texts, mc_text separator);

#endif
