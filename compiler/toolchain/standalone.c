#include "toolchain/standalone.h"

#include "configuration.h"
#include "support/embedded.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "toolchain/build.h"
#include "toolchain/runtime.h"
#include <ctype.h>
#include <string.h>

#define BANNER "# Written by mapc emit --standalone.\n"

typedef struct Standalone {
    const char *folder;
    Strings copied;                   /* relative to the folder, as the others are */
    Strings runtime_sources, externs; /* each as a CMake argument */
} Standalone;

/* A bracket argument, in which CMake expands nothing. */
static const char *cmake_argument(const char *text) {
    if (strpbrk(text, ";[]\\"))
        fail(EXIT_FAULT, "CMake cannot take the file name %s: rename the file", text);
    return pool_printf("[[%s]]", text);
}

static void copy_with_headers(Standalone *standalone, const char *from, const char *to);

/* Headers for every CPU are taken, since #if is not evaluated. */
static void copy_header(Standalone *standalone, const char *name, const char *from, const char *to) {
    const char *in_runtime = pool_printf("%s/%s", runtime_folder(), name);
    const char *beside = from ? pool_printf("%s/%s", folder_of(from), name) : NULL;
    if (beside && file_exists(beside)) {
        if (strstr(name, "../"))
            fail(EXIT_FAULT, "%s includes %s, which would lie outside the folder: move it", from, name);
        copy_with_headers(standalone, beside, pool_printf("%s/%s", folder_of(to), name));
    } else if (file_exists(in_runtime)) {
        copy_with_headers(standalone, in_runtime, pool_printf("runtime/%s", name));
    }
}

static void copy_headers_of(Standalone *standalone, const char *text, const char *from, const char *to) {
    for (const char *line = text; *line; line = strchrnul(line, '\n')) {
        line += strspn(line, " \t\r\n");
        if (*line != '#')
            continue;
        line += strspn(line, "# \t");
        if (!has_prefix(line, "include"))
            continue;
        line += strcspn(line, "\"<\n");
        if (*line == '"' || *line == '<')
            copy_header(standalone, pool_copy(line + 1, strcspn(line + 1, "\">\n")), from, to);
    }
}

static void copy_with_headers(Standalone *standalone, const char *from, const char *to) {
    if (is_one_of(to, standalone->copied))
        return;
    PUSH(standalone->copied, to);
    copy_file(from, pool_printf("%s/%s", standalone->folder, to));
    copy_headers_of(standalone, read_whole_file(from).data, from, to);
}

/* An AVX file is empty on other CPUs, so it goes with its twin. */
static bool is_linked(const char *map, const char *source) {
    const char *suffix = strstr(source, "_avx");
    if (suffix)
        source = pool_printf("%.*s_base.c", (int)(suffix - source), source);
    return strstr(map, pool_printf("/runtime/%s.o)", source)) != NULL;
}

static void copy_runtime(Standalone *standalone, const char *map) {
    Strings files = files_under(runtime_folder());
    FOR_EACH (file, files) {
        if (!is_linked(map, file))
            continue;
        const char *to = pool_printf("runtime/%s", file);
        copy_with_headers(standalone, pool_printf("%s/%s", runtime_folder(), file), to);
        PUSH(standalone->runtime_sources, to);
    }
}

static void copy_externs(Standalone *standalone, const Program *program) {
    FOR_EACH (file, program->extern_files) {
        const char *to = pool_printf("extern/%zu/%s", file_index + 1, basename(file));
        copy_with_headers(standalone, file, to);
        PUSH(standalone->externs, cmake_argument(to));
    }
}

static bool is_included(const Standalone *standalone, const Library *library) {
    FOR_EACH (file, standalone->copied)
        if (strstr(read_whole_file(pool_printf("%s/%s", standalone->folder, file)).data,
                   pool_printf("%s>", library->header)))
            return true;
    return false;
}

static Strings library_rows(const Standalone *standalone, const Program *program, const char *map) {
    Libraries libraries = libraries_for(program->libraries);
    Strings rows = {0};
    FOR_EACH (library, libraries) {
        const char *file = library_file(library, false);
        if (is_optional(library) || strstr(map, pool_printf("/%s(", file)) ||
            is_included(standalone, library))
            PUSH(rows, pool_printf("\"%s %s %s\"", file, library->header, library->package));
    }
    return rows;
}

/* The job's name, in the letters that are safe in a file name and in CMake. */
static const char *program_name(const Program *program) {
    char *name = copy_text(program->name);
    for (char *letter = name; *letter; letter++)
        if (!isalnum((unsigned char)*letter) && *letter != '-' && isascii(*letter))
            *letter = '_';
    return name;
}

static const char *setting(const char *name, Strings values) {
    return pool_printf("set(%s%s%s)\n", name, values.count > 0 ? "\n    " : "",
                       join_strings(values, "\n    "));
}

void write_c_file(const Program *program, const char *path) {
    refuse_foreign_file(path, "\", compiled by mapc ", "C that mapc wrote");
    write_text_file(path, program->c_text);
}

void write_standalone(const Program *program, const char *folder) {
    const char *build_file = pool_printf("%s/CMakeLists.txt", folder), *name = program_name(program);
    refuse_foreign_file(build_file, BANNER, "a project that mapc wrote");
    const char *map = link_map(program);
    Standalone standalone = {.folder = folder};
    write_c_file(program, pool_printf("%s/%s.c", folder, name));
    copy_headers_of(&standalone, program->c_text, NULL, NULL);
    copy_runtime(&standalone, map);
    copy_externs(&standalone, program);

    Strings parts = {0};
    PUSH(parts, pool_printf(BANNER "set(name %s)\n", name));
    PUSH(parts, "set(compile_flags " JOB_COMPILE_FLAGS ")\nset(runtime_flags " RUNTIME_COMPILE_FLAGS ")\n"
                "set(extern_flags " EXTERN_COMPILE_FLAGS ")\nset(link_flags " JOB_LINK_FLAGS ")\n");
    PUSH(parts, setting("libraries", library_rows(&standalone, program, map)));
    PUSH(parts, setting("extern_files", standalone.externs));
    PUSH(parts, setting("extern_libraries", program->extern_flags));
    PUSH(parts, setting("runtime_sources", standalone.runtime_sources));
    PUSH(parts, pool_printf("\n%s", embedded_file("standalone.cmake")));
    write_text_file(build_file, join_strings(parts, ""));
}
