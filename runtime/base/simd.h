/* Choosing between the two builds of a vector algorithm.

   An algorithm is a header of MC_SIMD functions over base/simd_block.h. Two small files compile it:
       NAME_base.c  includes base/simd_base.h (SSE2 or NEON), then the algorithm
       NAME_avx2.c  does the same with base/simd_avx2.h, inside #if MC_SIMD_HAS_AVX2
   The algorithm names what it exports MC_SIMD_NAME(name), and its user calls MC_SIMD_CHOOSE(name). */
#ifndef MC_BASE_SIMD_H
#define MC_BASE_SIMD_H

#include <stdbool.h>

#if defined(__x86_64__)
#define MC_SIMD_HAS_AVX2 1
#define MC_SIMD_CHOOSE(name) (mc_simd_uses_avx2() ? name##_avx2 : name##_base)
#else
#define MC_SIMD_HAS_AVX2 0
#define MC_SIMD_CHOOSE(name) (name##_base)
#endif

/* Whether this CPU has AVX2. MAPC_SIMD=sse2 turns it off, for tests; MAPC_SIMD=avx2 is the default. */
bool mc_simd_uses_avx2(void);

#endif
