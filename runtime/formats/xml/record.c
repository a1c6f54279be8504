/* The elements inside a record. */
#include "formats/xml/state.h"

bool mc_xml_blame(mc_xml_reader *reader, size_t index) {
    for (const mc_xml_role *role = &reader->roles[index]; role->member || !role->shape;
         role = &reader->roles[role->owner]) {
        if (role->member && role->member->value.kind == MC_KIND_LIST)
            mc_tree_blame_item(reader->binder.task, role->item);
        if (role->member)
            mc_tree_blame_member(reader->binder.task, role->member);
    }
    return false;
}

void mc_xml_fail_entity(mc_task *task, mc_text name) {
    mc_fail(task, "format",
            "the entity %s is not declared in the document, and a DTD outside it is never loaded",
            mc_show(task, name.data, name.size));
}

bool mc_xml_check_attribute(mc_xml_reader *reader, const mc_tree_route *route) {
    mc_text entity = mc_xml_unknown_entity_in(reader->parser, route->name);
    if (entity.size > 0)
        mc_xml_fail_entity(reader->binder.task, entity);
    return entity.size == 0;
}

/* `text` lies in a buffer that will change, and has slack after it. */
static bool store(mc_task *task, const mc_tree_value *value, mc_text text, char *slot) {
    if (value->kind == MC_KIND_TEXT) {
        char *copy = mc_arena_bytes(&task->arena, text.size);
        mc_text_copy(copy, text);
        text.data = copy;
    }
    return mc_tree_store(task, value, text, slot);
}

static bool store_member(mc_task *task, const mc_xml_role *record, const mc_tree_member *member,
                         mc_text text) {
    if (!mc_tree_see(record->seen, member)) {
        mc_tree_fail_repeated(task, member);
        return false;
    }
    if (store(task, &member->value, text, record->slot + member->offset))
        return true;
    mc_tree_blame_member(task, member);
    return false;
}

static bool store_attribute(mc_xml_reader *reader, const mc_xml_role *record, const mc_tree_route *route,
                            const char *value) {
    if (!mc_xml_check_attribute(reader, route)) {
        mc_tree_blame_member(reader->binder.task, route->member);
        return false;
    }
    size_t size = strlen(value);
    if (MC_UNLIKELY(size > reader->attribute_allowance)) { /* expat's own limit leaves defaults out */
        mc_stop(reader->binder.task, MC_BAD_DATA,
                "attribute defaults expand past the limit of %d MiB and %d times the size of the input",
                MC_XML_FREE_EXPANSION >> 20, MC_XML_EXPANSION_FACTOR);
        return false;
    }
    reader->attribute_allowance -= size;
    char *padded = memcpy(mc_buffer_room(&reader->text, size + 1), value, size + 1);
    return store_member(reader->binder.task, record, route->member, (mc_text){padded, size});
}

static bool read_attributes(mc_xml_reader *reader, mc_tree_scope *scope, size_t owner,
                            const char **attributes) {
    for (mc_tree_name *last = &scope->attribute_start; *attributes; attributes += 2) {
        const mc_tree_name *name = mc_xml_find(reader, scope, &last, attributes[0], true);
        mc_tree_note_skipped(&reader->binder.names, name);
        for (size_t i = 0; i < name->route_count; i++)
            if (!store_attribute(reader, &reader->roles[owner], name->routes[i], attributes[1]))
                return mc_xml_blame(reader, owner);
    }
    return true;
}

/* Makes the newest role that of a record. */
static bool open_record(mc_xml_reader *reader, const mc_tree_shape *shape, char *row,
                        const char **attributes) {
    mc_xml_role *role = &reader->roles[reader->role_count - 1];
    role->shape = shape;
    role->slot = row;
    mc_xml_enter_scope(role, shape->scope);
    role->seen = mc_arena_allocate(&reader->binder.task->arena, mc_tree_set_words(shape) * sizeof(uint64_t));
    role->seen[0] = 0;
    if (MC_UNLIKELY(mc_tree_set_words(shape) > 1))
        memset(role->seen, 0, mc_tree_set_words(shape) * sizeof(uint64_t));
    reader->levels[reader->depth].collects |= shape->text != NULL;
    return !*attributes || read_attributes(reader, shape->scope, reader->role_count - 1, attributes);
}

static bool store_outer_field(mc_xml_reader *reader, const mc_xml_role *record, mc_xml_outer_field field) {
    if (field.up > reader->depth)
        return true;
    mc_xml_capture *capture =
        &reader->levels[field.up ? reader->depth - field.up : 0].captures[field.member->index];
    capture->used = true;
    for (size_t i = 0; i < capture->count; i++) /* a second one fails as repeated */
        if (!store_member(reader->binder.task, record, field.member,
                          (mc_text){capture->text.data, capture->text.size}))
            return false;
    return true;
}

