/* Guesses from a chunk's first quotes where its first record starts. A wrong guess only costs time. */
#ifndef MC_FORMATS_CSV_GUESS_H
#define MC_FORMATS_CSV_GUESS_H

#include "values/value.h"

/* As mc_decoder's `guess_start`. */
size_t mc_csv_guess_start(const void *layout, mc_text lines);

#endif
