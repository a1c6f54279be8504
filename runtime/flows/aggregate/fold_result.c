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

static mc_list decode_items(const mc_fold *fold, mc_task *task, const mc_kept_list *list,
                            const mc_type *type) {
    size_t size = mc_slot_size(type);
    char *items = mc_arena_zeroed(&task->arena, list->count * size);
    const char *next = list->items.bytes, *cursors[MC_BATCH_ROWS];
    for (size_t done = 0, count; done < list->count; done += count) {
        count = type->nullable ? 1 : mc_smaller(list->count - done, MC_BATCH_ROWS);
        for (size_t i = 0; i < count; i++, next = mc_entry_at(next).end)
            cursors[i] = mc_entry_at(next).key.data;
        mc_decode(&fold->codec, &task->arena, mc_slot_fill(&task->arena, type, items + done * size), count,
                  cursors);
    }
    return (mc_list){items, list->count};
}

void mc_fold_prefetch(const mc_fold *fold, const char *group) {
    enum { LINE = 64, MOST_BYTES = 4 * LINE };
    if (fold->spec.function != MC_JOIN && fold->spec.function != MC_LIST)
        return;
    const mc_kept_list *list = (const mc_kept_list *)(group + fold->state_offset);
    for (size_t at = 0; at < list->size && at < MOST_BYTES; at += LINE)
        mc_prefetch_range(list->items.bytes + at, LINE);
}

void mc_fold_result(const mc_fold *fold, mc_task *task, const char *group, char *row) {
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
        *(mc_text *)fill(fold, task, row) =
            mc_text_join(task, decode_items(fold, task, state, &fold->type), fold->spec.separator);
        break;
    case MC_LIST:
        *(mc_list *)fill(fold, task, row) = decode_items(fold, task, state, fold->result->type.item);
        break;
    default:
        give_kept(fold, task, state, row);
    }
    mc_failed(task, fold->spec.place, fold->result->name);
}