bool mc_xml_open_record(mc_xml_reader *reader, char *row, const char **attributes) {
    mc_xml_add_role(reader, 0, NULL);
    if (!open_record(reader, reader->binder.plan.root, row, attributes))
        return false;
    for (size_t i = 0; i < reader->routes.outer_count; i++)
        if (!store_outer_field(reader, &reader->roles[reader->role_count - 1],
                               reader->routes.outer_fields[i]))
            return false;
    return true;
}

/* xsi:nil="true", under any prefix. */
static bool is_nil(const char **attributes) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[1], "true") != 0 && strcmp(attributes[1], "1") != 0)
            continue;
        size_t size = strlen(attributes[0]);
        const char *name = attributes[0] + size - (size > 4 ? 4 : size);
        if ((*name == ':' || *name == MC_TREE_NAMESPACE_MARK) && strcmp(name + 1, "nil") == 0)
            return true;
    }
    return false;
}

static bool open_member(mc_xml_reader *reader, size_t owner, const mc_tree_member *member,
                        const char **attributes) {
    mc_task *task = reader->binder.task;
    const mc_xml_role *record = &reader->roles[owner];
    const mc_tree_value *value = &member->value;
    char *slot = record->slot + member->offset;
    bool first = mc_tree_see(record->seen, member);
    size_t item = 0;
    if (value->kind == MC_KIND_LIST) {
        mc_list *list = (mc_list *)mc_tree_fill(task, value, slot);
        if (first)
            *list = (mc_list){0};
        item = list->count;
        value = value->item;
        slot = mc_tree_add_item(task, list, value->size);
    } else if (MC_UNLIKELY(!first)) {
        mc_tree_fail_repeated(task, member);
        return mc_xml_blame(reader, owner);
    }
    mc_xml_role *role = mc_xml_add_role(reader, owner, member);
    role->value = value;
    role->item = item;
    role->slot = slot;
    if (MC_UNLIKELY(*attributes) && (value->nullable || value->kind != MC_KIND_RECORD) &&
        is_nil(attributes)) {
        bool stored = mc_tree_store_null(task, value, slot) || mc_xml_blame(reader, reader->role_count - 1);
        reader->role_count--;
        return stored;
    }
    if (value->kind == MC_KIND_RECORD)
        return open_record(reader, value->shape, mc_tree_fill(task, value, slot), attributes);
    reader->levels[reader->depth].collects = true;
    return true;
}

static bool follow(mc_xml_reader *reader, size_t owner, const mc_tree_route *route, const char **attributes) {
    if (MC_LIKELY(!route->inner))
        return open_member(reader, owner, route->member, attributes);
    mc_xml_enter_scope(mc_xml_add_role(reader, owner, NULL), route->inner);
    return read_attributes(reader, route->inner, owner, attributes);
}

bool mc_xml_open_child(mc_xml_reader *reader, const char *spelling, const char **attributes) {
    const mc_xml_level *level = &reader->levels[reader->depth];
    for (size_t parent = level[-1].first_role; parent < level->first_role; parent++) {
        mc_xml_role *role = &reader->roles[parent];
        if (MC_UNLIKELY(!role->scope)) {
            mc_fail(reader->binder.task, "format",
                    "expected text, but the element holds elements; make the field a record, where @text "
                    "takes the text");
            return mc_xml_blame(reader, parent);
        }
        size_t owner = role->shape ? parent : role->owner;
        const mc_tree_name *name = mc_xml_find(reader, role->scope, &role->last, spelling, false);
        mc_tree_note_skipped(&reader->binder.names, name);
        if (MC_UNLIKELY(!role->scope->held) && role->shape && !role->shape->text)
            mc_xml_probe_skipped(reader, role->scope, spelling, attributes);
        for (size_t i = 0; i < name->route_count; i++)
            if (!follow(reader, owner, name->routes[i], attributes))
                return false;
    }
    return true;
}

/* An element without text has no value for @text, unless that is a plain `string`. */
static bool close_record(mc_xml_reader *reader, const mc_xml_role *role, mc_text text) {
    const mc_tree_member *member = role->shape->text;
    if (member && (text.size > 0 || !member->value.nullable) &&
        !store_member(reader->binder.task, role, member, text))
        return false;
    return mc_tree_finish_record(&reader->binder, role->shape, role->seen, role->slot);
}

bool mc_xml_close_element(mc_xml_reader *reader) {
    const mc_xml_level *level = &reader->levels[reader->depth];
    mc_text text = {reader->text.data + level->text_start, reader->text.size - level->text_start};
    for (size_t i = level->first_role; i < reader->role_count; i++) {
        const mc_xml_role *role = &reader->roles[i];
        if (role->shape ? !close_record(reader, role, text)
                        : !role->scope && !store(reader->binder.task, role->value, text, role->slot))
            return mc_xml_blame(reader, i);
    }
    return true;
}
