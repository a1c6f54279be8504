#include "flows/storage/codec.h"

#include "flows/storage/scalars.h"

/* One column of a batch. */
typedef struct places {
    char *slots;
    size_t stride, count;
    const char **cursors;
} places;

/* Sets each cursor to an expression of `from` that fills `value`. */
#define GET_EACH(expression)                                                                                 \
    for (size_t i = 0; i < column.count; i++) {                                                              \
        void *value = column.slots + i * column.stride;                                                      \
        const char *from = column.cursors[i];                                                                \
        column.cursors[i] = (expression);                                                                    \
    }

static inline const char *get_raw(const char *from, void *value, size_t size) {
    memcpy(value, from, size);
    return from + size;
}

static inline const char *get_flag(const char *from, bool *value, bool descending) {
    *value = (*from & 1) != descending;
    return from + 1;
}

static inline const char *get_integer(const char *from, void *value, size_t size) {
    uint64_t word;
    from = mc_get_varint(from, &word);
    memcpy(value, &(int64_t){mc_unzigzag(word)}, size);
    return from;
}

static inline const char *get_text(const char *from, mc_text *value) {
    uint64_t size;
    from = mc_get_varint(from, &size);
    *value = (mc_text){from, size};
    return from + size;
}

static void get_compact(mc_kind kind, places column) {
    switch (kind) {
    case MC_KIND_INT:
    case MC_KIND_DATE:
        GET_EACH(get_integer(from, value, sizeof(int32_t)))
        break;
    case MC_KIND_LONG:
    case MC_KIND_DATETIME:
        GET_EACH(get_integer(from, value, sizeof(int64_t)))
        break;
    case MC_KIND_FLOAT:
        GET_EACH(get_raw(from, value, sizeof(float)))
        break;
    case MC_KIND_DOUBLE:
        GET_EACH(get_raw(from, value, sizeof(double)))
        break;
    case MC_KIND_DECIMAL:
        GET_EACH(mc_get_decimal(from, value))
        break;
    default:
        GET_EACH(get_text(from, value))
    }
}

static inline const char *get_key_integer(const char *from, void *value, size_t size, uint64_t flip) {
    memcpy(value, &(int64_t){mc_get_key_integer(from, size, flip)}, size);
    return from + size;
}

static inline const char *get_key_decimal(const char *from, mc_decimal *value, int scale, uint64_t flip) {
    *value = (mc_decimal){mc_get_key_integer(from, sizeof(int64_t), flip), scale};
    return from + sizeof(int64_t);
}

static inline const char *get_key_text(const char *from, mc_text *value, mc_arena *arena, uint64_t flip) {
    size_t size = mc_key_text_size(from, flip);
    char *text = mc_arena_bytes(arena, size);
    for (size_t at = 0; at < size; at += 8)
        mc_store_word(text + at, (mc_load_word(from + at) ^ flip) - MC_EACH_BYTE(1));
    *value = (mc_text){text, size};
    return from + size + 1;
}

static void get_keys(const mc_coded_column *how, mc_arena *arena, places column) {
    uint64_t flip = how->descending ? UINT64_MAX : 0;
    switch (how->type->kind) {
    case MC_KIND_INT:
    case MC_KIND_DATE:
        GET_EACH(get_key_integer(from, value, sizeof(int32_t), flip))
        break;
    case MC_KIND_LONG:
    case MC_KIND_DATETIME:
        GET_EACH(get_key_integer(from, value, sizeof(int64_t), flip))
        break;
    case MC_KIND_DECIMAL:
        GET_EACH(get_key_decimal(from, value, how->type->scale, flip))
        break;
    default:
        GET_EACH(get_key_text(from, value, arena, flip))
    }
}

static void get_column(const mc_coded_column *how, mc_arena *arena, places column);

static const char *get_member(const char *from, char *slot, const mc_type *type, mc_arena *arena) {
    get_column(&(mc_coded_column){.type = type}, arena, (places){slot, 0, 1, &from});
    return from;
}

static const char *get_record(const char *from, void *slot, const mc_type *type, mc_arena *arena) {
    char *row = slot;
    if (type->nullable) {
        if (!*from++)
            return from;
        row = *(char **)slot = mc_arena_zeroed(arena, type->record->size);
    }
    for (size_t i = 0; i < type->record->field_count; i++) {
        const mc_field *field = &type->record->fields[i];
        if (!field->unused)
            from = get_member(from, row + field->offset, &field->type, arena);
    }
    return from;
}

static const char *get_list(const char *from, mc_list *list, const mc_type *item, mc_arena *arena) {
    uint64_t count;
    from = mc_get_varint(from, &count);
    size_t item_size = mc_slot_size(item);
    char *items = count > 0 ? mc_arena_zeroed(arena, count * item_size) : NULL;
    for (size_t i = 0; i < count; i++)
        from = get_member(from, items + i * item_size, item, arena);
    *list = (mc_list){items, count};
    return from;
}

static void get_flags(places column, bool descending) {
    GET_EACH(get_flag(from, value, descending))
}

static void get_column(const mc_coded_column *how, mc_arena *arena, places column) {
    mc_kind kind = how->type->kind;
    if (how->type->nullable && kind != MC_KIND_RECORD)
        get_flags((places){column.slots + mc_value_sizes[kind], column.stride, column.count, column.cursors},
                  how->descending);
    if (kind == MC_KIND_RECORD) {
        GET_EACH(get_record(from, value, how->type, arena))
    } else if (kind == MC_KIND_LIST) {
        GET_EACH(get_list(from, value, how->type->item, arena))
    } else if (kind == MC_KIND_BOOL) {
        get_flags(column, how->descending);
    } else if (how->form == MC_FORM_COMPACT) {
        get_compact(kind, column);
    } else if (how->form == MC_FORM_KEY) {
        get_keys(how, arena, column);
    } else {
        GET_EACH(mc_get_origin(from, value))
    }
}

void mc_decode(const mc_codec *codec, mc_arena *arena, void *rows, size_t count, const char **cursors) {
    for (size_t i = 0; i < codec->column_count; i++)
        get_column(&codec->columns[i], arena,
                   (places){(char *)rows + codec->columns[i].offset, codec->stride, count, cursors});
}
