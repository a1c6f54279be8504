/* Grows an outline of segments and loops, by placing each segment where the runtime's binder will. A new
   place can draw segments that were placed elsewhere before, so a sample is gone through until its outlines
   stay the same. */
#ifndef MAPC_INFER_EDI_LOOPS_H
#define MAPC_INFER_EDI_LOOPS_H

#include "formats/edi/stream.h"
#include "infer/edi_segments.h"

/* The transaction, or a segment, loop or level in it. */
typedef struct Outline {
    mc_edi_tag tag;
    const char *level;                /* the code in HL03 */
    const struct LoopRule *rule;      /* if it opens a loop */
    VECTOR(struct Outline *) members; /* after the opening segment */
    VECTOR(struct Outline *) levels;
    bool stands_for_levels; /* among the transaction's members. A level has its own levels last. */

    /* From the present pass. */
    SegmentEvidence segment;
    uint64_t instances, holders, last_holder;
    bool repeats;
} Outline;

/* Each is the way out if the one before it does not fit the sample. */
typedef enum Nesting { NEST_LEVELS, NEST_LOOPS, NEST_NOTHING } Nesting;

typedef struct Outlining {
    Nesting nesting;
    size_t additions; /* to any outline, in all passes */
    bool is_misfit;   /* this nesting cannot hold the sample */
} Outlining;

/* On a fault it gives the segment to blame, and otherwise NULL. */
const mc_edi_segment *outline_transaction(Outlining *outlining, Outline *outline, mc_task *task,
                                          const mc_edi_transaction *transaction);

/* Forgets the counts, and makes a plain segment of each loop that has held nothing else. */
void restart_outline(Outline *outline);

#endif
