/* A number as it is written, and its value in each type. Nothing here reads past the text. */
#ifndef MC_VALUES_NUMERAL_H
#define MC_VALUES_NUMERAL_H

#include "values/digits.h"

typedef struct mc_numeral {
    bool negative;
    mc_text whole, fraction; /* digits; one of them may be empty */
    int64_t exponent;
    uint64_t digits; /* all of them as one number, if there are no more than 19 */
} mc_numeral;

/* Whether the text is [sign] digits [. digits] [e [sign] digits]. */
bool mc_numeral_split(mc_text text, mc_numeral *numeral);

static inline size_t mc_numeral_size(const mc_numeral *numeral) {
    return numeral->whole.size + numeral->fraction.size;
}

/* The value is its digits over 10^scale. */
static inline int64_t mc_numeral_scale(const mc_numeral *numeral) {
    return (int64_t)numeral->fraction.size - numeral->exponent;
}

static inline int mc_numeral_digit(const mc_numeral *numeral, size_t index) {
    size_t whole = numeral->whole.size;
    return (index < whole ? numeral->whole.data[index] : numeral->fraction.data[index - whole]) - '0';
}

typedef enum mc_fit { MC_FITS, MC_TOO_LARGE, MC_TOO_PRECISE } mc_fit;

/* The value times 10^scale, if that is whole and has at most `precision` digits. */
mc_fit mc_numeral_to_units(const mc_numeral *numeral, int precision, int scale, mc_int128 *units);

/* With the scale that was written, less any zeros at the end that 38 digits have no room for. */
mc_fit mc_numeral_to_decimal(const mc_numeral *numeral, mc_decimal *value);

/* Correctly rounded; infinite if it is too large. */
double mc_numeral_to_double(const mc_numeral *numeral);
float mc_numeral_to_float(const mc_numeral *numeral);

#endif
