/* Expat's handlers, and the elements outside records. */
#include "formats/xml/state.h"
#include <stdio.h>

/* For a fault that `rejects` cannot take. */
static void halt(mc_xml_reader *reader) {
    mc_task *task = reader->binder.task;
    if (task->failed)
        mc_fault_from(task, mc_xml_origin(reader->parser, mc_xml_markup(reader->parser).data));
    reader->halted = true;
    reader->collects = false;
    mc_xml_halt(reader->parser);
}

/* The task keeps the row error until the record has ended, when all of its text is known. */
static void give_up_record(mc_xml_reader *reader) {
    reader->blamed = mc_xml_markup(reader->parser).data;
    reader->ignored_depth = reader->record_depth;
    reader->collects = false;
}

static void begin_record(mc_xml_reader *reader, const char **attributes) {
    mc_stage *stage = reader->sink.stage;
    if (!stage && reader->sightings.record) {
        mc_fail(reader->binder.task, "repeated", "the text holds more than one record");
        halt(reader);
        return;
    }
    if (stage && !reader->sink.names_record)
        mc_xml_probe_root(reader, attributes);
    reader->sightings.record = true;
    reader->record_depth = reader->depth;
    reader->record_start = mc_xml_markup(reader->parser).data;
    mc_tree_begin_row(&reader->binder, mc_xml_origin(reader->parser, reader->record_start));
    if (!mc_xml_open_record(reader, stage ? mc_port_room(stage->outputs[0], 1) : reader->sink.row,
                            attributes))
        give_up_record(reader);
}

static bool pass_on_record(mc_xml_reader *reader) {
    mc_task *task = reader->binder.task;
    mc_stage *stage = reader->sink.stage;
    mc_text end_tag = mc_xml_markup(reader->parser);
    mc_text raw = {reader->record_start, (size_t)(end_tag.data + end_tag.size - reader->record_start)};
    if (raw.size > MC_TREE_RECORD_LIMIT)
        mc_tree_refuse_long_record(task, reader->binder.origin);
    if (!stage)
        return !task->failed;
    if (!task->failed)
        stage->outputs[0]->origins[stage->outputs[0]->count++] = reader->binder.origin;
    else if (!task->fault.row_error ||
             !mc_reject_row(stage, reader->sink.binding, mc_xml_origin(reader->parser, reader->blamed), raw))
        return false;
    return reader->serial || reader->binder.names.row % MC_BATCH_ROWS != 0 || mc_deliver(stage);
}

static void capture(mc_xml_reader *reader, size_t depth, const mc_tree_member *member, mc_text text) {
    mc_xml_capture *found = &reader->levels[depth].captures[member->index];
    if (found->used) {
        mc_stop(
            reader->binder.task, MC_BAD_DATA,
            "@path(\"%s\") of the field %s comes after a record that needs it, but records are read as they "
            "come; read that value as an input of its own and look it up",
            member->field->path, member->field->name);
        halt(reader);
    }
    found->count++;
    found->text.size = 0;
    mc_buffer_room(&found->text, 1);
    mc_buffer_append(&found->text, text.data, text.size);
}

/* Follows the paths of outer fields through this element, as seen from the element at `depth`. */
static void add_outer_step(mc_xml_reader *reader, mc_tree_scope *scope, size_t depth,
                           const char **attributes) {
    mc_xml_enter_scope(mc_xml_add_role(reader, depth, NULL), scope);
    for (mc_tree_name *last = &scope->attribute_start; *attributes; attributes += 2) {
        const mc_tree_name *name = mc_xml_find(reader, scope, &last, attributes[0], true);
        for (size_t i = 0; i < name->route_count; i++) {
            if (mc_xml_check_attribute(reader, name->routes[i]))
                capture(reader, depth, name->routes[i]->member, mc_text_of(attributes[1]));
            else
                halt(reader);
        }
    }
}

static void begin_captures(mc_xml_reader *reader, const char **attributes) {
    mc_xml_level *level = &reader->levels[reader->depth];
    if (!level->captures)
        level->captures = mc_allocate(reader->binder.plan.root->count * sizeof *level->captures);
    for (size_t i = 0; i < reader->routes.outer_count; i++) {
        mc_xml_capture *old = &level->captures[reader->routes.outer_fields[i].member->index];
        *old = (mc_xml_capture){.text = old->text};
    }
    add_outer_step(reader, reader->routes.outer_scope, reader->depth, attributes);
}

