#include "base/simd_base.h"

#include "formats/table/strips/print.h"
#include "formats/table/strips/read.h"
