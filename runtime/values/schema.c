#include "values/schema.h"

#include "base/buffer.h"
#include "values/decimal.h"
#include "values/number.h"
#include "values/print.h"
#include "values/text.h"

#define FOR_EACH_KIND(SIZE)                                                                                  \
    [MC_KIND_BOOL] = SIZE(bool), [MC_KIND_INT] = SIZE(int), [MC_KIND_LONG] = SIZE(long),                     \
    [MC_KIND_FLOAT] = SIZE(float), [MC_KIND_DOUBLE] = SIZE(double), [MC_KIND_DECIMAL] = SIZE(decimal),       \
    [MC_KIND_TEXT] = SIZE(text), [MC_KIND_DATE] = SIZE(date), [MC_KIND_DATETIME] = SIZE(datetime),           \
    [MC_KIND_LIST] = SIZE(list)
#define VALUE_SIZE(name) offsetof(mc_opt_##name, present)
#define OPTIONAL_SIZE(name) sizeof(mc_opt_##name)

const uint8_t mc_value_sizes[] = {FOR_EACH_KIND(VALUE_SIZE)};

size_t mc_slot_size(const mc_type *type) {
    static const uint8_t optional_sizes[] = {FOR_EACH_KIND(OPTIONAL_SIZE), [MC_KIND_RECORD] = sizeof(void *)};
    if (type->nullable)
        return optional_sizes[type->kind];
    return type->kind == MC_KIND_RECORD ? type->record->size : mc_value_sizes[type->kind];
}

static int compare_records(const mc_record *record, const char *left, const char *right) {
    for (size_t i = 0; i < record->field_count; i++) {
        const mc_field *field = &record->fields[i];
        int order = mc_slot_compare(&field->type, left + field->offset, right + field->offset);
        if (order)
            return order;
    }
    return 0;
}

static int compare_lists(const mc_type *item, const mc_list *left, const mc_list *right) {
    size_t size = mc_slot_size(item);
    for (size_t i = 0; i < left->count && i < right->count; i++) {
        int order = mc_slot_compare(item, (const char *)left->items + i * size,
                                    (const char *)right->items + i * size);
        if (order)
            return order;
    }
    return (left->count > right->count) - (left->count < right->count);
}

int mc_slot_compare(const mc_type *type, const void *left, const void *right) {
    const void *a = mc_slot_value(type, left), *b = mc_slot_value(type, right);
    if (!a || !b)
        return (a != NULL) - (b != NULL);
    switch (type->kind) {
    case MC_KIND_BOOL:
        return *(const bool *)a - *(const bool *)b;
    case MC_KIND_INT:
    case MC_KIND_DATE:
        return mc_long_compare(*(const int32_t *)a, *(const int32_t *)b);
    case MC_KIND_LONG:
    case MC_KIND_DATETIME:
        return mc_long_compare(*(const int64_t *)a, *(const int64_t *)b);
    case MC_KIND_FLOAT:
        return mc_double_compare(*(const float *)a, *(const float *)b);
    case MC_KIND_DOUBLE:
        return mc_double_compare(*(const double *)a, *(const double *)b);
    case MC_KIND_DECIMAL:
        return mc_decimal_compare(*(const mc_decimal *)a, *(const mc_decimal *)b);
    case MC_KIND_TEXT:
        return mc_text_compare(*(const mc_text *)a, *(const mc_text *)b);
    case MC_KIND_RECORD:
        return compare_records(type->record, a, b);
    default:
        return compare_lists(type->item, a, b);
    }
}

static bool points_elsewhere(const mc_type *type) {
    return type->kind == MC_KIND_TEXT || type->kind == MC_KIND_RECORD || type->kind == MC_KIND_LIST;
}

static void own_text(mc_arena *arena, mc_text *text) {
    char *copy = text->size ? mc_arena_bytes(arena, text->size) : NULL;
    if (copy)
        mc_text_copy(copy, *text);
    text->data = copy;
}

static void own_list(mc_arena *arena, const mc_type *item, mc_list *list) {
    size_t size = mc_slot_size(item);
    char *items = list->count ? mc_arena_copy(arena, list->items, list->count * size) : NULL;
    if (points_elsewhere(item))
        for (size_t i = 0; i < list->count; i++)
            mc_slot_own(arena, item, items + i * size);
    list->items = items;
}

static void own_record(mc_arena *arena, const mc_record *record, char *members) {
    for (size_t i = 0; i < record->field_count; i++)
        if (points_elsewhere(&record->fields[i].type) && !record->fields[i].unused)
            mc_slot_own(arena, &record->fields[i].type, members + record->fields[i].offset);
}

