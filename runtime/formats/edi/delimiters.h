/* How an interchange declares its syntax. */
#ifndef MC_FORMATS_EDI_DELIMITERS_H
#define MC_FORMATS_EDI_DELIMITERS_H

#include "formats/edi/segment.h"

/* No declaration is longer, however it is wrapped. */
enum { MC_EDI_DECLARATION_SIZE = 1024 };

/* Whether the text starts with the tag, which may be wrapped. */
bool mc_edi_starts_with(mc_text text, const char *tag);

/* These read the declaration that `text` starts with, and give the place after it, or NULL on a fault. */
const char *mc_edi_read_isa(mc_task *task, mc_text text, mc_edi_syntax *syntax, mc_edi_segment *segment);
const char *mc_edi_read_una(mc_task *task, mc_text text, mc_edi_syntax *syntax);

/* For EDIFACT that starts with `text` and has no UNA. */
mc_edi_syntax mc_edi_default_syntax(mc_text text);

/* Ends the step unless the delimiters differ from one another and from letters, digits and the blank. */
bool mc_edi_check_delimiters(mc_task *task, const mc_edi_syntax *syntax);

/* The value of an option: one character, or none. */
mc_edi_mark mc_edi_mark_of_option(mc_task *task, const char *name, mc_text value);

/* NULL for a character set that is read as UTF-8. `known` lists the alphabets that `arena` holds already. */
const mc_edi_alphabet *mc_edi_alphabet_for(mc_arena *arena, mc_edi_alphabet **known,
                                           const mc_edi_charset *charset);

#endif
