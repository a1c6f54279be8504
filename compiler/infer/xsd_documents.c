#include "infer/xsd_documents.h"

#include "formats/tree/plan.h"
#include "infer/markup.h"
#include "infer/reading.h"
#include "support/files.h"
#include "support/text.h"
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_DECLARATIONS = 200000 };

typedef struct XsdReading {
    XsdSet *set;
    XsdNode *open;
    int depth;
    const char *target;
} XsdReading;

const char *xsd_attribute(const XsdNode *node, const char *name) {
    return name_table_get(&node->attributes, name);
}

XsdNode *xsd_child(const XsdNode *node, const char *kind) {
    FOR_EACH (child, node->children)
        if (strcmp(child->kind, kind) == 0)
            return child;
    return NULL;
}

const char *xsd_local_name(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *xsd_namespace(const XsdNode *node, const char *name) {
    int size = (int)(xsd_local_name(name) - name);
    const char *declaration = size ? pool_printf("xmlns:%.*s", size - 1, name) : "xmlns";
    while (node && !xsd_attribute(node, declaration))
        node = node->parent;
    return node ? xsd_attribute(node, declaration) : "";
}

static const char *global_key(const char *kind, const char *namespace_uri, const char *name) {
    return pool_printf("%s %s %s", kind, name, namespace_uri);
}

/* An included document without a namespace takes that of the one which includes it. */
XsdNode *xsd_find(const XsdSet *set, const XsdNode *node, const char *kind, const char *name) {
    const char *namespace_uri = xsd_namespace(node, name);
    XsdNode *found = name_table_get(&set->globals, global_key(kind, namespace_uri, xsd_local_name(name)));
    return found || *namespace_uri ? found
                                   : name_table_get(&set->globals, global_key(kind, node->target, name));
}

XsdNodes xsd_users(const XsdSet *set, const char *attribute, const char *name) {
    const XsdNodes *users = name_table_get(&set->users, global_key(attribute, "", name));
    return users ? *users : (XsdNodes){0};
}

static void note_uses(XsdSet *set, XsdNode *node) {
    FOR_EACH (attribute, node->attributes.names) {
        if (!has_word("ref base substitutionGroup", attribute))
            continue;
        const char *key = global_key(attribute, "", xsd_local_name(xsd_attribute(node, attribute)));
        if (!name_table_get(&set->users, key))
            name_table_put(&set->users, key, NEW(XsdNodes));
        PUSH(*(XsdNodes *)name_table_get(&set->users, key), node);
    }
}

static void start_element(void *user, const char *name, const char **attributes) {
    XsdReading *self = user;
    XsdNode *node = NEW(XsdNode);
    if (++self->depth > MC_TREE_DEPTH_LIMIT || self->set->node_count++ == MAX_DECLARATIONS)
        refuse_sample(self->set->sample,
                      "the schema has more than %d elements or %d levels, which are the limits",
                      MAX_DECLARATIONS, MC_TREE_DEPTH_LIMIT);
    for (; *attributes; attributes += 2)
        name_table_put(&node->attributes, copy_text(attributes[0]), copy_text(attributes[1]));
    if (!self->open && xsd_attribute(node, "targetNamespace"))
        self->target = xsd_attribute(node, "targetNamespace");
    node->kind = copy_text(xsd_local_name(name));
    node->parent = self->open;
    node->target = self->target;
    if (self->open)
        PUSH(self->open->children, node);
    else
        PUSH(self->set->documents, node);
    if (self->depth == 2 && xsd_attribute(node, "name"))
        name_table_put(&self->set->globals, global_key(node->kind, node->target, xsd_attribute(node, "name")),
                       node);
    note_uses(self->set, node);
    self->open = node;
}

static void end_element(void *user, const char *name) {
    (void)name;
    XsdReading *self = user;
    self->open = self->open->parent;
    self->depth--;
}

static void read_document(XsdSet *set, Sample sample, const char *target);

/* Nothing is fetched. */
static void follow(XsdSet *set, const XsdNode *reference, const char *from) {
    const char *location = xsd_attribute(reference, "schemaLocation");
    const char *path = *location == '/' ? location : pool_printf("%s/%s", folder_of(from), location);
    struct stat status;
    if (strstr(location, "://") || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        PUSH(set->unread, location);
    else
        read_document(set, (Sample){.path = path},
                      strcmp(reference->kind, "import") == 0 ? "" : reference->target);
}

static void read_document(XsdSet *set, Sample sample, const char *target) {
    char *real = realpath(sample.path, NULL);
    const char *key = copy_text(real ? real : sample.path);
    free(real);
    if (name_table_get(&set->paths, key))
        return;
    name_table_put(&set->paths, key, key);
    XsdReading self = {.set = set, .target = target};
    read_markup(&sample, (mc_xml_handlers){.start = start_element, .end = end_element}, &self);
    const XsdNode *root = set->documents.items[set->documents.count - 1];
    if (strcmp(root->kind, "schema") != 0)
        refuse_sample(&sample, "this is not an XSD, whose root element is called schema");
    FOR_EACH (child, root->children)
        if (xsd_attribute(child, "schemaLocation"))
            follow(set, child, sample.path);
}

XsdSet read_xsd_set(const Sample *sample) {
    XsdSet set = {.sample = sample};
    read_document(&set, *sample, "");
    return set;
}
