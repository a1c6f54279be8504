#include "functions/language.h"

#include "values/text.h"
#include <string.h>

void mc_fail_null(mc_task *task, const char *spelling) {
    mc_fail(task, "null", "%s is null, though '!' says that it is not", spelling);
}

int32_t mc_require_bits(mc_task *task, int32_t value, int bits) {
    int32_t limit = (int32_t)1 << (bits - 1);
    if (value >= -limit && value < limit)
        return value;
    mc_fail(task, "overflow", "%d does not fit a %s", value, bits == 8 ? "byte" : "short");
    return 0;
}

bool mc_enter_call(mc_task *task, const char *function) {
    enum { MOST_STACK = 4 << 20 }; /* half of a thread's */
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    if (task->call_depth == 0)
        task->first_call_frame = frame;
    if (task->call_depth == MC_MAX_CALL_DEPTH)
        mc_fail(task, "limit", "the recursion of %s is more than %d calls deep", function, MC_MAX_CALL_DEPTH);
    else if (frame + MOST_STACK < task->first_call_frame)
        mc_fail(task, "limit", "the recursion of %s holds more than 4 MiB of records", function);
    task->call_depth += !task->failed;
    return !task->failed;
}

void mc_fail_check(mc_task *task, int32_t number, mc_text message, mc_text path) {
    mc_fail(task, "check", "check %d failed%s%.*s: %.*s", number, path.size ? " at " : "", (int)path.size,
            path.size ? path.data : "", (int)message.size, message.size ? message.data : "");
}

static void own_state(mc_arena *arena, const mc_record *record, void *state) {
    mc_slot_own(arena, &(mc_type){.kind = MC_KIND_RECORD, .record = record}, state);
}

void mc_state_lend(mc_task *task, const mc_record *record, void *state) {
    own_state(&task->arena, record, state);
}

void mc_state_keep(mc_arena *memory, const mc_record *record, void *state) {
    mc_arena_reset(memory);
    own_state(memory, record, state);
}

mc_opt_text mc_extern_text(mc_task *task, const char *function, const char *result, bool nullable) {
    size_t size = result ? strlen(result) : 0;
    if (!result && !nullable)
        mc_fail(task, "null", "%s gave NULL; declare its result as string?", function);
    else if (result && mc_utf8_valid_size(result, size) < size)
        mc_fail(task, "encoding", "%s gave text that is not UTF-8", function);
    else if (result)
        return mc_some_text((mc_text){mc_arena_copy(&task->arena, result, size), size});
    return (mc_opt_text){0};
}
