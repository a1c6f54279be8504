#include "formats/tree/binder.h"

#include "values/number.h"
#include "values/text.h"

void mc_tree_binder_free(mc_tree_binder *binder) {
    mc_tree_names_free(&binder->names);
    mc_tree_plan_free(&binder->plan);
}

void mc_tree_fail_repeated(mc_task *task, const mc_tree_member *member) {
    const char *name = member->field->path ? member->field->path : member->name.data;
    mc_fail(task, "repeated", "\"%s\" occurs more than once, but the field holds one value", name);
    mc_tree_blame_member(task, member);
}

static bool scan_plain(const mc_tree_value *value, mc_text text, void *slot) {
    const mc_type *type = value->column.type;
    if (value->kind != MC_KIND_TEXT)
        return mc_scan_scalar(value->kind, type->precision, type->scale, text, slot);
    *(mc_text *)slot = text;
    return true;
}

/* These formats have their own ways to say null, so empty text in a `string?` stays text. */
bool mc_tree_store(mc_task *task, const mc_tree_value *value, mc_text text, char *slot) {
    if (value->kind == MC_KIND_TEXT && text.size == 0 && !value->column.fallback)
        *(mc_text *)slot = text;
    else if (value->way == MC_TREE_ANNOTATED || !scan_plain(value, text, slot))
        return mc_column_parse(task, &value->column, text, slot);
    mc_tree_fill(task, value, slot);
    return true;
}

static bool store_absent(const mc_tree_value *value, char *slot) {
    if (value->column.fallback)
        memcpy(slot, value->column.fallback, value->size);
    else
        memset(slot, 0, value->size);
    return value->column.fallback || value->nullable || value->kind == MC_KIND_LIST;
}

bool mc_tree_store_null(mc_task *task, const mc_tree_value *value, char *slot) {
    if (store_absent(value, slot))
        return true;
    mc_fail(task, "null", "the value is null, but its type has no `?`");
    return false;
}

bool mc_tree_store_origin(mc_task *task, const mc_tree_member *member, mc_origin origin, char *slot) {
    int64_t line = mc_origin_line(origin);
    mc_text text = member->field->file ? mc_text_of(mc_origin_file(origin)) : mc_long_to_text(task, line);
    if (member->field->file && mc_utf8_valid_size(text.data, text.size) < text.size) {
        mc_fail(task, "encoding", "the name of the file is not UTF-8");
        return false;
    }
    return mc_tree_store(task, &member->value, text, slot);
}

static bool store_missing(mc_tree_binder *binder, const mc_tree_shape *shape, const mc_tree_member *member,
                          char *slot) {
    if (mc_tree_is_origin(member))
        return mc_tree_store_origin(binder->task, member, binder->origin, slot);
    if (store_absent(&member->value, slot))
        return true;
    const char *advice = mc_tree_advice(&binder->names, binder->task, member);
    if (!*advice && binder->advice && shape == binder->plan.root)
        advice = binder->advice;
    mc_fail(binder->task, "missing", "\"%s\" is missing%s",
            member->field->path ? member->field->path : member->name.data, advice);
    return false;
}

bool mc_tree_finish_record(mc_tree_binder *binder, const mc_tree_shape *shape, const uint64_t *seen,
                           char *row) {
    for (size_t first = 0; first < shape->count; first += 64) {
        uint64_t missing = ~seen[first / 64];
        if (shape->count - first < 64)
            missing &= (UINT64_C(1) << (shape->count - first)) - 1;
        for (; missing; missing &= missing - 1) {
            const mc_tree_member *member = &shape->members[first + (size_t)__builtin_ctzll(missing)];
            if (!store_missing(binder, shape, member, row + member->offset)) {
                mc_tree_blame_member(binder->task, member);
                return false;
            }
        }
    }
    return true;
}

void mc_tree_grow_list(mc_task *task, mc_list *list, size_t item_size) {
    size_t size = list->count * item_size;
    list->items = memcpy(mc_arena_allocate(&task->arena, 2 * size), list->items, size);
}
