/* One worker's formatted rows, sorted by the path that each goes to. */
#ifndef MC_IO_TARGETS_HANDS_H
#define MC_IO_TARGETS_HANDS_H

#include "io/path_index.h"
#include "io/targets/writer.h"

/* The rows that wait for one path. It is kept from chunk to chunk. */
typedef struct mc_hand {
    struct mc_hand *next; /* of those with rows, in the order of their first rows */
    void *file;           /* for the caller; NULL at first */
    mc_text text;         /* its data is set by mc_hands_gather */
    size_t rows;
    mc_origin origin; /* of the first row */
    struct mc_hand_group *group;
    size_t path_size;
    char path[];
} mc_hand;

typedef struct mc_hands {
    mc_pen pen;
    mc_hand *first, **last;
    mc_buffer text;   /* in the order in which it was formatted */
    mc_buffer pieces; /* whose each stretch of the text is */
    mc_buffer gathered;
    bool is_gathered, row_ends_mislead;
    mc_path_index by_path;
    mc_arena memory;
} mc_hands;

mc_hands *mc_hands_new(const mc_writer *writer);
void mc_hands_free(mc_hands *self);

/* At most MC_WRITER_ROWS rows. Those that fail are rejected. */
void mc_hands_add(mc_hands *self, mc_stage *stage, mc_batch batch);

void mc_hands_gather(mc_hands *self); /* no rows may be added before the next mc_hands_clear */
void mc_hands_clear(mc_hands *self);

#endif
