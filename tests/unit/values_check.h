/* What the tests of values share: a seeded generator and a check that names its case. */
#ifndef TESTS_VALUES_CHECK_H
#define TESTS_VALUES_CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition, ...)                                                                                \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            printf("line %d: %s fails for ", __LINE__, #condition);                                          \
            printf(__VA_ARGS__);                                                                             \
            puts("");                                                                                        \
            exit(1);                                                                                         \
        }                                                                                                    \
    } while (0)

static inline uint64_t random_bits(void) {
    static uint64_t state = 88172645463325252;
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static inline int random_below(int bound) {
    return (int)((random_bits() >> 20) % (uint64_t)bound);
}

/* The first argument multiplies the number of random cases. */
static inline long rounds(int count, char **arguments, long usual) {
    return usual * (count > 1 ? strtol(arguments[1], NULL, 10) : 1);
}

#endif
