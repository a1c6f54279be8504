#include "base/simd_base.h"

#include "functions/regex/mark.h"
