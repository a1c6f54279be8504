#include "base/simd_base.h"

#include "formats/json/blocks.h"
