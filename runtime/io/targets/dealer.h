/* A target whose workers format rows in parallel, and deal them to their files in turn. */
#ifndef MC_IO_TARGETS_DEALER_H
#define MC_IO_TARGETS_DEALER_H

#include "io/targets/writer.h"

typedef struct mc_dealer mc_dealer;

/* Gets the text of one or more rows, in input order. A path that was made from a row has been checked. */
typedef void mc_dealer_take(mc_dealer *dealer, mc_task *task, mc_text path, mc_text text, size_t rows);

struct mc_dealer {
    mc_writer writer;
    mc_dealer_take *take;
    size_t folder_size; /* of the part of each path that the job names */
    char *near;         /* for mc_output_open */
};

/* Sets the operator's hooks but `open`, `finish` and `destroy`. */
void mc_dealer_init(mc_dealer *self, mc_writer writer, mc_dealer_take *take);
void mc_dealer_free(mc_dealer *self);

/* Fails at the limit on files. */
bool mc_dealer_allows_file(const mc_dealer *self, mc_task *task, size_t files_so_far);

/* Whether the text that waits for all these files should be written now. */
bool mc_dealer_is_over_budget(size_t waiting_size, size_t files);

#endif
