/* Building and reading lists in a task's arena. */
#ifndef MC_VALUES_LIST_H
#define MC_VALUES_LIST_H

#include "base/task.h"
#include "values/value.h"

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

mc_list mc_list_of(mc_task *task, size_t count, size_t item_size, const void *items); /* copies them */

/* An index out of range fails and gives a zeroed item. */
const void *mc_list_at(mc_task *task, mc_list list, size_t item_size, int64_t index);

mc_text mc_text_join(mc_task *task, mc_list texts, mc_text separator);

#endif
