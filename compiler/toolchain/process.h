/* Running other programs. No shell is involved, so words stay as they are. */
#ifndef MAPC_TOOLCHAIN_PROCESS_H
#define MAPC_TOOLCHAIN_PROCESS_H

#include "support/pool.h"
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef VECTOR(Strings) CommandLines;

void add_words(Strings *line, const char *words); /* split at blanks */
void add_all(Strings *line, Strings words);

/* Where PATH finds a program, or NULL. */
const char *find_program(const char *name);

/* These say whether all succeeded. Messages go to mapc's standard error. */
bool run_tool(Strings line);
bool run_tools(CommandLines lines); /* as many at once as there are CPUs */
bool run_tool_silently(Strings line);

/* A program whose standard output is read. */
typedef struct OpenTool {
    FILE *output;
    pid_t child;
} OpenTool;

OpenTool open_tool(Strings line);
int close_tool(OpenTool tool); /* its exit status, or -1 if it was killed */

/* Becomes the program; the line starts with the name that it is to see. */
_Noreturn void replace_process(const char *path, Strings line);

#endif
