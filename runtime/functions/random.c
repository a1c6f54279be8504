#include "functions/random.h"

#include "base/task.h"
#include <errno.h>
#include <sys/random.h>

uint64_t mc_random_bits(void) {
    static _Thread_local uint64_t stock[512];
    static _Thread_local size_t left;
    while (left == 0) {
        ssize_t size = getrandom(stock, sizeof stock, 0);
        if (size < 0 && errno != EINTR)
            mc_die("the system gives no random numbers");
        left = size < 0 ? 0 : (size_t)size / sizeof *stock;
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
