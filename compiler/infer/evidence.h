/* What the values of one column show about its type. */
#ifndef MAPC_INFER_EVIDENCE_H
#define MAPC_INFER_EVIDENCE_H

#include "infer/starter.h"
#include "values/dates/pattern.h"

/* The ways to read a value without losing any of it. */
typedef enum Readings {
    AS_BOOL = 1,
    AS_INT = 2,
    AS_LONG = 4,
    AS_DECIMAL = 8,
    AS_COMMA_DECIMAL = 16,
    AS_MARKED_NUMBER = 32, /* digits with marks of some kind, which stay text */
    AS_DATE = 64,
    AS_DATETIME = 128,
    AS_ZONED_TIME = 256, /* it stays text */
    AS_PATTERN = 512,
    AS_OTHER_PATTERN = 1024,
    AS_COMPACT_DATE = 2048,
    AS_ANY_EXPONENT = 4096, /* with AS_DECIMAL, where 12E3 cannot be a code */

    AS_TEXT = 0,
    AS_NUMBER = AS_INT | AS_LONG | AS_DECIMAL,
    AS_TIME = AS_DATE | AS_DATETIME | AS_ZONED_TIME | AS_PATTERN | AS_OTHER_PATTERN,
    AS_ANYTHING = AS_BOOL | AS_NUMBER | AS_COMMA_DECIMAL | AS_MARKED_NUMBER | AS_TIME,
} Readings;

/* Zeroed has seen nothing. */
typedef struct Evidence {
    uint64_t count; /* of values that were not empty */
    unsigned readings;
    const mc_date_pattern *patterns[2]; /* from the first value; the second has the month first */
    bool shows_decimal_comma;           /* a comma could not have grouped thousands */
} Evidence;

/* `allowed` is what the format leaves open for this value. It says whether the value counts: blanks alone are
   no value, unless they can only be text or a time. */
bool observe(Evidence *evidence, mc_text text, unsigned allowed);

/* Whether the text, on its own, would be more than text. */
bool looks_like_a_value(mc_text text);

static inline bool needs_reading(const Evidence *evidence, Readings reading) {
    return (evidence->readings & (AS_LONG | reading)) == reading;
}

/* Gives the field its type, and perhaps a pattern or a note. `decimals` are the marks that the job will
   read. */
void conclude(const Evidence *evidence, unsigned decimals, StarterField *field);

#endif
