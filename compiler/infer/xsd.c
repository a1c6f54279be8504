/* A schema for each complex type that the root element can reach. */
#include "infer/formats.h"
#include "infer/reading.h"
#include "infer/xsd_values.h"
#include "io/path.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 400, MAX_VISITS = 20 * MAX_INFERRED_FIELDS };

typedef struct XsdSample {
    XsdSet set;
    int depth;
    size_t visits;
    bool has_twins;
    NameTable positions; /* of the fields in their schemas */
} XsdSample;

/* What the groups around an element make of it. */
typedef struct Occurrence {
    bool is_optional, repeats;
} Occurrence;

static bool is_kind(const XsdNode *node, const char *kind) {
    return strcmp(node->kind, kind) == 0;
}

static bool says(const XsdNode *node, const char *attribute, const char *value) {
    const char *found = xsd_attribute(node, attribute);
    return found && strcmp(found, value) == 0;
}

static bool is_set(const XsdNode *node, const char *attribute) {
    return says(node, attribute, "true") || says(node, attribute, "1");
}

static const char *name_of(const XsdNode *node) {
    const char *name = xsd_attribute(node, "name");
    return name ? name : "unnamed";
}

static XsdNode *declaration_of(XsdSample *self, XsdNode *node) {
    const char *name = xsd_attribute(node, "ref");
    XsdNode *found = name ? xsd_find(&self->set, node, node->kind, name) : node;
    if (!found)
        refuse_unknown_name(&self->set, name);
    return found;
}

static bool has_annotation(const StarterField *field, const char *annotation) {
    return field->annotations.count && strcmp(field->annotations.items[0], annotation) == 0;
}

static const char *field_key(const StarterSchema *schema, const StarterField *field, bool is_attribute) {
    return pool_printf("%p %d %d %s", (const void *)schema, field->keeps_label, is_attribute, field->label);
}

/* An element that is declared twice, or in two branches of a choice, is one field. */
static void add_to_schema(XsdSample *self, StarterSchema *schema, StarterField field) {
    bool is_attribute = has_annotation(&field, "@attribute");
    self->has_twins |= name_table_get(&self->positions, field_key(schema, &field, !is_attribute)) != NULL;
    size_t *position = name_table_get(&self->positions, field_key(schema, &field, is_attribute));
    if (!position) {
        *(position = NEW(size_t)) = schema->fields.count;
        name_table_put(&self->positions, field_key(schema, &field, is_attribute), position);
        PUSH(schema->fields, field);
        return;
    }
    StarterField *first = &schema->fields.items[*position];
    if (first->schema != field.schema && field.keeps_label)
        first->note = "The XSD declares this element with several types; this is the first.";
    if (!is_attribute && field.keeps_label && !first->lists) {
        first->lists = 1;
        first->nullable = 1U << first->lists;
    }
}

static void add_text(XsdSample *self, StarterSchema *schema, const XsdNode *derivation) {
    StarterField field = {.label = "text", .type = "string"};
    if (derivation)
        conclude_xsd_value(&self->set, derivation, "base", &field);
    PUSH(field.annotations, "@text");
    add_to_schema(self, schema, field);
}

static void add_content(XsdSample *self, StarterSchema *schema, XsdNode *node, Occurrence occurrence);

static void add_children(XsdSample *self, StarterSchema *schema, const XsdNode *node, Occurrence occurrence) {
    if (++self->depth > MAX_DEPTH || (self->visits += node->children.count) > MAX_VISITS)
        refuse_sample(self->set.sample, "its types contain themselves, or are too deep or too many");
    FOR_EACH (child, node->children)
        add_content(self, schema, child, occurrence);
    self->depth--;
}

/* A document may name one of these with xsi:type, and then has its fields too. */
static void note_extensions(XsdSample *self, StarterSchema *schema, const XsdNode *type) {
    XsdNodes users = xsd_users(&self->set, "base", name_of(type));
    FOR_EACH (node, users)
        if (is_kind(node, "extension") && node->parent->parent && xsd_attribute(node->parent->parent, "name"))
            PUSH(schema->notes, pool_printf("%s extends this type with fields that are not read here.",
                                            as_literal(name_of(node->parent->parent))));
}

