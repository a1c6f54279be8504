/* How mapc ends when it cannot go on. */
#ifndef MAPC_SUPPORT_FAILURE_H
#define MAPC_SUPPORT_FAILURE_H

typedef enum ExitStatus { EXIT_DONE, EXIT_FAULT, EXIT_USAGE, EXIT_ENVIRONMENT } ExitStatus;

_Noreturn void fail(ExitStatus status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* "cannot ACTION PATH: " and the text for errno. */
_Noreturn void fail_on_file(const char *action, const char *path);

#endif
