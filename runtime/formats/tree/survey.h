/* What all workers of a source have seen of its names, for the faults that only the whole input can show. */
#ifndef MC_FORMATS_TREE_SURVEY_H
#define MC_FORMATS_TREE_SURVEY_H

#include "formats/tree/names.h"
#include <pthread.h>

typedef struct mc_tree_survey {
    pthread_mutex_t lock;
    struct mc_tree_finding *findings; /* one for each route */
    size_t count;
} mc_tree_survey;

#define MC_TREE_SURVEY_START ((mc_tree_survey){.lock = PTHREAD_MUTEX_INITIALIZER})

void mc_tree_survey_add(mc_tree_survey *survey, const mc_tree_names *names); /* on any thread */

/* Ends the step for a field that no record held while a skipped name nearly matched it, and for records that
   were only wrappers. */
void mc_tree_survey_check(const mc_tree_survey *survey, mc_task *task, const char *flow);
void mc_tree_survey_free(mc_tree_survey *survey);

#endif
