#include "base/simd_base.h"

#include "formats/csv/slice.h"
