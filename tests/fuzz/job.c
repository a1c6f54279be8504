/* Any text is compiled or refused, and what parses is formatted, stably. A # stands for an editor's cursor.
 */
#include "check/job.h"
#include "compile.h"
#include "editor/features.h"
#include "format/format.h"
#include "syntax/parse.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Every path that the job includes or runs gives this, so that no file is read. */
static const Source *other_job(const char *path) {
    static const char text[] = "param size: int = 1; schema Shared { id: int; } print(context.size);";
    return source_of_text(path, text, strlen(text));
}

static void check_formatting(const Source *source) {
    Diagnostics diagnostics = {0};
    const char *once = format_job(source, &diagnostics);
    const char *twice = once ? format_job(source_of_text("job.map", once, strlen(once)), &diagnostics) : NULL;
    if (!twice || strcmp(once, twice) != 0)
        abort();
}

static void compile_every_way(const Source *source, Diagnostics *diagnostics) {
    Program *program = compile_job(source, diagnostics);
    if (!program != (diagnostics->error_count > 0))
        abort();
    if (!program)
        return;
    compile_preview(source, 3, diagnostics);
    size_t tests = strstr(source->text, "test") ? check_source(source, diagnostics)->tests.count : 0;
    for (size_t i = 0; i < tests && i < 2; i++)
        compile_test(source, i, diagnostics);
}

static void ask_at_cursor(const char *text, size_t size, size_t cursor) {
    static Feature *const features[] = {find_completions, describe_name, find_definition, find_references};
    char *without = pool_copy(text, size);
    memmove(without + cursor, without + cursor + 1, size - cursor);
    Question question = {source_of_text("job.map", without, size - 1), (unsigned)cursor, NULL, NULL};
    for (size_t i = 0; i < sizeof features / sizeof features[0]; i++)
        json_decref(features[i](&question));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static FILE *sink;
    if (!sink && !(sink = fopen("/dev/null", "w")))
        abort();
    unsaved_source = other_job;
    const Source *source = source_of_text("job.map", (const char *)data, size);
    Diagnostics syntax = {0}, diagnostics = {0};
    parse_job(source, &syntax);
    if (syntax.error_count == 0)
        check_formatting(source);
    compile_every_way(source, &diagnostics);
    if (!memchr(source->text, ';', size))
        compile_evaluation(source, NULL, (Strings){0}, &diagnostics);
    const char *cursor = memchr(source->text, '#', size);
    if (cursor)
        ask_at_cursor(source->text, size, (size_t)(cursor - source->text));
    print_diagnostics(&diagnostics, sink);
    print_diagnostics_as_json(&diagnostics, sink);
    pool_reset();
    return 0;
}
