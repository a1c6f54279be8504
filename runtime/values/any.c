#include "values/any.h"

#include "values/date.h"
#include "values/decimal.h"
#include "values/schema.h"

mc_any mc_any_of(mc_kind kind, bool nullable, const void *value) {
    mc_any any = {.kind = kind,
                  .present = mc_slot_value(&(mc_type){.kind = kind, .nullable = nullable}, value)};
    if (any.present)
        memcpy(&any.as_decimal, value, mc_value_sizes[kind]);
    return any;
}

mc_opt_text mc_any_text(mc_task *task, mc_any value) {
    return value.present ? mc_some_text(mc_scalar_to_text(task, value.kind, &value.as_decimal))
                         : (mc_opt_text){0};
}

/* Whether there is a value to take. The message leaves it out, as it may come from a secret. */
static bool holds(mc_task *task, const mc_any *value, mc_kind kind) {
    if (value->present && value->kind != kind)
        mc_fail(task, "cast", "the value is %s, which cannot be cast to %s",
                mc_type_phrase(task, &(mc_type){.kind = value->kind}),
                mc_type_phrase(task, &(mc_type){.kind = kind}));
    return value->present && value->kind == kind;
}

static bool is(const mc_any *value, mc_kind kind) {
    return value->present && value->kind == kind;
}

mc_opt_bool mc_any_to_bool(mc_task *task, mc_any value) {
    return holds(task, &value, MC_KIND_BOOL) ? mc_some_bool(value.as_bool) : (mc_opt_bool){0};
}

mc_opt_int mc_any_to_int(mc_task *task, mc_any value) {
    return holds(task, &value, MC_KIND_INT) ? mc_some_int(value.as_int) : (mc_opt_int){0};
}

mc_opt_long mc_any_to_long(mc_task *task, mc_any value) {
    if (is(&value, MC_KIND_INT))
        return mc_some_long(value.as_int);
    return holds(task, &value, MC_KIND_LONG) ? mc_some_long(value.as_long) : (mc_opt_long){0};
}

mc_opt_float mc_any_to_float(mc_task *task, mc_any value) {
    return holds(task, &value, MC_KIND_FLOAT) ? mc_some_float(value.as_float) : (mc_opt_float){0};
}

mc_opt_double mc_any_to_double(mc_task *task, mc_any value) {
    if (is(&value, MC_KIND_INT))
        return mc_some_double(value.as_int);
    if (is(&value, MC_KIND_FLOAT))
        return mc_some_double(value.as_float);
    return holds(task, &value, MC_KIND_DOUBLE) ? mc_some_double(value.as_double) : (mc_opt_double){0};
}

mc_opt_decimal mc_any_to_decimal(mc_task *task, mc_any value) {
    if (is(&value, MC_KIND_INT) || is(&value, MC_KIND_LONG))
        return mc_some_decimal(mc_decimal_of(mc_any_to_long(task, value).value, 0));
    return holds(task, &value, MC_KIND_DECIMAL) ? mc_some_decimal(value.as_decimal) : (mc_opt_decimal){0};
}

mc_opt_text mc_any_to_text(mc_task *task, mc_any value) {
    return holds(task, &value, MC_KIND_TEXT) ? mc_some_text(value.as_text) : (mc_opt_text){0};
}

mc_opt_date mc_any_to_date(mc_task *task, mc_any value) {
    return holds(task, &value, MC_KIND_DATE) ? mc_some_date(value.as_date) : (mc_opt_date){0};
}

mc_opt_datetime mc_any_to_datetime(mc_task *task, mc_any value) {
    if (is(&value, MC_KIND_DATE))
        return mc_some_datetime(mc_date_to_datetime(value.as_date));
    return holds(task, &value, MC_KIND_DATETIME) ? mc_some_datetime(value.as_datetime) : (mc_opt_datetime){0};
}
