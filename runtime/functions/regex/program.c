#include "functions/regex/program.h"

#include "base/memory.h"
#include "functions/text/strings.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    SHARED_PATTERNS = 2048,
    SHARED_SLOTS = 2 * SHARED_PATTERNS,
    TUNED_PATTERNS = 256, /* more than that come from the data, and are seldom used twice */
    THREAD_SLOTS = 256,
    PATTERN_LIMIT = 64 << 10,
    STEP_LIMIT = 10000000,
    STEPS_PER_BYTE = 20,
    STACK_LIMIT = 64 << 20,
};

/* Slots are only ever filled, so readers need no lock. */
static mc_regex *_Atomic shared[SHARED_SLOTS];
static _Atomic size_t shared_count;
static pthread_mutex_t shared_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct thread_state {
    pcre2_general_context *memory;
    pcre2_match_data *match;
    uint32_t pairs;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
    mc_regex *recent[THREAD_SLOTS]; /* of the patterns that came after the shared table was full */
} thread_state;

static _Thread_local thread_state *this_thread;
static pthread_key_t thread_key;

/* Its literal is not valid UTF-8, so no text holds it. */
static const mc_regex never = {.is_compiled = true,
                               .translation = {.is_literal = true, .literal = {"\xff", 1, 0}}};

static void destroy(mc_regex *regex) {
    if (!regex)
        return;
    pcre2_code_free(regex->anywhere);
    pcre2_code_free(regex->whole);
    mc_buffer_free(&regex->translation.pcre);
    mc_buffer_free(&regex->translation.literal);
    mc_buffer_free(&regex->translation.tokens);
    mc_free(regex->steps);
    destroy(regex->inner);
    mc_free(regex);
}

static void end_thread(void *ended) {
    thread_state *state = ended;
    for (size_t i = 0; i < THREAD_SLOTS; i++)
        destroy(state->recent[i]);
    pcre2_match_data_free(state->match);
    pcre2_match_context_free(state->context);
    pcre2_jit_stack_free(state->stack);
    pcre2_general_context_free(state->memory);
    mc_free(state);
}

__attribute__((constructor)) static void make_thread_key(void) {
    pthread_key_create(&thread_key, end_thread);
}

/* Each match writes to these small blocks. One that shared a cache line with a pattern would stall the other
   threads. */
static void *allocate_apart(size_t size, void *unused) {
    enum { LINE = 128 };
    (void)unused;
    return aligned_alloc(LINE, (size + LINE - 1) / LINE * LINE);
}

static void release(void *memory, void *unused) {
    (void)unused;
    free(memory);
}

static thread_state *thread(void) {
    if (this_thread)
        return this_thread;
    thread_state *state = this_thread = mc_allocate(sizeof *state);
    state->memory = mc_or_die(pcre2_general_context_create(allocate_apart, release, NULL));
    state->context = mc_or_die(pcre2_match_context_create(state->memory));
    state->stack = pcre2_jit_stack_create(32 << 10, STACK_LIMIT, state->memory);
    pcre2_jit_stack_assign(state->context, NULL, state->stack);
    pcre2_set_heap_limit(state->context, STACK_LIMIT >> 10);
    pthread_setspecific(thread_key, state);
    return state;
}

static void fail_pattern(mc_task *task, mc_text pattern, const char *cause) {
    mc_fail(task, "regex", "%s is not a usable regular expression: %s",
            mc_show(task, pattern.data, pattern.size), cause);
}

static pcre2_code *compile_code(mc_task *task, const mc_regex *regex, uint32_t options) {
    int error;
    size_t offset;
    const mc_buffer *source = &regex->translation.pcre;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)source->data, source->size, PCRE2_UTF | options, &error, &offset, NULL);
    if (code) {
        pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
        return code;
    }
    PCRE2_UCHAR cause[256];
    pcre2_get_error_message(error, cause, sizeof cause);
    fail_pattern(task, regex->pattern, (const char *)cause);
    return NULL;
}

/* NULL after a failure. */
static mc_regex *compile(mc_task *task, mc_text pattern, uint64_t hash) {
    if (pattern.size > PATTERN_LIMIT) {
        fail_pattern(task, pattern, "it is longer than 64 KiB");
        return NULL;
    }
    mc_regex *regex = mc_allocate(sizeof *regex + pattern.size);
    regex->pattern = (mc_text){(char *)(regex + 1), pattern.size};
    mc_text_copy((char *)(regex + 1), pattern);
    regex->hash = hash;
    regex->is_compiled = true;
    regex->translation = mc_regex_translate(pattern);
    if (regex->translation.error) {
        fail_pattern(task, pattern, regex->translation.error);
    } else if (regex->translation.is_literal) {
        return regex;
    } else if ((regex->anywhere = compile_code(task, regex, 0))) {
        pcre2_pattern_info(regex->anywhere, PCRE2_INFO_CAPTURECOUNT, &regex->group_count);
        return regex;
    }
    destroy(regex);
    return NULL;
}

