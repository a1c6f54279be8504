#include "base/simd.h"

#if MC_SIMD_HAS_AVX2
#include "base/simd_avx2.h"

#include "formats/table/line_count.h"

MC_SIMD void mc_scan_lines_avx2(mc_piece *piece) {
    mc_count_lines(piece);
}
#endif
