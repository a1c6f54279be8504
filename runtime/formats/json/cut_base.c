#include "base/simd_base.h"

#include "formats/json/cut_scan.h"

void mc_json_find_cut_base(mc_json_cut *cut, mc_text text) {
    find_cut(cut, text);
}
