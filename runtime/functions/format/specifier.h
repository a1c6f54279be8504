/* A format, cut into its specifiers. */
#ifndef MC_FUNCTIONS_FORMAT_SPECIFIER_H
#define MC_FUNCTIONS_FORMAT_SPECIFIER_H

#include "functions/format/format.h"

#define MC_FLAG_LETTERS "-#+ 0,(<"
enum {
    MC_FLAG_LEFT = 1,
    MC_FLAG_ALTERNATE = 2,
    MC_FLAG_PLUS = 4,
    MC_FLAG_BLANK = 8,
    MC_FLAG_ZEROS = 16,
    MC_FLAG_GROUPS = 32,
    MC_FLAG_PARENTHESES = 64,
    MC_FLAG_SAME_VALUE = 128
};

enum { MC_NOT_GIVEN = -1 };

/* %[index$][flags][width][.precision]conversion */
typedef struct mc_specifier {
    mc_text before, source; /* the plain text that leads up to it, and its own */
    int index;              /* of its value, from 1; 0 if it names none */
    int flags, width, precision;
    char conversion; /* in lower case */
    bool upper;
    char time_field;
} mc_specifier;

struct mc_format {
    mc_specifier *specifiers;
    size_t count;
    mc_text rest;
};

/* Fails the task and gives empty text. */
mc_text mc_specifier_refuse(mc_task *task, const mc_specifier *spec, const char *cause) __attribute__((cold));

static inline bool mc_specifier_takes_value(const mc_specifier *spec) {
    return spec->conversion != '%' && spec->conversion != 'n';
}

#endif
