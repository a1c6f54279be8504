#include "formats/edi/binder.h"

#include "formats/tree/binder.h"
#include "values/text.h"
#include <stdio.h>

static mc_edi_step no_steps[1];
static const mc_edi_loop skipped_level = {.is_level = true, .steps = no_steps};

/* What a segment would fit, if that were not filled already or over. */
typedef struct near_miss {
    const mc_edi_step *step;
    size_t depth;
} near_miss;

static mc_edi_frame *top(mc_edi_binder *binder) {
    return &binder->frames[binder->depth - 1];
}

static void split(mc_edi_binder *binder) {
    if (!binder->is_split)
        mc_edi_split(binder->reading.syntax, binder->segment, &binder->reading.elements);
    binder->is_split = true;
}

static mc_text code_at(mc_edi_binder *binder, int position) {
    split(binder);
    return mc_edi_code(binder->reading.task, binder->reading.syntax, &binder->reading.elements, position);
}

static bool is_qualified_for(mc_edi_binder *binder, const mc_edi_step *step) {
    return !step->qualifier.size || mc_text_equals(code_at(binder, step->qualifier_at), step->qualifier);
}

static void blame_step(mc_task *task, const mc_edi_step *step, size_t index) {
    if (step->repeats)
        mc_tree_blame_item(task, index);
    mc_tree_blame_member(task, step->member);
}

/* As "N1", or "N1 with ST". */
static const char *spelling_of(mc_task *task, const mc_edi_step *step) {
    mc_text parts[] = {mc_text_of(step->tag.name), mc_text_of(step->qualifier.size ? " with " : ""),
                       step->qualifier};
    return mc_text_to_string(task, mc_text_concat(task, 3, parts));
}

/* After a row error, the frames that are left open give its path. */
static bool close_frames(mc_edi_binder *binder, size_t depth) {
    mc_task *task = binder->reading.task;
    for (; binder->depth > depth; binder->depth--) {
        const mc_edi_frame *frame = top(binder);
        for (size_t i = 0; i < frame->loop->count; i++) {
            const mc_edi_step *step = &frame->loop->steps[i];
            if (MC_LIKELY(frame->seen[i] | !step->required))
                continue;
            mc_fail(
                task, "missing", "the segment %s is missing%s", spelling_of(task, step),
                step == binder->passed_over
                    ? "; one comes later, but a field must stand after the loops that precede it in the file"
                    : "");
            mc_tree_blame_member(task, step->member);
            return false;
        }
    }
    return true;
}

static bool open_frame(mc_edi_binder *binder, const mc_edi_loop *loop, const mc_edi_step *step, size_t index,
                       char *record) {
    mc_task *task = binder->reading.task;
    if (mc_tree_too_deep(task, binder->depth))
        return false;
    binder->frames[binder->depth++] = (mc_edi_frame){.loop = loop,
                                                     .step = step,
                                                     .index = index,
                                                     .record = record,
                                                     .seen = mc_arena_zeroed(&task->arena, loop->count)};
    return true;
}

/* Gives the segment in hand to a step of the frame. */
static bool take(mc_edi_binder *binder, mc_edi_frame *frame, const mc_edi_step *step) {
    mc_task *task = binder->reading.task;
    char *record = mc_tree_fill(task, &step->member->value, frame->record + step->member->offset);
    size_t index = 0;
    if (step->repeats) {
        mc_list *list = (mc_list *)(void *)record;
        index = list->count;
        record = mc_tree_add_item(task, list, step->value->size);
    }
    memset(record, 0, step->value->shape->record->size);
    frame->seen[step - frame->loop->steps] = true;
    frame->stage = step->stage > frame->stage ? step->stage : frame->stage;
    if (step->loop) {
        const mc_edi_step *first = step->loop->steps;
        bool shows_opener = step->loop->count && first->tag.code == step->tag.code && !first->is_level;
        return open_frame(binder, step->loop, step, index, record) &&
               (!shows_opener || take(binder, top(binder), first));
    }
    split(binder);
    if (MC_LIKELY(mc_edi_read_places(&binder->reading, step->places, step->place_count, record)))
        return true;
    blame_step(task, step, index);
    return false;
}

