/* Compiles date patterns and refuses the usual slips in them. */
#include "values/dates/pattern_parts.h"

#include "base/memory.h"
#include "values/prepared.h"
#include "values/text.h"

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static bool refuse(mc_task *task, const mc_date_pattern *pattern, const char *cause) {
    mc_fail(task, "pattern", "in the date pattern %s, %s",
            mc_show(task, pattern->source.data, pattern->source.size), cause);
    return false;
}

static bool add_letters(mc_task *task, mc_date_pattern *pattern, size_t at, size_t count) {
    char letter = pattern->source.data[at];
    if (!is_one_of(letter, "GyYMLwWDdFEuaHkKhmsSzZX")) {
        mc_fail(task, "pattern",
                "in the date pattern %s, the letter %c has no meaning; write '%c' for the letter itself",
                mc_show(task, pattern->source.data, pattern->source.size), letter, letter);
        return false;
    }
    if (letter == 'z' && count > 3)
        return refuse(task, pattern, "zzzz asks for a zone's long name; use z or XXX");
    if ((letter == 'X' && count > 3) || (is_one_of(letter, "yYwWDdFuHkKhmsS") && count > 9))
        return refuse(task, pattern, "a letter is repeated too often");
    if (letter == 'L')
        letter = 'M';
    if (letter == 'u' && count >= 4) /* the year, as in java.time */
        letter = 'y';
    pattern->parts[pattern->count++] =
        (mc_pattern_part){.letter = letter, .count = (uint8_t)count, .source_at = (uint8_t)at};
    pattern->has_time |= is_one_of(letter, "aHkKhmsS");
    pattern->has_zone |= is_one_of(letter, "zZX");
    return true;
}

static bool split(mc_task *task, mc_date_pattern *pattern) {
    const char *source = pattern->source.data; /* a NUL follows it */
    bool quoted = false;
    for (size_t at = 0, count; at < pattern->source.size; at += count) {
        count = 1;
        if (!quoted && mc_is_ascii_letter(source[at])) {
            while (source[at + count] == source[at])
                count++;
            if (!add_letters(task, pattern, at, count))
                return false;
        } else if (source[at] == '\'' && source[at + 1] != '\'') {
            quoted = !quoted;
        } else {
            count += source[at] == '\'';
            pattern->parts[pattern->count++] = (mc_pattern_part){.literal = source[at]};
        }
    }
    return !quoted || refuse(task, pattern, "a quote is not closed");
}

static bool has_letter(const mc_date_pattern *pattern, const char *letters) {
    for (size_t i = 0; i < pattern->count; i++)
        if (is_one_of(pattern->parts[i].letter, letters))
            return true;
    return false;
}

/* The nearest letter in a direction, which is -1 or 1; or 0. */
static char neighbour(const mc_date_pattern *pattern, size_t index, int direction) {
    while ((index += (size_t)direction) < pattern->count)
        if (pattern->parts[index].letter)
            return pattern->parts[index].letter;
    return 0;
}

static bool is_minute_for_month(const mc_date_pattern *pattern, size_t index) {
    char before = neighbour(pattern, index, -1), after = neighbour(pattern, index, 1);
    int date_neighbours = is_one_of(before, "yYdD") + is_one_of(after, "yYdD");
    return pattern->parts[index].letter == 'm' && !is_one_of(before, "HkKh") && after != 's' &&
           date_neighbours > has_letter(pattern, "M");
}

/* What the part means, if it should be in the other letter case; else NULL. */
static const char *slip(const mc_date_pattern *pattern, size_t index, bool has_month) {
    char before = neighbour(pattern, index, -1);
    bool after_colon = index > 0 && pattern->parts[index - 1].literal == ':';
    switch (pattern->parts[index].letter) {
    case 'Y':
        return has_month ? "Y is the year that the week belongs to" : NULL;
    case 'D':
        return has_month && !has_letter(pattern, "d") ? "D is the day of the year" : NULL;
    case 'm':
        return is_minute_for_month(pattern, index) ? "m is the minute" : NULL;
    case 'M':
        return after_colon && is_one_of(before, "HkKh") ? "M is the month" : NULL;
    case 'S':
        return after_colon && is_one_of(before, "mM") ? "S is the fraction of a second" : NULL;
    default:
        return NULL;
    }
}

/* Changes the slips in a copy of the pattern's source. Gives what the first means, or NULL for none. */
static const char *mend_slips(const mc_date_pattern *pattern, char *mended) {
    bool has_month = has_letter(pattern, "M");
    for (size_t i = 0; i < pattern->count; i++)
        has_month |= is_minute_for_month(pattern, i);
    const char *meaning = NULL;
    for (size_t i = 0; i < pattern->count; i++) {
        const char *found = slip(pattern, i, has_month);
        for (size_t k = 0; found && k < pattern->parts[i].count; k++)
            mended[pattern->parts[i].source_at + k] ^= 'a' ^ 'A';
        meaning = meaning ? meaning : found;
    }
    return meaning;
}

static bool check_slips(mc_task *task, const mc_date_pattern *pattern) {
    char mended[MC_PATTERN_LIMIT];
    mc_text_copy(mended, pattern->source);
    const char *meaning = mend_slips(pattern, mended);
    if (meaning)
        mc_fail(task, "pattern", "in the date pattern %s, %s; write %s",
                mc_show(task, pattern->source.data, pattern->source.size), meaning,
                mc_show(task, mended, pattern->source.size));
    return !meaning;
}

