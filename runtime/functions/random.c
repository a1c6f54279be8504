#include "functions/random.h"

#include "base/task.h"
#include <sys/random.h>

uint64_t mc_random_bits(void) {
    static _Thread_local uint64_t stock[32]; /* 256 bytes, the most that one call may ask for */
    static _Thread_local size_t left;
    if (left == 0) {
        if (getentropy(stock, sizeof stock) != 0)
            mc_die("the system gives no random numbers");
        left = sizeof stock / sizeof *stock;
    }
    return stock[--left];
}

uint64_t mc_random_below(uint64_t bound) {
    for (;;) {
        uint64_t bits = mc_random_bits(), value = bits % bound;
        if (bits - value <= -bound) /* else it lies in the last, incomplete run of `bound` values */
            return value;
    }
}
