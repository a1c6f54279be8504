#include "base/simd_base.h"

#include "values/utf8_blocks.h"
