/* Elements count by their local names, as they do in a job that names no namespace. */
#include "formats/tree/names.h"
#include "infer/formats.h"
#include "infer/markup.h"
#include "infer/nodes.h"
#include "infer/reading.h"
#include "infer/xsd_documents.h"
#include "values/text.h"

/* A text that grows past this size is no number or date, so the rest need not be kept. */
enum { KEPT_TEXT = 256 };

typedef struct OpenElement {
    SampleNode *node;
    char text[KEPT_TEXT];
    size_t size;
    bool is_long, is_nil;
} OpenElement;

typedef struct XmlSample {
    SampleTree tree;
    bool is_schema;
    size_t depth;
    OpenElement open[MC_TREE_DEPTH_LIMIT + 1];
    mc_buffer key;
} XmlSample;

static const char *local_name(const char *name) {
    const char *mark = strrchr(name, MC_TREE_NAMESPACE_MARK);
    return mark ? mark + 1 : name;
}

static bool is_in(const char *name, const char *namespace_uri) {
    size_t size = strlen(namespace_uri);
    return strncmp(name, namespace_uri, size) == 0 && name[size] == MC_TREE_NAMESPACE_MARK;
}

static void add_attribute(XmlSample *self, OpenElement *element, const char *name, const char *value) {
    const char *local = local_name(name);
    if (is_in(name, MC_XSI_NAMESPACE) && strcmp(local, "type") != 0) {
        element->is_nil |=
            strcmp(local, "nil") == 0 && (strcmp(value, "true") == 0 || strcmp(value, "1") == 0);
        return;
    }
    self->key.size = 0;
    mc_buffer_append_string(&self->key, "@");
    mc_buffer_append_string(&self->key, name);
    SampleNode *node = child_node(&self->tree, element->node, mc_buffer_string(&self->key));
    if (!node->namespace_uri) {
        node->label = copy_text(local);
        node->namespace_uri = pool_copy(name, (size_t)(local - name) - (local > name));
    }
    hold_node(node);
    node->has_blanks |= !observe(&node->values, mc_text_of(value), AS_ANYTHING);
}

static void start_element(void *user, const char *name, const char **attributes) {
    XmlSample *self = user;
    if (self->depth == MC_TREE_DEPTH_LIMIT)
        refuse_sample(self->tree.sample, "elements are nested deeper than the limit of %d levels",
                      MC_TREE_DEPTH_LIMIT);
    self->is_schema |=
        self->depth == 0 && is_in(name, XSD_NAMESPACE) && strcmp(local_name(name), "schema") == 0;
    SampleNode *node = child_node(&self->tree, self->open[self->depth].node, local_name(name));
    OpenElement *element = &self->open[++self->depth];
    element->node = node;
    element->size = 0;
    element->is_long = element->is_nil = false;
    node->lists |= !hold_node(node);
    node->records++;
    for (; *attributes; attributes += 2)
        add_attribute(self, element, attributes[0], attributes[1]);
}

static void add_text(void *user, const char *data, int size) {
    XmlSample *self = user;
    OpenElement *element = &self->open[self->depth];
    for (const char *end = data + size; data < end && !element->is_long; data++) {
        bool is_blank = (unsigned char)*data <= ' ';
        if (element->size < KEPT_TEXT && (element->size || !is_blank))
            element->text[element->size++] = *data;
        else
            element->is_long = !is_blank;
    }
}

static void end_element(void *user, const char *name) {
    (void)name;
    XmlSample *self = user;
    const OpenElement *element = &self->open[self->depth--];
    SampleNode *node = element->node;
    node->has_nil |= element->is_nil;
    node->has_blanks |= !observe(&node->values, (mc_text){element->text, element->size},
                                 element->is_long ? AS_TEXT : AS_ANYTHING);
}

void infer_xml(const Sample *sample, Starter *starter) {
    XmlSample *self = NEW(XmlSample);
    self->tree = (SampleTree){.sample = sample, .is_xml = true, .root.records = 1};
    self->open[0].node = &self->tree.root;
    mc_xml_handlers handlers = {
        .start = start_element, .end = end_element, .text = add_text, .namespaces = true};
    self->tree.size = read_markup(sample, handlers, self);
    mc_buffer_free(&self->key);
    if (self->is_schema && !sample->format)
        infer_xsd(sample, starter);
    else
        conclude_tree(&self->tree, "xml", starter);
}
