#include "infer/probe.h"

#include "base/buffer.h"
#include "support/failure.h"
#include "toolchain/build.h"
#include "toolchain/process.h"
#include <stdlib.h>

void run_probe(const char *includes, const char *call, const char *library, Strings arguments,
               void (*take)(void *user, int kind, mc_text text), void *user) {
    Program program = {.name = "probe",
                       .c_text = pool_printf("%sint main(int argc, char **argv) {\n"
                                             "    mc_task *task = &(mc_task){0};\n"
                                             "    return (void)argc, %s;\n"
                                             "}\n",
                                             includes, call)};
    PUSH(program.libraries, library);
    Strings line = {0};
    PUSH(line, build_cached(&program, (BuildOptions){0}));
    add_all(&line, arguments);
    OpenTool tool = open_tool(line);
    mc_buffer text = {0};
    for (int kind; mc_probe_receive(tool.output, &kind, &text);)
        take(user, kind, (mc_text){text.data, text.size});
    mc_buffer_free(&text);
    int status = close_tool(tool);
    if (status < 0)
        fail(EXIT_ENVIRONMENT, "the program that reads the sample was killed");
    if (status > 0)
        exit(status);
}
