#include "flows/aggregate/fold.h"

#include "values/decimal.h"
#include <math.h>

static size_t state_size(const mc_fold *fold) {
    switch (fold->spec.function) {
    case MC_SUM:
        return mc_sum_size(fold->type.kind);
    case MC_AVG:
        return mc_sum_size(fold->type.kind) + sizeof(int64_t);
    case MC_MIN:
    case MC_MAX:
    case MC_FIRST:
    case MC_LAST:
        return mc_kind_is_fixed(fold->type.kind) ? (mc_value_sizes[fold->type.kind] + 8U) / 8 * 8
                                                 : sizeof(mc_kept_value);
    case MC_JOIN:
    case MC_LIST:
        return sizeof(mc_kept_list);
    default:
        return sizeof(int64_t);
    }
}

/* A record's fields are columns of their own, so that a batch is coded in one loop for each. */
static mc_codec codec_for(const mc_type *type, mc_form form) {
    if (type->kind == MC_KIND_RECORD && form == MC_FORM_COMPACT)
        return mc_row_codec(type->record, NULL);
    mc_codec codec = {.stride = mc_slot_size(type)};
    mc_codec_add(&codec, (mc_coded_column){.type = type, .form = form});
    return codec;
}

size_t mc_fold_plan(mc_fold *fold, const mc_aggregate_spec *spec, size_t index, size_t state_offset) {
    *fold = (mc_fold){.spec = spec->accumulators[index],
                      .result = &spec->result->fields[spec->key_count + index],
                      .state_offset = state_offset};
    if (fold->spec.function != MC_COUNT_ROWS) {
        fold->argument = &spec->values.record->fields[fold->spec.argument];
        fold->type = fold->argument->type;
        fold->type.nullable = false;
        fold->codec =
            codec_for(&fold->type, fold->spec.function == MC_COUNT_DISTINCT ? MC_FORM_KEY : MC_FORM_COMPACT);
    }
    return state_size(fold);
}

/* The values that are not null, each with its group's state. The offsets lead to the fold's own part. */
typedef struct terms {
    char *const *states;
    const char *const *values;
    size_t count, state_offset, value_offset;
} terms;

static inline void *state_at(terms in, size_t index) {
    return in.states[index] + in.state_offset;
}

static inline const void *value_at(terms in, size_t index) {
    return in.values[index] + in.value_offset;
}

static terms skip_nulls(const mc_fold *fold, terms in, char **states, const char **values) {
    size_t count = 0, flag = mc_value_sizes[fold->type.kind];
    bool is_record = fold->type.kind == MC_KIND_RECORD;
    for (size_t i = 0; i < in.count; i++) {
        const char *slot = value_at(in, i);
        states[count] = in.states[i];
        values[count] = is_record ? *(const char *const *)slot : slot;
        count += is_record ? values[count] != NULL : slot[flag] != 0;
    }
    return (terms){states, values, count, in.state_offset, 0};
}

static void count_terms(terms in, size_t offset) {
    for (size_t i = 0; i < in.count; i++)
        ++*(int64_t *)((char *)state_at(in, i) + offset);
}

static void count_flags(terms in, bool wanted) {
    for (size_t i = 0; i < in.count; i++)
        *(int64_t *)state_at(in, i) += *(const bool *)value_at(in, i) == wanted;
}

static void add_terms(mc_kind kind, mc_arena *arena, terms in) {
    if (kind == MC_KIND_LONG)
        for (size_t i = 0; i < in.count; i++)
            mc_total_add(state_at(in, i), arena, *(const int64_t *)value_at(in, i), 0);
    else if (kind == MC_KIND_DECIMAL)
        for (size_t i = 0; i < in.count; i++) {
            const mc_decimal *term = value_at(in, i);
            mc_total_add(state_at(in, i), arena, term->units, term->scale);
        }
    else
        for (size_t i = 0; i < in.count; i++)
            mc_sum_add_double(state_at(in, i), arena, *(const double *)value_at(in, i));
}

