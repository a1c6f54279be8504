#include "flows/storage/codec.h"

#include "flows/storage/scalars.h"

/* One column of a batch. */
typedef struct cells {
    const char *slots;
    size_t stride, count;
    char **cursors;
} cells;

/* Sets each cursor to an expression of `to` and `value`. */
#define PUT_EACH(type, expression)                                                                           \
    for (size_t i = 0; i < column.count; i++) {                                                              \
        const type *value = (const type *)(column.slots + i * column.stride);                                \
        char *to = column.cursors[i];                                                                        \
        column.cursors[i] = (expression);                                                                    \
    }

static inline char *put_raw(char *to, const void *value, size_t size) {
    memcpy(to, value, size);
    return to + size;
}

static uint64_t flip_of(const mc_coded_column *how) {
    return how->descending ? UINT64_MAX : 0;
}

static inline char *put_flag(char *to, bool flag, uint64_t flip) {
    *to = (char)(flag ^ flip);
    return to + 1;
}

static void put_flags(cells column, uint64_t flip) {
    PUT_EACH(bool, put_flag(to, *value, flip))
}

static void put_compact(mc_kind kind, cells column) {
    switch (kind) {
    case MC_KIND_INT:
    case MC_KIND_DATE:
        PUT_EACH(int32_t, mc_put_varint(to, mc_zigzag(*value)))
        break;
    case MC_KIND_LONG:
    case MC_KIND_DATETIME:
        PUT_EACH(int64_t, mc_put_varint(to, mc_zigzag(*value)))
        break;
    case MC_KIND_FLOAT:
        PUT_EACH(float, put_raw(to, value, sizeof *value))
        break;
    case MC_KIND_DOUBLE:
        PUT_EACH(double, put_raw(to, value, sizeof *value))
        break;
    case MC_KIND_DECIMAL:
        PUT_EACH(mc_decimal, mc_put_decimal(to, value))
        break;
    default:
        PUT_EACH(mc_text, mc_put_bytes(mc_put_varint(to, value->size), *value, 0, 0))
    }
}

static void put_keys(const mc_coded_column *how, cells column) {
    uint64_t flip = flip_of(how);
    switch (how->type->kind) {
    case MC_KIND_INT:
    case MC_KIND_DATE:
        PUT_EACH(int32_t, mc_put_key_integer(to, *value, sizeof *value, flip))
        break;
    case MC_KIND_LONG:
    case MC_KIND_DATETIME:
        PUT_EACH(int64_t, mc_put_key_integer(to, *value, sizeof *value, flip))
        break;
    case MC_KIND_FLOAT:
        PUT_EACH(float, mc_put_key_double(to, *value, flip))
        break;
    case MC_KIND_DOUBLE:
        PUT_EACH(double, mc_put_key_double(to, *value, flip))
        break;
    case MC_KIND_DECIMAL:
        PUT_EACH(mc_decimal, how->scaled
                                 ? mc_put_key_integer(to, (int64_t)value->units, sizeof(int64_t), flip)
                                 : mc_put_key_decimal(to, value, flip))
        break;
    default:
        PUT_EACH(mc_text, mc_put_key_text(to, *value, flip))
    }
}

static void put_column(const mc_coded_column *how, cells column);

static char *put_member(const mc_coded_column *outer, const mc_type *type, const char *slot, char *to) {
    put_column(&(mc_coded_column){.type = type, .form = outer->form, .descending = outer->descending},
               (cells){slot, 0, 1, &to});
    return to;
}

static char *put_record(const mc_coded_column *how, const char *slot, char *to) {
    const char *row = mc_slot_value(how->type, slot);
    if (how->type->nullable)
        to = put_flag(to, row != NULL, flip_of(how));
    for (size_t i = 0; row && i < how->type->record->field_count; i++) {
        const mc_field *field = &how->type->record->fields[i];
        if (how->form == MC_FORM_KEY || !field->unused)
            to = put_member(how, &field->type, row + field->offset, to);
    }
    return to;
}

/* In a key a flag comes before each item and after the last, so that a list is below any that it starts. */
static char *put_list(const mc_coded_column *how, const mc_list *list, char *to) {
    bool key = how->form == MC_FORM_KEY;
    size_t item_size = mc_slot_size(how->type->item);
    if (!key)
        to = mc_put_varint(to, list->count);
    for (size_t i = 0; i < list->count; i++)
        to = put_member(how, how->type->item, (const char *)list->items + i * item_size,
                        key ? put_flag(to, true, flip_of(how)) : to);
    return key ? put_flag(to, false, flip_of(how)) : to;
}

static void put_column(const mc_coded_column *how, cells column) {
    mc_kind kind = how->type->kind;
    if (how->type->nullable && kind != MC_KIND_RECORD)
        put_flags((cells){column.slots + mc_value_sizes[kind], column.stride, column.count, column.cursors},
                  flip_of(how));
    if (kind == MC_KIND_RECORD) {
        PUT_EACH(char, put_record(how, value, to))
    } else if (kind == MC_KIND_LIST) {
        PUT_EACH(mc_list, put_list(how, value, to))
    } else if (kind == MC_KIND_BOOL) {
        put_flags(column, flip_of(how));
    } else if (how->form == MC_FORM_COMPACT) {
        put_compact(kind, column);
    } else if (how->form == MC_FORM_KEY) {
        put_keys(how, column);
    } else if (how->form == MC_FORM_ORIGIN) {
        PUT_EACH(mc_origin, mc_put_origin(to, *value))
    } else {
        for (size_t i = 0; i < column.count; i++)
            column.cursors[i] = mc_put_key_word(column.cursors[i], 0, MC_LINK_SIZE, 0);
    }
}

void mc_encode(const mc_codec *codec, const void *rows, size_t count, char **cursors) {
    for (size_t i = 0; i < codec->column_count; i++)
        put_column(&codec->columns[i],
                   (cells){(const char *)rows + codec->columns[i].offset, codec->stride, count, cursors});
}
