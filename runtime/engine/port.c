#include "base/memory.h"
#include "engine/stage.h"

/* Vector code may touch so many bytes after the last row. */
enum { SLACK = 64 };

void mc_port_grow(mc_port *port, size_t more) {
    size_t capacity = port->capacity ? 2 * port->capacity : 16;
    if (more > SIZE_MAX / 4 / (port->row_size + sizeof(mc_origin)))
        mc_die("out of memory");
    if (capacity < port->count + more)
        capacity = port->count + more;
    port->rows = mc_reallocate(port->rows, capacity * port->row_size + SLACK);
    port->origins = mc_reallocate(port->origins, capacity * sizeof(mc_origin));
    port->capacity = capacity;
}

void mc_undo_outputs(mc_stage *stage) {
    for (size_t i = 0; i < stage->output_count; i++)
        stage->outputs[i]->count = stage->outputs[i]->mark;
}
