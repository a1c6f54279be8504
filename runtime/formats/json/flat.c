#include "formats/json/flat.h"

#include "formats/json/escape.h"

enum { COPIED = MC_TREE_SHORT_TEXT };

typedef struct mc_json_flat_column {
    mc_text opening; /* a quote follows it */
    bool quoted, nullable;
    bool is_free; /* its text may be long or special */
} column;

static mc_text keep_joined(mc_tree_plan *plan, const char *before, const char *text, const char *after) {
    mc_buffer joined = {0};
    mc_buffer_printf(&joined, "%s%s%s", before, text, after);
    mc_text kept = mc_tree_plan_keep(plan, joined.data, joined.size);
    mc_buffer_free(&joined);
    return kept;
}

const mc_json_flat *mc_json_flat_new(mc_task *task, mc_tree_plan *plan, const char *before,
                                     const char *after) {
    const mc_tree_shape *shape = plan->root;
    column *columns = mc_arena_allocate(&plan->arena, shape->count * sizeof *columns);
    mc_json_flat flat = {.columns = columns, .ending = keep_joined(plan, "", "}", after)};
    flat.marks_size = flat.ending.size;
    for (size_t i = 0; i < shape->count; i++) {
        const mc_tree_member *member = &shape->members[i];
        mc_kind kind = member->value.kind;
        if (kind == MC_KIND_RECORD || kind == MC_KIND_LIST)
            return NULL;
        columns[i] = (column){.opening = keep_joined(plan, i ? "" : before, member->opening.data, "\""),
                              .quoted = mc_json_is_quoted(member->field, kind),
                              .nullable = member->value.nullable,
                              .is_free = kind == MC_KIND_TEXT || member->field->format};
        flat.marks_size += columns[i].opening.size-- + strlen("null");
    }
    flat.table = mc_tabular_prepare(task, &plan->arena, shape->record, (mc_tabular_options){.writing = true});
    return shape->count ? mc_arena_copy(&plan->arena, &flat, sizeof flat) : NULL;
}

static void refuse_no_numbers(const mc_tabular *table, mc_task *task, mc_cells *cells) {
    for (size_t i = 0; i < table->column_count; i++) {
        mc_kind kind = table->columns[i].type->kind;
        for (size_t row = 0; (kind == MC_KIND_FLOAT || kind == MC_KIND_DOUBLE) && row < cells->row_count;
             row++) {
            mc_text cell = cells->texts[row * table->column_count + i];
            if (MC_LIKELY(!mc_json_is_no_number(cell)))
                continue;
            task->failed = false; /* a fault so far belongs to a later row */
            mc_json_refuse_number(task, cell);
            mc_fault_at(task, NULL, table->columns[i].field->name);
            cells->row_count = row;
        }
    }
}

/* No branch asks for null. `room` is enough for all that is still to come, but for escapes. */
static inline char *write_cell(const mc_tree_output *output, char *at, const column *self,
                               const mc_text *cell, size_t room) {
    static const char null_bytes[COPIED] = "null";
    static const mc_text null = {null_bytes, 4};
    size_t quotes = self->quoted;
    if (self->nullable) {
        quotes &= cell->data != NULL;
        cell = (const mc_text *[]){&null, cell}[cell->data != NULL];
    }
    mc_text text = *cell;
    memcpy(at, self->opening.data, COPIED);
    if (MC_UNLIKELY(self->opening.size >= COPIED))
        memcpy(at, self->opening.data, self->opening.size + 1);
    at += self->opening.size + quotes;
    if (!self->is_free && MC_LIKELY(text.size <= COPIED))
        at = (char *)memcpy(at, text.data, COPIED) + text.size; /* it was printed into the arena */
    else if (mc_tree_copy_short(output->task, at, text, mc_json_specials))
        at += text.size;
    else
        at = mc_tree_room(output, mc_json_write_escaped(output, at, text), room);
    *at = '"';
    return at + quotes;
}

void mc_json_write_flat(const mc_json_flat *flat, mc_task *task, mc_cells *cells, mc_buffer *out) {
    refuse_no_numbers(&flat->table, task, cells);
    const mc_tree_output output = {task, out};
    const column *first = flat->columns, *end = first + flat->table.column_count;
    const size_t room = cells->size + cells->row_count * flat->marks_size, ending_size = flat->ending.size;
    const uint64_t ending = mc_load_word(flat->ending.data);
    const mc_text *cell = cells->texts;
    char *at = mc_buffer_room(out, room);
    for (size_t rows = cells->row_count; rows > 0; rows--) {
        for (const column *each = first; each < end; each++)
            at = write_cell(&output, at, each, cell++, room);
        mc_store_word(at, ending);
        at += ending_size;
    }
    out->size = (size_t)(at - out->data);
}
