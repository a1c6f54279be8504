#include "functions/text/character.h"

#include <unicase.h>
#include <unictype.h>

uint32_t mc_char_code(mc_task *task, mc_text character) {
    size_t end = 0;
    uint32_t code = character.size > 0 ? mc_next_code_point(character, &end) : 0;
    if (end == 0 || end != character.size)
        mc_fail(task, "argument", "%s is not one character", mc_show(task, character.data, character.size));
    return code;
}

mc_text mc_char_of(mc_task *task, int32_t code) {
    if (!mc_is_code_point(code)) {
        mc_fail(task, "argument", "%d is not the code of a character", code);
        return (mc_text){0};
    }
    return mc_text_claim(task, mc_put_code_point(mc_arena_room(&task->arena, 4), (uint32_t)code));
}

bool mc_is_unicode_letter(uint32_t code) {
    return code < 0x80 ? mc_is_ascii_letter((char)code) : uc_is_general_category(code, UC_CATEGORY_L);
}

bool mc_is_unicode_digit(uint32_t code) {
    return code < 0x80 ? mc_is_digit((char)code) : uc_is_general_category(code, UC_CATEGORY_Nd);
}

bool mc_char_is_letter(mc_task *task, mc_text character) {
    return mc_is_unicode_letter(mc_char_code(task, character));
}

bool mc_char_is_digit(mc_task *task, mc_text character) {
    return mc_is_unicode_digit(mc_char_code(task, character));
}

bool mc_char_is_letter_or_digit(mc_task *task, mc_text character) {
    uint32_t code = mc_char_code(task, character);
    return mc_is_unicode_letter(code) || mc_is_unicode_digit(code);
}

bool mc_char_is_alphabetic(mc_task *task, mc_text character) {
    return uc_is_property_alphabetic(mc_char_code(task, character));
}

bool mc_char_is_upper(mc_task *task, mc_text character) {
    return uc_is_property_uppercase(mc_char_code(task, character));
}

bool mc_char_is_lower(mc_task *task, mc_text character) {
    return uc_is_property_lowercase(mc_char_code(task, character));
}

bool mc_char_is_whitespace(mc_task *task, mc_text character) {
    return mc_is_whitespace(mc_char_code(task, character));
}

bool mc_char_is_space(mc_task *task, mc_text character) {
    return uc_is_general_category(mc_char_code(task, character), UC_CATEGORY_Z);
}

bool mc_char_is_control(mc_task *task, mc_text character) {
    uint32_t code = mc_char_code(task, character);
    return code < ' ' || (code >= 0x7F && code <= 0x9F);
}

mc_text mc_char_upper(mc_task *task, mc_text character) {
    return mc_char_of(task, (int32_t)uc_toupper(mc_char_code(task, character)));
}

mc_text mc_char_lower(mc_task *task, mc_text character) {
    return mc_char_of(task, (int32_t)uc_tolower(mc_char_code(task, character)));
}

/* Digits of any script, then the Latin letters, in their full-width forms too; else -1. */
static int32_t digit_value(uint32_t code) {
    if (code >= 0xFF21 && code <= 0xFF5A)
        code -= 0xFF21 - 'A';
    uint32_t letter = (code | 0x20) - 'a';
    return letter < 26 ? 10 + (int32_t)letter : uc_decimal_value(code);
}

int32_t mc_char_numeric_value(mc_task *task, mc_text character) {
    uint32_t code = mc_char_code(task, character);
    int32_t digit = digit_value(code);
    if (digit >= 0)
        return digit;
    uc_fraction_t value = uc_numeric_value(code);
    if (value.denominator == 0)
        return -1;
    return value.denominator == 1 && value.numerator >= 0 ? value.numerator : -2;
}

int32_t mc_char_digit(mc_task *task, mc_text character, int32_t radix) {
    int32_t digit = digit_value(mc_char_code(task, character));
    return radix >= 2 && radix <= 36 && digit < radix ? digit : -1;
}

mc_text mc_char_for_digit(int32_t digit, int32_t radix) {
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    bool valid = radix >= 2 && radix <= 36 && digit >= 0 && digit < radix;
    return (mc_text){digits + (valid ? digit : 36), 1};
}
