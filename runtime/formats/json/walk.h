/* Goes through all of a document that lies around its records, a token at a time, in constant memory. */
#ifndef MC_FORMATS_JSON_WALK_H
#define MC_FORMATS_JSON_WALK_H

#include "formats/json/pointer.h"
#include "formats/json/scan.h"
#include "formats/tree/paths.h"
#include "formats/tree/plan.h"

typedef struct mc_json_level {
    char closer;
    uint8_t path_size;
    uint64_t index;
} mc_json_level;

typedef struct mc_json_walk {
    mc_tree_window *window;
    const mc_json_pointer *pointer;
    mc_json_scanner scanner;
    size_t at;             /* in the window */
    size_t depth, matched; /* so many of the open values, and so many of them on the pointer's way */
    bool arrived, has_content;
    size_t path_size;
    char path[MC_TREE_PATH_SIZE];
    mc_tree_paths arrays, objects;
    mc_json_level levels[MC_TREE_DEPTH_LIMIT];
} mc_json_walk;

/* A window that has ended is left as it is, so it may lie over any text that suits formats/json/scan.h. */
void mc_json_walk_start(mc_json_walk *walk, mc_tree_window *window, const mc_json_pointer *pointer);

/* True with `at` on the value that the pointer names. The caller moves `at` past it and calls again, which
   checks the rest and gives false. A document with content but without that value is a row error. */
bool mc_json_walk_on(mc_json_walk *walk, mc_task *task);

enum { MC_JSON_END = -1 };

/* Moves `at` to the next byte that is not white space, and gives that byte or MC_JSON_END. */
int mc_json_walk_peek(mc_json_walk *walk, mc_task *task);

/* Brings all of the value at `at` into the window and gives its size, or 0 on a fault. */
size_t mc_json_walk_measure(mc_json_walk *walk, mc_task *task);

#endif
