/* Planning codecs, and measuring rows. */
#include "flows/storage/codec.h"

#include "base/memory.h"
#include "flows/storage/scalars.h"

static const mc_type number_type = {.kind = MC_KIND_LONG};

const mc_codec mc_origin_codec = {sizeof(mc_origin),
                                  &(const mc_coded_column){.type = &number_type, .form = MC_FORM_ORIGIN}, 1};
const mc_codec mc_number_codec = {sizeof(int64_t), &(const mc_coded_column){.type = &number_type}, 1};
const mc_codec mc_number_key_codec = {sizeof(int64_t),
                                      &(const mc_coded_column){.type = &number_type, .form = MC_FORM_KEY}, 1};
const mc_codec mc_link_codec = {0, &(const mc_coded_column){.type = &number_type, .form = MC_FORM_LINK}, 1};

void mc_codec_add(mc_codec *codec, mc_coded_column column) {
    mc_coded_column *columns =
        mc_reallocate((void *)codec->columns, (codec->column_count + 1) * sizeof column);
    columns[codec->column_count++] = column;
    codec->columns = columns;
}

mc_codec mc_row_codec(const mc_record *record, const bool *kept) {
    mc_codec codec = {.stride = record->size};
    for (size_t i = 0; i < record->field_count; i++) {
        const mc_field *field = &record->fields[i];
        if (!field->unused && (!kept || kept[i]))
            mc_codec_add(&codec, (mc_coded_column){.type = &field->type, .offset = field->offset});
    }
    return codec;
}

mc_codec mc_fields_codec(const mc_record *record, size_t first, size_t end, mc_form form) {
    mc_codec codec = {.stride = record->size};
    for (const mc_field *field = record->fields; first < end; first++)
        mc_codec_add(&codec, (mc_coded_column){
                                 .type = &field[first].type, .offset = field[first].offset, .form = form});
    return codec;
}

void mc_codec_free(mc_codec *codec) {
    mc_free((void *)codec->columns);
    *codec = (mc_codec){0};
}

bool mc_key_is_lossless(const mc_coded_column *column) {
    switch (column->type->kind) {
    case MC_KIND_FLOAT:
    case MC_KIND_DOUBLE:
    case MC_KIND_RECORD:
    case MC_KIND_LIST:
        return false;
    case MC_KIND_DECIMAL:
        return column->scaled;
    default:
        return true;
    }
}

/* What any value needs, null flag and origins included, beside its text, items and fields. */
static size_t value_limit(const mc_type *type) {
    switch (type->kind) {
    case MC_KIND_INT:
    case MC_KIND_DATE:
        return 1 + MC_INT_LIMIT;
    case MC_KIND_DECIMAL:
        return 1 + MC_DECIMAL_LIMIT;
    default:
        return 2 + MC_VARINT_LIMIT;
    }
}

static size_t measure_contents(const mc_type *type, mc_form form, const char *slot) {
    size_t size = 0;
    if (type->kind == MC_KIND_TEXT) {
        size = ((const mc_text *)slot)->size;
    } else if (type->kind == MC_KIND_LIST) {
        const mc_list *list = (const mc_list *)slot;
        size_t item_size = mc_slot_size(type->item);
        for (size_t i = 0; i < list->count; i++)
            size += 1 + value_limit(type->item) +
                    measure_contents(type->item, form, (const char *)list->items + i * item_size);
    } else if (type->kind == MC_KIND_RECORD) {
        const char *row = mc_slot_value(type, slot);
        for (size_t i = 0; row && i < type->record->field_count; i++) {
            const mc_field *field = &type->record->fields[i];
            if (form == MC_FORM_KEY || !field->unused)
                size += value_limit(&field->type) + measure_contents(&field->type, form, row + field->offset);
        }
    }
    return size;
}

void mc_codec_measure(const mc_codec *codec, const void *rows, size_t count, size_t *sizes) {
    size_t stride = codec->stride, fixed = 0;
    for (size_t c = 0; c < codec->column_count; c++)
        fixed += value_limit(codec->columns[c].type);
    for (size_t i = 0; i < count; i++)
        sizes[i] += fixed;
    for (size_t c = 0; c < codec->column_count; c++) {
        const mc_coded_column *column = &codec->columns[c];
        const char *slots = (const char *)rows + column->offset;
        if (column->type->kind == MC_KIND_TEXT)
            for (size_t i = 0; i < count; i++)
                sizes[i] += ((const mc_text *)(slots + i * stride))->size;
        else if (column->type->kind == MC_KIND_RECORD || column->type->kind == MC_KIND_LIST)
            for (size_t i = 0; i < count; i++)
                sizes[i] += measure_contents(column->type, column->form, slots + i * stride);
    }
}
