/* Writes rows as the children of one root element. */
#include "io/target.h"
#include "base/memory.h"
#include "formats/xml/escape.h"
#include "formats/xml/path.h"
#include "formats/xml/xml.h"
#include "values/text.h"

/* An element's `opening` is its start tag without the `>`; an attribute's runs up to its value. */
typedef struct xml_writer {
    mc_encoder encoder;
    mc_tree_plan plan;
    mc_tree_member root, row;
    mc_text encoding;
    bool pretty;
} xml_writer;

MC_TREE_INLINE char *write_scalar(const mc_tree_output *output, char *at, const mc_tree_value *value,
                                  const void *content, bool in_attribute) {
    if (value->kind == MC_KIND_TEXT)
        return mc_xml_write_text(output, at, *(const mc_text *)content, in_attribute);
    if (value->way != MC_TREE_ANNOTATED)
        return mc_print_kind(at, value->kind, content);
    mc_text text = mc_column_format(output->task, &value->column, content);
    return output->task->failed ? NULL : mc_xml_write_text(output, at, text, in_attribute);
}

static char *blamed(const mc_tree_output *output, const mc_tree_member *member) {
    mc_tree_blame_member(output->task, member);
    return NULL;
}

static char *write_attributes(const mc_tree_output *output, char *at, const mc_tree_shape *shape,
                              const char *row) {
    for (const mc_tree_member *member = shape->members, *end = member + shape->count; member < end;
         member++) {
        const void *content = mc_tree_content(&member->value, row + member->offset);
        if (!member->field->attribute || !content)
            continue;
        at = write_scalar(output, mc_tree_put(output, at, member->opening), &member->value, content, true);
        if (!at)
            return blamed(output, member);
        *at++ = '"';
    }
    return at;
}

static char *write_record(const mc_tree_output *output, char *at, const mc_tree_member *element,
                          const mc_tree_shape *shape, const char *row, size_t depth, bool pretty);

MC_TREE_INLINE char *write_element(const mc_tree_output *output, char *at, const mc_tree_member *element,
                                   const mc_tree_value *value, const void *content, size_t depth,
                                   bool pretty) {
    if (pretty)
        at = mc_tree_indent(output, at, depth);
    at = mc_tree_put(output, at, element->opening);
    if (MC_UNLIKELY(!content)) {
        /* Leaving a null item out would change the list. */
        static const char nil[] = " xmlns:xsi=\"" MC_XSI_NAMESPACE "\" xsi:nil=\"true\"/>";
        return stpcpy(mc_tree_room(output, at, sizeof nil), nil);
    }
    if (value->kind == MC_KIND_RECORD)
        return write_record(output, at, element, value->shape, content, depth, pretty);
    *at = '>';
    at = write_scalar(output, at + 1, value, content, false);
    return at ? mc_tree_put(output, at, element->closing) : NULL;
}

static char *write_list(const mc_tree_output *output, char *at, const mc_tree_member *element, mc_list list,
                        size_t depth, bool pretty) {
    const mc_tree_value *item = element->value.item;
    for (size_t i = 0; i < list.count; i++) {
        const void *content = mc_tree_content(item, (const char *)list.items + i * item->size);
        at = write_element(output, at, element, item, content, depth, pretty);
        if (!at) {
            mc_tree_blame_item(output->task, i);
            return NULL;
        }
    }
    return at;
}

static bool holds_text(const mc_tree_shape *shape) {
    for (size_t i = 0; i < shape->count; i++)
        if (shape->members[i].field->text)
            return true;
    return false;
}

/* All of an element that follows its `opening`. */
static char *write_record(const mc_tree_output *output, char *at, const mc_tree_member *element,
                          const mc_tree_shape *shape, const char *row, size_t depth, bool pretty) {
    if (mc_tree_too_deep(output->task, depth) || !(at = write_attributes(output, at, shape, row)))
        return NULL;
    pretty = pretty && !holds_text(shape); /* indentation would become part of the text */
    *at++ = '>';
    ptrdiff_t content_start = at - output->buffer->data;
    for (const mc_tree_member *member = shape->members, *end = member + shape->count; member < end;
         member++) {
        const void *content = mc_tree_content(&member->value, row + member->offset);
        if (member->field->attribute || !content)
            continue;
        if (member->field->text)
            at =
                write_scalar(output, mc_tree_room(output, at, MC_PRINT_ROOM), &member->value, content, false);
        else if (member->value.kind == MC_KIND_LIST)
            at = write_list(output, at, member, *(const mc_list *)content, depth + 1, pretty);
        else
            at = write_element(output, at, member, &member->value, content, depth + 1, pretty);
        if (!at)
            return blamed(output, member);
    }
    if (at - output->buffer->data == content_start)
        return stpcpy(at - 1, "/>");
    return mc_tree_put(output, pretty ? mc_tree_indent(output, at, depth) : at, element->closing);
}

static char *write_row(const mc_tree_output *output, const void *self, char *at, const char *row) {
    const xml_writer *writer = self;
    at = mc_tree_put(output, mc_tree_indent(output, at, writer->pretty), writer->row.opening);
    return write_record(output, at, &writer->row, writer->plan.root, row, 1, writer->pretty);
}