static StarterSchema *schema_of(XsdSample *self, XsdNode *type, const char *label) {
    if (type->schema)
        return type->schema;
    StarterSchema *schema = type->schema =
        new_starter_schema(xsd_attribute(type, "name") ? name_of(type) : label);
    add_children(self, schema, type, (Occurrence){0});
    if (is_set(type, "mixed") || schema->fields.count == 0)
        add_text(self, schema, NULL);
    if (xsd_attribute(type, "name"))
        note_extensions(self, schema, type);
    return schema;
}

static void add_default(const XsdNode *declaration, StarterField *field) {
    const char *value = xsd_attribute(declaration, "default");
    if (value && !field->schema && !field->lists)
        PUSH(field->annotations, pool_printf("@default(%s)", as_literal(value)));
}

/* A member of a substitution group has its head's type, unless it names one. */
static StarterField element_field(XsdSample *self, const XsdNode *declaration, Occurrence occurrence) {
    StarterField field = {.label = name_of(declaration), .keeps_label = true, .lists = occurrence.repeats};
    const XsdNode *typed = declaration;
    const char *head = xsd_attribute(declaration, "substitutionGroup");
    if (head && !xsd_attribute(typed, "type") && !xsd_type_of(&self->set, typed, "type") &&
        !(typed = xsd_find(&self->set, declaration, "element", head)))
        refuse_unknown_name(&self->set, head);
    XsdNode *type = xsd_type_of(&self->set, typed, "type");
    if (type && is_kind(type, "complexType"))
        field.schema = schema_of(self, type, field.label);
    else
        conclude_xsd_value(&self->set, typed, "type", &field);
    field.nullable = (occurrence.is_optional && !occurrence.repeats) |
                     (uint32_t)is_set(declaration, "nillable") << field.lists;
    if (!occurrence.is_optional)
        add_default(declaration, &field);
    return field;
}

static void add_element(XsdSample *self, StarterSchema *schema, const XsdNode *declaration,
                        Occurrence occurrence) {
    XsdNodes users = xsd_users(&self->set, "substitutionGroup", name_of(declaration)), substitutes = {0};
    FOR_EACH (node, users)
        if (xsd_find(&self->set, node, "element", xsd_attribute(node, "substitutionGroup")) == declaration)
            PUSH(substitutes, node);
    occurrence.is_optional |= substitutes.count > 0;
    if (!is_set(declaration, "abstract"))
        add_to_schema(self, schema, element_field(self, declaration, occurrence));
    if (++self->depth > MAX_DEPTH)
        refuse_sample(self->set.sample, "its substitution groups contain themselves");
    FOR_EACH (substitute, substitutes)
        add_element(self, schema, substitute, occurrence);
    self->depth--;
}

static void add_attribute(XsdSample *self, StarterSchema *schema, XsdNode *node) {
    const char *name = xsd_attribute(node, "ref");
    StarterField field = {.type = "string", .keeps_label = true, .nullable = !says(node, "use", "required")};
    PUSH(field.annotations, "@attribute");
    if (name && has_prefix(name, "xml:")) {
        field.label = name + 4;
    } else {
        const XsdNode *declaration = declaration_of(self, node);
        field.label = name_of(declaration);
        conclude_xsd_value(&self->set, declaration, "type", &field);
        add_default(xsd_attribute(node, "default") ? node : declaration, &field);
    }
    if (!says(node, "use", "prohibited"))
        add_to_schema(self, schema, field);
}

/* A restriction repeats what it keeps of the base's elements, but not its attributes or its text. */
static void add_derivation(XsdSample *self, StarterSchema *schema, XsdNode *node) {
    const XsdNode *base = xsd_type_of(&self->set, node, "base");
    bool is_simple = is_kind(node->parent, "simpleContent");
    if (!base || !is_kind(base, "complexType")) {
        if (is_simple)
            add_text(self, schema, node);
    } else if (is_simple || is_kind(node, "extension")) {
        add_children(self, schema, base, (Occurrence){0});
    } else {
        StarterSchema *inherited = NEW(StarterSchema);
        add_children(self, inherited, base, (Occurrence){0});
        FOR_EACH (field, inherited->fields)
            if (has_annotation(&field, "@attribute"))
                add_to_schema(self, schema, field);
    }
    add_children(self, schema, node, (Occurrence){0});
    if (is_set(node->parent, "mixed") || (base && is_set(base, "mixed")))
        add_text(self, schema, NULL);
}

