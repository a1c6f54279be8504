/* Choosing between the builds of a vector algorithm.

   An algorithm is a header of MC_SIMD functions over base/simd_block.h. Three small files compile it:
       NAME_base.c    includes base/simd_base.h (SSE2 or NEON), then the algorithm
       NAME_avx2.c    does the same with base/simd_avx2.h, inside #if MC_SIMD_IS_X86
       NAME_avx512.c  likewise with base/simd_avx512.h
   The algorithm names what it exports MC_SIMD_NAME(name), and its user calls MC_SIMD_CHOOSE(name). */
#ifndef MC_BASE_SIMD_H
#define MC_BASE_SIMD_H

typedef enum mc_simd_level { MC_SIMD_BASE, MC_SIMD_AVX2, MC_SIMD_AVX512 } mc_simd_level;

/* The widest that this CPU has. For tests, MAPC_SIMD=sse2 or avx2 sets a limit. */
extern mc_simd_level mc_simd_in_use;

/* Declares each build of a function or a table, given its type. */
#define MC_SIMD_DECLARE(type, name) extern type name##_base, name##_avx2, name##_avx512

#if defined(__x86_64__)
#define MC_SIMD_IS_X86 1
#define MC_SIMD_CHOOSE(name)                                                                                 \
    (mc_simd_in_use == MC_SIMD_AVX512 ? name##_avx512                                                        \
     : mc_simd_in_use == MC_SIMD_AVX2 ? name##_avx2                                                          \
                                      : name##_base)
#else
#define MC_SIMD_IS_X86 0
#define MC_SIMD_CHOOSE(name) (name##_base)
#endif

#endif
