/* Chance, from the system's secure generator. It cannot be seeded. */
#ifndef MC_FUNCTIONS_RANDOM_H
#define MC_FUNCTIONS_RANDOM_H

#include <stdint.h>

uint64_t mc_random_bits(void);
uint64_t mc_random_below(uint64_t bound); /* uniform; `bound` is not 0 */

#endif
