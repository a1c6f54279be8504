#include "functions/state.h"

#include "base/memory.h"
#include "values/number.h"
#include "values/text.h"

#include <xxhash.h>

typedef struct entry {
    struct entry *next;
    mc_any value;
    char *text; /* holds the value's text */
    size_t text_capacity, key_size;
    char key[];
} entry;

enum { RECENT = 64 };

typedef struct table {
    entry **chains;
    size_t size, count;
    entry *recent[RECENT]; /* most jobs name the same few keys row after row */
} table;

static table sequences, globals;

static mc_text key_of(const entry *item) {
    return (mc_text){item->key, item->key_size};
}

/* The link to the key's entry, or the NULL at the end of its chain. */
static entry **link_to(const table *map, mc_text key) {
    entry **link = &map->chains[XXH3_64bits(key.data, key.size) & (map->size - 1)];
    while (*link && !mc_text_equals(key_of(*link), key))
        link = &(*link)->next;
    return link;
}

static inline entry **recent_for(table *map, mc_text key) {
    return &map->recent[key.size ? (key.size + 5 * (size_t)key.data[0] + 3 * (size_t)key.data[key.size - 1]) %
                                       RECENT
                                 : 0];
}

static inline entry *find(table *map, mc_text key) {
    entry **recent = recent_for(map, key);
    if (map->count > 0 && !(*recent && mc_text_equals(key_of(*recent), key)))
        *recent = *link_to(map, key);
    return *recent;
}

static void grow(table *map) {
    table old = *map;
    map->size = old.size > 0 ? 2 * old.size : 64;
    map->chains = mc_allocate(map->size * sizeof(entry *));
    for (size_t i = 0; i < old.size; i++) {
        for (entry *item = old.chains[i], *next; item; item = next) {
            next = item->next;
            item->next = NULL;
            *link_to(map, key_of(item)) = item;
        }
    }
    mc_free(old.chains);
}

static entry *add(table *map, mc_text key) {
    if (map->count++ == map->size)
        grow(map);
    entry *item = mc_allocate(sizeof *item + key.size);
    item->key_size = key.size;
    mc_text_copy(item->key, key);
    return *link_to(map, key) = item;
}

static inline entry *find_or_add(table *map, mc_text key) {
    entry *item = find(map, key);
    return item ? item : add(map, key);
}

static bool erase(table *map, mc_text key) {
    entry *item = find(map, key);
    if (!item)
        return false;
    *link_to(map, key) = item->next;
    map->count--;
    *recent_for(map, key) = NULL;
    mc_free(item->text);
    mc_free(item);
    return true;
}

int32_t mc_sequence_next(mc_task *task, mc_text name, int32_t start, int32_t step) {
    if (task->failed)
        return 0;
    mc_any *last = &find_or_add(&sequences, name)->value;
    int32_t next = last->present ? mc_int_add(task, last->as_int, step) : start;
    if (task->failed)
        return 0;
    last->present = true;
    return last->as_int = next;
}

int32_t mc_sequence_reset(mc_task *task, mc_text name, int32_t value) {
    if (!task->failed)
        find_or_add(&sequences, name)->value = (mc_any){.present = true, .as_int = value};
    return value;
}

bool mc_sequence_remove(mc_task *task, mc_text name) {
    return !task->failed && erase(&sequences, name);
}

static bool holds_text(mc_any value) {
    return value.present && value.kind == MC_KIND_TEXT;
}

static mc_any copy_of(mc_task *task, mc_any value) {
    if (holds_text(value))
        value.as_text =
            mc_text_claim(task, mc_text_copy(mc_arena_room(&task->arena, value.as_text.size), value.as_text));
    return value;
}

mc_any mc_global_get_or(mc_task *task, mc_text key, mc_any fallback) {
    const entry *item = find(&globals, key);
    return item ? copy_of(task, item->value) : fallback;
}

mc_any mc_global_put(mc_task *task, mc_text key, mc_any value) {
    if (task->failed)
        return (mc_any){0};
    entry *item = find_or_add(&globals, key);
    mc_any previous = copy_of(task, item->value);
    item->value = value;
    if (!holds_text(value))
        return previous;
    if (item->text_capacity <= value.as_text.size) {
        item->text_capacity = value.as_text.size + 16;
        item->text = mc_reallocate(item->text, item->text_capacity);
    }
    mc_text_copy(item->text, value.as_text);
    item->value.as_text.data = item->text;
    return previous;
}

mc_any mc_global_remove(mc_task *task, mc_text key) {
    mc_any previous = mc_global_get(task, key);
    if (!task->failed)
        erase(&globals, key);
    return previous;
}

bool mc_global_contains(mc_text key) {
    return find(&globals, key) != NULL;
}
