/* parse(Schema, json(text)) */
#include "base/memory.h"
#include "formats/json/json.h"
#include "formats/json/reader.h"
#include "formats/json/walk.h"
#include "formats/tree/fields.h"

typedef struct field_reader {
    mc_json_reader reader;
    mc_json_walk walk;
} field_reader;

static void destroy(void *reader) {
    mc_json_reader_free(&((field_reader *)reader)->reader);
    mc_free(reader);
}

static field_reader *reader_for(mc_task *task, const mc_record *record) {
    void **kept = mc_tree_kept_reader(destroy, record, (mc_opt_text){0});
    if (!*kept) {
        *kept = mc_allocate(sizeof(field_reader));
        mc_json_reader_init(&((field_reader *)*kept)->reader, task, record);
    }
    field_reader *self = *kept;
    self->reader.binder.task = task;
    mc_tree_begin_row(&self->reader.binder, MC_TREE_FIELD_START.origin);
    return self;
}

static void read_document(field_reader *self, mc_task *task, mc_buffer text, const mc_json_pointer *pointer,
                          void *row) {
    mc_json_reader *reader = &self->reader;
    mc_tree_window window = {.bytes = text, .place = MC_TREE_FIELD_START, .ended = true};
    mc_json_walk_start(&self->walk, &window, pointer);
    mc_json_begin_text(reader, (mc_text){text.data, text.size});
    reader->depth = pointer->count;
    while (mc_json_walk_on(&self->walk, task)) {
        const char *start = text.data + self->walk.at, *end = mc_json_read_record(reader, start, row);
        if (end)
            self->walk.at = (size_t)(end - text.data);
        else if (!mc_json_skip_value(&reader->scanner, start, reader->depth))
            mc_json_stop(&reader->scanner, task, (mc_text){text.data, text.size}, window.place);
    }
    if (!self->walk.arrived)
        mc_tree_paths_fail(&self->walk.objects, task, pointer->text);
}

void mc_json_parse(mc_task *task, const mc_record *record, const mc_json_options *options, void *row) {
    mc_json_pointer pointer = mc_json_pointer_parse(task, &task->arena, options->record);
    if (task->failed) {
        memset(row, 0, record->size);
        return;
    }
    read_document(reader_for(task, record), task, mc_tree_field_document(task, options->path), &pointer, row);
    if (task->failed)
        mc_tree_fail_field(task, record, row);
}