static bool is_number(const mc_date_pattern *pattern, size_t index) {
    if (index >= pattern->count)
        return false;
    mc_pattern_part part = pattern->parts[index];
    return is_one_of(part.letter, "yYwWDdFuHkKhmsS") || (part.letter == 'M' && part.count <= 2);
}

/* Numbers that touch each other have the width of their letters. Any other may lack its zeros. */
static void set_widths(mc_date_pattern *pattern) {
    for (size_t i = 0; i < pattern->count; i++) {
        mc_pattern_part *part = &pattern->parts[i];
        if (!is_number(pattern, i))
            continue;
        uint8_t usual = is_one_of(part->letter, "yY") ? 4 : is_one_of(part->letter, "DS") ? 3 : 2;
        bool fixed = is_number(pattern, i + 1) || (is_number(pattern, i - 1) && part->count > 1);
        part->least = fixed ? part->count : 1;
        part->most = fixed || part->count > usual ? part->count : usual;
    }
}

static mc_date_layout layout_of(const mc_date_pattern *pattern) {
    static const char letters[] = "yMdHmsS";
    static const uint8_t counts[] = {4, 2, 2, 2, 2, 2, 3};
    mc_date_layout layout = {0};
    memset(layout.at, -1, sizeof layout.at);
    for (size_t i = 0; i < pattern->count; i++) {
        mc_pattern_part part = pattern->parts[i];
        if (layout.size + (part.letter ? part.count : 1) > MC_LAYOUT_LIMIT)
            return (mc_date_layout){0};
        if (!part.letter) {
            layout.marks[layout.size] = (char)0xFF;
            layout.text[layout.size++] = part.literal;
            continue;
        }
        const char *field = strchr(letters, part.letter);
        if (!field || part.count != counts[field - letters] || layout.at[field - letters] >= 0)
            return (mc_date_layout){0};
        layout.at[field - letters] = (int8_t)layout.size;
        memset(layout.text + layout.size, '0', part.count);
        layout.size += part.count;
    }
    return layout;
}

static mc_part_kind kind_of(mc_pattern_part part) {
    if (is_one_of(part.letter, "yY"))
        return MC_PART_YEAR;
    if (part.most)
        return part.letter == 'S' ? MC_PART_OTHER : MC_PART_NUMBER;
    return part.letter == 'M' ? MC_PART_MONTH_NAME : MC_PART_OTHER;
}

/* Decides once what reading and writing would otherwise ask for each value. */
static void finish_parts(mc_date_pattern *pattern) {
    size_t count = 0;
    for (size_t i = 0; i < pattern->count; i++) {
        mc_pattern_part part = pattern->parts[i];
        part.kind = (uint8_t)kind_of(part);
        if (part.letter) {
            part.field = (char)(part.letter == 'E' ? 'u' : is_one_of(part.letter, "zX") ? 'Z' : part.letter);
            part.repeats_field = pattern->fields & mc_field_bit(part.field);
            pattern->fields |= mc_field_bit(part.field);
            if (i + 1 < pattern->count && pattern->parts[i + 1].literal)
                part.literal = pattern->parts[++i].literal;
        }
        pattern->parts[count++] = part;
    }
    pattern->count = count;
}

void *mc_date_pattern_compile(mc_task *task, mc_text source) {
    if (source.size > MC_PATTERN_LIMIT) {
        mc_fail(task, "pattern", "a date pattern may have at most %d bytes", MC_PATTERN_LIMIT);
        return NULL;
    }
    mc_date_pattern *pattern = mc_allocate(sizeof *pattern + source.size * sizeof *pattern->parts);
    pattern->source = source;
    if (!split(task, pattern) || !check_slips(task, pattern)) {
        mc_free(pattern);
        return NULL;
    }
    set_widths(pattern);
    pattern->layout = layout_of(pattern);
    finish_parts(pattern);
    return pattern;
}

bool mc_date_pattern_mend(char *source) {
    mc_task task = {0};
    mc_date_pattern *pattern = mc_allocate(sizeof *pattern + MC_PATTERN_LIMIT * sizeof *pattern->parts);
    pattern->source = mc_text_of(source);
    bool changed =
        pattern->source.size <= MC_PATTERN_LIMIT && split(&task, pattern) && mend_slips(pattern, source);
    mc_free(pattern);
    mc_task_free(&task);
    return changed;
}

const mc_date_pattern *mc_date_pattern_prepare(mc_task *task, mc_text pattern) {
    static mc_prepared patterns = {.plural = "date patterns", .make = mc_date_pattern_compile};
    static const mc_date_pattern empty;
    const mc_date_pattern *found = mc_prepared_find(task, &patterns, pattern);
    return found ? found : &empty;
}

bool mc_date_pattern_has_time(const mc_date_pattern *pattern) {
    return pattern->has_time;
}

const mc_date_layout *mc_date_pattern_layout(const mc_date_pattern *pattern) {
    return &pattern->layout;
}

mc_text mc_date_pattern_source(const mc_date_pattern *pattern) {
    return pattern->source;
}