static size_t encode(mc_encoder *encoder, mc_task *task, const void *rows, size_t count, mc_buffer *out) {
    const xml_writer *writer = (const xml_writer *)encoder;
    return mc_tree_encode((mc_tree_output){task, out}, writer, write_row, rows, count,
                          writer->plan.root->record->size);
}

static void begin(mc_encoder *encoder, mc_task *task, mc_buffer *out) {
    (void)task;
    const xml_writer *writer = (const xml_writer *)encoder;
    mc_buffer_printf(out, "<?xml version=\"1.0\" encoding=\"%s\"?>\n%s>", writer->encoding.data,
                     writer->root.opening.data);
}

static void end(mc_encoder *encoder, mc_task *task, uint64_t rows_in_file, mc_buffer *out) {
    (void)task;
    mc_buffer_printf(out, "%s%s\n", rows_in_file ? "\n" : "",
                     ((const xml_writer *)encoder)->root.closing.data);
}

static void destroy(mc_encoder *encoder) {
    mc_tree_plan_free(&((xml_writer *)encoder)->plan);
    mc_free(encoder);
}

static void append_declaration(mc_task *task, mc_buffer *tag, const char *prefix, const char *namespace_uri) {
    mc_buffer_printf(tag, " xmlns%s%s=\"", *prefix ? ":" : "", prefix);
    char *at = mc_buffer_room(tag, 1);
    at = mc_xml_write_text(&(mc_tree_output){task, tag}, at, mc_text_of(namespace_uri), true);
    if (at)
        tag->size = (size_t)(at - tag->data);
    mc_buffer_append_string(tag, "\"");
}

static void prepare_attribute(mc_tree_plan *plan, mc_task *task, mc_tree_member *member) {
    mc_buffer tag = {0}, prefix = {0};
    if (mc_tree_same_namespace(member->namespace_uri, MC_XML_NAMESPACE)) {
        mc_buffer_append_string(&prefix, "xml:");
    } else if (member->namespace_uri && *member->namespace_uri) {
        mc_buffer_printf(&prefix, "n%zu", member->index + 1);
        append_declaration(task, &tag, mc_buffer_string(&prefix), member->namespace_uri);
        mc_buffer_append_string(&prefix, ":");
    }
    mc_buffer_printf(&tag, " %s%s=\"", mc_buffer_string(&prefix), member->name.data);
    member->opening = mc_tree_plan_keep(plan, tag.data, tag.size);
    mc_buffer_free(&tag);
    mc_buffer_free(&prefix);
}

static void prepare_element(mc_tree_plan *plan, mc_task *task, mc_tree_member *member, const char *in_scope) {
    mc_buffer tag = {0};
    mc_buffer_printf(&tag, "<%s", member->name.data);
    if (member->namespace_uri && !mc_tree_same_namespace(member->namespace_uri, in_scope))
        append_declaration(task, &tag, "", member->namespace_uri);
    member->opening = mc_tree_plan_keep(plan, tag.data, tag.size);
    tag.size = 0;
    mc_buffer_printf(&tag, "</%s>", member->name.data);
    member->closing = mc_tree_plan_keep(plan, tag.data, tag.size);
    mc_buffer_free(&tag);
}

static mc_text element_name(mc_tree_plan *plan, mc_task *task, const char *option, mc_opt_text given) {
    mc_text name = given.present ? given.value : mc_text_of(option);
    if (!mc_xml_is_name(name))
        mc_stop(task, MC_BAD_DATA, "%s: %s is not a name that XML allows", option,
                mc_show(task, name.data, name.size));
    return mc_tree_plan_keep(plan, name.data, name.size);
}

static void prepare_tags(xml_writer *writer, mc_task *task, const mc_xml_options *options) {
    mc_tree_plan *plan = &writer->plan;
    writer->root.name = element_name(plan, task, "root", options->root);
    writer->root.namespace_uri = plan->root->namespace_uri;
    writer->row.name = element_name(plan, task, "row", options->row);
    prepare_element(plan, task, &writer->root, NULL);
    prepare_element(plan, task, &writer->row, NULL);
    for (mc_tree_shape *shape = plan->root; shape; shape = shape->next)
        for (size_t i = 0; i < shape->count; i++) {
            if (shape->members[i].field->attribute)
                prepare_attribute(plan, task, &shape->members[i]);
            else
                prepare_element(plan, task, &shape->members[i], shape->namespace_uri);
        }
}

mc_operator *mc_xml_target(mc_task *task, const mc_binding *binding, const mc_xml_options *options) {
    xml_writer *writer = mc_allocate(sizeof *writer);
    writer->encoder = (mc_encoder){.begin = begin, .encode = encode, .end = end, .destroy = destroy};
    writer->pretty = options->pretty.value;
    mc_tree_plan_build(&writer->plan, task, binding->record,
                       options->namespace_uri.present ? mc_text_to_string(task, options->namespace_uri.value)
                                                      : NULL);
    writer->encoding =
        element_name(&writer->plan, task, "encoding",
                     options->encoding.present ? options->encoding : mc_some_text(MC_TEXT("UTF-8")));
    prepare_tags(writer, task, options);
    return mc_file_target(task, binding,
                          (mc_file_options){.path = options->path, .encoding = options->encoding},
                          &writer->encoder);
}
