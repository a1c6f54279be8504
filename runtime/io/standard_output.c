#include "io/standard_output.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "io/progress.h"
#include "io/signals.h"
#include "io/system.h"
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { MOST_IN_MEMORY = 1 << 20 };

struct mc_printer {
    mc_printer *next;
    bool ended;
    int overflow; /* holds what came before `waiting`, or is -1 */
    mc_buffer waiting;
};

static mc_printer *queue;

bool mc_is_standard_output(const char *path) {
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

void mc_print(mc_task *task, const char *data, size_t size) {
    mc_progress_clear();
    if (mc_write_fully(STDOUT_FILENO, data, size, -1))
        return;
    if (errno == EPIPE)
        mc_end_by_signal(SIGPIPE);
    mc_stop_for_errno(task, "write", "standard output");
}

mc_printer *mc_printer_new(void) {
    mc_widen_pipe(STDOUT_FILENO);
    mc_printer **last = &queue;
    while (*last)
        last = &(*last)->next;
    *last = mc_allocate(sizeof **last);
    (*last)->overflow = -1;
    return *last;
}

static void spill(mc_printer *self, mc_task *task) {
    if (self->overflow < 0)
        self->overflow = mc_open_temporary();
    if (self->overflow < 0 || !mc_write_fully(self->overflow, self->waiting.data, self->waiting.size, -1))
        mc_stop_for_errno(task, "write a temporary file in", mc_temporary_folder());
    self->waiting.size = 0;
}

void mc_printer_write(mc_printer *printer, mc_task *task, const char *data, size_t size) {
    if (printer == queue) {
        mc_print(task, data, size);
        return;
    }
    mc_buffer_append(&printer->waiting, data, size);
    if (printer->waiting.size > MOST_IN_MEMORY)
        spill(printer, task);
}

static void print_overflow(mc_printer *self, mc_task *task) {
    char *piece = mc_reallocate(NULL, MOST_IN_MEMORY);
    ssize_t count = 1;
    for (int64_t offset = 0; count > 0 && !task->failed; offset += count) {
        count = mc_read_fully(self->overflow, piece, MOST_IN_MEMORY, offset);
        if (count < 0)
            mc_stop_for_errno(task, "read a temporary file in", mc_temporary_folder());
        else
            mc_print(task, piece, (size_t)count);
    }
    mc_free(piece);
}

static void catch_up(mc_printer *self, mc_task *task) {
    if (self->overflow >= 0)
        print_overflow(self, task);
    if (!task->failed)
        mc_print(task, self->waiting.data, self->waiting.size);
    mc_buffer_free(&self->waiting);
}

void mc_printer_end(mc_printer *printer, mc_task *task) {
    printer->ended = true;
    while (queue && queue->ended && !task->failed)
        if ((queue = queue->next))
            catch_up(queue, task);
}

void mc_printer_free(mc_printer *printer) {
    if (!printer)
        return;
    for (mc_printer **link = &queue; *link; link = &(*link)->next) {
        if (*link == printer) {
            *link = printer->next;
            break;
        }
    }
    if (printer->overflow >= 0)
        close(printer->overflow);
    mc_buffer_free(&printer->waiting);
    mc_free(printer);
}