static void add_content(XsdSample *self, StarterSchema *schema, XsdNode *node, Occurrence occurrence) {
    const char *most = xsd_attribute(node, "maxOccurs");
    if (says(node, "maxOccurs", "0"))
        return;
    occurrence.is_optional |= says(node, "minOccurs", "0") || is_kind(node->parent, "choice");
    occurrence.repeats |= most && strcmp(most, "1") != 0;
    if (is_kind(node, "element"))
        add_element(self, schema, declaration_of(self, node), occurrence);
    else if (is_kind(node, "attribute"))
        add_attribute(self, schema, node);
    else if (is_kind(node, "extension") || is_kind(node, "restriction"))
        add_derivation(self, schema, node);
    else if (is_kind(node, "any") || is_kind(node, "anyAttribute"))
        PUSH(schema->notes, pool_printf("The XSD allows further %s here, which are not read.",
                                        is_kind(node, "any") ? "elements" : "attributes"));
    else if (has_word("sequence choice all group attributeGroup simpleContent complexContent", node->kind))
        add_children(self, schema, declaration_of(self, node), occurrence);
}

static bool is_referred_to(const XsdSample *self, const XsdNode *element) {
    XsdNodes users = xsd_users(&self->set, "ref", name_of(element));
    FOR_EACH (node, users)
        if (is_kind(node, "element"))
            return true;
    return xsd_attribute(element, "substitutionGroup") != NULL;
}

/* The one that is named, else the first that no other refers to, else the first. */
static const XsdNode *choose_root(const XsdSample *self, const char *name) {
    const XsdNode *first = NULL;
    FOR_EACH (document, self->set.documents)
        FOR_EACH (node, document->children) {
            if (is_kind(node, "element") && (name ? says(node, "name", name) : !is_referred_to(self, node)))
                return node;
            first = first || name || !is_kind(node, "element") ? first : node;
        }
    if (!first)
        refuse_sample(self->set.sample, "it declares no global element%s%s", name ? " called " : "",
                      name ? name : "");
    return first;
}

static const StarterField *step_down(const XsdSample *self, const StarterField *field, const char *name) {
    for (size_t i = 0; field->schema && i < field->schema->fields.count; i++)
        if (strcmp(field->schema->fields.items[i].label, name) == 0 &&
            !has_annotation(&field->schema->fields.items[i], "@attribute"))
            return &field->schema->fields.items[i];
    refuse_sample(self->set.sample, "--record %s matches nothing", self->set.sample->record);
}

/* The records are a list that is all which the root holds. */
static const StarterField *only_list(const StarterField *field, const char **path) {
    for (int depth = 0; depth < 4 && field->schema && field->schema->fields.count == 1; depth++) {
        field = field->schema->fields.items;
        *path = pool_printf("%s/%s", *path, field->label);
        if (field->lists)
            return field;
    }
    return NULL;
}

static StarterSchema *record_for(const StarterField *element) {
    if (element->schema)
        return element->schema;
    StarterSchema *schema = new_starter_schema(element->label);
    StarterField field = {.label = "text", .type = element->type, .nullable = element->nullable != 0};
    PUSH(field.annotations, "@text");
    PUSH(schema->fields, field);
    return schema;
}

void infer_xsd(const Sample *sample, Starter *starter) {
    XsdSample self = {.set = read_xsd_set(sample)};
    char *steps = copy_text(sample->record ? sample->record : ""), *rest;
    const char *step = strtok_r(steps, "/", &rest);
    StarterField root = element_field(&self, choose_root(&self, step), (Occurrence){0});
    const char *path = step ? sample->record : pool_printf("/%s", root.label);
    const StarterField *records = sample->record ? &root : only_list(&root, &path);
    while (step && (step = strtok_r(NULL, "/", &rest)))
        records = step_down(&self, records, step);
    Sample document = {.path = pool_printf("%.*s%s.xml", (int)(mc_path_name(sample->path) - sample->path),
                                           sample->path, label_of_path(sample->path))};
    StarterInput *input =
        add_file_input(starter, &document, "xml", self.has_twins ? "xml(\"-\")" : TREE_TARGET);
    input->schema = record_for(records ? records : &root);
    if (records && records != &root)
        add_text_option(input, "record", path);
    PUSH(input->notes, "To read another document, run the job with --input row1=FILE.");
}
