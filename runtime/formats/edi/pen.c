#include "formats/edi/pen.h"

#include "values/print.h"
#include "values/text.h"

enum { DELIMITER = 1, FOREIGN, CONTROL, MAY_START_CONTROL };

static bool is_in_basic_set(const mc_edi_charset *charset, char byte) {
    return mc_edi_is_tag_character(byte) || (mc_is_ascii_letter(byte) && !charset->capitals) ||
           strchr(" .,-()/='+:?!\"%&*;<>", byte);
}

void mc_edi_style_finish(mc_edi_style *style, mc_task *task, mc_text newline) {
    const mc_edi_syntax *syntax = &style->syntax;
    for (int byte = 0; byte < 256; byte++)
        if (byte < ' ' || byte == 0x7F)
            style->special[byte] = CONTROL;
        else if (style->charset && style->charset->basic && !is_in_basic_set(style->charset, (char)byte))
            style->special[byte] = FOREIGN;
        else if (byte == 0xC2)
            style->special[byte] = MAY_START_CONTROL;
    const mc_edi_mark marks[] = {syntax->element, syntax->component, syntax->repetition, syntax->terminator,
                                 syntax->release};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        unsigned char byte = (unsigned char)marks[i].bytes[0];
        if (byte >= 0x80 || ((byte == '\n' || byte == '\r') && (char)byte != syntax->terminator.bytes[0]))
            mc_stop(task, MC_BAD_DATA, "%s cannot be written as this delimiter",
                    mc_show(task, marks[i].bytes, marks[i].size));
        if (byte >= ' ')
            style->special[byte] = DELIMITER;
    }
    if (newline.size && !mc_text_equals(newline, MC_TEXT("\n")) &&
        !mc_text_equals(newline, MC_TEXT("\r\n"))) {
        mc_stop(task, MC_BAD_DATA, "`newline` is \"\\n\", \"\\r\\n\" or \"\"");
        return;
    }
    style->ending[0] = syntax->terminator.bytes[0];
    style->ending_size = (size_t)(mc_text_copy(style->ending + 1, newline) - style->ending);
}

void mc_edi_begin_segment(mc_edi_pen *pen, mc_edi_tag tag) {
    memcpy(mc_buffer_room(pen->out, sizeof tag), &tag, sizeof tag);
    pen->out->size += (size_t)(71 - __builtin_clzll(tag.code)) / 8;
    pen->at = (mc_edi_position){0};
}

void mc_edi_end_segment(mc_edi_pen *pen) {
    memcpy(mc_buffer_room(pen->out, sizeof pen->style->ending), pen->style->ending,
           sizeof pen->style->ending);
    pen->out->size += pen->style->ending_size;
    pen->segments++;
}

/* May overwrite eight bytes more. */
static char *repeat(char *out, mc_edi_mark mark, size_t count) {
    for (size_t done = 0; done < count; done += 8)
        mc_store_word(out + done, MC_EACH_BYTE((unsigned char)mark.bytes[0]));
    return out + count;
}

/* Writes the separators up to the position, and leaves room for `size` bytes after them. */
static inline char *move_to(mc_edi_pen *pen, mc_edi_position to, size_t size) {
    const mc_edi_syntax *syntax = &pen->style->syntax;
    mc_edi_position at = pen->at;
    char *out = mc_buffer_room(pen->out, size + to.repetition + 2 * (size_t)MC_EDI_MOST_ELEMENTS);
    if (to.element > at.element) {
        out = repeat(out, syntax->element, (size_t)(to.element - at.element));
        at = (mc_edi_position){0};
    }
    if (MC_UNLIKELY(to.repetition > at.repetition)) {
        out = repeat(out, syntax->repetition, to.repetition - at.repetition);
        at.component = 0;
    }
    if (to.component > 1)
        out = repeat(out, syntax->component, (size_t)(to.component - (at.component ? at.component : 1)));
    pen->at = to;
    return out;
}

static bool refuse(const mc_edi_pen *pen, mc_text text, size_t at) {
    mc_task *task = pen->task;
    const char *shown = mc_show(task, text.data, text.size);
    int kind = pen->style->special[(unsigned char)text.data[at]];
    if (kind == DELIMITER)
        mc_fail(task, "format",
                "%s holds the delimiter %c, which X12 cannot carry in text; replace it, or choose other "
                "delimiters",
                shown, text.data[at]);
    else if (kind == FOREIGN)
        mc_fail(task, "encoding", "%s holds a character that %s lacks; choose another `syntax`", shown,
                pen->style->charset->name);
    else
        mc_fail(task, "format", "%s holds a control character, which %s cannot carry", shown,
                pen->style->syntax.dialect->name);
    return false;
}

static bool put_carefully(const mc_edi_pen *pen, char *out, mc_text text) {
    const mc_edi_mark release = pen->style->syntax.release;
    for (size_t i = 0; i < text.size; i++) {
        int kind = pen->style->special[(unsigned char)text.data[i]];
        if (kind == DELIMITER && release.size)
            *out++ = release.bytes[0];
        else if (kind == MAY_START_CONTROL ? (unsigned char)text.data[i + 1] < 0xA0 : kind)
            return refuse(pen, text, i);
        *out++ = text.data[i];
    }
    pen->out->size = (size_t)(out - pen->out->data);
    return true;
}

bool mc_edi_put(mc_edi_pen *pen, mc_edi_position position, mc_text text) {
    if (text.size == 0)
        return true;
    if (MC_UNLIKELY(position.repetition && !pen->style->syntax.repetition.size)) {
        mc_fail(pen->task, "repeated", "an element can repeat only from %s on",
                pen->style->charset ? "syntax version 4" : "version 004020");
        return false;
    }
    char *out = move_to(pen, position, 2 * text.size);
    const uint8_t *special = pen->style->special;
    unsigned found = 0;
    for (size_t i = 0; i < text.size; i++) {
        out[i] = text.data[i];
        found |= special[(unsigned char)out[i]];
    }
    if (MC_UNLIKELY(found))
        return put_carefully(pen, out, text);
    pen->out->size = (size_t)(out - pen->out->data) + text.size;
    return true;
}

void mc_edi_put_raw(mc_edi_pen *pen, int element, mc_text raw) {
    char *end = mc_text_copy(move_to(pen, (mc_edi_position){.element = element}, raw.size), raw);
    pen->out->size = (size_t)(end - pen->out->data);
}

void mc_edi_put_number(mc_edi_pen *pen, int element, uint64_t number) {
    char *end = mc_print_unsigned(move_to(pen, (mc_edi_position){.element = element}, MC_PRINT_ROOM), number);
    pen->out->size = (size_t)(end - pen->out->data);
}
