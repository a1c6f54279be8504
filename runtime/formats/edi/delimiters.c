#include "formats/edi/delimiters.h"

#include "formats/table/line_ends.h"
#include "values/text.h"
#include <iconv.h>

enum { ISA_ELEMENTS = 16, ISA_REPETITION = 11, ISA_VERSION = 12 };

static mc_edi_mark mark_of(char byte) {
    return (mc_edi_mark){{byte}, 1};
}

static bool same_mark(mc_edi_mark left, mc_edi_mark right) {
    return memcmp(left.bytes, right.bytes, sizeof left.bytes) == 0;
}

static bool is_data(mc_edi_mark mark) {
    return mc_is_ascii_letter(mark.bytes[0]) || mc_is_digit(mark.bytes[0]) || mark.bytes[0] == ' ';
}

static void advance(mc_text *text, size_t size) {
    *text = (mc_text){text->data + size, text->size - size};
}

static mc_edi_mark take_character(mc_text *text) {
    if (text->size == 0)
        return (mc_edi_mark){0};
    unsigned lead = (unsigned char)*text->data;
    mc_edi_mark mark = {.size = lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4};
    if (mark.size > 1 && (mark.size > text->size || mc_utf8_valid_size(text->data, mark.size) < mark.size))
        mark.size = 1;
    memcpy(mark.bytes, text->data, mark.size);
    advance(text, mark.size);
    return mark;
}

static mc_edi_mark take_unwrapped(mc_text *text) {
    while (text->size && mc_is_line_end(*text->data))
        advance(text, 1);
    return take_character(text);
}

/* A line end is the terminator if a segment follows it. Otherwise the line was wrapped there. */
static mc_edi_mark take_terminator(mc_text *text) {
    mc_edi_mark line_end = {0};
    for (; text->size && memchr(" \r\n", *text->data, 3); advance(text, 1))
        if (*text->data != ' ' && line_end.bytes[0] != '\n')
            line_end = mark_of(*text->data);
    return line_end.size && (text->size == 0 || mc_is_ascii_letter(*text->data)) ? line_end
                                                                                 : take_character(text);
}

static bool take_tag(mc_text *text, const char *tag) {
    for (; *tag; tag++)
        if (take_unwrapped(text).bytes[0] != *tag)
            return false;
    return true;
}

bool mc_edi_starts_with(mc_text text, const char *tag) {
    return take_tag(&text, tag);
}

bool mc_edi_check_delimiters(mc_task *task, const mc_edi_syntax *syntax) {
    const mc_edi_mark marks[] = {syntax->element, syntax->component, syntax->terminator, syntax->repetition,
                                 syntax->release};
    static const char *const names[] = {"element separator", "component separator", "segment terminator",
                                        "repetition separator", "release character"};
    enum { REQUIRED = 3 };
    for (size_t i = 0; i < sizeof marks / sizeof *marks && !task->failed; i++) {
        if (is_data(marks[i]) || (i < REQUIRED && !marks[i].bytes[0]))
            mc_stop(task, MC_BAD_DATA, "%s cannot be the %s", mc_show(task, marks[i].bytes, marks[i].size),
                    names[i]);
        for (size_t other = 0; other < i; other++)
            if (marks[i].size && same_mark(marks[i], marks[other]))
                mc_stop(task, MC_BAD_DATA, "%s is both the %s and the %s",
                        mc_show(task, marks[i].bytes, marks[i].size), names[other], names[i]);
    }
    if (syntax->release.size > 1)
        mc_stop(task, MC_BAD_DATA, "the release character must be a single byte");
    return !task->failed;
}

