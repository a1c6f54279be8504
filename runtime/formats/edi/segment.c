#include "formats/edi/segment.h"

#include "base/simd_base.h"
#include "formats/table/line_ends.h"
#include "values/text.h"

static bool is_mark_at(mc_edi_mark mark, const char *at, const char *end) {
    return mark.size && *at == mark.bytes[0] &&
           (mark.size == 1 || (end - at >= mark.size && memcmp(at, mark.bytes, mark.size) == 0));
}

static bool is_release(const mc_edi_syntax *syntax, char byte) {
    return syntax->release.size && byte == syntax->release.bytes[0];
}

/* The first mark that is not released, or `end`. */
static const char *find_mark(const mc_edi_syntax *syntax, mc_edi_mark mark, const char *at, const char *end) {
    for (; at < end && !is_mark_at(mark, at, end); at++)
        if (MC_UNLIKELY(is_release(syntax, *at)))
            while (at + 1 < end && mc_is_line_end(*++at)) {
            }
    return at;
}

mc_text mc_edi_take(const mc_edi_syntax *syntax, mc_edi_mark mark, mc_text *rest) {
    const char *start = rest->data, *end = start + rest->size, *found = find_mark(syntax, mark, start, end);
    const char *next = found < end ? found + mark.size : end;
    *rest = (mc_text){next, (size_t)(end - next)};
    return (mc_text){start, (size_t)(found - start)};
}

mc_text mc_edi_component(const mc_edi_syntax *syntax, mc_text raw, int position) {
    for (; position > 1; position--)
        mc_edi_take(syntax, syntax->component, &raw);
    return mc_edi_take(syntax, syntax->component, &raw);
}

bool mc_edi_is_empty(const mc_edi_syntax *syntax, mc_text raw) {
    for (const char *at = raw.data, *end = at + raw.size; at < end;) {
        if (is_mark_at(syntax->component, at, end))
            at += syntax->component.size;
        else if (is_mark_at(syntax->repetition, at, end))
            at += syntax->repetition.size;
        else if (!mc_is_line_end(*at++))
            return false;
    }
    return true;
}

static mc_edi_tag odd_tag(const mc_edi_syntax *syntax, mc_text raw) {
    char name[MC_EDI_TAG_SIZE + 1];
    size_t size = 0;
    const char *at = raw.data, *end = at + raw.size;
    for (; at < end && size < sizeof name; at++) {
        if (is_mark_at(syntax->element, at, end) ||
            (syntax->dialect->edifact && is_mark_at(syntax->component, at, end)))
            break;
        if (!mc_is_line_end(*at))
            name[size++] = *at;
    }
    return mc_edi_tag_of((mc_text){name, size});
}

static mc_edi_tag tag_of(const mc_edi_syntax *syntax, mc_text raw) {
    const char *at = raw.data;
    size_t size = 2 + (size_t)mc_edi_is_tag_character(at[2]);
    if (MC_UNLIKELY(!((int)mc_edi_is_tag_character(at[0]) & mc_edi_is_tag_character(at[1]) &
                      (at[size] == syntax->element.bytes[0]) & (raw.size > size))))
        return odd_tag(syntax, raw);
    return (mc_edi_tag){.code = mc_load_word(at) & ((UINT64_C(1) << 8 * size) - 1)};
}

/* The element of a segment that is counted bytes, or 0. The element before it holds the count. */
static size_t binary_position(const mc_edi_syntax *syntax, mc_edi_tag tag) {
    size_t position = tag.code == MC_EDI_TAG("BIN").code ? 2 : tag.code == MC_EDI_TAG("BDS").code ? 3 : 0;
    return syntax->dialect->edifact ? 0 : position;
}

static bool is_released(const mc_edi_syntax *syntax, const char *start, const char *at) {
    bool released = false;
    while (at-- > start && (is_release(syntax, *at) || mc_is_line_end(*at)))
        released ^= !mc_is_line_end(*at);
    return released;
}

