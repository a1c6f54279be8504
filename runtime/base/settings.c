#include "base/settings.h"

#include <string.h>

mc_settings mc_current_settings = {
    .threads = 1,
    .memory = (size_t)1 << 30,
    .chunk_size = (size_t)256 << 10,
    .shard_count = 1,
};

const char *mc_path_overridden(const mc_path_override *overrides, size_t count, const char *flow) {
    for (size_t i = count; flow && i-- > 0;)
        if (strcmp(overrides[i].flow, flow) == 0)
            return overrides[i].path;
    return NULL;
}

void mc_begin_preview(void) {
    mc_current_settings.is_preview = true;
}