/* Within a stage, a step that names the qualifier goes before one that takes any. */
static const mc_edi_step *find_step(mc_edi_binder *binder, size_t depth, near_miss *miss) {
    const mc_edi_frame *frame = &binder->frames[depth];
    const mc_edi_step *found = NULL, *steps = frame->loop->steps, *end = steps + frame->loop->count;
    const mc_edi_step *first = steps + (depth > 0 && !frame->loop->is_level);
    for (const mc_edi_step *step = first; step < end; step++) {
        if (step->tag.code != binder->segment->tag.code || !is_qualified_for(binder, step))
            continue;
        bool seen = frame->seen[step - steps], is_over = step->stage < frame->stage && !step->is_level;
        if (is_over && !step->loop) {
            binder->passed_over = step->required && !seen ? step : binder->passed_over;
        } else if (is_over || (seen && !step->repeats)) {
            *miss = miss->step ? *miss : (near_miss){step, depth};
        } else if (found && step->stage != found->stage) {
            break;
        } else if (step->qualifier.size) {
            return step;
        } else {
            found = found ? found : step;
        }
    }
    return found;
}

static bool refuse(mc_edi_binder *binder, near_miss miss) {
    mc_task *task = binder->reading.task;
    const mc_edi_frame *frame = &binder->frames[miss.depth];
    const mc_edi_step *later = miss.step;
    while (later->stage < frame->stage)
        later++;
    if (later == miss.step || later->is_level)
        mc_fail(task, "repeated",
                "the segment %s occurs more than once, but the field holds one; make it a list%s",
                spelling_of(task, miss.step), miss.step->qualifier.size ? "" : ", or give it a qualifier");
    else
        mc_fail(task, "order",
                "the segment %s opens this loop, which ended where '%s' began; put the fields in the order "
                "of the file, and let a loop name each segment that is also used before or after it",
                spelling_of(task, miss.step), later->member->field->name);
    mc_tree_blame_member(task, miss.step->member);
    binder->depth = miss.depth + 1;
    return false;
}

/* A loop that is skipped for its qualifier still ends the segments before it, or they would take its own. */
static void enter_skipped_loop(mc_edi_frame *frame, mc_edi_tag tag) {
    for (const mc_edi_step *step = frame->loop->steps; step < frame->loop->steps + frame->loop->count;
         step++) {
        if (step->stage == frame->stage && (step->loop || step->tag.code == tag.code))
            return;
        if (step->stage == frame->stage + 1 && step->tag.code == tag.code) {
            frame->stage++;
            return;
        }
    }
}

/* The innermost open loop that has a place for the segment gets it. A level owns all up to the next HL, but
   for what the row itself names after its levels. */
static bool offer(mc_edi_binder *binder) {
    mc_edi_tag tag = binder->segment->tag;
    near_miss miss = {0}, ignored = {0};
    size_t kept = tag.code == binder->reading.syntax->dialect->section.code ? 1 : binder->depth;
    bool in_level = false;
    for (size_t depth = binder->depth; depth-- > 0;) {
        mc_edi_frame *frame = &binder->frames[depth];
        bool has_opener = depth > 0 && !frame->loop->is_level && frame->step->tag.code == tag.code;
        bool opens_anew = has_opener && frame->step->repeats && is_qualified_for(binder, frame->step);
        const mc_edi_step *step = opens_anew ? NULL : find_step(binder, depth, in_level ? &ignored : &miss);
        if (step)
            return close_frames(binder, depth + 1) && take(binder, frame, step);
        kept = has_opener ? depth : kept;
        if (frame->loop->is_level) {
            in_level = true;
            depth = 1;
        }
    }
    if (miss.step)
        return refuse(binder, miss);
    if (!close_frames(binder, kept))
        return false;
    enter_skipped_loop(top(binder), tag);
    return true;
}

static bool close_down_to_parent(mc_edi_binder *binder) {
    mc_task *task = binder->reading.task;
    mc_text parent = code_at(binder, 2);
    size_t depth = binder->depth;
    while (depth > 1 && !(parent.size && mc_text_equals(binder->frames[depth - 1].level_id, parent)))
        depth--;
    if (depth > 1 || parent.size == 0)
        return close_frames(binder, depth);
    mc_fail(task, "order",
            "HL02 names the parent %s, which is not open; a level ends at the next HL that is not beneath "
            "it, and at a segment that only the row names after its levels",
            mc_show(task, parent.data, parent.size));
    binder->depth = 1;
    return false;
}

