/* One column of some rows, on its way to the same column of a writer's cells. */
#ifndef MC_FORMATS_TABLE_STRIP_H
#define MC_FORMATS_TABLE_STRIP_H

#include "engine/stage.h"

typedef struct mc_strip {
    const char *slots;
    size_t row_size, count;
    mc_text *cells;
    size_t cell_stride;
} mc_strip;

/* Prints all the strip's values into the arena, null as its zero, and gives a bound of their size. It gives
   0, and does nothing, unless they are numbers or dates of the usual sizes. */
size_t mc_print_numbers_base(mc_arena *arena, mc_kind kind, mc_strip strip);
size_t mc_print_numbers_avx2(mc_arena *arena, mc_kind kind, mc_strip strip);

#endif