/* Inverting both sides turns "greater" into "less", so one loop without a branch finds either extreme. */
static void keep_extreme_ints(terms in, int32_t invert) {
    for (size_t i = 0; i < in.count; i++) {
        mc_opt_int *kept = state_at(in, i);
        int32_t value = *(const int32_t *)value_at(in, i) ^ invert;
        int32_t old = ((kept->value ^ invert ^ INT32_MAX) & -(int32_t)kept->present) ^ INT32_MAX;
        *kept = (mc_opt_int){(value < old ? value : old) ^ invert, true};
    }
}

static void keep_extreme_longs(terms in, int64_t invert) {
    for (size_t i = 0; i < in.count; i++) {
        mc_opt_long *kept = state_at(in, i);
        int64_t value = *(const int64_t *)value_at(in, i) ^ invert;
        int64_t old = ((kept->value ^ invert ^ INT64_MAX) & -(int64_t)kept->present) ^ INT64_MAX;
        *kept = (mc_opt_long){(value < old ? value : old) ^ invert, true};
    }
}

static bool is_extreme(const mc_fold *fold) {
    return fold->spec.function == MC_MIN || fold->spec.function == MC_MAX;
}

/* Decimals nearly always share their scale, and then their units decide. `sign` is a constant. */
static inline void keep_extreme_decimals(terms in, int sign) {
    for (size_t i = 0; i < in.count; i++) {
        mc_opt_decimal *kept = state_at(in, i);
        const mc_decimal *value = value_at(in, i);
        bool replaced = sign > 0 ? value->units > kept->value.units : value->units < kept->value.units;
        if (MC_UNLIKELY(value->scale != kept->value.scale || !kept->present))
            replaced = !kept->present || mc_decimal_compare(*value, kept->value) * sign > 0;
        if (replaced)
            *kept = mc_some_decimal(*value);
    }
}

/* Rises with the value, as keys do, but with -0.0 below 0.0, so that the order of rows settles no tie. */
static inline int64_t rank_of(double value) {
    int64_t bits = (int64_t)mc_load_word((const char *)&value);
    return isnan(value) ? INT64_MAX : bits ^ (bits >> 63 & INT64_MAX);
}

static void keep_extreme_doubles(terms in, int64_t invert) {
    for (size_t i = 0; i < in.count; i++) {
        mc_opt_double *kept = state_at(in, i);
        double value = *(const double *)value_at(in, i);
        if (!kept->present || (rank_of(value) ^ invert) < (rank_of(kept->value) ^ invert))
            *kept = mc_some_double(value);
    }
}

static inline bool replaces(const mc_fold *fold, const void *value, const void *kept) {
    if (!is_extreme(fold))
        return fold->spec.function == MC_LAST;
    int order = mc_slot_compare(&fold->type, value, kept);
    return fold->spec.function == MC_MIN ? order < 0 : order > 0;
}

static void keep_fixed(const mc_fold *fold, terms in) {
    mc_kind kind = fold->type.kind;
    int invert = fold->spec.function == MC_MAX ? -1 : 0;
    if (is_extreme(fold) && (kind == MC_KIND_INT || kind == MC_KIND_DATE)) {
        keep_extreme_ints(in, invert);
    } else if (is_extreme(fold) && (kind == MC_KIND_LONG || kind == MC_KIND_DATETIME)) {
        keep_extreme_longs(in, invert);
    } else if (is_extreme(fold) && kind == MC_KIND_DECIMAL) {
        if (invert)
            keep_extreme_decimals(in, 1);
        else
            keep_extreme_decimals(in, -1);
    } else if (is_extreme(fold) && kind == MC_KIND_DOUBLE) {
        keep_extreme_doubles(in, invert);
    } else {
        for (size_t i = 0, size = mc_value_sizes[kind]; i < in.count; i++) {
            char *kept = state_at(in, i);
            if (!kept[size] || replaces(fold, value_at(in, i), kept)) {
                memcpy(kept, value_at(in, i), size);
                kept[size] = true;
            }
        }
    }
}

