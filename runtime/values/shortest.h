/* The shortest decimal digits that read back as a float or a double, and of those the closest. */
#ifndef MC_VALUES_SHORTEST_H
#define MC_VALUES_SHORTEST_H

#include <stdint.h>

/* digits * 10^exponent. `digits` does not end in a zero, unless it is zero. */
typedef struct mc_shortest {
    uint64_t digits;
    int exponent;
} mc_shortest;

/* Of a finite value, without its sign. */
mc_shortest mc_double_shortest(double value);
mc_shortest mc_float_shortest(float value);

#endif
