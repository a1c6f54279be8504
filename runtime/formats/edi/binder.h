/* From the segments of a transaction to a row: which loop is open, and which field a segment belongs to. */
#ifndef MC_FORMATS_EDI_BINDER_H
#define MC_FORMATS_EDI_BINDER_H

#include "formats/edi/stream.h"
#include "formats/edi/values.h"

/* The row, or a loop or level that is open in it. */
typedef struct mc_edi_frame {
    const mc_edi_loop *loop;
    const mc_edi_step *step; /* that opened it; NULL for the row, and for a level that the schema skips */
    size_t index;            /* in the step's list */
    char *record;
    bool *seen; /* for each of the loop's steps */
    int stage;
    mc_text level_id;
} mc_edi_frame;

/* For one thread. The caller sets `plan` and the task of `reading`. */
typedef struct mc_edi_binder {
    const mc_edi_plan *plan;
    mc_edi_reading reading;
    const mc_edi_transaction *transaction;
    const mc_edi_segment *segment; /* in hand; after a row error, the one to blame */
    bool is_split;
    const mc_edi_step *passed_over; /* a required step whose segment came too late */
    size_t depth;
    mc_edi_frame frames[MC_TREE_DEPTH_LIMIT];
} mc_edi_binder;

/* Fills the row, or gives a row error with its path. Text is not copied. */
bool mc_edi_bind(mc_edi_binder *binder, const mc_edi_transaction *transaction, mc_origin origin, void *row);

#endif
