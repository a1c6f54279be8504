#include "support/failure.h"

#include "support/pool.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(ExitStatus status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "mapc: %s\n", pool_vprintf(format, arguments));
    va_end(arguments);
    exit((int)status);
}

void fail_on_file(const char *action, const char *path) {
    fail(EXIT_ENVIRONMENT, "cannot %s %s: %s", action, path, strerror(errno));
}
