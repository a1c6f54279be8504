#include "formats/edi/values.h"

#include "formats/tree/binder.h"
#include "values/date_layout.h"
#include "values/text.h"

static bool are_digits(const char *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (!mc_is_digit(data[i]))
            return false;
    return size > 0;
}

/* CCYYMMDD, then perhaps HHMM and SS. Six digits can be other things than YYMMDD in an EDIFACT message. */
static bool store_time(const mc_edi_reading *reading, const mc_tree_value *value, mc_text text, char *slot) {
    mc_task *task = reading->task;
    bool short_year = text.size == 6 && (!reading->syntax->dialect->edifact || value->column.field->envelope);
    if (!are_digits(text.data, text.size))
        return mc_tree_store(task, value, text, slot);
    if (!short_year && text.size != 8 && text.size != 12 && text.size != 14) {
        mc_fail(task, "format",
                "%s is not CCYYMMDD or CCYYMMDDHHMM; give its pattern, as in @format(\"yyMMddHHmm\")",
                mc_show(task, text.data, text.size));
        return false;
    }
    const char *rest = text.data + (short_year ? 0 : 2);
    int year = mc_pair_at(rest), month = mc_pair_at(rest + 2), day = mc_pair_at(rest + 4);
    year += 100 * (!short_year ? mc_pair_at(text.data) : year < 50 ? 20 : 19);
    int hour = text.size > 8 ? mc_pair_at(rest + 6) : 0, minute = text.size > 8 ? mc_pair_at(rest + 8) : 0;
    int second = text.size > 12 ? mc_pair_at(rest + 10) : 0;
    bool exists = mc_date_exists(year, month, day) && hour < 24 && minute < 60 && second < 60;
    if (!exists || (value->kind == MC_KIND_DATE && hour + minute + second > 0)) {
        mc_fail(task, "format", "%s is not a date: %s", mc_show(task, text.data, text.size),
                exists ? "it has a time of day; make the column a datetime" : "there is no such day or time");
        return false;
    }
    mc_date date = mc_date_of(year, month, day);
    slot = mc_tree_fill(task, value, slot);
    if (value->kind == MC_KIND_DATE)
        *(mc_date *)(void *)slot = date;
    else
        *(mc_datetime *)(void *)slot = mc_date_to_datetime(date) + mc_time_of(hour, minute, second);
    return true;
}

static mc_text with_implied_point(mc_task *task, mc_text text, size_t implied) {
    size_t sign = *text.data == '-' || *text.data == '+', digits = text.size - sign;
    if (!are_digits(text.data + sign, digits)) {
        mc_fail(task, "format", "%s is not a number with %zu implied decimals, which has only digits",
                mc_show(task, text.data, text.size), implied);
        return text;
    }
    size_t zeros = digits > implied ? 0 : implied + 1 - digits;
    char *out = mc_arena_room(&task->arena, text.size + zeros + 1);
    *out = *text.data;
    memset(out + sign, '0', zeros);
    char *point = mc_text_copy(out + sign + zeros, (mc_text){text.data + sign, digits}) - implied;
    memmove(point + 1, point, implied);
    *point = '.';
    return mc_text_claim(task, point + 1 + implied);
}

/* EDIFACT groups no thousands, so a comma can only be the decimal mark. */
static mc_text with_point_for_comma(mc_task *task, mc_text text) {
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] == ',') {
            char *copy = mc_arena_copy(&task->arena, text.data, text.size);
            copy[i] = '.';
            return (mc_text){copy, text.size};
        }
    return text;
}

static bool store_text(const mc_edi_reading *reading, const mc_tree_value *value, mc_text text, char *slot) {
    mc_task *task = reading->task;
    if (value->kind != MC_KIND_TEXT && text.size && (*text.data == ' ' || text.data[text.size - 1] == ' '))
        text = mc_text_without_blanks(text);
    if (text.size == 0)
        return (!value->column.fallback && (value->nullable || value->kind == MC_KIND_TEXT)) ||
               mc_column_parse(task, &value->column, text, slot);
    if (value->kind == MC_KIND_TEXT)
        return mc_tree_store(task, value, text, slot);
    if ((value->kind == MC_KIND_DATE || value->kind == MC_KIND_DATETIME) && !value->column.pattern)
        return store_time(reading, value, text, slot);
    if (value->column.field->implied)
        text = with_implied_point(task, text, (size_t)value->column.field->implied);
    else if (reading->syntax->dialect->edifact && value->kind >= MC_KIND_INT &&
             value->kind <= MC_KIND_DECIMAL)
        text = with_point_for_comma(task, text);
    return !task->failed && mc_tree_store(task, value, text, slot);
}

static bool store_raw(const mc_edi_reading *reading, const mc_tree_value *value, mc_text raw, char *slot) {
    if (MC_UNLIKELY(!reading->elements.plain)) {
        raw = mc_edi_decode(reading->task, reading->syntax, raw);
        if (reading->task->failed)
            return false;
    }
    return store_text(reading, value, raw, slot);
}

static bool blame(mc_edi_reading *reading, const mc_edi_place *place) {
    reading->blamed = reading->blamed ? reading->blamed : place;
    mc_tree_blame_member(reading->task, place->member);
    return false;
}

