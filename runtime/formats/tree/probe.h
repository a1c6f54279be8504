/* Notices a wrapper that is taken for a record, as when {"data": [...]} is read without `record`. If every
   field is optional, nothing else would. It looks into the values that a record skips. */
#ifndef MC_FORMATS_TREE_PROBE_H
#define MC_FORMATS_TREE_PROBE_H

#include "formats/tree/names.h"
#include "formats/tree/paths.h"

enum { MC_TREE_PROBE_DEPTH = 8 };

typedef struct mc_tree_probe_level {
    uint64_t fields; /* of the schema, that this value holds; a wide schema's share bits */
    size_t path_size;
    bool repeats; /* it may be one of a list */
} mc_tree_probe_level;

/* Zeroed but for `scope`, it stands inside the record. */
typedef struct mc_tree_probe {
    mc_tree_scope *scope; /* of the record */
    size_t depth, names_seen;
    char path[MC_TREE_PATH_SIZE];
    mc_tree_probe_level levels[MC_TREE_PROBE_DEPTH];
    int best_count; /* of the inner value that holds most fields */
    bool best_repeats;
    char best_path[MC_TREE_PATH_SIZE];
} mc_tree_probe;

/* A key, element or attribute of the value in hand. True if its own value is worth a look. */
bool mc_tree_probe_see(mc_tree_probe *probe, mc_text name);

/* Only after mc_tree_probe_see has given true. */
void mc_tree_probe_enter(mc_tree_probe *probe, mc_text step, bool repeats);
void mc_tree_probe_leave(mc_tree_probe *probe);

/* For a document that is its one record only because the job names none; `root` is the path to that. Replaces
   the task's row error, if any, and gives false if it looks like a wrapper. */
bool mc_tree_probe_accepts(const mc_tree_probe *probe, mc_task *task, mc_text root);

/* For a value that was skipped: leaves a hint in the scope, in case no record holds a field of it. */
void mc_tree_probe_note(const mc_tree_probe *probe);

#endif
