/* Writes each row as a transaction, in parallel. The file's target numbers them in turn. */
#include "io/target.h"
#include "base/memory.h"
#include "formats/edi/envelope.h"
#include "formats/edi/plan.h"
#include "formats/edi/spelling.h"
#include "formats/tree/output.h"
#include "values/text.h"

typedef struct edi_writer {
    mc_encoder encoder;
    mc_edi_plan plan;
    mc_edi_sending sending;
    int64_t files_begun, files_ended;
} edi_writer;

/* The state of one transaction. */
typedef struct scribe {
    mc_edi_pen pen;
    const mc_edi_step *unqualified; /* the segment in hand, while its qualifier is still to be written */
    uint64_t levels;
    size_t depth;
} scribe;

/* The values of a member: none for null, or a list's items. */
static mc_list items_of(const mc_tree_member *member, const char *record) {
    const void *content = mc_tree_content(&member->value, record + member->offset);
    return content && member->value.kind == MC_KIND_LIST ? *(const mc_list *)content
                                                         : (mc_list){content, content != NULL};
}

static bool blame(const scribe *self, const mc_tree_member *member, size_t index) {
    if (member->field->secret)
        mc_fault_withhold(self->pen.task);
    if (member->value.kind == MC_KIND_LIST)
        mc_tree_blame_item(self->pen.task, index);
    mc_tree_blame_member(self->pen.task, member);
    return false;
}

static bool put_qualifier(scribe *self) {
    const mc_edi_step *step = self->unqualified;
    self->unqualified = NULL;
    return !step || mc_edi_put(&self->pen, (mc_edi_position){.element = step->qualifier_at}, step->qualifier);
}

/* A field may stand in the qualifier's place, if it agrees or is empty. */
static bool put_text(scribe *self, mc_edi_position position, mc_text text) {
    const mc_edi_step *step = self->unqualified;
    if (MC_LIKELY(!step) || position.element < step->qualifier_at)
        return mc_edi_put(&self->pen, position, text);
    if (position.element > step->qualifier_at || position.component > 1 || position.repetition > 0)
        return put_qualifier(self) && mc_edi_put(&self->pen, position, text);
    mc_task *task = self->pen.task;
    if (text.size && !mc_text_equals(text, step->qualifier))
        mc_fail(task, "format", "%s stands in the place of the qualifier \"%s\"",
                mc_show(task, text.data, text.size), step->qualifier.data);
    return !task->failed;
}

static bool write_places(scribe *self, const mc_edi_place *places, size_t count, const char *record,
                         size_t repetition);

static inline bool write_value(scribe *self, const mc_edi_place *place, const void *content,
                               size_t repetition) {
    mc_edi_position position = {place->address.element, place->address.component, repetition};
    if (place->value->kind == MC_KIND_TEXT)
        return put_text(self, position, *(const mc_text *)content);
    if (place->value->kind == MC_KIND_RECORD)
        return write_places(self, place->parts, place->part_count, content, repetition);
    char room[MC_PRINT_ROOM];
    mc_text text = mc_edi_spell(self->pen.task, place->value, content, self->pen.style->decimal, room);
    return !self->pen.task->failed && put_text(self, position, text);
}

static bool write_places(scribe *self, const mc_edi_place *places, size_t count, const char *record,
                         size_t repetition) {
    for (const mc_edi_place *place = places; place < places + count; place++) {
        mc_list items = items_of(place->member, record);
        for (size_t i = 0; i < items.count; i++) {
            const void *content = items.items;
            if (place->repeats)
                content = mc_tree_content(place->value, (const char *)items.items + i * place->value->size);
            if (content && !write_value(self, place, content, repetition + i))
                return blame(self, place->member, i);
        }
    }
    return true;
}

static bool write_segment(scribe *self, const mc_edi_step *step, const char *record) {
    mc_edi_begin_segment(&self->pen, step->tag);
    self->unqualified = step->qualifier.size ? step : NULL;
    if (!write_places(self, step->places, step->place_count, record, 0) || !put_qualifier(self))
        return false;
    mc_edi_end_segment(&self->pen);
    return true;
}

static bool has_levels_beneath(const mc_edi_loop *loop, const char *record) {
    for (size_t i = loop->count; i-- > 0 && loop->steps[i].is_level;)
        if (items_of(loop->steps[i].member, record).count)
            return true;
    return false;
}