void mc_slot_own(mc_arena *arena, const mc_type *type, void *slot) {
    const void *value = mc_slot_value(type, slot);
    if (!value)
        return;
    if (type->kind == MC_KIND_TEXT) {
        own_text(arena, slot);
    } else if (type->kind == MC_KIND_LIST) {
        own_list(arena, type->item, slot);
    } else if (type->kind == MC_KIND_RECORD) {
        if (type->nullable)
            slot = *(void **)slot = mc_arena_copy(arena, value, type->record->size);
        own_record(arena, type->record, slot);
    }
}

mc_text mc_scalar_to_text(mc_task *task, mc_kind kind, const void *value) {
    if (kind == MC_KIND_TEXT)
        return *(const mc_text *)value;
    return mc_text_claim(task, mc_print_scalar(mc_arena_room(&task->arena, MC_PRINT_ROOM), kind, value));
}

static void append_slot(mc_task *task, mc_buffer *out, const mc_type *type, const void *slot) {
    const char *value = mc_slot_value(type, slot);
    if (!value) {
        mc_buffer_append_string(out, "null");
    } else if (type->kind == MC_KIND_RECORD) {
        mc_buffer_append_string(out, "{");
        for (size_t i = 0; i < type->record->field_count; i++) {
            const mc_field *field = &type->record->fields[i];
            mc_buffer_printf(out, "%s%s = ", i ? " " : "", field->name);
            if (field->secret)
                mc_buffer_append_string(out, "***");
            else
                append_slot(task, out, &field->type, value + field->offset);
            mc_buffer_append_string(out, ";");
        }
        mc_buffer_append_string(out, "}");
    } else if (type->kind == MC_KIND_LIST) {
        const mc_list *list = slot;
        mc_buffer_append_string(out, "[");
        for (size_t i = 0; i < list->count; i++) {
            mc_buffer_append_string(out, i ? ", " : "");
            append_slot(task, out, type->item, (const char *)list->items + i * mc_slot_size(type->item));
        }
        mc_buffer_append_string(out, "]");
    } else {
        mc_text text = mc_scalar_to_text(task, type->kind, value);
        mc_buffer_append(out, text.data, text.size);
    }
}

/* With a NUL after it. */
static mc_text move_to_arena(mc_task *task, mc_buffer *buffer) {
    const char *string = mc_buffer_string(buffer);
    mc_text text = {mc_arena_copy(&task->arena, string, buffer->size + 1), buffer->size};
    mc_buffer_free(buffer);
    return text;
}

mc_text mc_slot_to_text(mc_task *task, const mc_type *type, const void *slot) {
    if (type->kind < MC_KIND_RECORD && mc_slot_value(type, slot))
        return mc_scalar_to_text(task, type->kind, slot);
    mc_buffer out = {0};
    append_slot(task, &out, type, slot);
    return move_to_arena(task, &out);
}

static void append_type(mc_buffer *out, const mc_type *type, bool nullable) {
    static const char *const names[] = {"bool",    "int",    "long", "float",    "double",
                                        "decimal", "string", "date", "datetime", "record"};
    if (type->kind == MC_KIND_LIST) {
        mc_buffer_append_string(out, "[");
        append_type(out, type->item, type->item->nullable);
        mc_buffer_append_string(out, "]");
    } else {
        bool named = type->kind == MC_KIND_RECORD && type->record->name;
        mc_buffer_append_string(out, named ? type->record->name : names[type->kind]);
    }
    char sizes[2 * MC_PRINT_ROOM] = "(", *end = mc_print_long(sizes + 1, type->length + type->precision);
    if (type->precision)
        end = mc_print_long(stpcpy(end, ", "), type->scale);
    if (type->length || type->precision)
        mc_buffer_append(out, sizes, (size_t)(stpcpy(end, ")") - sizes));
    if (nullable)
        mc_buffer_append_string(out, "?");
}

const char *mc_type_name(mc_task *task, const mc_type *type) {
    mc_buffer out = {0};
    append_type(&out, type, type->nullable);
    return move_to_arena(task, &out).data;
}

const char *mc_type_phrase(mc_task *task, const mc_type *type) {
    mc_buffer out = {0};
    mc_buffer_append_string(&out, type->kind == MC_KIND_INT ? "an " : "a ");
    append_type(&out, type, false);
    return move_to_arena(task, &out).data;
}
