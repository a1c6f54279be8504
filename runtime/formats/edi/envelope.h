/* The envelopes that a target writes, from its options. */
#ifndef MC_FORMATS_EDI_ENVELOPE_H
#define MC_FORMATS_EDI_ENVELOPE_H

#include "formats/edi/edi.h"
#include "formats/edi/pen.h"

typedef struct mc_edi_sending {
    mc_edi_style style;
    mc_edi_options options; /* with all defaults filled in */
    mc_text header;         /* of each transaction, with a mark for its number */
} mc_edi_sending;

/* A bad option ends the step. What it keeps lives in `arena`. */
void mc_edi_sending_prepare(mc_edi_sending *sending, mc_task *task, mc_arena *arena,
                            const mc_edi_dialect *dialect, const mc_edi_options *options);

/* `file` counts a target's files from 0, and is added to the control number. */
void mc_edi_begin_interchange(const mc_edi_sending *sending, mc_edi_pen *pen, int64_t file);
void mc_edi_end_interchange(const mc_edi_sending *sending, mc_edi_pen *pen, int64_t file,
                            uint64_t transactions);

/* Each holds one mark of the row's number. The pen is new at the start of a transaction. */
void mc_edi_begin_transaction(const mc_edi_sending *sending, mc_edi_pen *pen);
void mc_edi_end_transaction(mc_edi_pen *pen);

#endif
