/* Completion. The checker meets CURSOR_NAME where the cursor is, and lists what it would have suggested. */
#include "base/arena.h"
#include "editor/features.h"
#include "editor/symbols.h"
#include "support/json.h"
#include "syntax/tokens.h"
#include <ctype.h>
#include <string.h>

enum { KIND_FUNCTION = 3, KIND_FIELD = 5, KIND_VARIABLE = 6, KIND_KEYWORD = 14 };

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || (byte & 0x80);
}

static Span word_at(const Source *source, unsigned offset) {
    Span word = {source, offset, offset};
    while (word.start > 0 && is_name_byte(source->text[word.start - 1]))
        word.start--;
    while (is_name_byte(source->text[word.end]))
        word.end++;
    return word;
}

static Tokens tokens_of(const char *text) {
    return scan_source(source_of_text("", text, strlen(text)), &(Diagnostics){0}).tokens;
}

/* What closes the brackets that the tokens leave open after `start`, innermost first. */
static const char *closers_of(Tokens tokens, unsigned start) {
    char *closers = pool_allocate(tokens.count + 1);
    size_t first = tokens.count;
    FOR_EACH (token, tokens) {
        int step = token.span.start >= start ? bracket_step(token.kind) : 0;
        if (step > 0)
            closers[--first] = token.kind == '(' ? ')' : token.kind == '[' ? ']' : '}';
        else if (step < 0 && first < tokens.count)
            first++;
    }
    return closers + first;
}

/* Where the statement that the tokens end in began. */
static unsigned statement_start(Tokens tokens) {
    unsigned start = 0;
    FOR_EACH (token, tokens)
        if (IS_ONE_OF(token.kind, ';', '{', '}'))
            start = token.span.end;
    return start;
}

static const Job *check_text(const Source *source, const char *text) {
    text = pool_printf("%s\n%s", text, closers_of(tokens_of(text), 0));
    return check_job(source_of_text(source->path, text, strlen(text)), &(Diagnostics){0});
}

/* A half-written statement is ended in one way after another, until the checker reaches the cursor. The job
   is in the scratch arena, as is all that comes from the pool after it. */
static const Job *check_mended(mc_arena *scratch, Span word, const char *before, Tokens tokens) {
    static const struct {
        const char *inside, *outside; /* of the brackets that are open */
    } endings[] = {
        {"", ";"},           {" = null", ";"},   {": null", ";"},         {"", " {}"},
        {"()", ";"},         {"", " to log();"}, {"", " from rows([]);"}, {"", "; } from rows([]);"},
        {" else null", ";"},
    };
    const Source *source = word.source;
    const char *closers = closers_of(tokens, statement_start(tokens));
    const char *rests[] = {source->text + word.end, source->text + span_line(word).end};
    pool_divert(scratch);
    const Job *job = check_text(source, pool_printf("%s%s", before, rests[0]));
    for (size_t i = 0; i < 2 * (sizeof endings / sizeof endings[0]) && job->completions.count == 0; i++) {
        mc_arena_reset(scratch);
        job = check_text(source, pool_printf("%s%s%s%s%s", before, endings[i / 2].inside, closers,
                                             endings[i / 2].outside, rests[i % 2]));
    }
    return job;
}

static const Builtin *builtin_named(const char *name) {
    size_t length = strlen(name);
    for (const BuiltinGroup *const *group = builtin_groups; *group; group++)
        for (const Builtin *row = (*group)->rows; row < (*group)->rows + (*group)->count; row++)
            if (strncmp(row->signature, name, length) == 0 && !is_name_byte(row->signature[length]) &&
                row->signature[length] != '.')
                return row;
    return NULL;
}

static json_t *item_of(const char *label, int kind, const char *detail, const char *documentation) {
    return json_pack("{s:o, s:i, s:s*, s:s*}", "label", json_text(label), "kind", kind, "detail", detail,
                     "documentation", documentation);
}

/* `owner` is what stands before the dot, if there is one, and `type` is its type, if it has one. */
static json_t *describe(const char *name, const char *owner, const Type *type) {
    const Field *field = type && type->record ? find_field(type->record, name) : NULL;
    if (field) {
        json_t *item = item_of(name, KIND_FIELD, type_name(field->type), NULL);
        if (word_at(source_of_text("", name, strlen(name)), 0).end < strlen(name) ||
            isdigit((unsigned char)*name))
            json_object_set_new(item, "insertText", json_text(pool_printf("`%s`", name)));
        return item;
    }
    if (type)
        owner = type_name(without_limits(without_null(type)));
    const Builtin *builtin = builtin_named(owner ? pool_printf("%s.%s", owner, name) : name);
    return builtin ? item_of(name, KIND_FUNCTION, builtin->signature, builtin->summary)
                   : item_of(name, owner ? KIND_FUNCTION : KIND_VARIABLE, NULL, NULL);
}

static void add_statement_words(json_t *items) {
    Strings words = statement_words();
    FOR_EACH (word, words)
        json_array_append_new(items, item_of(word, KIND_KEYWORD, NULL, NULL));
}

/* The tokens are those before the cursor. */
static json_t *items_for(const Job *job, Tokens tokens) {
    int previous = tokens.count > 0 ? tokens.items[tokens.count - 1].kind : ';';
    const Token *owner = previous == '.' && tokens.count > 1 ? &tokens.items[tokens.count - 2] : NULL;
    const Reference *owner_is = owner ? reference_at(job, job->source, owner->span.end) : NULL;
    json_t *items = json_array();
    NameTable seen = {0};
    FOR_EACH (name, job->completions)
        name_table_put(&seen, name, name);
    FOR_EACH (name, seen.names)
        if (!strstr(name, CURSOR_NAME))
            json_array_append_new(items, describe(name, owner ? span_text(owner->span) : NULL,
                                                  owner_is ? owner_is->type : NULL));
    if (IS_ONE_OF(previous, ';', '{', '}'))
        add_statement_words(items);
    return items;
}

json_t *find_completions(Question *question) {
    Span word = word_at(question->source, question->offset);
    const char *before = pool_printf("%.*s" CURSOR_NAME, (int)word.start, word.source->text);
    Tokens tokens = tokens_of(before);
    size_t cursor = token_at(tokens, word.start);
    if (cursor + 1 >= tokens.count) /* a comment or a text has swallowed it */
        return json_array();
    tokens.count = cursor;
    mc_arena scratch = {0};
    json_t *items = items_for(check_mended(&scratch, word, before, tokens), tokens);
    pool_divert(NULL);
    mc_arena_free(&scratch);
    return items;
}
