/* Writes rows as a JSON array or as JSON Lines. */
#include "io/target.h"
#include "base/memory.h"
#include "formats/json/escape.h"
#include "formats/json/flat.h"
#include "formats/json/json.h"
#include "formats/json/pointer.h"

typedef struct json_writer {
    mc_encoder encoder;
    mc_tree_plan plan;
    mc_tree_row_writer *write_row;
    const mc_json_flat *flat; /* takes its place, unless NULL */
    mc_json_pointer wrapper;  /* the keys of the objects around the array */
} json_writer;

MC_TREE_INLINE char *write_string(const mc_tree_output *output, char *at, mc_text text) {
    *at = '"';
    at = mc_json_write_text(output, at + 1, text);
    *at = '"';
    return at + 1;
}

static char *write_rare_scalar(const mc_tree_output *output, char *at, const mc_tree_value *value,
                               const void *content) {
    if (value->column.field->format) {
        mc_text text = mc_column_format(output->task, &value->column, content);
        return output->task->failed ? NULL : write_string(output, at, text);
    }
    bool quoted = mc_json_is_quoted(value->column.field, value->kind);
    *at = '"';
    char *end = mc_print_kind(at + quoted, value->kind, content);
    *end = '"';
    mc_text printed = {at, (size_t)(end - at)};
    if (MC_LIKELY(value->kind == MC_KIND_BOOL || !mc_json_is_no_number(printed)))
        return end + quoted;
    mc_json_refuse_number(output->task, printed);
    return NULL;
}

/* These come in two builds, so that the compact one never tests for `pretty`. */
static char *write_record(const mc_tree_output *, char *, const mc_tree_shape *, const char *, size_t);
static char *write_list(const mc_tree_output *, char *, const mc_tree_value *, mc_list, size_t);
static char *write_pretty_record(const mc_tree_output *, char *, const mc_tree_shape *, const char *, size_t);
static char *write_pretty_list(const mc_tree_output *, char *, const mc_tree_value *, mc_list, size_t);

/* The caller has made room for a printed scalar. */
MC_TREE_INLINE char *write_value(const mc_tree_output *output, char *at, const mc_tree_value *value,
                                 const char *slot, size_t depth, bool pretty) {
    const void *content = mc_tree_content(value, slot);
    if (!content) {
        mc_store_word(at, mc_load_word("null\0\0\0"));
        return at + 4;
    }
    if (value->kind == MC_KIND_TEXT)
        return write_string(output, at, *(const mc_text *)content);
    if (value->way == MC_KIND_INT)
        return mc_print_kind(at, MC_KIND_INT, content);
    if (value->way == MC_KIND_LONG)
        return mc_print_kind(at, MC_KIND_LONG, content);
    if (value->kind == MC_KIND_RECORD)
        return (pretty ? write_pretty_record : write_record)(output, at, value->shape, content, depth);
    if (value->kind == MC_KIND_LIST)
        return (pretty ? write_pretty_list : write_list)(output, at, value->item, *(const mc_list *)content,
                                                         depth);
    return write_rare_scalar(output, at, value, content);
}

MC_TREE_INLINE char *write_mark(const mc_tree_output *output, char *at, char mark) {
    at = mc_tree_room(output, at, MC_PRINT_ROOM + 8);
    *at = mark;
    return at + 1;
}

MC_TREE_INLINE char *write_members(const mc_tree_output *output, char *at, const mc_tree_shape *shape,
                                   const char *row, size_t depth, bool pretty) {
    if (mc_tree_too_deep(output->task, depth))
        return NULL;
    if (!shape->count)
        at = write_mark(output, at, '{');
    for (const mc_tree_member *member = shape->members, *end = member + shape->count; member < end;
         member++) {
        if (pretty)
            at = mc_tree_indent(output, write_mark(output, at, member->index ? ',' : '{'), depth + 1);
        at = mc_tree_put(output, at, member->opening);
        at = write_value(output, at, &member->value, row + member->offset, depth + 1, pretty);
        if (MC_UNLIKELY(!at)) {
            mc_tree_blame_member(output->task, member);
            return NULL;
        }
    }
    return write_mark(output, pretty && shape->count ? mc_tree_indent(output, at, depth) : at, '}');
}

MC_TREE_INLINE char *write_items(const mc_tree_output *output, char *at, const mc_tree_value *item,
                                 mc_list list, size_t depth, bool pretty) {
    if (mc_tree_too_deep(output->task, depth))
        return NULL;
    if (!list.count)
        at = write_mark(output, at, '[');
    for (size_t i = 0; i < list.count; i++) {
        at = write_mark(output, at, i ? ',' : '[');
        if (pretty)
            at = mc_tree_indent(output, at, depth + 1);
        at = write_value(output, at, item, (const char *)list.items + i * item->size, depth + 1, pretty);
        if (MC_UNLIKELY(!at)) {
            mc_tree_blame_item(output->task, i);
            return NULL;
        }
    }
    return write_mark(output, pretty && list.count ? mc_tree_indent(output, at, depth) : at, ']');
}

static char *write_record(const mc_tree_output *output, char *at, const mc_tree_shape *shape, const char *row,
                          size_t depth) {
    return write_members(output, at, shape, row, depth, false);
}

static char *write_list(const mc_tree_output *output, char *at, const mc_tree_value *item, mc_list list,
                        size_t depth) {
    return write_items(output, at, item, list, depth, false);
}

static char *write_pretty_record(const mc_tree_output *output, char *at, const mc_tree_shape *shape,
                                 const char *row, size_t depth) {
    return write_members(output, at, shape, row, depth, true);
}

static char *write_pretty_list(const mc_tree_output *output, char *at, const mc_tree_value *item,
                               mc_list list, size_t depth) {
    return write_items(output, at, item, list, depth, true);
}

