/* The tokenizer. Text is raw, as it stands in the file, until mc_edi_decode has seen it. CR and LF mean
   nothing unless they end segments, and 32 bytes after any raw text must be readable. */
#ifndef MC_FORMATS_EDI_SEGMENT_H
#define MC_FORMATS_EDI_SEGMENT_H

#include "base/task.h"
#include "formats/edi/dialect.h"

/* A delimiter: one byte or one character of UTF-8. Zeroed is none. */
typedef struct mc_edi_mark {
    char bytes[4];
    uint8_t size;
} mc_edi_mark;

/* The bytes from 0x80 up of a character set, each as UTF-8; empty where it has no character. */
typedef struct mc_edi_alphabet {
    const mc_edi_charset *charset;
    char characters[128][4];
    struct mc_edi_alphabet *next;
} mc_edi_alphabet;

typedef struct mc_edi_syntax {
    const mc_edi_dialect *dialect;
    mc_edi_mark element, component, repetition, terminator;
    mc_edi_mark release;             /* one byte */
    const mc_edi_alphabet *alphabet; /* NULL for UTF-8 */
} mc_edi_syntax;

typedef struct mc_edi_segment {
    mc_edi_tag tag;
    mc_text raw; /* from the tag up to the terminator */
} mc_edi_segment;

/* Finds the next segment and gives the place after it, or NULL if none ends before `end`. If the input ends
   there, which is `last`, its final segment needs no terminator. */
const char *mc_edi_find_segment(const mc_edi_syntax *syntax, const char *at, const char *end, bool last,
                                mc_edi_segment *segment);

typedef struct mc_edi_elements {
    size_t count;                            /* the tag is element 0 */
    mc_text items[MC_EDI_MOST_ELEMENTS + 2]; /* the very last stands for all further ones */
    bool plain;                              /* there is no repetition, and nothing to decode */
    size_t binary_at;                        /* the element that is counted bytes and has no parts, or 0 */
} mc_edi_elements;

void mc_edi_split(const mc_edi_syntax *syntax, const mc_edi_segment *segment, mc_edi_elements *elements);

static inline mc_text mc_edi_element(const mc_edi_elements *elements, int position) {
    return (size_t)position < elements->count ? elements->items[position] : (mc_text){"", 0};
}

/* Takes a repetition or a component, and the mark after it, off the front of `rest`. */
mc_text mc_edi_take(const mc_edi_syntax *syntax, mc_edi_mark mark, mc_text *rest);

/* Counts from 1. */
mc_text mc_edi_component(const mc_edi_syntax *syntax, mc_text raw, int position);

/* Whether raw text holds nothing but delimiters. */
bool mc_edi_is_empty(const mc_edi_syntax *syntax, mc_text raw);

/* As UTF-8, without release characters and line ends, in the task's arena. Bytes that are not of the
   character set are a row error. */
mc_text mc_edi_decode(mc_task *task, const mc_edi_syntax *syntax, mc_text raw);

/* An element's first component, such as a code or a control number, without the blanks around it. Its bytes
   are not checked. */
mc_text mc_edi_code(mc_task *task, const mc_edi_syntax *syntax, const mc_edi_elements *elements,
                    int position);

#endif
