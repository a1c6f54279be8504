#include "formats/edi/plan.h"

#include "values/text.h"
#include <stdlib.h>

enum { LEVEL_CODE_AT = 3 };

static const mc_tree_value *single_value(const mc_tree_member *member) {
    return member->value.kind == MC_KIND_LIST ? member->value.item : &member->value;
}

static mc_edi_place place_of(const mc_tree_member *member) {
    return (mc_edi_place){
        .member = member, .value = single_value(member), .repeats = member->value.kind == MC_KIND_LIST};
}

static int compare_places(const void *left, const void *right) {
    const mc_edi_place *a = left, *b = right;
    int elements = a->address.element - b->address.element,
        parts = a->address.component - b->address.component;
    return elements ? elements : parts ? parts : (a->member > b->member) - (a->member < b->member);
}

static mc_edi_place *plan_places(mc_arena *arena, const mc_tree_shape *shape, int composite_at) {
    mc_edi_place *places = mc_arena_zeroed(arena, shape->count * sizeof *places);
    for (size_t i = 0; i < shape->count; i++) {
        const mc_field *field = shape->members[i].field;
        mc_edi_place *place = &places[i];
        *place = place_of(&shape->members[i]);
        place->address.element = composite_at ? composite_at : field->element;
        place->address.component = composite_at ? field->element : field->component;
        if (place->value->kind == MC_KIND_RECORD) {
            place->parts = plan_places(arena, place->value->shape, field->element);
            place->part_count = place->value->shape->count;
        }
    }
    qsort(places, shape->count, sizeof *places, compare_places);
    return places;
}

static mc_edi_loop *loop_for(mc_edi_plan *plan, const mc_tree_shape *shape, bool is_level) {
    mc_edi_loop **link = &plan->row;
    while (*link && ((*link)->shape != shape || (*link)->is_level != is_level))
        link = &(*link)->next;
    if (!*link)
        *link = mc_arena_copy(&plan->tree.arena, &(mc_edi_loop){.shape = shape, .is_level = is_level},
                              sizeof **link);
    return *link;
}

static mc_edi_step step_of(mc_edi_plan *plan, const mc_tree_member *member) {
    const mc_field *field = member->field;
    mc_edi_step step = {.member = member,
                        .value = single_value(member),
                        .repeats = member->value.kind == MC_KIND_LIST,
                        .required = member->value.kind != MC_KIND_LIST && !member->value.nullable,
                        .is_level = field->level != NULL};
    const mc_tree_shape *shape = step.value->shape;
    if (field->segment) {
        step.places = plan_places(&plan->tree.arena, shape, 0);
        step.place_count = shape->count;
    } else {
        step.loop = loop_for(plan, shape, step.is_level);
    }
    const mc_field *first = field->segment || field->level ? field : shape->members[0].field;
    const char *qualifier = field->level ? field->level : first->qualifier;
    step.tag = field->level ? MC_EDI_LEVEL_TAG : mc_edi_tag_of(mc_text_of(first->segment));
    step.qualifier = mc_text_of(qualifier ? qualifier : "");
    step.qualifier_at = field->level ? LEVEL_CODE_AT : first->qualifier_at ? first->qualifier_at : 1;
    return step;
}

static void number_stages(mc_edi_loop *loop) {
    int stage = 0;
    bool after_loop = false;
    for (size_t start = 0, end = 0; start < loop->count; start = end) {
        bool has_loop = false;
        for (; end < loop->count && loop->steps[end].tag.code == loop->steps[start].tag.code; end++)
            has_loop |= loop->steps[end].loop != NULL;
        stage += has_loop || after_loop;
        after_loop = has_loop;
        for (size_t i = start; i < end; i++)
            loop->steps[i].stage = stage;
    }
}

static void plan_steps(mc_edi_plan *plan, mc_edi_loop *loop) {
    const mc_tree_shape *shape = loop->shape;
    loop->steps = mc_arena_zeroed(&plan->tree.arena, shape->count * sizeof *loop->steps);
    for (int late = 0; late < 2; late++)
        for (const mc_tree_member *member = shape->members; member < shape->members + shape->count; member++)
            if (single_value(member)->kind == MC_KIND_RECORD &&
                (loop->is_level && member->field->level) == late)
                loop->steps[loop->count++] = step_of(plan, member);
    number_stages(loop);
}

static void plan_envelope(mc_edi_plan *plan, const mc_edi_dialect *dialect) {
    const mc_tree_shape *shape = plan->tree.root;
    plan->envelope = mc_arena_zeroed(&plan->tree.arena, shape->count * sizeof *plan->envelope);
    for (const mc_tree_member *member = shape->members; member < shape->members + shape->count; member++) {
        mc_edi_place place = place_of(member);
        if (member->field->envelope && mc_edi_address_parse(dialect, member->field->envelope, &place.address))
            plan->envelope[plan->envelope_count++] = place;
    }
}

void mc_edi_plan_build(mc_edi_plan *plan, mc_task *task, const mc_edi_dialect *dialect,
                       const mc_record *record) {
    *plan = (mc_edi_plan){0};
    mc_tree_plan_build(&plan->tree, task, record, NULL);
    for (mc_edi_loop *loop = loop_for(plan, plan->tree.root, false); loop; loop = loop->next)
        plan_steps(plan, loop);
    for (size_t i = plan->row->count; i-- > 0;)
        if (plan->row->steps[i].is_level)
            plan->first_level = &plan->row->steps[i];
    plan_envelope(plan, dialect);
}