/* Codes each value, after `prefix` if there is one. */
static void draft_values(const mc_fold *fold, mc_arena *scratch, terms in, const int64_t *prefix,
                         mc_draft *draft) {
    size_t size = fold->codec.stride;
    char *values = mc_arena_allocate(scratch, in.count * size);
    for (size_t i = 0; i < in.count; i++)
        if (fold->type.kind == MC_KIND_TEXT)
            ((mc_text *)values)[i] = *(const mc_text *)value_at(in, i);
        else
            memcpy(values + i * size, value_at(in, i), size);
    mc_recipe recipe = {0};
    recipe.key[0] = (mc_ingredient){&mc_number_key_codec, prefix};
    recipe.key[prefix != NULL] = (mc_ingredient){&fold->codec, values};
    mc_draft_rows(draft, scratch, &recipe, in.count);
}

/* Keeps the first `offset` bytes, and gives room for `size` after them. The newest bytes of the arena grow
   where they are, so a group whose rows come together wastes nothing. */
static inline char *make_room(mc_kept_value *kept, mc_arena *arena, size_t offset, size_t size) {
    /* Decoding loads whole words, which must not reach the bytes of a group that another worker replays. */
    enum { PADDING = sizeof(uint64_t) - 1 };
    if (kept->bytes && kept->capacity >= offset + size)
        return kept->bytes + offset;
    if (!kept->bytes ||
        !mc_arena_extend(arena, kept->bytes + kept->capacity + PADDING, offset + size - kept->capacity)) {
        kept->capacity = mc_larger(offset + size, 2 * kept->capacity);
        char *bytes = mc_arena_bytes(arena, kept->capacity + PADDING);
        kept->bytes = kept->bytes ? memcpy(bytes, kept->bytes, offset) : bytes;
    }
    kept->capacity = mc_larger(kept->capacity, offset + size);
    return kept->bytes + offset;
}

static void keep_coded(const mc_fold *fold, mc_arena *arena, mc_arena *scratch, terms in) {
    mc_draft draft;
    draft_values(fold, scratch, in, NULL, &draft);
    for (size_t i = 0; i < in.count; i++) {
        mc_kept_value *kept = state_at(in, i);
        void *old = NULL;
        if (kept->bytes && is_extreme(fold))
            mc_decode(&fold->codec, scratch, old = mc_arena_zeroed(scratch, fold->codec.stride), 1,
                      &(const char *){kept->bytes});
        if (kept->bytes && !replaces(fold, value_at(in, i), old))
            continue;
        memcpy(make_room(kept, arena, 0, draft.keys[i].size), draft.keys[i].data, draft.keys[i].size);
    }
}

/* Fetches the list's end, and all of a short one that is about to move. */
static inline void ask_for_list(const mc_kept_list *list, size_t more) {
    enum { LINE = 64, MOST_BYTES = 4 * LINE };
    if (list->size == 0)
        return;
    mc_prefetch_range(list->items.bytes + list->size, more);
    for (size_t at = 0; list->size + more > list->items.capacity && at < mc_smaller(list->size, MOST_BYTES);
         at += LINE)
        __builtin_prefetch(list->items.bytes + at);
}

static void keep_items(const mc_fold *fold, mc_arena *arena, mc_arena *scratch, terms in) {
    mc_draft draft;
    draft_values(fold, scratch, in, NULL, &draft);
    for (size_t i = 0; i < in.count; i++)
        ask_for_list(state_at(in, i), mc_entry_header_size(draft.keys[i].size) + draft.keys[i].size);
    for (size_t i = 0; i < in.count; i++) {
        mc_kept_list *list = state_at(in, i);
        mc_key item = draft.keys[i];
        size_t size = mc_entry_header_size(item.size) + item.size;
        memcpy(mc_entry_begin(make_room(&list->items, arena, list->size, size), item.size, 0), item.data,
               item.size);
        list->size += size;
        list->count++;
    }
}

