#include "functions/regex/steps.h"

#include "base/memory.h"
#include "functions/regex/sets.h"
#include <string.h>

typedef struct builder {
    const char *pcre;
    const mc_regex_token *next, *end;
    mc_regex_steps *out;
    mc_regex_sets sets;
    bool gave_up;
} builder;

static bool take(builder *in, mc_regex_token_kind kind) {
    bool found = in->next < in->end && in->next->kind == kind;
    in->next += found;
    return found;
}

/* Distances are relative, so whole runs of steps may be moved and copied. */
static void insert(builder *in, size_t at, mc_regex_step step) {
    mc_regex_steps *out = in->out;
    if ((in->gave_up |= out->count == MC_STEP_LIMIT))
        return;
    memmove(out->step + at + 1, out->step + at, (out->count++ - at) * sizeof step);
    out->step[at] = step;
}

static void add(builder *in, mc_regex_step step) {
    insert(in, in->out->count, step);
}

static uint8_t set_of(builder *in, mc_text pcre) {
    int set = mc_regex_sets_add(&in->sets, pcre);
    in->gave_up |= set < 0;
    return (uint8_t)set;
}

static uint8_t capped(int count) {
    return (uint8_t)(count == MC_REGEX_ENDLESS || count > MC_ANY_COUNT ? MC_ANY_COUNT : count);
}

static mc_regex_token take_repeat(builder *in) {
    return take(in, MC_REGEX_REPEAT) ? in->next[-1] : (mc_regex_token){.least = 1, .most = 1};
}

/* Each function that adds steps says whether they may match empty text. */

static bool add_characters(builder *in, mc_regex_token character) {
    uint8_t set = set_of(in, (mc_text){in->pcre + character.start, character.end - character.start});
    mc_regex_token repeat = take_repeat(in);
    add(in, (mc_regex_step){repeat.least == 1 && repeat.most == 1 ? MC_STEP_ONE : MC_STEP_RUN, set,
                            capped(repeat.least), capped(repeat.most), .is_lazy = repeat.is_lazy});
    return repeat.least == 0;
}

/* A loop in a loop could take long to settle, and a body that matches empty text would never end. */
static void make_loop(builder *in, size_t start, bool may_be_empty, bool is_lazy) {
    int size = (int)(in->out->count - start);
    in->gave_up |= may_be_empty;
    for (size_t i = start; i < in->out->count; i++)
        in->gave_up |= in->out->step[i].kind == MC_STEP_LOOP;
    insert(in, start, (mc_regex_step){MC_STEP_LOOP, .distance = (int8_t)(size + 1)});
    add(in, (mc_regex_step){MC_STEP_AGAIN, .distance = (int8_t)-size, .is_lazy = is_lazy});
}

static void make_optional(builder *in, size_t start, bool is_lazy) {
    insert(
        in, start,
        (mc_regex_step){MC_STEP_FORK, .distance = (int8_t)(in->out->count - start + 1), .is_lazy = is_lazy});
}

/* x{2,4} becomes xx(x(x)?)? and x{2,} becomes x(x)+. */
static void repeat_steps(builder *in, size_t start, mc_regex_token repeat, bool may_be_empty) {
    mc_regex_steps *out = in->out;
    size_t size = out->count - start;
    bool loops = repeat.most == MC_REGEX_ENDLESS;
    size_t copies = (size_t)(!loops ? repeat.most : repeat.least > 0 ? repeat.least : 1);
    if ((in->gave_up |= copies == 0 || start + copies * size > MC_STEP_LIMIT))
        return;
    for (size_t i = size; i < copies * size; i++)
        add(in, out->step[start + i - size]);
    if (loops)
        make_loop(in, out->count - size, may_be_empty, repeat.is_lazy);
    while (copies > (size_t)repeat.least)
        make_optional(in, start + --copies * size, repeat.is_lazy);
}

static bool add_alternatives(builder *in);

