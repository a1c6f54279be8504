#include "functions/format/specifier.h"

#include "functions/text/builder.h"
#include "functions/text/search.h"
#include "values/list.h"

enum { SIGNS = MC_FLAG_PLUS | MC_FLAG_BLANK | MC_FLAG_PARENTHESES };

mc_text mc_specifier_refuse(mc_task *task, const mc_specifier *spec, const char *cause) {
    mc_fail(task, "format", "%s in a format %s", mc_show(task, spec->source.data, spec->source.size), cause);
    return (mc_text){0};
}

static char peek(mc_text format, size_t at) {
    return at < format.size ? format.data[at] : 0;
}

static int take_count(mc_text format, size_t *at) {
    if (!mc_is_digit(peek(format, *at)))
        return MC_NOT_GIVEN;
    int64_t count = 0;
    for (; mc_is_digit(peek(format, *at)); ++*at)
        count = count > MC_RESULT_LIMIT / 10 ? 2 * MC_RESULT_LIMIT : count * 10 + format.data[*at] - '0';
    return (int)count;
}

static char take_letter(mc_text format, size_t *at) {
    uint32_t code = *at < format.size ? mc_next_code_point(format, at) : 0;
    return (char)(code < 0x80 ? code : 0);
}

/* `*at` is at the %. */
static mc_specifier take_specifier(mc_text format, size_t *at) {
    size_t start = (*at)++;
    mc_specifier spec = {.index = take_count(format, at), .precision = MC_NOT_GIVEN};
    if (spec.index == MC_NOT_GIVEN || peek(format, (*at)++) != '$') {
        spec.index = MC_NOT_GIVEN;
        *at = start + 1;
    }
    static const char flag_letters[] = MC_FLAG_LETTERS;
    for (const char *flag; (flag = memchr(flag_letters, peek(format, *at), sizeof flag_letters - 1)); ++*at)
        spec.flags |= 1 << (flag - flag_letters);
    spec.width = take_count(format, at);
    if (peek(format, *at) == '.' && mc_is_digit(peek(format, *at + 1))) {
        ++*at;
        spec.precision = take_count(format, at);
    }
    char letter = take_letter(format, at);
    spec.upper = letter >= 'A' && letter <= 'Z' && strchr("SBCXEGT", letter);
    spec.conversion = (char)(letter | spec.upper << 5);
    if (spec.conversion == 't')
        spec.time_field = take_letter(format, at);
    spec.source = mc_slice(format, start, *at);
    return spec;
}

/* Negative for an unknown conversion. */
static int allowed_flags(char conversion) {
    switch (conversion) {
    case 's':
    case 'b':
    case 'c':
    case 't':
    case '%':
    case 'n':
        return MC_FLAG_LEFT;
    case 'x':
    case 'o':
        return MC_FLAG_LEFT | MC_FLAG_ZEROS | MC_FLAG_ALTERNATE;
    case 'd':
    case 'g':
        return MC_FLAG_LEFT | MC_FLAG_ZEROS | SIGNS | MC_FLAG_GROUPS;
    case 'e':
        return MC_FLAG_LEFT | MC_FLAG_ZEROS | SIGNS | MC_FLAG_ALTERNATE;
    case 'f':
        return MC_FLAG_LEFT | MC_FLAG_ZEROS | SIGNS | MC_FLAG_GROUPS | MC_FLAG_ALTERNATE;
    default:
        return -1;
    }
}

static bool is_valid(mc_task *task, const mc_specifier *spec) {
    int allowed = allowed_flags(spec->conversion), flags = spec->flags;
    if (allowed < 0)
        mc_specifier_refuse(task, spec, "is no conversion that mapc knows; write %% for the character");
    else if (flags & ~(allowed | MC_FLAG_SAME_VALUE) || (flags & MC_FLAG_LEFT && flags & MC_FLAG_ZEROS) ||
             (flags & MC_FLAG_PLUS && flags & MC_FLAG_BLANK))
        mc_specifier_refuse(task, spec, "has a flag that does not fit");
    else if (flags & (MC_FLAG_LEFT | MC_FLAG_ZEROS) && spec->width == MC_NOT_GIVEN)
        mc_specifier_refuse(task, spec, "needs a width");
    else if (spec->precision != MC_NOT_GIVEN && !strchr("sbefg", spec->conversion))
        mc_specifier_refuse(task, spec, "cannot have a precision");
    else if (spec->precision > 0)
        mc_result_fits(task, (uint64_t)spec->precision);
    return !task->failed;
}

const mc_format *mc_format_prepare(mc_task *task, mc_text source) {
    static const mc_format empty;
    mc_list_builder found = {0};
    size_t done = 0;
    int in_turn = 0, latest = 0;
    for (size_t start; (start = mc_find_from(source, MC_TEXT("%"), done)) != MC_NOT_FOUND;) {
        mc_text before = mc_slice(source, done, start);
        done = start;
        mc_specifier spec = take_specifier(source, &done);
        if (!is_valid(task, &spec) || !mc_result_fits(task, found.count * sizeof spec))
            return &empty;
        if (mc_specifier_takes_value(&spec) && !(spec.flags & MC_FLAG_SAME_VALUE))
            latest = spec.index == MC_NOT_GIVEN ? ++in_turn : spec.index;
        spec.before = before;
        spec.index = latest;
        *(mc_specifier *)mc_list_add(task, &found, sizeof spec) = spec;
    }
    mc_format *format = mc_arena_allocate(&task->arena, sizeof *format);
    *format = (mc_format){(void *)found.items, found.count, mc_slice_from(source, done)};
    return format;
}
