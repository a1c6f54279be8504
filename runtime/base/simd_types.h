/* A vector of MC_SIMD_WIDTH bytes, as lanes of each kind. C's operators work on them lane by lane, and a
   comparison gives all ones or zero. */
#ifndef MC_BASE_SIMD_TYPES_H
#define MC_BASE_SIMD_TYPES_H

#include <stdint.h>

typedef uint8_t mc_vector __attribute__((vector_size(MC_SIMD_WIDTH)));
typedef int8_t mc_signed_vector __attribute__((vector_size(MC_SIMD_WIDTH)));
typedef uint64_t mc_words __attribute__((vector_size(MC_SIMD_WIDTH)));
typedef int64_t mc_signed_words __attribute__((vector_size(MC_SIMD_WIDTH)));
typedef double mc_reals __attribute__((vector_size(MC_SIMD_WIDTH)));

#endif
