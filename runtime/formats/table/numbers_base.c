#include "base/simd_base.h"

#include "formats/table/numbers.h"
