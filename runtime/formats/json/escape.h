/* Values as JSON carries them. */
#ifndef MC_FORMATS_JSON_ESCAPE_H
#define MC_FORMATS_JSON_ESCAPE_H

#include "formats/tree/output.h"

#include "formats/json/specials.h"

char *mc_json_write_escaped(const mc_tree_output *output, char *at, mc_text text);

/* Without its quotes. It needs room for a printed scalar, and leaves room for a few marks. */
MC_TREE_INLINE char *mc_json_write_text(const mc_tree_output *output, char *at, mc_text text) {
    return mc_tree_copy_short(output->task, at, text, mc_json_specials)
               ? at + text.size
               : mc_json_write_escaped(output, at, text);
}

/* Whether a printed float or double is NaN or infinite. */
static inline bool mc_json_is_no_number(mc_text printed) {
    return printed.size > 0 && printed.data[printed.size - 1] > '9';
}

void mc_json_refuse_number(mc_task *task, mc_text printed) __attribute__((cold));

/* Whether a scalar is written as a string. */
static inline bool mc_json_is_quoted(const mc_field *field, mc_kind kind) {
    return field->format || kind == MC_KIND_TEXT || kind == MC_KIND_DATE || kind == MC_KIND_DATETIME;
}

#endif
