#include "base/simd_base.h"

#include "formats/table/line_count.h"
