#include "values/date.h"

#include "values/print.h"
#include "values/text.h"

mc_text mc_date_to_text(mc_task *task, mc_date date) {
    return mc_text_claim(task, mc_print_date(mc_arena_room(&task->arena, MC_PRINT_ROOM), date));
}

mc_text mc_datetime_to_text(mc_task *task, mc_datetime value) {
    return mc_text_claim(task, mc_print_datetime(mc_arena_room(&task->arena, MC_PRINT_ROOM), value));
}

mc_datetime mc_fail_date_range(mc_task *task) {
    mc_fail(task, "overflow", "overflow: the date is outside the years 1 to 9999");
    return 0;
}
