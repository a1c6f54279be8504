/* A target whose workers format rows in parallel, and deal them to their files in turn. */
#ifndef MC_IO_TARGETS_DEALER_H
#define MC_IO_TARGETS_DEALER_H

#include "io/path_index.h"
#include "io/targets/writer.h"

typedef struct mc_dealer mc_dealer;

typedef struct mc_dealer_hooks {
    /* In turn, at a path's first row. The path has been checked, and lasts. NULL on a fault. */
    void *(*open)(mc_dealer *dealer, mc_task *task, const char *path);
    /* In turn: the text of one or more rows of a file that `open` has given. */
    void (*take)(mc_dealer *dealer, mc_task *task, void *file, mc_text text, size_t rows);
    /* After a worker has dealt, mostly in parallel. May be NULL. */
    void (*dealt)(mc_dealer *dealer, mc_task *task, mc_pen *pen);
} mc_dealer_hooks;

struct mc_dealer {
    mc_writer writer;
    mc_dealer_hooks hooks;
    char *near; /* for mc_output_open */
    mc_path_index files;
    mc_arena paths;
};

/* Sets the operator's hooks but `open`, `finish` and `destroy`. */
void mc_dealer_init(mc_dealer *self, mc_writer writer, mc_dealer_hooks hooks);
void mc_dealer_free(mc_dealer *self);

/* Opens the file if it is new. NULL on a fault. */
void *mc_dealer_file(mc_dealer *self, mc_task *task, mc_text path);

/* Whether too much text waits for all the files. */
bool mc_dealer_is_over_budget(const mc_dealer *self, size_t waiting_size);

#endif
