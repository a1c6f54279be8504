#include "base/task.h"

#include "base/printable.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SHOWN_CHARACTERS = 80 };

/* Text that was cut to fit must not end inside a character. */
static void end_with_dots(char *text, size_t capacity) {
    size_t end = capacity - sizeof "...";
    while (end > 0 && (text[end] & 0xc0) == 0x80)
        end--;
    memcpy(text + end, "...", sizeof "...");
}

/* Rows may fail by the million, and most messages only join strings, which is far quicker without printf.
   Gives the end of the message, or NULL for any other format and if it does not fit. */
__attribute__((hot, noinline)) static char *join_strings(char *out, const char *format, va_list arguments) {
    const char *end = out + MC_MESSAGE_SIZE;
    for (; out < end && (*out = *format) != '\0'; format++) {
        if (*format != '%') {
            out++;
        } else if (*++format == 's') {
            const char *string = va_arg(arguments, const char *);
            size_t size = strnlen(string, (size_t)(end - out));
            out = (char *)memmove(out, string, size) + size;
        } else {
            return NULL;
        }
    }
    return out < end ? out : NULL;
}

__attribute__((format(printf, 2, 0))) static char *print_message(char *out, const char *format,
                                                                 va_list arguments) {
    if (vsnprintf(out, MC_MESSAGE_SIZE, format, arguments) >= MC_MESSAGE_SIZE)
        end_with_dots(out, MC_MESSAGE_SIZE);
    return out + strlen(out);
}

/* The message is made elsewhere, since its parts may point into the fault that was cleared last. Inside a
 * cold caller this would be compiled for size. */
__attribute__((hot, noinline)) static void record(mc_task *task, mc_status status, bool row_error,
                                                  const char *code, const char *message, const char *end) {
    if (task->failed)
        return;
    mc_fault *fault = &task->fault;
    memcpy(fault->message, message, (size_t)(end - message) + 1);
    fault->status = status;
    fault->row_error = row_error;
    fault->code = code;
    fault->place = NULL;
    fault->column[0] = '\0';
    fault->origin = 0;
    task->failed = true;
}

void mc_fail(mc_task *task, const char *code, const char *format, ...) {
    char message[MC_MESSAGE_SIZE];
    va_list strings, arguments;
    va_start(strings, format);
    va_start(arguments, format);
    const char *end = join_strings(message, format, strings);
    if (!end)
        end = print_message(message, format, arguments);
    va_end(arguments);
    va_end(strings);
    record(task, MC_BAD_DATA, true, code, message, end);
}

void mc_stop(mc_task *task, mc_status status, const char *format, ...) {
    char message[MC_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    const char *end = print_message(message, format, arguments);
    va_end(arguments);
    record(task, status, false,
           status == MC_BAD_ENVIRONMENT ? "environment"
           : status == MC_BAD_USAGE     ? "usage"
                                        : "data",
           message, end);
}

void mc_fault_at(mc_task *task, const char *place, const char *column) {
    mc_fault *fault = &task->fault;
    if (!fault->place)
        fault->place = place;
    if (column && !fault->column[0] && !memccpy(fault->column, column, '\0', sizeof fault->column))
        end_with_dots(fault->column, sizeof fault->column);
}

void mc_fault_from(mc_task *task, mc_origin origin) {
    if (!task->fault.origin)
        task->fault.origin = origin;
}

void mc_fault_withhold(mc_task *task) {
    snprintf(task->fault.message, sizeof task->fault.message,
             "%s error; the details are withheld because the value comes from a secret", task->fault.code);
}

void mc_fault_adopt(mc_task *task, const mc_fault *fault) {
    if (task->failed)
        return;
    task->fault = *fault;
    task->failed = true;
}

static const char *move_to_arena(mc_task *task, mc_buffer *text) {
    const char *string = mc_buffer_string(text);
    const char *copy = mc_arena_copy(&task->arena, string, text->size + 1);
    mc_buffer_free(text);
    return copy;
}

const char *mc_printable(mc_task *task, const char *string) {
    size_t size = strlen(string);
    if (mc_is_plain(string, size))
        return mc_arena_copy(&task->arena, string, size + 1);
    mc_buffer text = {0};
    mc_append_printable(&text, string, size, SIZE_MAX);
    return move_to_arena(task, &text);
}

const char *mc_fault_explain(mc_task *task) {
    const mc_fault *fault = &task->fault;
    char line[sizeof "column : " + sizeof fault->column + sizeof fault->message], *end = line;
    if (fault->column[0])
        end = stpcpy(stpcpy(stpcpy(end, "column "), fault->column), ": ");
    stpcpy(end, fault->message);
    return mc_printable(task, line);
}

const char *mc_fault_describe(mc_task *task) {
    mc_origin origin = task->fault.origin;
    mc_buffer line = {0};
    if (mc_origin_line(origin) > 0)
        mc_buffer_printf(&line, "%s:%" PRId64 ": ", mc_origin_file(origin), mc_origin_line(origin));
    else if (origin)
        mc_buffer_printf(&line, "%s: ", mc_origin_file(origin));
    mc_buffer_append_string(&line, mc_fault_explain(task));
    if (task->fault.place)
        mc_buffer_printf(&line, " (at %s)", task->fault.place);
    const char *description = mc_printable(task, mc_buffer_string(&line));
    mc_buffer_free(&line);
    return description;
}

const char *mc_show(mc_task *task, const char *data, size_t size) {
    if (size > 0 && size <= SHOWN_CHARACTERS &&
        mc_is_plain(data, size)) { /* many rows may fail, and be caught */
        char *quoted = mc_arena_bytes(&task->arena, size + sizeof "\"\"");
        quoted[0] = '"';
        memcpy(mempcpy(quoted + 1, data, size), "\"", sizeof "\"");
        return quoted;
    }
    mc_buffer text = {0};
    mc_buffer_append_string(&text, "\"");
    mc_append_printable(&text, data, size, SHOWN_CHARACTERS);
    mc_buffer_append_string(&text, "\"");
    return move_to_arena(task, &text);
}

void mc_task_free(mc_task *task) {
    mc_arena_free(&task->arena);
}

static void (*_Atomic sweeper)(void);

void mc_set_sweeper(void (*sweep)(void)) {
    sweeper = sweep;
}

void mc_sweep(void) {
    void (*sweep)(void) = sweeper;
    if (sweep)
        sweep();
}

_Noreturn void mc_die(const char *message) {
    flockfile(stderr); /* for good: a second thread that dies waits here */
    fprintf(stderr, "error: %s\n", message);
    mc_sweep();
    _exit(MC_BAD_ENVIRONMENT);
}
