#include "base/simd_base.h"

#include "formats/json/cut_scan.h"
