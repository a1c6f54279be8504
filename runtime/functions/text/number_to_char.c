#include "functions/text/string_handling.h"

#include "values/any.h"
#include "values/decimal.h"
#include <math.h>

mc_opt_text mc_talend_number_to_char(mc_task *task, mc_any number) {
    mc_opt_text text = mc_any_text(task, number);
    if (!text.present || number.kind == MC_KIND_INT || number.kind == MC_KIND_LONG ||
        number.kind == MC_KIND_DECIMAL)
        return text;
    double magnitude = number.kind == MC_KIND_FLOAT    ? fabsf(number.as_float)
                       : number.kind == MC_KIND_DOUBLE ? fabs(number.as_double)
                                                       : 1;
    if (isfinite(magnitude) && (magnitude <= 1e-16 || magnitude >= 1e16))
        return text;
    mc_decimal value = mc_decimal_parse(task, text.value);
    magnitude = fabs(mc_decimal_to_double(value));
    return magnitude > 1e-16 && magnitude < 1e16 ? mc_some_text(mc_decimal_to_text(task, value)) : text;
}