static const char *find_terminator(const mc_edi_syntax *syntax, const char *start, const char *end) {
    for (const char *at = start; (at = memchr(at, syntax->terminator.bytes[0], (size_t)(end - at))); at++)
        if (MC_LIKELY(is_mark_at(syntax->terminator, at, end) &&
                      !(syntax->release.size && is_released(syntax, start, at))))
            return at;
    return NULL;
}

/* The terminator after the counted bytes. A count that cannot be read leaves the first one standing. */
static const char *find_binary_terminator(const mc_edi_syntax *syntax, const mc_edi_segment *segment,
                                          const char *end) {
    mc_text rest = segment->raw, digits = {0};
    const char *first = rest.data + rest.size;
    for (size_t i = binary_position(syntax, segment->tag); i > 0; i--)
        digits = mc_edi_take(syntax, syntax->element, &rest);
    size_t count = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (!mc_is_digit(digits.data[i]) || count > UINT32_MAX)
            return first;
        count = count * 10 + (size_t)(digits.data[i] - '0');
    }
    return count < (size_t)(end - rest.data) ? find_terminator(syntax, rest.data + count, end) : NULL;
}

static const char *skip_to_segment(const mc_edi_syntax *syntax, const char *at, const char *end) {
    while (at < end && MC_UNLIKELY(!mc_edi_is_tag_character(*at))) {
        if (is_mark_at(syntax->terminator, at, end))
            at += syntax->terminator.size;
        else if ((unsigned char)*at <= ' ')
            at++;
        else
            break;
    }
    return at;
}

static mc_text without_padding_after(const char *start, const char *end) {
    while (end > start && (unsigned char)end[-1] <= ' ')
        end--;
    return (mc_text){start, (size_t)(end - start)};
}

const char *mc_edi_find_segment(const mc_edi_syntax *syntax, const char *at, const char *end, bool last,
                                mc_edi_segment *segment) {
    at = skip_to_segment(syntax, at + (at < end && *at == '\n'), end);
    const char *stop = find_terminator(syntax, at, end);
    if (MC_UNLIKELY(!stop && (!last || at == end)))
        return NULL;
    segment->raw = stop ? (mc_text){at, (size_t)(stop - at)} : without_padding_after(at, end);
    segment->tag = tag_of(syntax, segment->raw);
    if (MC_UNLIKELY(!stop))
        return end;
    if (MC_UNLIKELY(binary_position(syntax, segment->tag))) {
        if (!(stop = find_binary_terminator(syntax, segment, end)))
            return NULL;
        segment->raw.size = (size_t)(stop - at);
    }
    if (syntax->terminator.bytes[0] == '\n')
        segment->raw.size -= stop[-1] == '\r';
    return stop + syntax->terminator.size;
}

static void split_slowly(const mc_edi_syntax *syntax, mc_text rest, mc_edi_elements *elements) {
    size_t last = elements->binary_at ? elements->binary_at : MC_EDI_MOST_ELEMENTS + 1;
    for (elements->count = 0; rest.size && elements->count < last;)
        elements->items[elements->count++] = mc_edi_take(syntax, syntax->element, &rest);
    elements->items[elements->count++] = rest;
    elements->plain = false;
}

