/* Finds an item by its path among very many. Zeroed is empty. */
#ifndef MC_IO_PATH_INDEX_H
#define MC_IO_PATH_INDEX_H

#include "values/value.h"

typedef struct mc_path_index {
    struct mc_path_entry *entries;
    size_t count, capacity;
} mc_path_index;

void *mc_path_index_find(const mc_path_index *index, mc_text path);     /* NULL if it is not there */
void mc_path_index_put(mc_path_index *index, mc_text path, void *item); /* the path is not copied */
void mc_path_index_clear(mc_path_index *index);                         /* keeps its memory */
void mc_path_index_free(mc_path_index *index);

#endif
