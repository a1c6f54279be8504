#include "toolchain/process.h"

#include "support/failure.h"
#include "support/text.h"
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NO_OUTPUT = -1, ANY_CHILD = -1 };

static void add_pieces(Strings *pieces, const char *text, const char *separators) {
    char *rest = copy_text(text);
    for (char *piece; (piece = strsep(&rest, separators));)
        if (*piece)
            PUSH(*pieces, piece);
}

void add_words(Strings *line, const char *words) {
    add_pieces(line, words, " ");
}

void add_all(Strings *line, Strings words) {
    FOR_EACH (word, words)
        PUSH(*line, word);
}

const char *find_program(const char *name) {
    if (strchr(name, '/'))
        return access(name, X_OK) == 0 ? name : NULL;
    const char *path = getenv("PATH");
    Strings folders = {0};
    add_pieces(&folders, path ? path : "", ":");
    FOR_EACH (folder, folders) {
        const char *candidate = pool_printf("%s/%s", folder, name);
        if (access(candidate, X_OK) == 0)
            return candidate;
    }
    return NULL;
}

static char *const *as_argv(Strings line) {
    Strings argv = {0};
    add_all(&argv, line);
    PUSH(argv, NULL);
    return (char *const *)argv.items;
}

/* Standard input and output belong to the job that may follow, so the child gets neither. */
static pid_t start(Strings line, int output, bool silently) {
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, waitpid would find no child */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (output == NO_OUTPUT)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    else
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    if (silently)
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    char *const *argv = as_argv(line);
    pid_t child;
    errno = posix_spawnp(&child, argv[0], &actions, NULL, argv, environ);
    if (errno != 0)
        fail_on_file("run", argv[0]);
    posix_spawn_file_actions_destroy(&actions);
    return child;
}

static int exit_status(pid_t child) {
    int status;
    return waitpid(child, &status, 0) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static bool succeeds(pid_t child) {
    return exit_status(child) == 0;
}

OpenTool open_tool(Strings line) {
    int ends[2];
    FILE *output = pipe2(ends, O_CLOEXEC) == 0 ? fdopen(ends[0], "r") : NULL;
    if (!output)
        fail_on_file("run", line.items[0]);
    OpenTool tool = {output, start(line, ends[1], false)};
    close(ends[1]);
    return tool;
}

int close_tool(OpenTool tool) {
    fclose(tool.output);
    return exit_status(tool.child);
}

bool run_tool_silently(Strings line) {
    return succeeds(start(line, NO_OUTPUT, true));
}

bool run_tool(Strings line) {
    return succeeds(start(line, NO_OUTPUT, false));
}

bool run_tools(CommandLines lines) {
    cpu_set_t cpus;
    int width = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
    bool succeeded = true;
    size_t next = 0;
    for (int running = 0; running > 0 || (succeeded && next < lines.count);) {
        if (succeeded && next < lines.count && running < width) {
            start(lines.items[next++], NO_OUTPUT, false);
            running++;
        } else {
            succeeded &= succeeds(ANY_CHILD);
            running--;
        }
    }
    return succeeded;
}

void replace_process(const char *path, Strings line) {
    execv(path, as_argv(line));
    fail_on_file("run", path);
}