static bool write_loop(scribe *self, const mc_edi_loop *loop, const char *record, uint64_t level);

static bool write_level(scribe *self, const mc_edi_step *step, const char *record, uint64_t parent) {
    mc_edi_pen *pen = &self->pen;
    mc_edi_begin_segment(pen, MC_EDI_LEVEL_TAG);
    mc_edi_put_number(pen, 1, ++self->levels);
    if (parent)
        mc_edi_put_number(pen, 2, parent);
    if (!mc_edi_put(pen, (mc_edi_position){.element = step->qualifier_at}, step->qualifier))
        return false;
    mc_edi_put_number(pen, 4, has_levels_beneath(step->loop, record));
    mc_edi_end_segment(pen);
    return write_loop(self, step->loop, record, self->levels);
}

static bool write_loop(scribe *self, const mc_edi_loop *loop, const char *record, uint64_t level) {
    if (mc_tree_too_deep(self->pen.task, self->depth++))
        return false;
    for (const mc_edi_step *step = loop->steps; step < loop->steps + loop->count; step++) {
        bool is_computed = loop->is_level && !step->is_level && step->tag.code == MC_EDI_LEVEL_TAG.code;
        mc_list items = is_computed ? (mc_list){0} : items_of(step->member, record);
        for (size_t i = 0; i < items.count; i++) {
            const char *item = (const char *)items.items + i * step->value->size;
            if (!(step->is_level ? write_level(self, step, item, level)
                  : step->loop   ? write_loop(self, step->loop, item, level)
                                 : write_segment(self, step, item)))
                return blame(self, step->member, i);
        }
    }
    self->depth--;
    return true;
}

static mc_edi_pen pen_for(const edi_writer *writer, mc_task *task, mc_buffer *out) {
    return (mc_edi_pen){.style = &writer->sending.style, .task = task, .out = out};
}

static size_t encode(mc_encoder *encoder, mc_task *task, const void *rows, size_t count, mc_buffer *out) {
    const edi_writer *writer = (const edi_writer *)encoder;
    for (size_t i = 0; i < count; i++) {
        size_t start = out->size;
        scribe self = {.pen = pen_for(writer, task, out)};
        mc_edi_begin_transaction(&writer->sending, &self.pen);
        if (!write_loop(&self, writer->plan.row,
                        (const char *)rows + i * writer->plan.tree.root->record->size, 0)) {
            out->size = start;
            return i;
        }
        mc_edi_end_transaction(&self.pen);
    }
    return count;
}

static void begin(mc_encoder *encoder, mc_task *task, mc_buffer *out) {
    edi_writer *writer = (edi_writer *)encoder;
    mc_edi_pen pen = pen_for(writer, task, out);
    mc_edi_begin_interchange(&writer->sending, &pen, writer->files_begun++);
}

static void end(mc_encoder *encoder, mc_task *task, uint64_t rows_in_file, mc_buffer *out) {
    edi_writer *writer = (edi_writer *)encoder;
    mc_edi_pen pen = pen_for(writer, task, out);
    mc_edi_end_interchange(&writer->sending, &pen, writer->files_ended++, rows_in_file);
}

static void destroy(mc_encoder *encoder) {
    mc_tree_plan_free(&((edi_writer *)encoder)->plan.tree);
    mc_free(encoder);
}

static mc_operator *new_target(mc_task *task, const mc_binding *binding, const mc_edi_options *options,
                               const mc_edi_dialect *dialect) {
    edi_writer *writer = mc_allocate(sizeof *writer);
    writer->encoder = (mc_encoder){.number_marks = 2,
                                   .number_digits = dialect->edifact ? 1 : 4,
                                   .begin = begin,
                                   .encode = encode,
                                   .end = end,
                                   .destroy = destroy};
    mc_edi_plan_build(&writer->plan, task, dialect, binding->record);
    mc_edi_sending_prepare(&writer->sending, task, &writer->plan.tree.arena, dialect, options);
    mc_file_options file = {.path = options->path, .encoding = writer->sending.options.encoding};
    return mc_file_target(task, binding, file, &writer->encoder);
}

mc_operator *mc_x12_target(mc_task *task, const mc_binding *binding, const mc_x12_options *options) {
    return new_target(task, binding, options, &mc_x12_dialect);
}

mc_operator *mc_edifact_target(mc_task *task, const mc_binding *binding, const mc_edifact_options *options) {
    return new_target(task, binding, options, &mc_edifact_dialect);
}
