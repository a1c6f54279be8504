#include "base/simd.h"

#if MC_SIMD_IS_X86
#include "base/simd_avx2.h"

#include "functions/regex/mark.h"
#endif
