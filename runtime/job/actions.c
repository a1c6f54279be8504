#include "job/actions.h"

#include "base/printable.h"
#include "io/standard_output.h"
#include "values/text.h"

void mc_action_print(mc_task *task, mc_text text) {
    if (task->failed)
        return;
    mc_buffer line = {0};
    mc_append_masked(&line, text.data, text.size);
    mc_buffer_append_string(&line, "\n");
    mc_print(task, line.data, line.size);
    mc_buffer_free(&line);
}

void mc_action_fail(mc_task *task, mc_text message) {
    if (task->failed)
        return;
    mc_buffer text = {0};
    mc_append_printable(&text, message.data, message.size, MC_MESSAGE_SIZE);
    mc_stop(task, MC_BAD_DATA, "%s", mc_buffer_string(&text));
    task->fault.code = "fail";
    mc_buffer_free(&text);
}

mc_error mc_row_error(mc_task *task) {
    return (mc_error){mc_text_of(mc_fault_explain(task)), mc_text_of(task->fault.code)};
}

mc_error mc_catch(mc_task *task) {
    if (!task->failed)
        return (mc_error){0};
    task->failed = false;
    return (mc_error){mc_text_of(mc_fault_describe(task)), mc_text_of(task->fault.code)};
}

mc_fault mc_fault_suspend(mc_task *task) {
    mc_fault fault = task->failed ? task->fault : (mc_fault){.status = MC_DONE};
    task->failed = false;
    return fault;
}

void mc_fault_resume(mc_task *task, const mc_fault *fault) {
    if (fault->status == MC_DONE)
        return;
    task->failed = false;
    mc_fault_adopt(task, fault);
}
