/* A schema as segments, loops and levels, prepared once for a reader or a writer. Threads may share it. */
#ifndef MC_FORMATS_EDI_PLAN_H
#define MC_FORMATS_EDI_PLAN_H

#include "formats/edi/dialect.h"
#include "formats/tree/plan.h"

/* A member of a segment, of a composite or of the envelope. */
typedef struct mc_edi_place {
    const mc_tree_member *member;
    const mc_tree_value *value; /* the member's, or that of its items */
    bool repeats;
    mc_edi_address address;     /* in a composite, only the component counts */
    struct mc_edi_place *parts; /* of a composite */
    size_t part_count;
} mc_edi_place;

/* A member of a row or of a loop. */
typedef struct mc_edi_step {
    mc_edi_tag tag; /* of its first segment, as is the qualifier */
    mc_text qualifier;
    int qualifier_at;
    /* Steps of one stage may come in any order, and those of earlier stages are over. A loop shares its stage
       only with neighbours of the same tag. */
    int stage;
    bool repeats, required, is_level;
    const mc_tree_member *member;
    const mc_tree_value *value; /* the member's, or that of its items */
    const struct mc_edi_loop *loop;
    mc_edi_place *places; /* of a segment, in the order of their positions */
    size_t place_count;
} mc_edi_step;

/* The row, a loop or a level of HL. */
typedef struct mc_edi_loop {
    const mc_tree_shape *shape;
    bool is_level;
    mc_edi_step *steps; /* a level has those that are levels last */
    size_t count;
    struct mc_edi_loop *next;
} mc_edi_loop;

typedef struct mc_edi_plan {
    mc_tree_plan tree;
    mc_edi_loop *row;
    const mc_edi_step *first_level; /* of the row; NULL if HL is a segment like any other */
    mc_edi_place *envelope;
    size_t envelope_count;
} mc_edi_plan;

#define MC_EDI_LEVEL_TAG MC_EDI_TAG("HL")

/* The compiler has checked the record's annotations. Free the plan with mc_tree_plan_free. */
void mc_edi_plan_build(mc_edi_plan *plan, mc_task *task, const mc_edi_dialect *dialect,
                       const mc_record *record);

#endif
