#include "job/job.h"

#include "io/progress.h"
#include "io/signals.h"
#include "io/standard_output.h"
#include "job/options.h"
#include "job/statistics.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* If one was closed, a file of the job would take its number. Opened the wrong way, it still fails. */
static void occupy_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static mc_status report(mc_task *task) {
    mc_progress_clear();
    if (!task->failed)
        return MC_DONE;
    fprintf(stderr, "error: %s\n", mc_fault_describe(task));
    return task->fault.status;
}

static mc_status answer(mc_task *task, const mc_job *job, mc_options options) {
    mc_buffer text = {0};
    options.answer(task, job, &text);
    mc_print(task, text.data, text.size);
    mc_buffer_free(&text);
    return report(task);
}

/* `frame` is the task of all that is not the job's own work. */
static mc_status run(mc_task *frame, const mc_job *job, mc_options options) {
    if (options.statistics_path)
        mc_statistics_claim(frame, options.statistics_path);
    if (frame->failed)
        return report(frame);
    const char *terminal = getenv("TERM");
    bool watched = isatty(STDERR_FILENO);
    if (watched && terminal && strcmp(terminal, "dumb") != 0)
        mc_progress_enable();
    double start = mc_clock_seconds();
    mc_task task = {0};
    job->run(&task);
    double seconds = mc_clock_seconds() - start;
    mc_status status = report(&task);
    if (options.statistics_path)
        mc_statistics_write(frame, options.statistics_path, job->name, status,
                            task.failed ? mc_fault_describe(&task) : NULL, seconds);
    if (watched && !task.failed)
        mc_statistics_print_summary(seconds);
    if (job->clean_up)
        job->clean_up();
    mc_task_free(&task);
    mc_status own_status = report(frame);
    return status != MC_DONE ? status : own_status;
}

int mc_job_main(const mc_job *job, int argc, char **argv) {
    occupy_standard_descriptors();
    mc_handle_signals();
    mc_task frame = {0};
    mc_options options = mc_options_parse(&frame, job, argc, argv);
    mc_status status = frame.failed     ? report(&frame)
                       : options.answer ? answer(&frame, job, options)
                                        : run(&frame, job, options);
    mc_task_free(&frame);
    return (int)status;
}
