#include "base/simd.h"

#if MC_SIMD_HAS_AVX2
#include "base/simd_avx2.h"

#include "formats/json/cut_scan.h"

MC_SIMD void mc_json_find_cut_avx2(mc_json_cut *cut, mc_text text) {
    find_cut(cut, text);
}
#endif