/* What lies beneath a level that the schema skips belongs to the nearest level that it names. */
static bool open_level(mc_edi_binder *binder) {
    if (!close_down_to_parent(binder))
        return false;
    mc_edi_frame *row = binder->frames, *owner = top(binder);
    while (owner->loop == &skipped_level)
        owner--;
    row->stage =
        row->stage > binder->plan->first_level->stage ? row->stage : binder->plan->first_level->stage;
    near_miss miss = {0};
    const mc_edi_step *step = find_step(binder, (size_t)(owner - row), &miss);
    if (!step && miss.step && miss.step->is_level)
        return refuse(binder, miss);
    if (!(step && step->is_level ? take(binder, owner, step)
                                 : open_frame(binder, &skipped_level, NULL, 0, NULL)))
        return false;
    top(binder)->level_id = code_at(binder, 1);
    return true;
}

static bool bind_segments(mc_edi_binder *binder) {
    const mc_edi_segment *trailer = binder->transaction->segments + binder->transaction->count - 1;
    mc_task *task = binder->reading.task;
    for (binder->segment = binder->transaction->segments + 1; binder->segment < trailer; binder->segment++) {
        const mc_edi_segment *segment = binder->segment;
        binder->is_split = false;
        if (MC_UNLIKELY(!segment->tag.code)) {
            mc_fail(task, "format",
                    "%s does not start with a tag; does a value before it hold the terminator?",
                    mc_show(task, segment->raw.data, segment->raw.size));
            binder->depth = 1;
            return false;
        }
        if (!(binder->plan->first_level && segment->tag.code == MC_EDI_LEVEL_TAG.code ? open_level(binder)
                                                                                      : offer(binder)))
            return false;
    }
    return close_frames(binder, 0);
}

static bool bind_envelope(mc_edi_binder *binder, char *row) {
    const mc_edi_transaction *transaction = binder->transaction;
    for (size_t i = 0; i < binder->plan->envelope_count; i++) {
        const mc_edi_place *place = &binder->plan->envelope[i];
        mc_edi_depth depth = place->address.depth;
        if (!mc_edi_read_envelope(&binder->reading,
                                  depth == MC_EDI_TRANSACTION ? transaction->segments
                                                              : &transaction->envelope->headers[depth],
                                  place, row))
            return false;
    }
    return true;
}

static bool bind_origin(const mc_edi_binder *binder, mc_origin origin, char *row) {
    const mc_tree_shape *shape = binder->plan->tree.root;
    for (const mc_tree_member *member = shape->members; member < shape->members + shape->count; member++)
        if (mc_tree_is_origin(member) &&
            !mc_tree_store_origin(binder->reading.task, member, origin, row + member->offset)) {
            mc_tree_blame_member(binder->reading.task, member);
            return false;
        }
    return true;
}

/* A file may be one long line, so the message counts segments too. */
static void explain(mc_edi_binder *binder) {
    mc_task *task = binder->reading.task;
    const mc_edi_segment *header = binder->transaction->segments, *segment = binder->segment;
    const mc_edi_wrapper *wrapper = &binder->reading.syntax->dialect->wrappers[MC_EDI_TRANSACTION];
    const mc_edi_place *place = binder->reading.blamed;
    for (; binder->depth > 1; binder->depth--)
        if (top(binder)->step)
            blame_step(task, top(binder)->step, top(binder)->index);
    mc_edi_split(binder->reading.syntax, header, &binder->reading.elements);
    mc_text control =
        mc_edi_code(task, binder->reading.syntax, &binder->reading.elements, wrapper->control_at);
    char element[32] = "", *message = task->fault.message;
    if (place && segment != header)
        snprintf(element, sizeof element, "%s%02d in ", segment->tag.name, place->address.element);
    size_t size = strlen(message);
    snprintf(message + size, sizeof task->fault.message - size, " (%ssegment %td of the %s %s)", element,
             segment - header + 1, wrapper->noun, mc_show(task, control.data, control.size));
}

bool mc_edi_bind(mc_edi_binder *binder, const mc_edi_transaction *transaction, mc_origin origin, void *row) {
    binder->transaction = transaction;
    binder->segment = transaction->segments;
    binder->reading.syntax = &transaction->envelope->syntax;
    binder->reading.blamed = NULL;
    binder->passed_over = NULL;
    binder->depth = 0;
    memset(row, 0, binder->plan->tree.root->record->size);
    if (open_frame(binder, binder->plan->row, NULL, 0, row) && bind_origin(binder, origin, row) &&
        bind_envelope(binder, row) && bind_segments(binder))
        return true;
    explain(binder);
    return false;
}
