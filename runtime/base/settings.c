#include "base/settings.h"

mc_settings mc_current_settings = {
    .threads = 1,
    .memory = (size_t)1 << 30,
    .chunk_size = (size_t)256 << 10,
    .shard_count = 1,
};
