/* Java's Character. A char is a text of one code point; any other text fails. */
#ifndef MC_FUNCTIONS_TEXT_CHARACTER_H
#define MC_FUNCTIONS_TEXT_CHARACTER_H

#include "functions/text/strings.h"

uint32_t mc_char_code(mc_task *task, mc_text character);
mc_text mc_char_of(mc_task *task, int32_t code);

bool mc_is_unicode_letter(uint32_t code);
bool mc_is_unicode_digit(uint32_t code);

bool mc_char_is_letter(mc_task *task, mc_text character);
bool mc_char_is_digit(mc_task *task, mc_text character);
bool mc_char_is_letter_or_digit(mc_task *task, mc_text character);
bool mc_char_is_alphabetic(mc_task *task, mc_text character);
bool mc_char_is_upper(mc_task *task, mc_text character);
bool mc_char_is_lower(mc_task *task, mc_text character);
bool mc_char_is_whitespace(mc_task *task, mc_text character);
bool mc_char_is_space(mc_task *task, mc_text character);
bool mc_char_is_control(mc_task *task, mc_text character);
mc_text mc_char_upper(mc_task *task, mc_text character);
mc_text mc_char_lower(mc_task *task, mc_text character);
int32_t mc_char_numeric_value(mc_task *task, mc_text character);
int32_t mc_char_digit(mc_task *task, mc_text character, int32_t radix);
mc_text mc_char_for_digit(int32_t digit, int32_t radix);

#endif
