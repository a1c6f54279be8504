#include "base/simd_base.h"

#include "formats/csv/join.h"
