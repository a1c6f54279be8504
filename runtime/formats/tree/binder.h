/* Filling a row's struct from a nested document, by the rules that all such formats share. */
#ifndef MC_FORMATS_TREE_BINDER_H
#define MC_FORMATS_TREE_BINDER_H

#include "formats/tree/names.h"
#include "values/scan.h"

/* For one thread at a time. The format gives each shape a scope with its routes. */
typedef struct mc_tree_binder {
    mc_task *task;
    mc_origin origin;   /* of the row in hand */
    const char *advice; /* added when a field of the outermost record is missing; may be NULL */
    mc_tree_plan plan;
    mc_tree_names names;
} mc_tree_binder;

void mc_tree_binder_free(mc_tree_binder *binder);

static inline void mc_tree_begin_row(mc_tree_binder *binder, mc_origin origin) {
    binder->origin = origin;
    binder->names.row++;
}

/* Whether the member's value is the row's file or line, and so not in the document. */
static inline bool mc_tree_is_origin(const mc_tree_member *member) {
    return member->field->file || member->field->line;
}

bool mc_tree_store_origin(mc_task *task, const mc_tree_member *member, mc_origin origin, char *slot);

/* The words of a set with a bit for each member of the shape. */
static inline size_t mc_tree_set_words(const mc_tree_shape *shape) {
    return shape->count / 64 + 1;
}

/* Adds the member to the set of those that a record has held. False if it was there. */
static inline bool mc_tree_see(uint64_t *seen, const mc_tree_member *member) {
    uint64_t bit = UINT64_C(1) << member->index % 64, before = seen[member->index / 64];
    seen[member->index / 64] = before | bit;
    return !(before & bit);
}

void mc_tree_fail_repeated(mc_task *task, const mc_tree_member *member) __attribute__((cold));

/* Marks a slot as not null, and gives the place of its value. */
static inline char *mc_tree_fill(mc_task *task, const mc_tree_value *value, char *slot) {
    if (!value->nullable)
        return slot;
    if (value->kind == MC_KIND_RECORD)
        return *(char **)slot = mc_arena_allocate(&task->arena, value->shape->record->size);
    slot[value->present_at] = true;
    return slot;
}

/* A scalar from its text, after which MC_SCAN_SLACK bytes must be readable. Text is not copied. */
bool mc_tree_store(mc_task *task, const mc_tree_value *value, mc_text text, char *slot);

/* The default, null or an empty list. If the type has none of them, that is a row error. */
bool mc_tree_store_null(mc_task *task, const mc_tree_value *value, char *slot);

/* Fills the members that are not in `seen`, or fails with the path of one that is required. */
bool mc_tree_finish_record(mc_tree_binder *binder, const mc_tree_shape *shape, const uint64_t *seen,
                           char *row);

void mc_tree_grow_list(mc_task *task, mc_list *list, size_t item_size);

enum { MC_TREE_FIRST_ITEMS = 8, MC_TREE_SMALL_ITEM = 64 };

/* The place of a new last item. The count tells the capacity, which is a power of two. */
static inline char *mc_tree_add_item(mc_task *task, mc_list *list, size_t item_size) {
    size_t count = list->count, spare = item_size <= MC_TREE_SMALL_ITEM ? MC_TREE_FIRST_ITEMS - 1 : 0;
    if (count == 0)
        list->items = mc_arena_allocate(&task->arena, (spare + 1) * item_size);
    else if (MC_UNLIKELY((count > spare) & ((count & (count - 1)) == 0)))
        mc_tree_grow_list(task, list, item_size);
    list->count = count + 1;
    return (char *)list->items + count * item_size;
}

#endif
