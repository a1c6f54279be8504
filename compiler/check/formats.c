/* The list of formats. Each is defined, with its options, in a file of check/formats/. */
#include "check/formats.h"

extern const Format generate_format;
extern const Format rows_format;

const Format *const formats[] = {
    &generate_format,
    &rows_format,
    NULL,
};
