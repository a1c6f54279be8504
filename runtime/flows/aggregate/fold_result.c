/* From the state of a fold to its value. */
#include "flows/aggregate/fold.h"

#include "values/decimal.h"
#include "values/list.h"
#include "values/number.h"

static void *fill(const mc_fold *fold, mc_task *task, char *row) {
    char *slot = row + fold->result->offset;
    return fold->result->type.nullable ? mc_slot_fill(&task->arena, &fold->result->type, slot) : slot;
}

static void give_count(const mc_fold *fold, mc_task *task, int64_t count, char *row) {
    if (fold->result->type.kind == MC_KIND_INT)
        *(int32_t *)fill(fold, task, row) = mc_long_to_int(task, count);
    else
        *(int64_t *)fill(fold, task, row) = count;
}

static mc_decimal decimal_total(const mc_fold *fold, mc_task *task, const mc_total *state) {
    mc_sum sum = mc_total_sum(*state);
    mc_decimal total = mc_sum_to_decimal(task, &sum);
    if (total.units == 0 && total.scale < fold->type.scale)
        total.scale = fold->type.scale;
    return total;
}

static void give_sum(const mc_fold *fold, mc_task *task, const void *state, void *value) {
    const mc_type *type = &fold->result->type;
    if (fold->type.kind == MC_KIND_DECIMAL) {
        mc_decimal total = decimal_total(fold, task, state);
        *(mc_decimal *)value =
            type->precision > 0 ? mc_decimal_fit(task, total, type->precision, type->scale) : total;
    } else if (fold->type.kind == MC_KIND_DOUBLE) {
        *(double *)value = mc_sum_to_double(state);
    } else if (__builtin_add_overflow(mc_total_sum(*(const mc_total *)state).units, 0, (int64_t *)value)) {
        mc_fail(task, "overflow", "overflow: the sum does not fit a long");
    }
}

static void give_average(const mc_fold *fold, mc_task *task, const void *state, char *row) {
    const mc_type *type = &fold->result->type;
    int64_t count = *(const int64_t *)((const char *)state + mc_sum_size(fold->type.kind));
    if (count == 0)
        return;
    void *value = fill(fold, task, row);
    if (fold->type.kind == MC_KIND_DECIMAL)
        *(mc_decimal *)value =
            mc_decimal_average(task, decimal_total(fold, task, state), count, type->precision, type->scale);
    else if (fold->type.kind == MC_KIND_LONG)
        *(double *)value = (double)mc_total_sum(*(const mc_total *)state).units / (double)count;
    else
        *(double *)value = mc_sum_to_double(state) / (double)count;
}

static void give_kept(const mc_fold *fold, mc_task *task, const char *state, char *row) {
    size_t size = mc_value_sizes[fold->type.kind];
    if (mc_kind_is_fixed(fold->type.kind)) {
        if (state[size])
            memcpy(fill(fold, task, row), state, size);
        return;
    }
    const char *bytes = ((const mc_kept_value *)state)->bytes;
    if (bytes)
        mc_decode(&fold->codec, &task->arena, fill(fold, task, row), 1, &bytes);
}

static const mc_kept_list *list_in(const mc_fold *fold, const char *group) {
    return (const mc_kept_list *)(group + fold->state_offset);
}

/* Gives the number of items. */
static size_t ask_for_lists(const mc_fold *fold, char *const *states, size_t count) {
    enum { LINE = 64, MOST_BYTES = 4 * LINE };
    size_t items = 0;
    for (size_t i = 0; i < count; i++) {
        const mc_kept_list *list = list_in(fold, states[i]);
        for (size_t at = 0; at < list->size && at < MOST_BYTES; at += LINE)
            mc_prefetch_range(list->items.bytes + at, LINE);
        items += list->count;
    }
    return items;
}

/* The items of all the groups, side by side. */
static const char *decode_items(const mc_fold *fold, mc_task *task, const mc_type *type, char *const *states,
                                size_t count) {
    size_t size = mc_slot_size(type), left = ask_for_lists(fold, states, count), waiting = 0;
    char *items = mc_arena_zeroed(&task->arena, left * size), *next = items;
    const char *cursors[MC_BATCH_ROWS];
    for (size_t i = 0; i < count; i++) {
        const mc_kept_list *list = list_in(fold, states[i]);
        const char *entry = list->items.bytes;
        for (size_t item = 0; item < list->count; item++, entry = mc_entry_at(entry).end) {
            cursors[waiting++] = mc_entry_at(entry).key.data;
            if (--left > 0 && waiting < MC_BATCH_ROWS && !type->nullable)
                continue;
            mc_decode(&fold->codec, &task->arena, mc_slot_fill(&task->arena, type, next), waiting, cursors);
            next += waiting * size;
            waiting = 0;
        }
    }
    return items;
}

static void give(const mc_fold *fold, mc_task *task, const char *group, mc_list items, char *row) {
    const void *state = group + fold->state_offset;
    switch (fold->spec.function) {
    case MC_COUNT_ROWS:
    case MC_COUNT:
    case MC_COUNT_DISTINCT:
        give_count(fold, task, *(const int64_t *)state, row);
        break;
    case MC_SUM:
        give_sum(fold, task, state, fill(fold, task, row));
        break;
    case MC_AVG:
        give_average(fold, task, state, row);
        break;
    case MC_ANY:
    case MC_ALL:
        *(bool *)fill(fold, task, row) = (*(const int64_t *)state > 0) == (fold->spec.function == MC_ANY);
        break;
    case MC_JOIN:
        *(mc_text *)fill(fold, task, row) = mc_text_join(task, items, fold->spec.separator);
        break;
    case MC_LIST:
        *(mc_list *)fill(fold, task, row) = items;
        break;
    default:
        give_kept(fold, task, state, row);
    }
}

size_t mc_fold_results(const mc_fold *fold, mc_task *task, char *const *states, char *rows, size_t stride,
                       size_t count) {
    const mc_type *item = fold->spec.function == MC_LIST   ? fold->result->type.item
                          : fold->spec.function == MC_JOIN ? &fold->type
                                                           : NULL;
    const char *items = item ? decode_items(fold, task, item, states, count) : NULL;
    for (size_t i = 0, size = item ? mc_slot_size(item) : 0, done = 0; i < count; i++) {
        mc_list own = item ? (mc_list){items + done * size, list_in(fold, states[i])->count} : (mc_list){0};
        done += own.count;
        give(fold, task, states[i], own, rows + i * stride);
        if (mc_failed(task, fold->spec.place, fold->result->name))
            return i;
    }
    return count;
}
