#include "infer/nodes.h"

#include "formats/json/pointer.h"
#include "formats/tree/plan.h"
#include "formats/xml/path.h"
#include "infer/reading.h"
#include "values/text.h"

enum { MAX_FIELDS_IN_PLACE = 3 };

SampleNode *child_node(SampleTree *tree, SampleNode *parent, const char *key) {
    SampleNode *node = name_table_get(&parent->children_by_key, key);
    if (node)
        return node;
    if (++tree->node_count > MAX_INFERRED_FIELDS)
        refuse_sample(tree->sample,
                      "there are more than %d different names, which is the limit; are those in %s data?",
                      MAX_INFERRED_FIELDS, as_literal(path_of_node(parent)));
    node = NEW(SampleNode);
    *node = (SampleNode){.parent = parent, .label = copy_text(key)};
    name_table_put(&parent->children_by_key, node->label, node);
    PUSH(parent->children, node);
    return node;
}

bool hold_node(SampleNode *node) {
    bool is_first = node->last_holder != node->parent->records;
    node->last_holder = node->parent->records;
    node->holders += is_first;
    return is_first;
}

static const char *pointer_step(const char *label) {
    return replaced(replaced(label, "~", "~0"), "/", "~1");
}

static const char *steps_to(const SampleNode *node) {
    return node->parent ? pool_printf("%s/%s", steps_to(node->parent), pointer_step(node->label)) : "";
}

const char *path_of_node(const SampleNode *node) {
    return node->parent ? steps_to(node) : "/";
}

static uint64_t value_count(const SampleNode *node) {
    uint64_t count = node->values.count;
    FOR_EACH (child, node->children)
        count += value_count(child);
    return count;
}

/* As <orders> that holds only <order>, though the sample may have just one. */
static bool is_item_by_name(const SampleTree *tree, const SampleNode *node) {
    const SampleNode *parent = node->parent;
    size_t size = strlen(node->label);
    if (!tree->is_xml || !parent->label || node->namespace_uri ||
        strncasecmp(parent->label, node->label, size) != 0 ||
        (strcmp(parent->label + size, "s") != 0 && strcasecmp(parent->label + size, "list") != 0))
        return false;
    FOR_EACH (sibling, parent->children)
        if (sibling != node && !sibling->namespace_uri)
            return false;
    return true;
}

static int list_count(const SampleTree *tree, const SampleNode *node) {
    return node->lists ? node->lists : is_item_by_name(tree, node);
}

static bool is_record(const SampleTree *tree, const SampleNode *node) {
    return tree->is_xml ? node->children.count > 0 : node->records > 0;
}

static bool has_twin(const SampleNode *node, bool among_attributes) {
    FOR_EACH (sibling, node->parent->children)
        if (sibling != node && strcmp(sibling->label, node->label) == 0 &&
            (!among_attributes || sibling->namespace_uri))
            return true;
    return false;
}

static void conclude_value(const SampleNode *node, int level, StarterField *field) {
    conclude(&node->values, AS_DECIMAL, field);
    if (field->note && node->values.readings & AS_MARKED_NUMBER)
        field->note = NULL;
    if (node->has_blanks && strcmp(field->type, "string") != 0)
        field->nullable |= 1U << level;
}

static StarterSchema *schema_of(SampleTree *tree, const SampleNode *node, const SampleNode *left_out);

static void add_child(SampleTree *tree, StarterSchema *schema, const SampleNode *node,
                      const SampleNode *left_out) {
    StarterField field = {.label = node->label,
                          .keeps_label = true,
                          .lists = list_count(tree, node),
                          .nullable = node->nullable};
    field.nullable |= !field.lists && node->holders < node->parent->records;
    field.nullable |= (uint32_t)node->has_nil << field.lists;
    if (!is_record(tree, node))
        conclude_value(node, field.lists, &field);
    else if ((field.schema = schema_of(tree, node, left_out))->fields.count == 0)
        return;
    if (node->namespace_uri) {
        PUSH(field.annotations, "@attribute");
        tree->has_twins |= has_twin(node, false);
        if (has_twin(node, true))
            PUSH(field.annotations, pool_printf("@namespace(%s)", as_literal(node->namespace_uri)));
    }
    PUSH(schema->fields, field);
}

static bool fits_in_place(const StarterSchema *schema) {
    bool fits = schema->fields.count <= MAX_FIELDS_IN_PLACE;
    FOR_EACH (field, schema->fields)
        fits &= !field.schema && !field.note;
    return fits;
}

