/* What the segments in one place of a transaction hold. */
#ifndef MAPC_INFER_EDI_SEGMENTS_H
#define MAPC_INFER_EDI_SEGMENTS_H

#include "formats/edi/segment.h"
#include "infer/evidence.h"

typedef struct ElementEvidence {
    uint64_t values; /* its repetitions count one by one */
    bool repeats;
    VECTOR(Evidence) components;
} ElementEvidence;

/* Zeroed has seen nothing. */
typedef struct SegmentEvidence {
    uint64_t count;
    VECTOR(ElementEvidence) elements;
} SegmentEvidence;

/* What no schema can read fails the task. */
void observe_segment(SegmentEvidence *evidence, mc_task *task, const mc_edi_syntax *syntax,
                     const mc_edi_segment *segment);

/* Its fields are named as in the standards: beg03. */
StarterSchema *conclude_segment(const SegmentEvidence *evidence, const char *name);

#endif
