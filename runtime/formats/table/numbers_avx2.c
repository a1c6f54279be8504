#include "base/simd.h"

#if MC_SIMD_HAS_AVX2
#include "base/simd_avx2.h"

#include "formats/table/numbers.h"
#endif
