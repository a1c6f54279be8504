#include "values/number.h"

#include "values/print.h"
#include "values/text.h"
#include <inttypes.h>

int64_t mc_fail_overflow(mc_task *task, int64_t left, char sign, int64_t right, const char *type) {
    mc_fail(task, "overflow", "overflow: %" PRId64 " %c %" PRId64 " does not fit %s", left, sign, right,
            type);
    return 0;
}

int64_t mc_fail_division(mc_task *task) {
    mc_fail(task, "division", "division by zero");
    return 0;
}

int64_t mc_fail_range(mc_task *task, mc_text value, const char *type) {
    mc_fail(task, "overflow", "overflow: %.*s does not fit %s", (int)value.size, value.data, type);
    return 0;
}

mc_text mc_long_to_text(mc_task *task, int64_t value) {
    return mc_text_claim(task, mc_print_long(mc_arena_room(&task->arena, MC_PRINT_ROOM), value));
}

mc_text mc_float_to_text(mc_task *task, float value) {
    return mc_text_claim(task, mc_print_float(mc_arena_room(&task->arena, MC_PRINT_ROOM), value));
}

mc_text mc_double_to_text(mc_task *task, double value) {
    return mc_text_claim(task, mc_print_double(mc_arena_room(&task->arena, MC_PRINT_ROOM), value));
}
