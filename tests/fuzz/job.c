/* Any text is compiled or refused, and what parses is formatted, stably. A # stands for an editor's
   cursor. */
#include "check/job.h"
#include "compile.h"
#include "editor/features.h"
#include "format/format.h"
#include "syntax/parse.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity) __attribute__((weak));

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

/* Changes of single bytes seldom get past the parser, so most changes put one piece of syntax for another. */

typedef enum Sort { SORT_TYPE, SORT_EXPRESSION, SORT_STATEMENT, SORT_COUNT } Sort;

/* In each, ~ stands for what is replaced, and ^ for another piece of the job of the same sort. */
static const char *const forms[SORT_COUNT] = {
    "^|~?|[~]|{ n: ~; }|{ n: ~; m: ^?; }|int|long|float|double|decimal|decimal(4, "
    "1)|string|string(2)|bool|date|datetime",
    "^|^|null|[]|[~]|[~, ^]|[~, null]|{ n = ~; }|({ n = ~; }).n|[~][0]|(~)!|(~ ?? ^)|(true ? ~ : ^)|(true ? "
    "~ : null)|"
    "(try ~ else ^)|(~ == ^)|(~ < ^)|(~ + ^)|(~ * 1.5)|(~ in [^])|(switch (^) { case ^ -> ~; default -> ~; "
    "})|"
    "first(~ for k in range(2))|[~ for k in ^]|[g for k in [~] group by k into g]|[k for k in [~] order by k "
    "limit 1]|"
    "max(~)|sum(~)|list(~)|count(~)|String.valueOf(~)|((long) ~)|globalMap.get(\"k\")|globalMap.put(\"k\", "
    "~)|"
    "isValid(~)|violations(~)|parse(Shared, json(~))|Numeric.sequence(\"s\", 1, "
    "1)|RoundingMode.UP|1|1.5|\"2024-01-31\"",
    "|^|~ ^|^ ~|~ ~|if (true) { ~ }|if (false) { ~ } else { ^ }|for (k in range(2)) { ~ }|while (true) { ~ "
    "break; }|"
    "step { ~ }|transaction { ~ }|try { ~ } catch { ^ }|~ finally { ^ }|var k = 1; ~|for k in [1]; ~|where "
    "true; ~|"
    "state k: string = \"\"; ~|~ output e errors { error.*; }|~ output u unmatched { Var.*; }|~ automap;",
};

static Sort sort_of(NodeKind kind) {
    if (kind <= NODE_LIST_TYPE)
        return SORT_TYPE;
    if (kind >= NODE_NUMBER && kind <= NODE_LOOP && kind != NODE_NAMED && kind != NODE_CASE)
        return SORT_EXPRESSION;
    return kind >= NODE_VAR && kind != NODE_RANGE ? SORT_STATEMENT : SORT_COUNT;
}

static void gather(Nodes nodes, Nodes *by_sort) {
    FOR_EACH (node, nodes) {
        if (node->span.source)
            PUSH(by_sort[sort_of(node->kind)], node);
        gather(node_children(node), by_sort);
    }
}

static Span any_of(Nodes nodes, unsigned *seed) {
    return nodes.items[(size_t)rand_r(seed) % nodes.count]->span;
}

static const char *any_form(const char *list, unsigned *seed) {
    Strings each = {0};
    char *rest = pool_printf("%s", list);
    do
        PUSH(each, strsep(&rest, "|"));
    while (rest);
    return each.items[(size_t)rand_r(seed) % each.count];
}

/* NULL if the job has no piece of the sort that was drawn. */
static const char *with_piece_replaced(const Source *source, unsigned seed) {
    Nodes by_sort[SORT_COUNT + 1] = {0};
    gather(parse_job(source, &(Diagnostics){0}), by_sort);
    Sort sort = (Sort)(rand_r(&seed) % SORT_COUNT);
    if (by_sort[sort].count == 0)
        return NULL;
    Span old = any_of(by_sort[sort], &seed);
    Strings pieces = {0};
    PUSH(pieces, pool_copy(source->text, old.start));
    for (const char *at = any_form(forms[sort], &seed); *at; at++)
        PUSH(pieces, *at == '~'   ? span_text(old)
                     : *at == '^' ? span_text(any_of(by_sort[sort], &seed))
                                  : pool_copy(at, 1));
    PUSH(pieces, source->text + old.end);
    return join_strings(pieces, "");
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    const char *text = seed % 4 ? with_piece_replaced(source_of_text("", (char *)data, size), seed) : NULL;
    size_t new_size = text ? strlen(text) : 0;
    bool fits = text && new_size <= capacity;
    if (fits)
        memcpy(data, text, new_size);
    pool_reset();
    return fits ? new_size : LLVMFuzzerMutate(data, size, capacity);
}
