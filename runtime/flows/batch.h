/* Adding many rows to an output at once. */
#ifndef MC_FLOWS_BATCH_H
#define MC_FLOWS_BATCH_H

#include "engine/stage.h"
#include <string.h>

static inline size_t mc_smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

static inline size_t mc_larger(size_t left, size_t right) {
    return left > right ? left : right;
}

/* Adds `count` zeroed rows. The caller fills them and their origins. */
static inline char *mc_add_rows(mc_port *port, size_t count, mc_origin **origins) {
    char *rows = mc_port_room(port, count);
    memset(rows, 0, count * port->row_size);
    *origins = port->origins + port->count;
    port->count += count;
    return rows;
}

static inline void mc_add_batch(mc_port *port, mc_batch batch) {
    memcpy(mc_port_room(port, batch.count), batch.rows, batch.count * port->row_size);
    memcpy(port->origins + port->count, batch.origins, batch.count * sizeof(mc_origin));
    port->count += batch.count;
}

#endif
