#include "formats/json/reader.h"

#include "formats/json/plain.h"

void mc_json_reader_init(mc_json_reader *reader, mc_task *task, const mc_record *record) {
    *reader = (mc_json_reader){.binder = {.task = task}};
    mc_tree_names *names = &reader->binder.names;
    mc_tree_plan_build(&reader->binder.plan, task, record, NULL);
    for (mc_tree_shape *shape = reader->binder.plan.root; shape; shape = shape->next) {
        shape->scope = mc_tree_scope_new(names);
        for (const mc_tree_member *member = shape->members; member < shape->members + shape->count; member++)
            if (!mc_tree_is_origin(member))
                mc_tree_route_add(names, shape->scope,
                                  (mc_tree_route){.name = member->name, .member = member});
    }
    reader->gaps = mc_json_gaps_new(names, &reader->scanner);
    for (mc_tree_shape *shape = reader->binder.plan.root; shape; shape = shape->next)
        shape->place = mc_json_place_new(&reader->gaps, shape->scope);
}

void mc_json_reader_free(mc_json_reader *reader) {
    mc_tree_binder_free(&reader->binder);
    mc_buffer_free(&reader->stops.bits);
    mc_arena_free(&reader->gaps.keys);
}

void mc_json_begin_text(mc_json_reader *reader, mc_text text) {
    MC_SIMD_CHOOSE(mc_json_find_stops)(&reader->stops, text);
}

static const char *blame(mc_json_reader *reader, const char *at) {
    reader->blamed = at;
    return NULL;
}

static const char *fail_kind(mc_json_reader *reader, const char *wanted, const char *at) {
    const char *found = *at == '{'   ? "an object"
                        : *at == '[' ? "an array"
                        : *at == '"' ? "a string"
                        : *at == 'n' ? "null"
                        : *at > '9'  ? "true or false"
                                     : "a number";
    mc_fail(reader->binder.task, "format", "expected %s, but found %s", wanted, found);
    return blame(reader, at);
}

static const char *read_string(mc_json_reader *reader, const char *quote, mc_text *text) {
    mc_task *task = reader->binder.task;
    const char *end = mc_json_plain_text(&reader->stops, quote, text);
    if (end || (end = mc_json_unquote(&task->arena, &reader->stops, quote, text)))
        return end;
    if (mc_json_skip_string(&reader->scanner, quote))
        mc_fail(task, "encoding", "the text holds half of a surrogate pair, which is no character");
    return NULL;
}

static const char *read_scalar(mc_json_reader *reader, const mc_tree_value *value, const char *at,
                               char *slot) {
    if ((*at | 0x20) == '{')
        return fail_kind(reader, "a single value", at);
    mc_text text;
    const char *end = *at == '"' ? read_string(reader, at, &text) : mc_json_skip_scalar(&reader->scanner, at);
    if (end && *at != '"')
        text = (mc_text){at, (size_t)(end - at)};
    return end && mc_tree_store(reader->binder.task, value, text, slot) ? end : blame(reader, at);
}

static const char *read_object(mc_json_reader *reader, const mc_tree_shape *shape, const char *at, char *row,
                               size_t depth);
static const char *read_array(mc_json_reader *reader, const mc_tree_value *item, const char *at,
                              mc_list *list, size_t depth);

static __attribute__((noinline)) const char *read_any(mc_json_reader *reader, const mc_tree_value *value,
                                                      const char *at, char *slot, size_t depth) {
    mc_task *task = reader->binder.task;
    at = mc_json_skip_blanks(&reader->scanner, at);
    if (memcmp(at, "null", 4) == 0)
        return mc_tree_store_null(task, value, slot) ? at + 4 : blame(reader, at);
    if (value->kind == MC_KIND_RECORD)
        return *at == '{' ? read_object(reader, value->shape, at, mc_tree_fill(task, value, slot), depth)
                          : fail_kind(reader, "an object", at);
    if (value->kind != MC_KIND_LIST)
        return read_scalar(reader, value, at, slot);
    mc_list *list = (mc_list *)mc_tree_fill(task, value, slot);
    if (*at == '[')
        return read_array(reader, value->item, at, list, depth);
    /* The schema fixes the shape: some writers give a list of one item as that item alone. */
    *list = (mc_list){mc_arena_allocate(&task->arena, value->item->size), 1};
    return read_any(reader, value->item, at, (char *)list->items, depth);
}