static void add_own_text(StarterSchema *schema, const SampleNode *node) {
    StarterField field = {.label = "text"};
    conclude_value(node, 0, &field);
    PUSH(field.annotations, "@text");
    FOR_EACH (child, node->children)
        if (!child->namespace_uri)
            field.note = "The element's own text, without the places of the elements in it.";
    PUSH(schema->fields, field);
}

/* An object that never has a key cannot be a record, and holds no value to lose. */
static StarterSchema *schema_of(SampleTree *tree, const SampleNode *node, const SampleNode *left_out) {
    StarterSchema *schema = new_starter_schema(NULL);
    if (!tree->is_xml && node->values.count)
        refuse_sample(tree->sample,
                      "%s is an object in some places and a single value in others, and no type holds both",
                      as_literal(path_of_node(node)));
    FOR_EACH (child, node->children)
        if (child != left_out)
            add_child(tree, schema, child, left_out);
    if (tree->is_xml && (node->values.count || node->children.count == 0))
        add_own_text(schema, node);
    schema->label = fits_in_place(schema) ? NULL : node->label;
    return schema;
}

/* The list with the most values, among those that are not inside another list. */
static const SampleNode *greatest_list(const SampleTree *tree, const SampleNode *node, int depth) {
    const SampleNode *best = NULL;
    FOR_EACH (child, node->children) {
        int lists = list_count(tree, child);
        if (!*child->label || child->namespace_uri || depth == MC_XML_STEP_LIMIT)
            continue;
        bool holds_records = lists == 1 && (tree->is_xml || (child->children.count && !child->nullable));
        const SampleNode *found = holds_records ? child
                                  : lists       ? NULL
                                                : greatest_list(tree, child, depth + 1);
        if (found && (!best || value_count(found) > value_count(best)))
            best = found;
    }
    return best;
}

static const SampleNode *named_records(const SampleTree *tree) {
    mc_task task = {0};
    mc_json_pointer path = mc_json_pointer_parse(&task, &task.arena, optional_text(tree->sample->record));
    stop_on_fault(&task);
    const SampleNode *node = &tree->root;
    for (size_t i = 0; i < path.count && node; i++) {
        mc_text step = tree->is_xml ? mc_xml_local_name(path.steps[i]) : path.steps[i];
        node = name_table_get(&node->children_by_key, pool_copy(step.data, step.size));
    }
    mc_task_free(&task);
    if (!node)
        refuse_sample(tree->sample, "--record %s matches nothing", tree->sample->record);
    return node;
}

/* A list is the records if it is all that the document has, or if several items hold most of that. */
static const SampleNode *choose_records(const SampleTree *tree, const SampleNode *top) {
    if (tree->sample->record) {
        const SampleNode *node = named_records(tree);
        return node->parent ? node : top;
    }
    const SampleNode *list = top->lists || top->records > 1 ? NULL : greatest_list(tree, top, 1);
    uint64_t inside = list ? value_count(list) : 0, all = value_count(top);
    bool is_plural = list && (list->records > 1 || is_item_by_name(tree, list));
    return list && (inside == all || (is_plural && 2 * inside > all)) ? list : top;
}

static StarterInput *add_input(SampleTree *tree, const char *format, Starter *starter, StarterSchema *schema,
                               const SampleNode *node) {
    StarterInput *input = add_file_input(starter, tree->sample, format, TREE_TARGET);
    input->schema = schema;
    schema->label = node->label ? node->label : label_of_path(tree->sample->path);
    if (tree->has_twins) /* JSON has no attributes to keep them apart */
        input->target = "xml(\"-\")";
    tree->has_twins = false;
    return input;
}

void conclude_tree(SampleTree *tree, const char *format, Starter *starter) {
    const SampleNode *top = tree->is_xml ? tree->root.children.items[0] : &tree->root;
    const SampleNode *records = choose_records(tree, top);
    if (!tree->is_xml && (records->children.count == 0 || records->lists > 1 || records->nullable > 1))
        refuse_sample(tree->sample,
                      "it holds no records, which are objects with keys, alone or in one array");
    StarterSchema *schema = schema_of(tree, records, NULL);
    if (schema->fields.count == 0)
        refuse_sample(tree->sample, "its objects hold nothing but empty objects");
    StarterInput *input = add_input(tree, format, starter, schema, records);
    if (records == top)
        return;
    add_text_option(input, "record", path_of_node(records));
    if (tree->sample->record || value_count(records) == value_count(top))
        return;
    if (tree->size > MC_TREE_RECORD_LIMIT) {
        PUSH(input->notes, "The document also has values outside these records, which are not read.");
        return;
    }
    input = add_input(tree, format, starter, schema_of(tree, top, records), top);
    PUSH(input->notes,
         "What lies around those records. For all of it in one row, use mapc infer --record /.");
}
