#include "toolchain/runtime.h"

#include "configuration.h"
#include "support/failure.h"
#include "support/files.h"
#include "toolchain/cache.h"
#include "toolchain/process.h"
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define ARCHIVE_NAME "libmapc_runtime.a"

/* The build folder, or lib/mapc in an installed tree. */
static const char *home(void) {
    static const char *found;
    if (found)
        return found;
    char program[PATH_MAX];
    const char *started_as = (const char *)getauxval(AT_EXECFN); /* there may be no /proc */
    if (!realpath(started_as, program))
        fail_on_file("find", started_as);
    found = folder_of(program);
    if (!file_exists(pool_printf("%s/" ARCHIVE_NAME, found)))
        found = pool_printf("%s/lib/mapc", folder_of(found));
    if (!file_exists(pool_printf("%s/" ARCHIVE_NAME, found)))
        fail(EXIT_ENVIRONMENT, "the runtime is missing from %s: install mapc whole, not the program alone",
             found);
    return found;
}

static const char *prebuilt_archive(void) {
    return pool_printf("%s/" ARCHIVE_NAME, home());
}

const char *runtime_folder(void) {
    return pool_printf("%s/runtime", home());
}

const char *runtime_stamp(void) {
    Strings stamps = {0};
    PUSH(stamps, file_stamp(prebuilt_archive()));
    Strings files = files_under(runtime_folder());
    FOR_EACH (file, files)
        PUSH(stamps, file_stamp(pool_printf("%s/%s", runtime_folder(), file)));
    return join_strings(stamps, "\n");
}

/* A part is the folder of an optional library, or "" for all the rest. */
static Strings sources_of_part(const char *part) {
    Strings files = files_under(runtime_folder()), sources = {0};
    FOR_EACH (file, files)
        if (has_extension(file, ".c") && strcmp(optional_folder_of(file), part) == 0)
            PUSH(sources, pool_printf("%s/%s", runtime_folder(), file));
    return sources;
}

static Strings runtime_command(const CCompiler *compiler) {
    Strings line = compile_command(compiler, RUNTIME_COMPILE_FLAGS, runtime_folder());
    Strings folders = {0};
    add_words(&folders, LIBRARY_HEADER_FOLDERS);
    FOR_EACH (folder, folders)
        PUSH(line, pool_printf("-idirafter%s", folder));
    return line;
}

static const char *compiled_part(const CCompiler *compiler, const char *part) {
    Strings ingredients = runtime_command(compiler);
    PUSH(ingredients, compiler->stamp);
    PUSH(ingredients, runtime_stamp());
    PUSH(ingredients, part);
    const char *entry = cache_entry("runtime", ingredients);
    if (cache_holds(entry))
        return entry;

    if (isatty(STDERR_FILENO))
        fprintf(stderr, "mapc: compiling the runtime with %s, this once\n", compiler->name);
    const char *archive = workspace_file(ARCHIVE_NAME);
    Strings archiver = {0}, sources = sources_of_part(part);
    add_words(&archiver, "ar qcsD");
    PUSH(archiver, archive);
    CommandLines lines = {0};
    FOR_EACH (source, sources) {
        const char *object = workspace_file(pool_printf("runtime%zu.o", source_index));
        Strings line = runtime_command(compiler);
        add_step(&line, "-c", source, object);
        PUSH(lines, line);
        PUSH(archiver, object);
    }
    if (!run_tools(lines) || !run_tool(archiver))
        fail(EXIT_ENVIRONMENT, "%s cannot compile mapc's runtime", compiler->name);
    cache_store(entry, archive);
    return entry;
}

Strings runtime_archives(const CCompiler *compiler, Libraries libraries) {
    Strings archives = {0};
    if (compiler->is_default) {
        PUSH(archives, prebuilt_archive());
        return archives;
    }
    require_libraries(compiler, libraries, false);
    FOR_EACH (library, libraries)
        if (is_optional(library))
            PUSH(archives, compiled_part(compiler, library->users));
    PUSH(archives, compiled_part(compiler, ""));
    return archives;
}