static void follow_outer_paths(mc_xml_reader *reader, const char *spelling, const char **attributes) {
    mc_xml_level *level = &reader->levels[reader->depth];
    for (size_t parent = level[-1].first_role; parent < level->first_role; parent++) {
        mc_xml_role *role = &reader->roles[parent];
        size_t depth = role->owner;
        const mc_tree_name *name =
            role->scope ? mc_xml_find(reader, role->scope, &role->last, spelling, false) : NULL;
        for (size_t i = 0; name && i < name->route_count; i++) {
            const mc_tree_route *route = name->routes[i];
            if (route->inner)
                add_outer_step(reader, route->inner, depth, attributes);
            else
                mc_xml_add_role(reader, depth, route->member);
            level->collects |= !route->inner;
        }
    }
    begin_captures(reader, attributes);
}

static bool is_in_record_namespace(mc_xml_reader *reader, mc_text found) {
    const char *wanted = reader->binder.plan.root->namespace_uri;
    if (!wanted || mc_text_equals(mc_text_of(wanted), found))
        return true;
    char *noted = reader->sightings.other_namespace;
    if (!*noted)
        snprintf(noted, sizeof reader->sightings.other_namespace, "\"%.*s\"", (int)found.size, found.data);
    return false;
}

static void note_sighting(mc_xml_reader *reader, mc_xml_level *level, mc_text local_name) {
    mc_xml_sightings *sightings = &reader->sightings;
    mc_xml_progress holds_records = UINT64_C(1) << (reader->sink.records->count - 1);
    sightings->parent |= (level->progress & holds_records) != 0;
    sightings->stray |= reader->depth > 1 && level[-1].progress & holds_records;
    level->path_size = mc_tree_path_extend(reader->path, level[-1].path_size, local_name);
    mc_tree_paths_add(&sightings->paths, reader->path, level->path_size);
}

mc_text mc_xml_spelt_name(const char *spelling) {
    const char *mark = strrchr(spelling, MC_TREE_NAMESPACE_MARK);
    return mc_xml_local_name(mc_text_of(mark ? mark + 1 : spelling));
}

static void open_outside(mc_xml_reader *reader, const char *spelling, const char **attributes) {
    mc_xml_level *level = &reader->levels[reader->depth];
    const char *mark = strrchr(spelling, MC_TREE_NAMESPACE_MARK);
    mc_text local_name = mc_xml_spelt_name(spelling);
    level->progress = mc_xml_enter(reader->sink.records, level[-1].progress, local_name);
    if (mc_xml_is_record(reader->sink.records, level->progress) &&
        is_in_record_namespace(reader, (mc_text){spelling, mark ? (size_t)(mark - spelling) : 0})) {
        begin_record(reader, attributes);
        return;
    }
    if (!reader->sightings.record)
        note_sighting(reader, level, local_name);
    if (reader->routes.outer_count > 0)
        follow_outer_paths(reader, spelling, attributes);
}

static void close_outside(mc_xml_reader *reader) {
    const mc_xml_level *level = &reader->levels[reader->depth];
    mc_text text = {reader->text.data + level->text_start, reader->text.size - level->text_start};
    for (size_t i = level->first_role; i < reader->role_count; i++)
        if (reader->roles[i].member)
            capture(reader, reader->roles[i].owner, reader->roles[i].member, text);
}

static void on_start(void *user, const char *name, const char **attributes) {
    mc_xml_reader *reader = user;
    if (MC_UNLIKELY(++reader->depth > MC_TREE_DEPTH_LIMIT) && !reader->halted) {
        mc_recover(reader->binder.task);
        mc_stop(reader->binder.task, MC_BAD_DATA, "elements are nested deeper than the limit of %d levels",
                MC_TREE_DEPTH_LIMIT);
        halt(reader);
    }
    if (MC_UNLIKELY(reader->root_watch.depth | reader->inner_watch.depth))
        mc_xml_probe_start(reader, name, attributes);
    if (reader->ignored_depth | reader->halted)
        return;
    mc_xml_level *level = &reader->levels[reader->depth];
    level->first_role = reader->role_count;
    level->text_start = reader->text.size;
    level->collects = false;
    if (!reader->record_depth)
        open_outside(reader, name, attributes);
    else if (MC_UNLIKELY(!mc_xml_open_child(reader, name, attributes)))
        give_up_record(reader);
    else if (reader->role_count == level->first_role)
        reader->ignored_depth = reader->depth;
    reader->collects = level->collects & !reader->ignored_depth;
}

