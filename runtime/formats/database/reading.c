/* From a database's values to a row's. */
#include "formats/database/conversion.h"

#include "values/scan.h"

static bool scan(mc_text text, const mc_type *type, void *value) {
    switch (type->kind) {
    case MC_KIND_INT:
    case MC_KIND_LONG:
    case MC_KIND_DECIMAL:
    case MC_KIND_DATE:
    case MC_KIND_DATETIME:
        return mc_scan_scalar(type->kind, type->precision, type->scale, text, value);
    default:
        return false;
    }
}

/* MySQL's widest DECIMAL stands for a plain `decimal`, so the zeros that fill it are no part of the value. */
static mc_text without_filling(mc_text text, const mc_type *type) {
    enum { WIDEST_PRECISION = 65, WIDEST_SCALE = 30 };
    if (type->precision != WIDEST_PRECISION || type->scale != WIDEST_SCALE || !text.size ||
        !memchr(text.data, '.', text.size))
        return text;
    while (text.data[text.size - 1] == '0')
        text.size--;
    return (mc_text){text.data, text.size - (text.data[text.size - 1] == '.')};
}

static bool read_text(mc_task *task, const mc_db_column *from, mc_text text, const mc_column *to,
                      void *slot) {
    const mc_type *type = to->type;
    if (MC_UNLIKELY(text.size && mc_utf8_valid_size(text.data, text.size) != text.size)) {
        mc_fail(task, "encoding", "%s is not valid UTF-8", mc_show(task, text.data, text.size));
        return false;
    }
    void *value = mc_slot_fill(&task->arena, type, slot);
    if (type->kind == MC_KIND_TEXT) {
        *(mc_text *)value = type->length ? mc_text_fit(task, text, type->length) : text;
        return !task->failed;
    }
    bool is_patterned = to->pattern && from->type.kind == MC_KIND_TEXT;
    if (!is_patterned && text.size && scan(text, type, value))
        return true;
    mc_column column = *to;
    column.pattern = is_patterned ? to->pattern : NULL;
    return mc_column_parse(task, &column, text, slot);
}

static bool read_null(mc_task *task, const mc_column *to, void *slot) {
    if (to->fallback)
        memcpy(slot, to->fallback, mc_slot_size(to->type));
    else if (to->type->nullable)
        memset(slot, 0, mc_slot_size(to->type));
    else
        mc_fail(task, "null",
                "the value is null, but %s is needed; make the column %s? or give it a @default",
                mc_type_phrase(task, to->type), mc_type_name(task, to->type));
    return !task->failed;
}

static bool is_of_type(const mc_any *value, const mc_type *type) {
    return value->kind == type->kind &&
           (!type->precision ||
            (value->as_decimal.scale == type->scale && mc_db_has_digits(value->as_decimal, type->precision)));
}

bool mc_db_read_value(mc_task *task, const mc_db_column *from, const mc_any *value, const mc_column *to,
                      void *slot) {
    if (!value->present)
        return read_null(task, to, slot);
    if (value->kind == MC_KIND_TEXT)
        return read_text(task, from, without_filling(value->as_text, &from->type), to, slot);
    if (!mc_db_is_in_calendar(value)) {
        mc_fail(task, "overflow", "the date is not in the years 1 to 9999");
        return false;
    }
    mc_any widened;
    if (value->kind != to->type->kind) {
        widened = *value;
        mc_db_widen(&widened, to->type);
        value = &widened;
    }
    if (!is_of_type(value, to->type))
        return mc_db_convert(task, value, to->type, slot);
    mc_db_copy_value(mc_slot_fill(&task->arena, to->type, slot), &value->as_decimal, value->kind);
    return true;
}