/* The commonest spellings take the shortest way. The caller has set the slot's flag. */
MC_TREE_INLINE const char *read_value(mc_json_reader *reader, int way, const mc_tree_value *value,
                                      const char *at, char *slot, size_t depth) {
    const char *end = NULL;
    uint64_t number;
    switch (way) {
    case MC_KIND_TEXT:
        end = mc_json_plain_text(&reader->stops, at, (mc_text *)slot);
        break;
    case MC_KIND_INT:
        if (MC_LIKELY(end = mc_json_small_integer(at, &number)))
            *(int32_t *)slot = (int32_t)number;
        else
            end = mc_json_plain_number(&reader->stops, value, at, slot);
        break;
    case MC_KIND_LONG:
        if (MC_LIKELY(end = mc_json_small_integer(at, &number)))
            *(int64_t *)slot = (int64_t)number;
        else
            end = mc_json_plain_number(&reader->stops, value, at, slot);
        break;
    case MC_KIND_DOUBLE:
    case MC_KIND_DECIMAL:
        end = mc_json_plain_number(&reader->stops, value, at, slot);
        break;
    case MC_KIND_BOOL:
        end = mc_scan_bool(at, 4 + (*at == 'f'), (bool *)slot) ? at + 4 + (*at == 'f') : NULL;
        break;
    case MC_KIND_DATE:
    case MC_KIND_DATETIME:
        end = mc_json_plain_time(&reader->stops, value->kind, at, slot);
        break;
    case MC_KIND_RECORD:
        if (*at == '{')
            return read_object(reader, value->shape, at, mc_tree_fill(reader->binder.task, value, slot),
                               depth);
        break;
    case MC_KIND_LIST:
        if (*at == '[')
            return read_array(reader, value->item, at, (mc_list *)slot, depth);
        break;
    case MC_KIND_FLOAT:
    case MC_TREE_ANNOTATED:
        break;
    default:
        __builtin_unreachable();
    }
    return MC_LIKELY(end) ? end : read_any(reader, value, at, slot, depth);
}

static const char *skip_container(mc_json_reader *reader, mc_json_gap *gap, const char *at, size_t depth);

MC_TREE_INLINE const char *skip_value(mc_json_reader *reader, mc_json_gap *gap, const char *at,
                                      size_t depth) {
    if (*at == '"') {
        const char *stop = mc_json_next_stop(&reader->stops, at + 1);
        return MC_LIKELY(*stop == '"') ? stop + 1 : mc_json_finish_string(&reader->scanner, stop);
    }
    at = mc_json_skip_blanks(&reader->scanner, at);
    return (*at | 0x20) == '{' ? skip_container(reader, gap, at, depth)
                               : mc_json_skip_scalar(&reader->scanner, at);
}

static const char *skip_container(mc_json_reader *reader, mc_json_gap *gap, const char *at, size_t depth) {
    mc_json_scanner *scanner = &reader->scanner;
    mc_json_place *place = mc_json_inner_place(&reader->gaps, gap);
    if (MC_UNLIKELY(!place || depth >= MC_TREE_DEPTH_LIMIT))
        return mc_json_skip_value(scanner, at, depth);
    if (*at == '[') {
        for (bool more = mc_json_open_array(scanner, &at); more; more = mc_json_next_item(scanner, &at))
            if (MC_UNLIKELY(!(at = skip_value(reader, gap, at, depth + 1))))
                break;
        return at;
    }
    for (mc_json_step step = {&place->start, at};;) {
        step = mc_json_pass_gap(&reader->gaps, place, step.gap, step.end);
        if (step.gap->way == MC_JSON_CLOSES ||
            !(step.end = skip_value(reader, step.gap, step.end, depth + 1)))
            return step.end;
    }
}

static __attribute__((noinline)) void note_skipped(mc_json_reader *reader, mc_tree_scope *scope,
                                                   mc_json_step step) {
    const mc_tree_name *name = step.gap->name;
    mc_tree_note_skipped(&reader->binder.names, name);
    if (!scope->held)
        mc_json_probe_skipped(reader, scope, name->spelling, step.end);
    if (scope->held && !name->near)
        step.gap->way = MC_JSON_SKIPPED;
}

