/* What one thread computes with: scratch memory and its first fault. */
#ifndef MC_BASE_TASK_H
#define MC_BASE_TASK_H

#include "base/arena.h"
#include "base/origin.h"
#include <stdbool.h>

/* Also the exit statuses. */
typedef enum mc_status { MC_DONE, MC_BAD_DATA, MC_BAD_USAGE, MC_BAD_ENVIRONMENT } mc_status;

enum { MC_MESSAGE_SIZE = 1024 };

typedef struct mc_fault {
    mc_status status;
    bool row_error;    /* `try`, `errors` and `rejects` can catch it */
    const char *code;  /* a static word for programs: "format", "overflow", "null", ... */
    const char *place; /* in the job, as "job.map:12", or NULL */
    char column[256];  /* or a path such as lines[2].price; may be empty */
    mc_origin origin;
    char message[MC_MESSAGE_SIZE]; /* the value and the cause */
} mc_fault;

/* A function that fails records the fault here and returns a harmless value, such as 0 or empty text.
   The first fault stays, so callers may finish a whole expression before they look. Zeroed is ready. */
typedef struct mc_task {
    mc_arena arena;
    bool failed;
    int call_depth;
    uintptr_t first_call_frame; /* of the recursion in hand */
    bool reads_pipe;            /* so a read may wait for any time */
    /* Whether a fault elsewhere has made this task's work pointless. May be NULL. */
    bool (*is_called_off)(const struct mc_task *task);
    mc_fault fault;
} mc_task;

/* A row error. */
void mc_fail(mc_task *task, const char *code, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

/* A fault that ends the step. */
void mc_stop(mc_task *task, mc_status status, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

/* Each fills in its part of the fault, unless that part is known already. */
void mc_fault_at(mc_task *task, const char *place, const char *column) __attribute__((cold));
void mc_fault_from(mc_task *task, mc_origin origin) __attribute__((cold));

/* Replaces the message, which may show text that was made from a secret. */
void mc_fault_withhold(mc_task *task) __attribute__((cold));

/* Takes over another task's fault, unless this one has failed already. */
void mc_fault_adopt(mc_task *task, const mc_fault *fault) __attribute__((cold));

static inline bool mc_failed(mc_task *task, const char *place, const char *column) {
    if (__builtin_expect(!task->failed, 1))
        return false;
    mc_fault_at(task, place, column);
    return true;
}

static inline bool mc_failed_with_secret(mc_task *task, const char *place, const char *column) {
    if (task->failed)
        mc_fault_withhold(task);
    return mc_failed(task, place, column);
}

/* Clears a row error and says whether there was one. `fault` stays readable until the next failure. */
static inline bool mc_recover(mc_task *task) {
    if (__builtin_expect(!task->failed, 1) || !task->fault.row_error)
        return false;
    task->failed = false;
    return true;
}

/* The whole fault on one line, with secrets and control characters masked. Lives in the task's arena. */
const char *mc_fault_describe(mc_task *task);

/* The same without the origin and the place: only the column and the message. */
const char *mc_fault_explain(mc_task *task);

/* A value as a message shows it: quoted, escaped and cut short. Lives in the task's arena. */
const char *mc_show(mc_task *task, const char *data, size_t size);

/* The string with secrets and control characters masked. Lives in the task's arena. */
const char *mc_printable(mc_task *task, const char *string);

void mc_task_free(mc_task *task);

/* Text that no message may show. */
void mc_register_secret(const char *data, size_t size);

/* What removes unfinished files when the process ends abruptly. It must be safe in a signal handler. */
void mc_set_sweeper(void (*sweep)(void));
void mc_sweep(void);

/* Prints the message, removes unfinished files and exits with MC_BAD_ENVIRONMENT. */
_Noreturn void mc_die(const char *message);

#endif