/* Without the .* at both ends, and with any (?i) before it. NULL unless the pattern has that form. */
static mc_regex *compile_inner(const mc_regex *outer) {
    mc_text flags = MC_TEXT("(?i)"), any = MC_TEXT(".*");
    flags.size = mc_text_starts_with(outer->pattern, flags) ? flags.size : 0;
    mc_text rest = mc_slice_from(outer->pattern, flags.size);
    if (rest.size <= 2 * any.size || !mc_text_starts_with(rest, any) || !mc_text_ends_with(rest, any))
        return NULL;
    mc_task trial = {0};
    mc_regex *inner =
        compile(&trial, mc_text_append(&trial, flags, mc_slice(rest, any.size, rest.size - any.size)), 0);
    mc_task_free(&trial);
    /* Each .* is two tokens, unless it stands in a comment. */
    if (inner && !inner->translation.has_outer_choice &&
        inner->translation.tokens.size + 4 * sizeof(mc_regex_token) == outer->translation.tokens.size &&
        !mc_text_contains(rest, MC_TEXT("\\Q")))
        return inner;
    destroy(inner);
    return NULL;
}

static void tune(mc_regex *regex) {
    if (regex->translation.is_literal)
        return;
    regex->steps = mc_regex_steps_of(&regex->translation);
    if ((regex->inner = compile_inner(regex)) && !regex->inner->translation.is_literal)
        regex->inner->steps = mc_regex_steps_of(&regex->inner->translation);
}

static bool is_for(const mc_regex *regex, mc_text pattern, uint64_t hash) {
    return regex->hash == hash && mc_text_equals(regex->pattern, pattern);
}

/* Leaves `*slot` at the pattern, or at the empty place where it belongs. */
static mc_regex *find_shared(mc_text pattern, uint64_t hash, size_t *slot) {
    for (*slot = hash % SHARED_SLOTS;; *slot = (*slot + 1) % SHARED_SLOTS) {
        mc_regex *regex = shared[*slot];
        if (!regex || is_for(regex, pattern, hash))
            return regex;
    }
}

/* NULL if the table is full. */
static const mc_regex *add_shared(mc_task *task, mc_text pattern, uint64_t hash) {
    pthread_mutex_lock(&shared_lock);
    size_t slot;
    const mc_regex *regex = find_shared(pattern, hash, &slot);
    if (!regex && shared_count < SHARED_PATTERNS) {
        mc_regex *fresh = compile(task, pattern, hash);
        if (fresh && shared_count < TUNED_PATTERNS)
            tune(fresh);
        shared[slot] = fresh;
        shared_count += fresh != NULL;
        regex = fresh ? fresh : &never;
    }
    pthread_mutex_unlock(&shared_lock);
    return regex;
}

const mc_regex *mc_regex_compile_recent(mc_task *task, const mc_regex *regex) {
    mc_regex **slot = &thread()->recent[regex->hash % THREAD_SLOTS];
    if (!*slot || !is_for(*slot, regex->pattern, regex->hash)) {
        destroy(*slot);
        *slot = compile(task, regex->pattern, regex->hash);
    }
    return *slot ? *slot : &never;
}

const mc_regex *mc_regex_prepare(mc_task *task, mc_text pattern) {
    uint64_t hash = XXH3_64bits(pattern.data, pattern.size);
    const mc_regex *regex = find_shared(pattern, hash, &(size_t){0});
    if (!regex && shared_count < SHARED_PATTERNS)
        regex = add_shared(task, pattern, hash);
    if (regex)
        return regex;
    mc_regex *handle = mc_arena_zeroed(&task->arena, sizeof *handle);
    handle->pattern = pattern;
    handle->hash = hash;
    return mc_regex_compiled(task, handle) == &never ? &never : handle;
}

static const size_t *run(mc_task *task, const mc_regex *regex, const pcre2_code *code, mc_text text,
                         size_t from, uint32_t options) {
    thread_state *state = thread();
    if (state->pairs <= regex->group_count) {
        pcre2_match_data_free(state->match);
        state->pairs = regex->group_count + 1;
        state->match = mc_or_die(pcre2_match_data_create(state->pairs, state->memory));
    }
    uint64_t steps = STEP_LIMIT + (uint64_t)STEPS_PER_BYTE * text.size;
    pcre2_set_match_limit(state->context, steps < INT32_MAX ? (uint32_t)steps : INT32_MAX);
    PCRE2_SPTR subject = (PCRE2_SPTR)(text.size ? text.data : "");
    int result = pcre2_jit_match(code, subject, text.size, from, options, state->match, state->context);
    if (result == PCRE2_ERROR_JIT_BADOPTION) /* the system allows no JIT */
        result = pcre2_match(code, subject, text.size, from, options | PCRE2_NO_UTF_CHECK, state->match,
                             state->context);
    if (result > 0)
        return pcre2_get_ovector_pointer(state->match);
    if (result != PCRE2_ERROR_NOMATCH)
        mc_fail(task, "regex", "the regular expression %s takes too much time or memory on %s",
                mc_show(task, regex->pattern.data, regex->pattern.size), mc_show(task, text.data, text.size));
    return NULL;
}

const size_t *mc_regex_run(mc_task *task, const mc_regex *regex, mc_text text, size_t from,
                           uint32_t options) {
    return run(task, regex, regex->anywhere, text, from, options);
}

const size_t *mc_regex_run_whole(mc_task *task, const mc_regex *regex, mc_text text) {
    if (!regex->whole) {
        pcre2_code *none = NULL, *code = compile_code(task, regex, PCRE2_ANCHORED | PCRE2_ENDANCHORED);
        if (!code)
            return NULL;
        if (!atomic_compare_exchange_strong(&((mc_regex *)regex)->whole, &none, code))
            pcre2_code_free(code);
    }
    return run(task, regex, regex->whole, text, 0, 0);
}
