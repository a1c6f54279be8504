#include "flows/loops.h"

#include <stdlib.h>
#include <string.h>

typedef struct ordering {
    mc_list items;
    const mc_record *item;
    size_t key_count;
    const bool *descending; /* may be NULL */
} ordering;

static const char *item_at(const ordering *by, size_t index) {
    return (const char *)by->items.items + index * by->item->size;
}

static int compare_keys(const ordering *by, size_t left, size_t right) {
    for (size_t i = 0; i < by->key_count; i++) {
        const mc_field *key = &by->item->fields[i];
        int order =
            mc_slot_compare(&key->type, item_at(by, left) + key->offset, item_at(by, right) + key->offset);
        if (order != 0)
            return (order < 0) == (by->descending && by->descending[i]) ? 1 : -1;
    }
    return 0;
}

static int compare_stably(const void *left, const void *right, void *by) {
    size_t first = *(const size_t *)left, second = *(const size_t *)right;
    int order = compare_keys(by, first, second);
    return order != 0 ? order : (first > second) - (first < second);
}

static const size_t *sorted_indexes(mc_task *task, ordering *by) {
    size_t *indexes = mc_arena_allocate(&task->arena, by->items.count * sizeof *indexes);
    for (size_t i = 0; i < by->items.count; i++)
        indexes[i] = i;
    qsort_r(indexes, by->items.count, sizeof *indexes, compare_stably, by);
    return indexes;
}

static char *sorted_items(mc_task *task, const ordering *by, const size_t *indexes) {
    size_t size = by->item->size;
    char *items = mc_arena_allocate(&task->arena, by->items.count * size);
    for (size_t i = 0; i < by->items.count; i++)
        memcpy(items + i * size, item_at(by, indexes[i]), size);
    return items;
}

mc_list mc_loop_order(mc_task *task, mc_list items, const mc_record *item, size_t key_count,
                      const bool *descending) {
    if (items.count < 2)
        return items;
    ordering by = {items, item, key_count, descending};
    return (mc_list){sorted_items(task, &by, sorted_indexes(task, &by)), items.count};
}

/* Sorting brings each group together; it then takes the place of its first item. */
mc_list mc_loop_group(mc_task *task, mc_list items, const mc_record *item, size_t key_count) {
    ordering by = {items, item, key_count, NULL};
    const size_t *indexes = sorted_indexes(task, &by);
    const char *sorted = sorted_items(task, &by, indexes);
    mc_list *groups = mc_arena_zeroed(&task->arena, items.count * sizeof *groups);
    for (size_t first = 0, end = 1; first < items.count; first = end++) {
        while (end < items.count && compare_keys(&by, indexes[first], indexes[end]) == 0)
            end++;
        groups[indexes[first]] = (mc_list){sorted + first * item->size, end - first};
    }
    size_t count = 0;
    for (size_t i = 0; i < items.count; i++)
        if (groups[i].count > 0)
            groups[count++] = groups[i];
    return (mc_list){groups, count};
}

mc_list mc_loop_distinct(mc_task *task, mc_list items, const mc_record *item, size_t key_count) {
    mc_list groups = mc_loop_group(task, items, item, key_count);
    char *firsts = mc_arena_allocate(&task->arena, groups.count * item->size);
    for (size_t i = 0; i < groups.count; i++)
        memcpy(firsts + i * item->size, ((const mc_list *)groups.items)[i].items, item->size);
    return (mc_list){firsts, groups.count};
}