static void on_end(void *user, const char *name) {
    mc_xml_reader *reader = user;
    if (MC_UNLIKELY(reader->halted))
        return;
    if (MC_UNLIKELY(reader->root_watch.depth | reader->inner_watch.depth))
        mc_xml_probe_end(reader);
    if (!reader->record_depth)
        close_outside(reader);
    else if (!reader->ignored_depth && MC_UNLIKELY(!mc_xml_close_element(reader)))
        give_up_record(reader);
    size_t depth = reader->depth--;
    if (reader->ignored_depth && depth > reader->ignored_depth)
        return;
    const mc_xml_level *level = &reader->levels[depth];
    reader->ignored_depth = 0;
    reader->role_count = level->first_role;
    reader->text.size = level->text_start;
    reader->collects = level[-1].collects;
    if (depth != reader->record_depth)
        return;
    reader->record_depth = 0;
    if (reader->root_watch.depth)
        mc_xml_probe_judge(reader, name);
    if (!pass_on_record(reader))
        halt(reader);
}

static void on_text(void *user, const char *data, int size) {
    mc_xml_reader *reader = user;
    if (!reader->collects)
        return;
    mc_text_copy(mc_buffer_room(&reader->text, (size_t)size), (mc_text){data, (size_t)size});
    reader->text.size += (size_t)size;
    if (MC_UNLIKELY(reader->text.size > MC_TREE_RECORD_LIMIT)) {
        mc_tree_refuse_long_record(reader->binder.task, 0);
        halt(reader);
    }
}

static void on_unknown_entity(void *user, const char *name) {
    mc_xml_reader *reader = user;
    if (!reader->collects)
        return;
    mc_xml_fail_entity(reader->binder.task, mc_text_of(name));
    if (reader->record_depth) {
        mc_xml_blame(reader, reader->role_count - 1);
        give_up_record(reader);
    } else {
        halt(reader);
    }
}

mc_xml_reader *mc_xml_reader_new(mc_task *task, const mc_record *record, mc_opt_text namespace_uri) {
    mc_xml_reader *reader = mc_allocate(sizeof *reader);
    mc_tree_plan_build(&reader->binder.plan, task, record,
                       namespace_uri.present ? mc_text_to_string(task, namespace_uri.value) : NULL);
    reader->routes = mc_xml_lay_routes(&reader->binder);
    reader->serial = mc_xml_needs_order(record);
    mc_xml_handlers handlers = {
        on_start, on_end, on_text, on_unknown_entity, reader->routes.names_namespaces, reader->serial};
    reader->parser = mc_xml_parser_new(handlers, reader);
    reader->levels[0].progress = MC_XML_AT_DOCUMENT;
    mc_buffer_room(&reader->text, 1);
    return reader;
}

void mc_xml_reader_free(mc_xml_reader *reader) {
    for (mc_xml_level *level = reader->levels; level <= &reader->levels[MC_TREE_DEPTH_LIMIT]; level++) {
        for (size_t i = 0; level->captures && i < reader->binder.plan.root->count; i++)
            mc_buffer_free(&level->captures[i].text);
        mc_free(level->captures);
    }
    mc_xml_parser_free(reader->parser);
    mc_tree_binder_free(&reader->binder);
    mc_buffer_free(&reader->text);
    mc_free(reader->roles);
    mc_free(reader);
}

static void begin_document(mc_xml_reader *reader) {
    reader->depth = reader->record_depth = reader->ignored_depth = reader->role_count = reader->text.size = 0;
    reader->halted = reader->collects = false;
    reader->root_watch.depth = reader->inner_watch.depth = 0;
    mc_xml_sightings *sightings = &reader->sightings;
    sightings->record = sightings->parent = sightings->stray = false;
    sightings->other_namespace[0] = '\0';
    sightings->paths.count = 0;
    if (reader->routes.outer_count > 0)
        begin_captures(reader, (const char *[]){NULL});
}

const mc_xml_sightings *mc_xml_read(mc_xml_reader *reader, mc_xml_sink sink, const mc_xml_piece *piece) {
    reader->sink = sink;
    reader->binder.task = sink.task;
    reader->binder.advice = sink.stage && !sink.names_record
                                ? "; without the `record` option, the root element is the one record"
                                : NULL;
    reader->attribute_allowance =
        MC_XML_FREE_EXPANSION + MC_XML_EXPANSION_FACTOR * (piece->context.size + piece->body.size);
    if (!reader->serial || piece->first)
        begin_document(reader);
    return mc_xml_parse_piece(reader->parser, sink.task, piece) ? &reader->sightings : NULL;
}

const mc_tree_names *mc_xml_reader_names(const mc_xml_reader *reader) {
    return &reader->binder.names;
}
