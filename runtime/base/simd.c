#include "base/simd.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

mc_simd_level mc_simd_in_use;

#if MC_SIMD_IS_X86
__attribute__((constructor)) static void choose(void) {
    __builtin_cpu_init();
    const char *limit = getenv("MAPC_SIMD");
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                __builtin_cpu_supports("fma") && __builtin_cpu_supports("pclmul") &&
                !(limit && strcmp(limit, "sse2") == 0);
    /* The CPUs before VBMI2 lower their clock for wide vectors, so they lose nothing here. */
    bool avx512 = __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                  !(limit && strcmp(limit, "avx2") == 0);
    mc_simd_in_use = !avx2 ? MC_SIMD_BASE : avx512 ? MC_SIMD_AVX512 : MC_SIMD_AVX2;
}
#endif
