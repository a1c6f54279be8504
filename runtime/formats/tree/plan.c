#include "formats/tree/plan.h"

#include "values/text.h"
#include <stdio.h>
#include <string.h>

enum { KEPT_PADDING = 32 };

bool mc_tree_same_namespace(const char *left, const char *right) {
    return left && right ? strcmp(left, right) == 0 : left == right;
}

/* One shape serves every use of a record in a namespace, which also ends recursion. */
static mc_tree_shape *shape_for(mc_tree_plan *plan, const mc_record *record, const char *namespace_uri) {
    mc_tree_shape **link = &plan->root;
    for (; *link; link = &(*link)->next)
        if ((*link)->record == record && mc_tree_same_namespace((*link)->namespace_uri, namespace_uri))
            return *link;
    *link = mc_arena_zeroed(&plan->arena, sizeof **link);
    (*link)->record = record;
    (*link)->namespace_uri = namespace_uri;
    return *link;
}

static mc_tree_value plan_value(mc_tree_plan *plan, mc_task *task, const mc_tree_member *member,
                                const mc_type *type) {
    bool has_flag = type->nullable && type->kind != MC_KIND_RECORD;
    mc_tree_value value = {.kind = type->kind,
                           .nullable = type->nullable,
                           .size = mc_slot_size(type),
                           .way = (uint8_t)type->kind,
                           .present_at = has_flag ? mc_value_sizes[type->kind] : 0,
                           .column = {.field = member->field, .type = type}};
    if (type->kind == MC_KIND_RECORD) {
        value.shape = shape_for(plan, type->record, member->namespace_uri);
    } else if (type->kind == MC_KIND_LIST) {
        mc_tree_value item = plan_value(plan, task, member, type->item);
        value.item = mc_arena_copy(&plan->arena, &item, sizeof item);
    } else {
        value.column = mc_column_prepare(task, &plan->arena, member->field, type, (mc_number_style){0});
        if (member->field->format || type->length || (member->field->fallback && type->kind == MC_KIND_TEXT))
            value.way = MC_TREE_ANNOTATED;
    }
    return value;
}

static void plan_members(mc_tree_plan *plan, mc_task *task, mc_tree_shape *shape) {
    shape->count = shape->record->field_count;
    shape->members = mc_arena_zeroed(&plan->arena, shape->count * sizeof *shape->members);
    for (size_t i = 0; i < shape->count; i++) {
        const mc_field *field = &shape->record->fields[i];
        mc_tree_member *member = &shape->members[i];
        member->offset = field->offset;
        member->index = i;
        member->field = field;
        member->name = mc_text_of(mc_field_external_name(field));
        member->namespace_uri =
            field->namespace_uri || field->attribute ? field->namespace_uri : shape->namespace_uri;
        member->value = plan_value(plan, task, member, &field->type);
    }
}

void mc_tree_plan_build(mc_tree_plan *plan, mc_task *task, const mc_record *record,
                        const char *namespace_uri) {
    *plan = (mc_tree_plan){0};
    if (namespace_uri)
        namespace_uri = mc_tree_plan_keep(plan, namespace_uri, strlen(namespace_uri)).data;
    for (mc_tree_shape *shape = shape_for(plan, record, namespace_uri); shape; shape = shape->next)
        plan_members(plan, task, shape);
}

void mc_tree_plan_free(mc_tree_plan *plan) {
    mc_arena_free(&plan->arena);
}

mc_text mc_tree_plan_keep(mc_tree_plan *plan, const char *data, size_t size) {
    char *copy = mc_arena_zeroed(&plan->arena, size + 1 + KEPT_PADDING);
    if (size)
        memcpy(copy, data, size);
    return (mc_text){copy, size};
}

/* A path that grows too long keeps its end, which names the value. */
static void blame(mc_task *task, const char *step) {
    char *path = task->fault.column;
    if (!task->fault.row_error || strncmp(path, "...", 3) == 0)
        return;
    size_t size = strlen(path), dot = size && *path != '[';
    if (strlen(step) + dot + size + sizeof "..." > sizeof task->fault.column) {
        step = "...";
        dot = 0;
    }
    size_t step_size = strlen(step);
    if (step_size + size >= sizeof task->fault.column)
        return;
    memmove(path + step_size + dot, path, size + 1);
    memcpy(path, step, step_size); /* NOLINT(bugprone-not-null-terminated-result) */
    if (dot)
        path[step_size] = '.';
}

void mc_tree_blame_member(mc_task *task, const mc_tree_member *member) {
    blame(task, member->field->name);
}

void mc_tree_blame_item(mc_task *task, size_t index) {
    char step[32];
    snprintf(step, sizeof step, "[%zu]", index);
    blame(task, step);
}