static bool add_group(builder *in, int group) {
    size_t start = in->out->count;
    if ((in->gave_up |= group >= MC_GROUP_LIMIT))
        return true;
    if (group > 0) {
        in->out->slot_count = 2 * (size_t)group + 2;
        add(in, (mc_regex_step){MC_STEP_SAVE, .slot = (uint8_t)(2 * group)});
    }
    bool may_be_empty = add_alternatives(in);
    take(in, MC_REGEX_CLOSE);
    if (group > 0)
        add(in, (mc_regex_step){MC_STEP_SAVE, .slot = (uint8_t)(2 * group + 1)});
    mc_regex_token repeat = take_repeat(in);
    repeat_steps(in, start, repeat, may_be_empty);
    return may_be_empty || repeat.least == 0;
}

static bool add_item(builder *in, mc_regex_token token) {
    switch (token.kind) {
    case MC_REGEX_CHARACTER:
        return add_characters(in, token);
    case MC_REGEX_OPEN:
        return add_group(in, token.group);
    case MC_REGEX_START:
        add(in, (mc_regex_step){.kind = MC_STEP_START});
        break;
    case MC_REGEX_LAST_LINE_END: /* it is the end of the text, if that has no line end */
        for (const char *first = MC_REGEX_LINE_END_BYTES; *first; first++)
            in->sets.holds[MC_SET_UNSURE][(uint8_t)*first] = true;
        __attribute__((fallthrough));
    case MC_REGEX_END:
        add(in, (mc_regex_step){.kind = MC_STEP_END});
        break;
    case MC_REGEX_BOUNDARY: /* it looks at the byte before, which must be a whole character */
        memset(in->sets.holds[MC_SET_UNSURE] + 0x80, true, 0x80);
        add(in, (mc_regex_step){MC_STEP_BOUNDARY, .set = set_of(in, MC_TEXT(MC_REGEX_WORD_LETTER))});
        break;
    default:
        in->gave_up = true;
    }
    return true;
}

static bool add_alternatives(builder *in) {
    size_t start = in->out->count;
    bool may_be_empty = true;
    while (!in->gave_up && in->next < in->end && in->next->kind != MC_REGEX_OR &&
           in->next->kind != MC_REGEX_CLOSE)
        may_be_empty &= add_item(in, *in->next++);
    if (in->gave_up || !take(in, MC_REGEX_OR))
        return may_be_empty;
    add(in, (mc_regex_step){.kind = MC_STEP_JUMP});
    make_optional(in, start, false);
    size_t jump = in->out->count - 1;
    may_be_empty |= add_alternatives(in);
    in->out->step[jump].distance = (int8_t)(in->out->count - jump);
    return may_be_empty;
}

/* PCRE2 skips quickly to one of two first bytes, and tries ^ only once. */
static bool has_many_first_bytes(const builder *in) {
    bool comes_first[MC_STEP_LIMIT + 1] = {true}, is_first_byte[256] = {0};
    int count = 0;
    for (size_t i = 0; i < in->out->count; i++) {
        mc_regex_step step = in->out->step[i];
        if (!comes_first[i])
            continue;
        if (step.kind == MC_STEP_FORK)
            comes_first[i + (size_t)step.distance] = true;
        comes_first[i + 1] |=
            step.kind == MC_STEP_FORK || step.kind == MC_STEP_SAVE || step.kind == MC_STEP_BOUNDARY;
        for (int byte = 0; step.kind <= MC_STEP_RUN && byte < 256; byte++) {
            count += in->sets.holds[step.set][byte] && !is_first_byte[byte];
            is_first_byte[byte] |= in->sets.holds[step.set][byte];
        }
    }
    return count > 2;
}

mc_regex_steps *mc_regex_steps_of(const mc_regex_translation *translation) {
    if (translation->tokens.size == 0)
        return NULL;
    const mc_regex_token *tokens = (const void *)translation->tokens.data;
    builder in = {translation->pcre.data, tokens, tokens + translation->tokens.size / sizeof *tokens,
                  .out = mc_allocate(sizeof *in.out)};
    add_alternatives(&in);
    if (in.gave_up || !mc_regex_sets_store(&in.sets, in.out)) {
        mc_free(in.out);
        return NULL;
    }
    for (size_t i = in.out->count, ones = 0; i-- > 0;) {
        mc_regex_step *step = &in.out->step[i];
        ones = step->kind == MC_STEP_ONE ? ones + 1 : 0;
        step->least = ones > 0 ? (uint8_t)ones : step->least;
    }
    in.out->suits_long_text = has_many_first_bytes(&in);
    return in.out;
}