/* The separators are counted, since senders drop the padding that would fix their places. */
const char *mc_edi_read_isa(mc_task *task, mc_text text, mc_edi_syntax *syntax, mc_edi_segment *segment) {
    const char *start = text.data;
    take_tag(&text, "ISA");
    *syntax = (mc_edi_syntax){.dialect = &mc_x12_dialect, .element = take_unwrapped(&text)};
    unsigned version = 0;
    for (int position = 1; position < ISA_ELEMENTS && text.size;) {
        mc_edi_mark character = take_unwrapped(&text);
        if (same_mark(character, syntax->element))
            position++;
        else if (position == ISA_REPETITION)
            syntax->repetition = character;
        else if (position == ISA_VERSION && mc_is_digit(character.bytes[0]))
            version = version * 10 + (unsigned)(character.bytes[0] - '0');
    }
    if (version < 402 || is_data(syntax->repetition))
        syntax->repetition = (mc_edi_mark){0};
    syntax->component = take_unwrapped(&text);
    *segment = (mc_edi_segment){MC_EDI_TAG("ISA"), {start, (size_t)(text.data - start)}};
    syntax->terminator = take_terminator(&text);
    if (!syntax->terminator.size || is_data(syntax->component) || is_data(syntax->terminator))
        mc_stop(task, MC_BAD_DATA, "ISA must hold 16 elements, of which the last is the component separator");
    return task->failed ? NULL : text.data;
}

static mc_edi_mark unless_blank(mc_edi_mark mark) {
    return mark.bytes[0] == ' ' ? (mc_edi_mark){0} : mark;
}

const char *mc_edi_read_una(mc_task *task, mc_text text, mc_edi_syntax *syntax) {
    take_tag(&text, "UNA");
    *syntax = (mc_edi_syntax){.dialect = &mc_edifact_dialect, .component = take_unwrapped(&text)};
    syntax->element = take_unwrapped(&text);
    take_unwrapped(&text); /* the decimal mark: a point and a comma are both read */
    syntax->release = unless_blank(take_unwrapped(&text));
    mc_edi_mark repetition = unless_blank(take_unwrapped(&text));
    syntax->terminator = take_terminator(&text);
    mc_edi_check_delimiters(task, syntax);
    syntax->repetition = repetition; /* only UNB says whether it counts */
    return task->failed ? NULL : text.data;
}

mc_edi_syntax mc_edi_default_syntax(mc_text text) {
    if (take_tag(&text, "UNB\x1D"))
        return (mc_edi_syntax){.dialect = &mc_edifact_dialect,
                               .element = mark_of('\x1D'),
                               .component = mark_of('\x1F'),
                               .terminator = mark_of('\x1C')};
    return (mc_edi_syntax){.dialect = &mc_edifact_dialect,
                           .element = mark_of('+'),
                           .component = mark_of(':'),
                           .repetition = mark_of('*'),
                           .terminator = mark_of('\''),
                           .release = mark_of('?')};
}

mc_edi_mark mc_edi_mark_of_option(mc_task *task, const char *name, mc_text value) {
    mc_text rest = value;
    mc_edi_mark mark = take_character(&rest);
    if (rest.size)
        mc_stop(task, MC_BAD_DATA, "`%s` is %s, but it must be one character", name,
                mc_show(task, value.data, value.size));
    return mark;
}

/* The bytes below 0xA0 are control codes in all these sets, and so betray another encoding. */
static void fill_alphabet(mc_edi_alphabet *alphabet) {
    iconv_t converter = iconv_open("UTF-8", alphabet->charset->encoding);
    if ((intptr_t)converter == -1)
        return;
    for (int code = 0xA0; code <= 0xFF; code++) {
        char byte = (char)code, *in = &byte, *out = alphabet->characters[code - 0x80];
        iconv(converter, &in, &(size_t){1}, &out, &(size_t){sizeof *alphabet->characters - 1});
    }
    iconv_close(converter);
}

const mc_edi_alphabet *mc_edi_alphabet_for(mc_arena *arena, mc_edi_alphabet **known,
                                           const mc_edi_charset *charset) {
    if (!charset || !charset->encoding)
        return NULL;
    while (*known && (*known)->charset != charset)
        known = &(*known)->next;
    if (!*known) {
        *known = mc_arena_zeroed(arena, sizeof **known);
        (*known)->charset = charset;
        fill_alphabet(*known);
    }
    return *known;
}
