#include "values/power_table.h"

#include <pthread.h>
#include <stdatomic.h>

/* Powers of five have the same bits as powers of ten. 5^342 takes 795, so this leaves 128 to spare. */
enum { LIMBS = 32 };

static mc_uint128 table[2 * MC_POWER_REACH + 1];
static atomic_bool filled;

static mc_uint128 top_bits(const uint32_t *number) {
    int top = LIMBS - 1;
    while (!number[top])
        top--;
    mc_uint128 bits = 0;
    for (int i = 0; i < 4; i++)
        bits = bits << 32 | number[top - i];
    int spare = __builtin_clz(number[top]);
    return bits << spare | (uint64_t)number[top - 4] >> (32 - spare);
}

static void multiply_by_five(uint32_t *number) {
    uint64_t carry = 0;
    for (int i = 0; i < LIMBS; i++) {
        carry += (uint64_t)number[i] * 5;
        number[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

static void divide_by_five(uint32_t *number) {
    uint64_t rest = 0;
    for (int i = LIMBS - 1; i >= 0; i--) {
        rest = rest << 32 | number[i];
        number[i] = (uint32_t)(rest / 5);
        rest %= 5;
    }
}

static void fill(void) {
    uint32_t rising[LIMBS] = {[4] = 1}, falling[LIMBS] = {[LIMBS - 1] = UINT32_C(1) << 31};
    for (int exponent = 0; exponent <= MC_POWER_REACH; exponent++) {
        table[MC_POWER_REACH + exponent] = top_bits(rising);
        table[MC_POWER_REACH - exponent] = top_bits(falling);
        multiply_by_five(rising);
        divide_by_five(falling);
    }
    atomic_store_explicit(&filled, true, memory_order_release);
}

mc_uint128 mc_power_bits(int exponent) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (MC_UNLIKELY(!atomic_load_explicit(&filled, memory_order_acquire)))
        pthread_once(&once, fill);
    return table[MC_POWER_REACH + exponent];
}