static char *write_line(const mc_tree_output *output, const void *self, char *at, const char *row) {
    const json_writer *writer = self;
    at = write_record(output, at, writer->plan.root, row, 0);
    return at ? write_mark(output, at, '\n') : NULL;
}

static char *write_element(const mc_tree_output *output, const void *self, char *at, const char *row) {
    const json_writer *writer = self;
    at = write_mark(output, write_mark(output, at, ','), '\n');
    return write_record(output, at, writer->plan.root, row, writer->wrapper.count + 1);
}

static char *write_pretty_element(const mc_tree_output *output, const void *self, char *at, const char *row) {
    const json_writer *writer = self;
    size_t depth = writer->wrapper.count + 1;
    at = mc_tree_indent(output, write_mark(output, at, ','), depth);
    return write_pretty_record(output, at, writer->plan.root, row, depth);
}

static void write_cells(mc_encoder *encoder, mc_task *task, mc_cells *cells, mc_buffer *out) {
    mc_json_write_flat(((const json_writer *)encoder)->flat, task, cells, out);
}

static size_t encode(mc_encoder *encoder, mc_task *task, const void *rows, size_t count, mc_buffer *out) {
    const json_writer *writer = (const json_writer *)encoder;
    if (writer->flat)
        return mc_encode_cells(encoder, task, &writer->flat->table, (mc_batch){.rows = rows, .count = count},
                               out, write_cells);
    return mc_tree_encode((mc_tree_output){task, out}, writer, writer->write_row, rows, count,
                          writer->plan.root->record->size);
}

static bool is_pretty(const json_writer *writer) {
    return writer->write_row == write_pretty_element;
}

static char *write_key(const mc_tree_output *output, char *at, mc_text key, bool pretty) {
    at = write_mark(output, write_string(output, mc_tree_room(output, at, MC_PRINT_ROOM), key), ':');
    return pretty ? write_mark(output, at, ' ') : at;
}

static void begin_array(mc_encoder *encoder, mc_task *task, mc_buffer *out) {
    const json_writer *writer = (const json_writer *)encoder;
    mc_tree_output output = {task, out};
    char *at = mc_buffer_room(out, 1);
    for (size_t i = 0; i < writer->wrapper.count; i++) {
        at = write_mark(&output, at, '{');
        if (is_pretty(writer))
            at = mc_tree_indent(&output, at, i + 1);
        at = write_key(&output, at, writer->wrapper.steps[i], is_pretty(writer));
    }
    at = write_mark(&output, at, '[');
    out->size = (size_t)(at - out->data);
}

static void end_array(mc_encoder *encoder, mc_task *task, uint64_t rows_in_file, mc_buffer *out) {
    const json_writer *writer = (const json_writer *)encoder;
    mc_tree_output output = {task, out};
    char *at = mc_buffer_room(out, 1);
    if (rows_in_file)
        at = mc_tree_indent(&output, at, is_pretty(writer) ? writer->wrapper.count : 0);
    at = write_mark(&output, at, ']');
    for (size_t i = writer->wrapper.count; i-- > 0;)
        at = write_mark(&output, is_pretty(writer) ? mc_tree_indent(&output, at, i) : at, '}');
    at = write_mark(&output, at, '\n');
    out->size = (size_t)(at - out->data);
}

static void destroy(mc_encoder *encoder) {
    mc_tree_plan_free(&((json_writer *)encoder)->plan);
    mc_free(encoder);
}

/* A compact key comes with the brace or comma before it. */
static void prepare_keys(json_writer *writer, mc_task *task) {
    mc_buffer key = {0};
    mc_tree_output output = {task, &key};
    for (mc_tree_shape *shape = writer->plan.root; shape; shape = shape->next)
        for (size_t i = 0; i < shape->count; i++) {
            key.size = 0;
            char *at = mc_buffer_room(&key, 1);
            if (!is_pretty(writer))
                at = write_mark(&output, at, i ? ',' : '{');
            at = write_key(&output, at, shape->members[i].name, is_pretty(writer));
            shape->members[i].opening = mc_tree_plan_keep(&writer->plan, key.data, (size_t)(at - key.data));
        }
    mc_buffer_free(&key);
}

static mc_operator *new_target(mc_task *task, const mc_binding *binding, const mc_json_options *options,
                               mc_encoder encoder, mc_tree_row_writer *write_row) {
    json_writer *writer = mc_allocate(sizeof *writer);
    writer->encoder = encoder;
    writer->encoder.encode = encode;
    writer->encoder.destroy = destroy;
    writer->write_row = write_row;
    mc_tree_plan_build(&writer->plan, task, binding->record, NULL);
    writer->wrapper = mc_json_pointer_parse(task, &writer->plan.arena, options->record);
    prepare_keys(writer, task);
    if (write_row == write_line)
        writer->flat = mc_json_flat_new(task, &writer->plan, "", "\n");
    else if (write_row == write_element)
        writer->flat = mc_json_flat_new(task, &writer->plan, ",\n", "");
    mc_file_options file = {
        .path = options->path, .encoding = options->encoding, .append = options->append.value};
    return mc_file_target(task, binding, file, &writer->encoder);
}

mc_operator *mc_json_target(mc_task *task, const mc_binding *binding, const mc_json_options *options) {
    mc_encoder array = {.first_row_skips = 1, .begin = begin_array, .end = end_array};
    return new_target(task, binding, options, array,
                      options->pretty.value ? write_pretty_element : write_element);
}

mc_operator *mc_jsonl_target(mc_task *task, const mc_binding *binding, const mc_jsonl_options *options) {
    return new_target(task, binding, options, (mc_encoder){.row_end = '\n'}, write_line);
}