static bool read_composite(mc_edi_reading *reading, const mc_edi_place *place, mc_text raw, char *slot) {
    if (place->value->nullable && mc_edi_is_empty(reading->syntax, raw))
        return true;
    char *record = mc_slot_fill(&reading->task->arena, place->value->column.type, slot);
    for (const mc_edi_place *part = place->parts; part < place->parts + place->part_count; part++)
        if (!store_raw(reading, part->value, mc_edi_component(reading->syntax, raw, part->address.component),
                       record + part->member->offset))
            return blame(reading, part);
    return true;
}

/* X12 has no release character, so its senders leave the component separator in plain text. */
static bool read_one(mc_edi_reading *reading, const mc_edi_place *place, mc_text raw, char *slot) {
    const mc_edi_syntax *syntax = reading->syntax;
    if (place->value->kind == MC_KIND_RECORD)
        return read_composite(reading, place, raw, slot);
    if (place->address.component)
        return store_raw(reading, place->value, mc_edi_component(syntax, raw, place->address.component),
                         slot);
    mc_text rest = raw,
            first = syntax->dialect->edifact ? mc_edi_take(syntax, syntax->component, &rest) : raw;
    if (first.size == raw.size || mc_edi_is_empty(syntax, rest))
        return store_raw(reading, place->value, first, slot);
    mc_fail(reading->task, "repeated", "%s has several components; name one, as in %s",
            mc_show(reading->task, raw.data, raw.size),
            place->member->field->envelope ? "@envelope(\"UNB02-1\")" : "@element(2, 1)");
    return false;
}

/* Empty repetitions at the end do not count. */
static size_t count_repetitions(const mc_edi_syntax *syntax, mc_text rest) {
    size_t count = 0;
    for (size_t seen = 1; rest.size; seen++)
        if (!mc_edi_is_empty(syntax, mc_edi_take(syntax, syntax->repetition, &rest)))
            count = seen;
    return count;
}

static bool read_repetitions(mc_edi_reading *reading, const mc_edi_place *place, mc_text rest, char *slot) {
    const mc_edi_syntax *syntax = reading->syntax;
    size_t count = count_repetitions(syntax, rest), size = place->value->size;
    if (count == 0)
        return true;
    char *items = mc_arena_zeroed(&reading->task->arena, count * size);
    *(mc_list *)(void *)mc_tree_fill(reading->task, &place->member->value, slot) = (mc_list){items, count};
    for (size_t i = 0; i < count; i++)
        if (!read_one(reading, place, mc_edi_take(syntax, syntax->repetition, &rest), items + i * size)) {
            mc_tree_blame_item(reading->task, i);
            return false;
        }
    return true;
}

static bool read_binary(const mc_edi_reading *reading, const mc_edi_place *place, mc_text bytes, char *slot) {
    if (place->value->kind == MC_KIND_TEXT && !place->repeats &&
        mc_utf8_valid_size(bytes.data, bytes.size) == bytes.size)
        return store_text(reading, place->value, bytes, slot);
    mc_fail(reading->task, "encoding", "binary data can be read only as one string, and only if it is UTF-8");
    return false;
}

static bool read_place(mc_edi_reading *reading, const mc_edi_place *place, char *slot) {
    const mc_edi_syntax *syntax = reading->syntax;
    mc_text raw = mc_edi_element(&reading->elements, place->address.element);
    if (MC_UNLIKELY(reading->elements.binary_at == (size_t)place->address.element))
        return read_binary(reading, place, raw, slot);
    if (place->repeats)
        return read_repetitions(reading, place, raw, slot);
    if (MC_LIKELY(reading->elements.plain))
        return read_one(reading, place, raw, slot);
    mc_text rest = raw, first = mc_edi_take(syntax, syntax->repetition, &rest);
    if (mc_edi_is_empty(syntax, rest))
        return read_one(reading, place, first, slot);
    mc_fail(reading->task, "repeated",
            "%s repeats, but the field holds one value; make it a list, or add repetition: \"\" if this is "
            "plain text",
            mc_show(reading->task, raw.data, raw.size));
    return false;
}

bool mc_edi_read_places(mc_edi_reading *reading, const mc_edi_place *places, size_t count, char *record) {
    for (const mc_edi_place *place = places; place < places + count; place++)
        if (MC_UNLIKELY(!read_place(reading, place, record + place->member->offset)))
            return blame(reading, place);
    return true;
}

/* ISA is padded, and holds the delimiters themselves. */
bool mc_edi_read_envelope(mc_edi_reading *reading, const mc_edi_segment *header, const mc_edi_place *place,
                          char *record) {
    const mc_edi_syntax *syntax = reading->syntax;
    if (header->tag.code != MC_EDI_TAG("ISA").code) {
        mc_edi_split(syntax, header, &reading->elements);
        return mc_edi_read_places(reading, place, 1, record);
    }
    mc_edi_syntax bare = {.dialect = syntax->dialect, .element = syntax->element};
    mc_edi_split(&bare, header, &reading->elements);
    mc_text text =
        mc_edi_decode(reading->task, &bare, mc_edi_element(&reading->elements, place->address.element));
    return (!reading->task->failed && store_text(reading, place->value, mc_text_without_blanks(text),
                                                 record + place->member->offset)) ||
           blame(reading, place);
}