/* The set of the members seen is `many` or, if that is NULL, one word that stays in a register. */
MC_TREE_INLINE const char *read_members(mc_json_reader *reader, const mc_tree_shape *shape, const char *start,
                                        char *row, size_t depth, uint64_t *many) {
    uint64_t few = 0;
    const char *at = start;
    for (mc_json_gap *gap = &shape->place->start;;) {
        mc_json_step step = mc_json_pass_gap(&reader->gaps, shape->place, gap, at);
        gap = step.gap;
        at = step.end;
        if (gap->way >= MC_JSON_CLOSES) {
            if (gap->way == MC_JSON_CLOSES)
                break;
            if (MC_UNLIKELY(gap->way == MC_JSON_NOTED))
                note_skipped(reader, shape->scope, step);
            if (MC_UNLIKELY(!(at = skip_value(reader, gap, at, depth))))
                return NULL;
            continue;
        }
        const mc_tree_member *member = gap->member;
        if (MC_UNLIKELY(many ? !mc_tree_see(many, member) : few & gap->bit)) {
            mc_tree_fail_repeated(reader->binder.task, member);
            return blame(reader, at);
        }
        int way = gap->way;
        char *slot = row + gap->offset;
        few |= gap->bit;
        row[gap->flag_offset] = true; /* a value without a flag overwrites this */
        if (MC_UNLIKELY(!(at = read_value(reader, way, &member->value, at, slot, depth)))) {
            mc_tree_blame_member(reader->binder.task, member);
            return NULL;
        }
    }
    if (MC_LIKELY(!many && few + 1 == UINT64_C(1) << shape->count) || !at)
        return at;
    reader->seen = few;
    return mc_tree_finish_record(&reader->binder, shape, many ? many : &reader->seen, row)
               ? at
               : blame(reader, start);
}

static __attribute__((noinline)) const char *read_wide_object(mc_json_reader *reader,
                                                              const mc_tree_shape *shape, const char *start,
                                                              char *row, size_t depth) {
    size_t size = mc_tree_set_words(shape) * sizeof(uint64_t);
    return read_members(reader, shape, start, row, depth, mc_arena_zeroed(&reader->binder.task->arena, size));
}

static const char *read_object(mc_json_reader *reader, const mc_tree_shape *shape, const char *start,
                               char *row, size_t depth) {
    if (MC_UNLIKELY(depth >= MC_TREE_DEPTH_LIMIT))
        return mc_json_break_depth(&reader->scanner, start);
    if (MC_UNLIKELY(mc_tree_set_words(shape) > 1))
        return read_wide_object(reader, shape, start, row, depth + 1);
    return read_members(reader, shape, start, row, depth + 1, NULL);
}

/* `of_records` is a constant, and says that each item may be read in this loop, without a call. */
MC_TREE_INLINE const char *read_items(mc_json_reader *reader, const mc_tree_value *item, const char *at,
                                      mc_list *list, size_t depth, bool of_records) {
    mc_json_scanner *scanner = &reader->scanner;
    *list = (mc_list){0};
    for (bool more = mc_json_open_array(scanner, &at); more; more = mc_json_next_item(scanner, &at)) {
        char *slot = mc_tree_add_item(reader->binder.task, list, item->size);
        if (!of_records) {
            slot[item->present_at] = true;
            at = read_value(reader, item->way, item, at, slot, depth);
        } else if (MC_LIKELY(*at == '{')) {
            at = read_members(reader, item->shape, at, slot, depth + 1, NULL);
        } else {
            at = read_any(reader, item, at, slot, depth);
        }
        if (MC_UNLIKELY(!at)) {
            mc_tree_blame_item(reader->binder.task, list->count - 1);
            break;
        }
    }
    return at;
}

static const char *read_array(mc_json_reader *reader, const mc_tree_value *item, const char *at,
                              mc_list *list, size_t depth) {
    if (MC_UNLIKELY(depth++ >= MC_TREE_DEPTH_LIMIT))
        return mc_json_break_depth(&reader->scanner, at);
    if (item->kind == MC_KIND_RECORD && !item->nullable && mc_tree_set_words(item->shape) == 1 &&
        depth < MC_TREE_DEPTH_LIMIT)
        return read_items(reader, item, at, list, depth, true);
    return read_items(reader, item, at, list, depth, false);
}

const char *mc_json_read_record(mc_json_reader *reader, const char *at, void *row) {
    if (MC_UNLIKELY(*at != '{'))
        return fail_kind(reader, "an object for the record", at);
    return read_object(reader, reader->binder.plan.root, at, row, reader->depth);
}
