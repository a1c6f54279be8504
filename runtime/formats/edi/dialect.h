/* What tells X12 from EDIFACT. */
#ifndef MC_FORMATS_EDI_DIALECT_H
#define MC_FORMATS_EDI_DIALECT_H

#include "values/value.h"

enum { MC_EDI_TAG_SIZE = 7, MC_EDI_MOST_ELEMENTS = 99 };

/* A segment's name. The code is 0 for a segment that has none. */
typedef union mc_edi_tag {
    char name[8];
    uint64_t code;
} mc_edi_tag;

#define MC_EDI_TAG(literal) ((mc_edi_tag){literal})

static inline bool mc_edi_is_tag_character(char character) {
    return ((unsigned char)(character - 'A') < 26) | ((unsigned char)(character - '0') < 10);
}

mc_edi_tag mc_edi_tag_of(mc_text name); /* none, unless it is two to seven capitals or digits */

typedef enum mc_edi_depth {
    MC_EDI_INTERCHANGE,
    MC_EDI_GROUP,
    MC_EDI_TRANSACTION,
    MC_EDI_DEPTHS
} mc_edi_depth;

/* One of the three envelopes. Its trailer holds a count, and then repeats the header's control number. */
typedef struct mc_edi_wrapper {
    const char *noun;
    mc_edi_tag header, trailer;
    int control_at;
} mc_edi_wrapper;

typedef struct mc_edi_dialect {
    bool edifact;
    const char *name, *format; /* in messages, and in a job */
    mc_edi_wrapper wrappers[MC_EDI_DEPTHS];
    int type_at;         /* in a transaction's header */
    mc_edi_tag section;  /* the segment that ends all loops */
    const char *service; /* the tags that may stand between transactions */
} mc_edi_dialect;

extern const mc_edi_dialect mc_x12_dialect, mc_edifact_dialect;

/* The dialect of a file that starts so, or NULL. */
const mc_edi_dialect *mc_edi_dialect_of(mc_text start);

/* Skips what may stand before a segment: blanks, control characters and byte order marks. */
const char *mc_edi_skip_padding(const char *at, const char *end);

static inline bool mc_edi_is_envelope(const mc_edi_dialect *dialect, mc_edi_tag tag) {
    bool found = false;
    _Pragma("GCC unroll 3") for (int depth = 0; depth < MC_EDI_DEPTHS; depth++) found |=
        (tag.code == dialect->wrappers[depth].header.code) |
        (tag.code == dialect->wrappers[depth].trailer.code);
    return found;
}

/* A value of the envelope, which a job spells as ISA06 or UNB02-1. */
typedef struct mc_edi_address {
    mc_edi_depth depth;
    int element, component;
} mc_edi_address;

bool mc_edi_address_parse(const mc_edi_dialect *dialect, const char *spelling, mc_edi_address *address);

/* The character sets of EDIFACT. */
typedef struct mc_edi_charset {
    const char *name;
    const char *encoding; /* NULL for ASCII and UTF-8 */
    bool basic, capitals; /* it is a part of ASCII; and has no small letters */
} mc_edi_charset;

const mc_edi_charset *mc_edi_charset_named(mc_text name); /* or NULL */

#endif
