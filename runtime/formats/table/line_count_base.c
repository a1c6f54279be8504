#include "base/simd_base.h"

#include "formats/table/line_count.h"

void mc_scan_lines_base(mc_piece *piece) {
    mc_count_lines(piece);
}
