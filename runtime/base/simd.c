#include "base/simd.h"

#if MC_SIMD_HAS_AVX2

#include <stdlib.h>
#include <string.h>

static bool uses_avx2;

__attribute__((constructor)) static void choose(void) {
    __builtin_cpu_init();
    const char *forced = getenv("MAPC_SIMD");
    uses_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                __builtin_cpu_supports("pclmul") && !(forced && strcmp(forced, "sse2") == 0);
}

bool mc_simd_uses_avx2(void) {
    return uses_avx2;
}

#endif
