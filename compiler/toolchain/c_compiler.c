#include "toolchain/c_compiler.h"

#include "configuration.h"
#include "support/failure.h"
#include "support/files.h"
#include "toolchain/cache.h"
#include "toolchain/process.h"
#include <string.h>

/* Debian's package for a compiler: aarch64-linux-gnu-gcc comes in gcc-aarch64-linux-gnu. */
static const char *package_of(const char *program) {
    const char *name = basename(program), *suffix = strstr(name, "-gcc");
    if (suffix)
        return pool_printf("gcc-%.*s", (int)(suffix - name), name);
    return strstr(name, "clang") ? "clang" : "gcc";
}

CCompiler find_c_compiler(const char *name) {
    CCompiler compiler = {.name = name ? name : DEFAULT_C_COMPILER};
    Strings words = {0};
    add_words(&words, compiler.name);
    if (words.count == 0)
        fail(EXIT_USAGE, "the C compiler's name is empty");
    const char *path = find_program(words.items[0]);
    if (!path)
        fail(EXIT_ENVIRONMENT, "cannot find the C compiler %s: install the package %s", words.items[0],
             package_of(words.items[0]));
    compiler.is_default = words.count == 1 && is_same_file(path, DEFAULT_C_COMPILER);
    /* Upgrading a library renames files in its folder, which changes the folder's stamp. */
    compiler.stamp = pool_printf("%s\n%s", file_stamp(path), file_stamp(LIBRARY_FOLDER));
    return compiler;
}

Strings compile_command(const CCompiler *compiler, const char *flags, const char *runtime_folder) {
    Strings line = {0};
    add_words(&line, compiler->name);
    add_words(&line, "-pipe -O2 " JOB_COMPILE_FLAGS);
    if (strstr(compiler->name, "clang")) /* its default is less than a job may nest */
        PUSH(line, "-fbracket-depth=10000");
    add_words(&line, flags);
    PUSH(line, pool_printf("-I%s", runtime_folder));
    PUSH(line, pool_printf("-ffile-prefix-map=%s=runtime", runtime_folder));
    return line;
}

void add_step(Strings *line, const char *mode, const char *source, const char *output) {
    PUSH(*line, mode);
    PUSH(*line, source);
    PUSH(*line, "-o");
    PUSH(*line, output);
}

const char *link_flag(const Library *library, bool is_static) {
    return pool_printf("-l:%s", library_file(library, is_static));
}

/* The linker is asked, since it searches folders that the compiler's -print-file-name does not. */
static bool can_link(const CCompiler *compiler, const char *flag) {
    Strings line = {0};
    add_words(&line, compiler->name);
    add_words(&line, "-shared -nostdlib -o");
    PUSH(line, workspace_file("probe"));
    PUSH(line, flag);
    return run_tool_silently(line);
}

void require_libraries(const CCompiler *compiler, Libraries libraries, bool is_static) {
    Strings packages = {0};
    FOR_EACH (library, libraries)
        if (!can_link(compiler, link_flag(library, is_static)))
            PUSH(packages, library->package);
    if (packages.count > 0)
        fail(
            EXIT_ENVIRONMENT, "%s lacks libraries: install %s%s", compiler->name, join_strings(packages, " "),
            compiler->is_default ? ""
                                 : pool_printf(" for its architecture, such as %s:arm64", packages.items[0]));
}
