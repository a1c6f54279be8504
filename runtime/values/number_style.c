#include "values/number_style.h"

#include "values/cursor.h"
#include "values/numeral.h"
#include "values/text.h"

static mc_text decimal_mark(mc_number_style style) {
    return style.decimal.size ? style.decimal : MC_TEXT(".");
}

static bool take_mark(mc_cursor *cursor, mc_text mark) {
    if (mark.size == 0 || (size_t)(cursor->end - cursor->next) < mark.size ||
        !mc_text_equals((mc_text){cursor->next, mark.size}, mark))
        return false;
    cursor->next += mark.size;
    return true;
}

/* Spreadsheets write a blank between groups as a no-break space, wide or narrow. */
static bool take_group_mark(mc_cursor *cursor, mc_text mark) {
    return take_mark(cursor, mark) || (mc_text_equals(mark, MC_TEXT(" ")) &&
                                       (mc_take_word(cursor, "\u00a0") || mc_take_word(cursor, "\u202f")));
}

static size_t copy_digits(mc_cursor *cursor, char **out) {
    size_t count = 0;
    for (; mc_is_digit(mc_cursor_peek(cursor)); count++)
        *(*out)++ = *cursor->next++;
    return count;
}

mc_text mc_number_style_remove(mc_task *task, mc_number_style style, mc_text text) {
    mc_cursor cursor = mc_cursor_of(text);
    char *out = mc_arena_room(&task->arena, text.size);
    if (mc_cursor_peek(&cursor) == '-' || mc_cursor_peek(&cursor) == '+')
        *out++ = *cursor.next++;
    bool may_group = mc_cursor_peek(&cursor) != '0';
    may_group &= copy_digits(&cursor, &out) - 1 < 3;
    while (take_group_mark(&cursor, style.thousands))
        if (!may_group || copy_digits(&cursor, &out) != 3)
            return (mc_text){0};
    if (take_mark(&cursor, decimal_mark(style)))
        *out++ = '.';
    else if (mc_cursor_peek(&cursor) == '.')
        return (mc_text){0};
    return mc_text_claim(task, mc_text_copy(out, (mc_text){cursor.next, (size_t)(cursor.end - cursor.next)}));
}

mc_text mc_number_style_apply(mc_task *task, mc_number_style style, mc_text plain) {
    char *out = mc_arena_room(&task->arena, plain.size * (1 + style.thousands.size) + style.decimal.size);
    size_t first = *plain.data == '-', point = first;
    while (point < plain.size && mc_is_digit(plain.data[point]))
        point++;
    for (size_t i = 0; i < plain.size; i++) {
        if (i > first && i < point && (point - i) % 3 == 0)
            out = mc_text_copy(out, style.thousands);
        if (plain.data[i] == '.')
            out = mc_text_copy(out, decimal_mark(style));
        else
            *out++ = plain.data[i];
    }
    return mc_text_claim(task, out);
}

static bool reads_as(mc_task *task, mc_text text, const char *decimal, const char *thousands) {
    mc_number_style style = {mc_text_of(decimal), mc_text_of(thousands)};
    mc_numeral numeral;
    return mc_numeral_split(mc_number_style_remove(task, style, text), &numeral);
}

const char *mc_number_style_advice(mc_task *task, mc_number_style style, mc_text text) {
    static const struct {
        const char *decimal, *thousands, *advice;
    } styles[] = {
        {".", "", "; its point is not the decimal mark that the option decimal names"},
        {",", "", "; for a decimal comma, add the option decimal: \",\""},
        {".", ",", "; for groups of digits, add the option thousands: \",\""},
        {",", ".", "; for these marks, add the options decimal: \",\", thousands: \".\""},
        {".", " ", "; for groups of digits, add the option thousands: \" \""},
        {",", " ", "; for these marks, add the options decimal: \",\", thousands: \" \""},
        {".", "'", "; for groups of digits, add the option thousands: \"'\""},
    };
    if (style.thousands.size && memmem(text.data, text.size, style.thousands.data, style.thousands.size))
        return mc_number_style_remove(task, style, text).size
                   ? ""
                   : ": the thousands mark is misplaced, as it must stand before each group of three digits";
    if (reads_as(task, text, ",", "") && reads_as(task, text, ".", ","))
        return "; add the option thousands: \",\" if the comma groups digits, or decimal: \",\" if decimals "
               "follow it";
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++)
        if (reads_as(task, text, styles[i].decimal, styles[i].thousands))
            return styles[i].advice;
    return "";
}
