/* What the command line chose. Set before the first step, and only read after that. */
#ifndef MC_BASE_SETTINGS_H
#define MC_BASE_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct mc_path_override {
    const char *flow, *path;
} mc_path_override;

typedef struct mc_settings {
    int threads;
    size_t memory;          /* for all lookups, groups and sorts together */
    size_t chunk_size;      /* bytes of input for a worker at a time; tests shrink it with MAPC_CHUNK_SIZE */
    int shard, shard_count; /* `shard` counts from 0; no sharding is 0 of 1 */
    const mc_path_override *inputs, *outputs;
    size_t input_count, output_count;
    bool is_preview; /* nothing outside the job may change */
} mc_settings;

extern mc_settings mc_current_settings;

void mc_begin_preview(void);

/* The path that --input or --output gives for the flow, or NULL. */
const char *mc_path_overridden(const mc_path_override *overrides, size_t count, const char *flow);

#endif