static void count_distinct(const mc_fold *fold, mc_keyset *seen, mc_arena *scratch, terms in) {
    int64_t counts[MC_BATCH_ROWS] = {0};
    uint64_t hashes[MC_BATCH_ROWS];
    char *states[MC_BATCH_ROWS];
    bool added[MC_BATCH_ROWS];
    mc_draft draft;
    for (size_t i = 0; i < in.count; i++)
        counts[i] = (intptr_t)state_at(in, i);
    draft_values(fold, scratch, in, counts, &draft);
    mc_hash_keys(draft.keys, in.count, hashes);
    mc_keyset_add(seen, draft.keys, hashes, in.count, states, added);
    for (size_t i = 0; i < in.count; i++)
        *(int64_t *)state_at(in, i) += added[i];
}

void mc_fold_rows(const mc_fold *fold, mc_fold_memory *memory, mc_task *task, mc_fold_batch batch) {
    char *states[MC_BATCH_ROWS];
    const char *values[MC_BATCH_ROWS];
    terms in = {batch.states, batch.rows, batch.count, fold->state_offset,
                fold->argument ? fold->argument->offset : 0};
    if (fold->argument && fold->argument->type.nullable)
        in = skip_nulls(fold, in, states, values);
    switch (fold->spec.function) {
    case MC_COUNT_ROWS:
    case MC_COUNT:
        count_terms(in, 0);
        break;
    case MC_COUNT_DISTINCT:
        count_distinct(fold, &memory->seen, &task->arena, in);
        break;
    case MC_AVG:
        count_terms(in, mc_sum_size(fold->type.kind));
        add_terms(fold->type.kind, &memory->arena, in);
        break;
    case MC_SUM:
        add_terms(fold->type.kind, &memory->arena, in);
        break;
    case MC_ANY:
    case MC_ALL:
        count_flags(in, fold->spec.function == MC_ANY);
        break;
    case MC_JOIN:
    case MC_LIST:
        keep_items(fold, &memory->arena, &task->arena, in);
        break;
    default:
        if (mc_kind_is_fixed(fold->type.kind))
            keep_fixed(fold, in);
        else
            keep_coded(fold, &memory->arena, &task->arena, in);
    }
}

/* Two decimals can be equal and yet differ in scale, and two floats in sign. The first of them is kept. */
bool mc_fold_commutes(const mc_fold *fold) {
    switch (fold->spec.function) {
    case MC_COUNT_ROWS:
    case MC_COUNT:
    case MC_SUM:
    case MC_AVG:
    case MC_ANY:
    case MC_ALL:
        return true;
    default:
        return is_extreme(fold) && mc_kind_is_fixed(fold->type.kind) && fold->type.kind != MC_KIND_FLOAT &&
               (fold->type.kind != MC_KIND_DECIMAL || fold->type.precision > 0);
    }
}

void mc_fold_merge(const mc_fold *fold, mc_arena *arena, char *group, const char *other) {
    char *state = group + fold->state_offset;
    other += fold->state_offset;
    if (is_extreme(fold)) {
        keep_fixed(fold, (terms){.states = &state,
                                 .values = &other,
                                 .count = other[mc_value_sizes[fold->type.kind]] != 0});
        return;
    }
    bool adds = fold->spec.function == MC_SUM || fold->spec.function == MC_AVG;
    size_t count_offset = adds ? mc_sum_size(fold->type.kind) : 0;
    if (adds && fold->type.kind == MC_KIND_DOUBLE)
        mc_sum_merge_doubles((mc_sum *)state, arena, (const mc_sum *)other);
    else if (adds)
        mc_total_merge((mc_total *)state, arena, *(const mc_total *)other);
    if (fold->spec.function != MC_SUM)
        *(int64_t *)(state + count_offset) += *(const int64_t *)(other + count_offset);
}
