#include "toolchain/build.h"

#include "configuration.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"
#include "toolchain/cache.h"
#include "toolchain/process.h"
#include "toolchain/runtime.h"
#include "toolchain/zones.h"
#include "values/dates/zone.h"
#include <string.h>

typedef struct Build {
    const Program *program;
    BuildOptions options;
    CCompiler compiler;
    Libraries libraries;
} Build;

static void check_library(const Build *build, const Library *library) {
    if (build->compiler.is_default && strstr(" " ABSENT_LIBRARIES " ", pool_printf(" %s ", library->name)))
        fail(EXIT_ENVIRONMENT,
             "this job needs %s, which mapc was built without: install %s and build mapc again",
             library->name, library->package);
    if (build->options.is_static && library->linkage == LINKAGE_SHARED_ONLY)
        fail(EXIT_USAGE, "this job needs %s, which cannot be linked statically: build it without --static",
             library->name);
}

static Build plan_build(const Program *program, BuildOptions options) {
    Build build = {program, options, find_c_compiler(options.c_compiler), libraries_for(program->libraries)};
    FOR_EACH (library, build.libraries)
        check_library(&build, library);
    if (options.is_static && is_one_of(ICONV_MODULES, program->libraries))
        fail(EXIT_USAGE, "this job has an `encoding` other than UTF-8, for which glibc loads modules on the "
                         "server: build it without --static");
    return build;
}

static Strings job_command(const Build *build) {
    return compile_command(&build->compiler, build->options.is_native ? "-march=native" : "",
                           runtime_folder());
}

/* So that the compiler takes it neither for an option nor for a file of options. */
static const char *as_operand(const char *path) {
    return *path == '-' || *path == '@' ? pool_printf("./%s", path) : path;
}

static const char *compile_extern(const Build *build, const char *source, const char *mode, size_t number) {
    const char *output = workspace_file(pool_printf("extern%zu.o", number));
    Strings line = job_command(build);
    add_words(&line, EXTERN_COMPILE_FLAGS);
    PUSH(line, pool_printf("-ffile-prefix-map=%s/=", folder_of(as_operand(source))));
    add_step(&line, mode, as_operand(source), output);
    if (!run_tool(line))
        fail(EXIT_FAULT, "cannot compile %s", source);
    return output;
}

static Strings extern_inputs(const Build *build) {
    Strings inputs = {0};
    FOR_EACH (file, build->program->extern_files)
        PUSH(inputs,
             has_extension(file, ".c") ? compile_extern(build, file, "-c", file_index) : as_operand(file));
    return inputs;
}

static Strings link_flags(const Build *build) {
    Strings flags = {0};
    add_words(&flags, JOB_LINK_FLAGS);
    PUSH(flags, build->options.is_static ? "-static-pie" : "-pie");
    add_all(&flags, build->program->extern_flags);
    FOR_EACH (library, build->libraries)
        PUSH(flags, link_flag(library, build->options.is_static));
    add_words(&flags, "-lm -lpthread");
    return flags;
}

_Noreturn static void explain_failure(const Build *build) {
    require_libraries(&build->compiler, build->libraries, build->options.is_static);
    Strings externs = {0};
    add_all(&externs, build->program->extern_files);
    add_all(&externs, build->program->extern_flags);
    if (externs.count > 0)
        fail(EXIT_FAULT, "cannot build the job: do %s define its extern functions as it declares them?",
             join_strings(externs, ", "));
    fail(EXIT_ENVIRONMENT, "%s cannot build the job's C, which 'mapc emit' shows", build->compiler.name);
}

static const char *compile_and_link(const Build *build, const char *map_path) {
    const char *source = workspace_file("job.c"), *executable = workspace_file("job");
    write_text_file(source, build->program->c_text);
    Strings line = job_command(build);
    add_words(&line, GENERATED_C_FLAGS);
    add_step(&line, pool_printf("-ffile-prefix-map=%s/=", folder_of(source)), source, executable);
    add_all(&line, extern_inputs(build));
    if (build->options.is_static)
        PUSH(line, write_embedded_zones());
    add_all(&line, runtime_archives(&build->compiler, build->libraries));
    add_all(&line, link_flags(build));
    if (map_path) {
        PUSH(line, "-Xlinker");
        PUSH(line, pool_printf("-Map=%s", map_path));
    }
    if (!run_tool(line))
        explain_failure(build);
    return executable;
}

static Strings ingredients_of(const Build *build) {
    Strings ingredients = job_command(build);
    add_all(&ingredients, link_flags(build));
    PUSH(ingredients, build->compiler.stamp);
    PUSH(ingredients, runtime_stamp());
    PUSH(ingredients, file_stamp(MC_ZONE_FOLDER));
    PUSH(ingredients, build->program->c_text);
    FOR_EACH (file, build->program->extern_files) {
        PUSH(ingredients, file);
        /* C is preprocessed first, so that the headers it includes count too. */
        PUSH(ingredients,
             content_hash(has_extension(file, ".c") ? compile_extern(build, file, "-E", file_index) : file));
    }
    return ingredients;
}

const char *build_afresh(const Program *program, BuildOptions options) {
    Build build = plan_build(program, options);
    return compile_and_link(&build, NULL);
}

const char *build_cached(const Program *program, BuildOptions options) {
    if (options.is_native) /* machines with different CPUs may share a home folder */
        return build_afresh(program, options);
    Build build = plan_build(program, options);
    const char *entry = cache_entry("job", ingredients_of(&build));
    if (!cache_holds(entry))
        cache_store(entry, compile_and_link(&build, NULL));
    return entry;
}

const char *link_map(const Program *program) {
    Build build = plan_build(program, (BuildOptions){0});
    const char *path = workspace_file("link.map");
    compile_and_link(&build, path);
    return read_whole_file(path).data;
}

void run_program(const Program *program, Strings arguments) {
    const char *executable = build_cached(program, (BuildOptions){0});
    remove_workspace();
    Strings line = {0};
    PUSH(line, program->name);
    add_all(&line, arguments);
    replace_process(executable, line);
}
