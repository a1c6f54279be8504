/* From the elements of a segment to the members of a record. */
#ifndef MC_FORMATS_EDI_VALUES_H
#define MC_FORMATS_EDI_VALUES_H

#include "formats/edi/plan.h"
#include "formats/edi/segment.h"

typedef struct mc_edi_reading {
    mc_task *task;
    const mc_edi_syntax *syntax;
    mc_edi_elements elements;
    const mc_edi_place *blamed; /* after a row error */
} mc_edi_reading;

/* Fills members of a zeroed record. A row error has the path from that record on. */
bool mc_edi_read_places(mc_edi_reading *reading, const mc_edi_place *places, size_t count, char *record);

/* The same for a value in the header of an envelope, which may be absent. */
bool mc_edi_read_envelope(mc_edi_reading *reading, const mc_edi_segment *header, const mc_edi_place *place,
                          char *record);

#endif
