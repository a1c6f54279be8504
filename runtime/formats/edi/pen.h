/* Writes segments. Values come in the order of their positions, and separators only where one follows. */
#ifndef MC_FORMATS_EDI_PEN_H
#define MC_FORMATS_EDI_PEN_H

#include "base/buffer.h"
#include "formats/edi/segment.h"

/* Each delimiter is one byte. */
typedef struct mc_edi_style {
    mc_edi_syntax syntax;
    const mc_edi_charset *charset; /* NULL for X12 */
    char decimal;
    char ending[4]; /* the terminator and the line end */
    size_t ending_size;
    uint8_t special[256]; /* not zero for each byte that needs a closer look */
} mc_edi_style;

/* Completes a style whose syntax and character set are chosen. */
void mc_edi_style_finish(mc_edi_style *style, mc_task *task, mc_text newline);

/* A component of 0 is the whole element. Repetitions count from 0. */
typedef struct mc_edi_position {
    int element, component;
    size_t repetition;
} mc_edi_position;

typedef struct mc_edi_pen {
    const mc_edi_style *style;
    mc_task *task;
    mc_buffer *out;
    mc_edi_position at; /* of the last value */
    uint64_t segments;  /* that have ended */
} mc_edi_pen;

void mc_edi_begin_segment(mc_edi_pen *pen, mc_edi_tag tag);
void mc_edi_end_segment(mc_edi_pen *pen);

/* Text that the syntax cannot carry is a row error. */
bool mc_edi_put(mc_edi_pen *pen, mc_edi_position position, mc_text text);

/* As it stands, such as a delimiter in ISA. */
void mc_edi_put_raw(mc_edi_pen *pen, int element, mc_text raw);

void mc_edi_put_number(mc_edi_pen *pen, int element, uint64_t number);

#endif