/* A segment that holds only printable ASCII, and no release character or repetition, is split by vector. */
static bool split_plain(const mc_edi_syntax *syntax, mc_text raw, mc_edi_elements *elements) {
    mc_text *item = elements->items;
    const char *start = raw.data;
    for (size_t done = 0; done < raw.size; done += MC_VECTOR_SIZE) {
        mc_vector bytes = mc_vector_load(raw.data + done);
        size_t left = raw.size - done;
        uint64_t inside = (UINT64_C(1) << (left < MC_VECTOR_SIZE ? left : MC_VECTOR_SIZE)) - 1;
        uint64_t marks = mc_vector_mask(mc_vector_equals(bytes, syntax->element.bytes[0])) & inside;
        mc_vector odd = (mc_vector)((mc_signed_vector)bytes <= '\r') |
                        mc_vector_equals(bytes, syntax->release.bytes[0]) |
                        mc_vector_equals(bytes, syntax->repetition.bytes[0]);
        if (mc_vector_mask(odd) & inside & ~marks ||
            item - elements->items > MC_EDI_MOST_ELEMENTS - MC_VECTOR_SIZE)
            return false;
        for (; marks; marks &= marks - 1) {
            const char *mark = raw.data + done + __builtin_ctzll(marks);
            *item++ = (mc_text){start, (size_t)(mark - start)};
            start = mark + 1;
        }
    }
    *item++ = (mc_text){start, (size_t)(raw.data + raw.size - start)};
    elements->count = (size_t)(item - elements->items);
    elements->plain = true;
    return true;
}

void mc_edi_split(const mc_edi_syntax *syntax, const mc_edi_segment *segment, mc_edi_elements *elements) {
    elements->binary_at = binary_position(syntax, segment->tag);
    if (elements->binary_at || syntax->element.size > 1 || !split_plain(syntax, segment->raw, elements))
        split_slowly(syntax, segment->raw, elements);
}

static mc_text unescaped(mc_task *task, const mc_edi_syntax *syntax, mc_text raw) {
    char *out = mc_arena_room(&task->arena, raw.size);
    bool released = false;
    for (size_t i = 0; i < raw.size; i++) {
        if (mc_is_line_end(raw.data[i]))
            continue;
        released = !released && is_release(syntax, raw.data[i]);
        *out = raw.data[i];
        out += !released;
    }
    return mc_text_claim(task, out);
}

static mc_text spelt_in_utf8(mc_task *task, const mc_edi_alphabet *alphabet, mc_text text) {
    char *out = mc_arena_room(&task->arena, text.size * sizeof *alphabet->characters);
    for (size_t i = 0; i < text.size; i++) {
        unsigned byte = (unsigned char)text.data[i];
        if (byte < 0x80) {
            *out++ = (char)byte;
        } else if (*alphabet->characters[byte - 0x80]) {
            out = stpcpy(out, alphabet->characters[byte - 0x80]);
        } else {
            mc_fail(
                task, "encoding",
                "the byte 0x%02X is not a character of %s; name the file's true encoding, as in encoding: "
                "\"windows-1252\"",
                byte, alphabet->charset->name);
            break;
        }
    }
    return mc_text_claim(task, out);
}

mc_text mc_edi_decode(mc_task *task, const mc_edi_syntax *syntax, mc_text raw) {
    const mc_edi_alphabet *alphabet = syntax->alphabet;
    mc_text text = unescaped(task, syntax, raw);
    if (mc_is_ascii(text))
        return text;
    bool is_utf8 = mc_utf8_valid_size(text.data, text.size) == text.size;
    if (alphabet && !is_utf8)
        return spelt_in_utf8(task, alphabet, text);
    if (alphabet)
        mc_fail(task, "encoding",
                "%s looks like UTF-8, but the interchange declares %s; add encoding: \"UTF-8\" or encoding: "
                "\"%s\"",
                mc_show(task, text.data, text.size), alphabet->charset->name, alphabet->charset->encoding);
    else if (!is_utf8)
        mc_fail(task, "encoding", "%s is not UTF-8; name the file's encoding, as in encoding: \"ISO-8859-1\"",
                mc_show(task, text.data, text.size));
    return task->failed ? (mc_text){"", 0} : text;
}

mc_text mc_edi_code(mc_task *task, const mc_edi_syntax *syntax, const mc_edi_elements *elements,
                    int position) {
    mc_text code = mc_edi_component(syntax, mc_edi_element(elements, position), 1);
    if (!elements->plain)
        code = unescaped(task, syntax, code);
    bool padded = code.size && (code.data[0] == ' ' || code.data[code.size - 1] == ' ');
    return padded ? mc_text_without_blanks(code) : code;
}
