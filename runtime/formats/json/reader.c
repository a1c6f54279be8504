/* Records mostly have the same keys in the same order. So each key remembers the gap that last followed its
   value, such as `,"price":` or `}`, and one wide compare passes over the comma, blanks and key at once. */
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
}

MC_TREE_INLINE uint64_t equal_bytes(const char *left, const char *right) {
    return mc_vector_mask((mc_vector)(mc_vector_load(left) == mc_vector_load(right)));
}

MC_TREE_INLINE bool gap_repeats(const mc_tree_name *name, const char *at) {
    uint64_t differing = name->gap_mask & ~equal_bytes(name->gap, at);
    if (MC_LIKELY(differing == 0))
        return true;
    for (size_t i = MC_VECTOR_SIZE; i < name->gap_size; i += MC_VECTOR_SIZE)
        differing &= ~(equal_bytes(name->gap + i, at + i) << i);
    return differing == 0;
}

typedef struct gap {
    const char *end;    /* NULL if it is broken */
    mc_tree_name *name; /* NULL at the end of the object */
} gap;

/* A short key without escapes is looked for among the recent ones first. */
MC_TREE_INLINE mc_tree_name *find_key(mc_json_reader *reader, mc_tree_scope *scope, const char *quote,
                                      const char *end) {
    mc_text key = {quote + 1, (size_t)(end - quote - 2)};
    uint64_t start = mc_load_word(quote) << 8 * (key.size < 7 ? 7 - key.size : 0);
    uint64_t hash = (start + ((uint64_t)(uint8_t)end[-2] << 8 | key.size)) * UINT64_C(0x9E3779B97F4A7C15);
    mc_tree_name **recent = &scope->recent[hash >> (64 - MC_TREE_RECENT_BITS)], *name = *recent;
    if (MC_LIKELY(name && name->spelling.size == key.size)) {
        uint64_t equal = equal_bytes(name->spelling.data, key.data) |
                         equal_bytes(name->spelling.data + MC_VECTOR_SIZE, key.data + MC_VECTOR_SIZE)
                             << MC_VECTOR_SIZE;
        if (MC_LIKELY((size_t)__builtin_ctzll(~equal) >= key.size))
            return name;
    }
    mc_json_unquote(&reader->binder.task->arena, quote, end, &key);
    name = mc_tree_find(&reader->binder.names, scope, key, false);
    if (!name->passing && key.data == quote + 1)
        *recent = name;
    return name;
}

MC_TREE_INLINE gap scan_gap(mc_json_reader *reader, mc_tree_scope *scope, bool first, const char *at) {
    mc_json_scanner *scanner = &reader->scanner;
    at = mc_json_skip_blanks(scanner, at + first);
    if (*at == '}')
        return (gap){at + 1, NULL};
    if (!first && *at != ',')
        return (gap){mc_json_break_item(scanner, at, '}'), NULL};
    const char *quote = mc_json_skip_blanks(scanner, at + !first), *key_end = quote;
    at = mc_json_skip_key(scanner, quote, &key_end);
    return at ? (gap){at, find_key(reader, scope, quote, key_end)} : (gap){0};
}

static __attribute__((noinline)) gap learn_gap(mc_json_reader *reader, mc_tree_scope *scope,
                                               mc_tree_name *before, const char *at) {
    gap found = scan_gap(reader, scope, before == &scope->start, at);
    if (found.end && found.end - at < MC_TREE_GAP_SIZE && !before->passing &&
        !(found.name && found.name->passing)) {
        memcpy(before->gap, at, MC_TREE_GAP_SIZE);
        before->gap_size = (size_t)(found.end - at);
        before->gap_mask = (UINT64_C(1) << before->gap_size) - 1;
        before->next = found.name;
    }
    return found;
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

static const char *read_scalar(mc_json_reader *reader, const mc_tree_value *value, const char *at,
                               char *slot) {
    mc_task *task = reader->binder.task;
    if ((*at | 0x20) == '{')
        return fail_kind(reader, "a single value", at);
    const char *end = mc_json_skip_scalar(&reader->scanner, at);
    if (!end)
        return NULL;
    mc_text text = {at, (size_t)(end - at)};
    if (*at == '"' && !mc_json_unquote(&task->arena, at, end, &text)) {
        mc_fail(task, "encoding", "the text holds half of a surrogate pair, which is no character");
        return blame(reader, at);
    }
    return mc_tree_store(task, value, text, slot) ? end : blame(reader, at);
}

static const char *read_object(mc_json_reader *reader, const mc_tree_shape *shape, const char *at, char *row,
                               size_t depth);
static const char *read_array(mc_json_reader *reader, const mc_tree_value *item, const char *at,
                              mc_list *list, size_t depth);

static const char *read_any(mc_json_reader *reader, const mc_tree_value *value, const char *at, char *slot,
                            size_t depth) {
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

/* The commonest values, without a call. */
MC_TREE_INLINE const char *read_value(mc_json_reader *reader, const mc_tree_value *value, const char *at,
                                      char *slot, size_t depth) {
    if (MC_LIKELY(value->plain)) {
        const char *end = mc_json_plain_scalar(value, at, slot);
        if (MC_LIKELY(end)) {
            if (value->nullable)
                slot[value->present_at] = true;
            return end;
        }
    } else if (value->kind == MC_KIND_RECORD && *at == '{') {
        return read_object(reader, value->shape, at, mc_tree_fill(reader->binder.task, value, slot), depth);
    } else if (value->kind == MC_KIND_LIST && *at == '[') {
        return read_array(reader, value->item, at, (mc_list *)mc_tree_fill(reader->binder.task, value, slot),
                          depth);
    }
    return read_any(reader, value, at, slot, depth);
}

static const char *read_array(mc_json_reader *reader, const mc_tree_value *item, const char *at,
                              mc_list *list, size_t depth) {
    mc_json_scanner *scanner = &reader->scanner;
    mc_task *task = reader->binder.task;
    if (MC_UNLIKELY(depth >= MC_TREE_DEPTH_LIMIT))
        return mc_json_break_depth(scanner, at);
    *list = (mc_list){0};
    at = mc_json_skip_blanks(scanner, at + 1);
    if (*at == ']')
        return at + 1;
    for (;; at = mc_json_skip_blanks(scanner, at + 1)) {
        at = read_value(reader, item, at, mc_tree_add_item(task, list, item->size), depth + 1);
        if (MC_UNLIKELY(!at)) {
            mc_tree_blame_item(task, list->count - 1);
            return NULL;
        }
        at = mc_json_skip_blanks(scanner, at);
        if (*at != ',')
            return MC_LIKELY(*at == ']') ? at + 1 : mc_json_break_item(scanner, at, ']');
    }
}

static __attribute__((noinline)) const char *skip_member(mc_json_reader *reader, mc_tree_scope *scope,
                                                         const mc_tree_name *name, const char *at,
                                                         size_t depth) {
    mc_tree_note_skipped(&reader->binder.names, name);
    at = mc_json_skip_blanks(&reader->scanner, at);
    if (MC_UNLIKELY(!scope->held) && (*at | 0x20) == '{')
        mc_json_probe_skipped(reader, scope, name->spelling, at);
    return mc_json_skip_value(&reader->scanner, at, depth);
}

/* The set of the members seen is `many` or, if that is NULL, one word that stays in a register. */
MC_TREE_INLINE const char *read_members(mc_json_reader *reader, const mc_tree_shape *shape, const char *start,
                                        char *row, size_t depth, uint64_t *many) {
    uint64_t few = 0;
    const char *at = start;
    for (mc_tree_name *name = &shape->scope->start;;) {
        gap next = MC_LIKELY(gap_repeats(name, at)) ? (gap){at + name->gap_size, name->next}
                                                    : learn_gap(reader, shape->scope, name, at);
        at = next.end;
        name = next.name;
        if (!name)
            break;
        const mc_tree_member *member = name->member;
        if (!member) {
            if (MC_UNLIKELY(!(at = skip_member(reader, shape->scope, name, at, depth))))
                return NULL;
            continue;
        }
        if (MC_UNLIKELY(many ? !mc_tree_see(many, member) : few >> member->index & 1)) {
            mc_tree_fail_repeated(reader->binder.task, member);
            return blame(reader, at);
        }
        few |= UINT64_C(1) << member->index % 64;
        at = read_value(reader, &member->value, at, row + member->offset, depth);
        if (MC_UNLIKELY(!at)) {
            mc_tree_blame_member(reader->binder.task, member);
            return NULL;
        }
    }
    if (MC_LIKELY(!many && few + 1 == UINT64_C(1) << shape->count) || !at)
        return at;
    return mc_tree_finish_record(&reader->binder, shape, many ? many : &(uint64_t){few}, row)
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

const char *mc_json_read_record(mc_json_reader *reader, const char *at, void *row) {
    if (MC_UNLIKELY(*at != '{'))
        return fail_kind(reader, "an object for the record", at);
    return read_object(reader, reader->binder.plan.root, at, row, reader->depth);
}
