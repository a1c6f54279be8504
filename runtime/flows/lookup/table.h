/* A flow's rows, found by key: lookups, loops over a flow, and flows that outlive their step. */
#ifndef MC_FLOWS_LOOKUP_TABLE_H
#define MC_FLOWS_LOOKUP_TABLE_H

#include "flows/flows.h"

typedef struct mc_table mc_table;

typedef struct mc_table_spec {
    const char *flow;
    const mc_record *record;
    const bool *kept;   /* for each field, whether anything reads it; NULL keeps all */
    mc_projection keys; /* zeroed for no keys: every row then matches */
    bool nulls_match;
} mc_table_spec;

/* Gives the operator that fills a new table at *table, and frees the table that was there. */
mc_operator *mc_table_loader(mc_table **table, const mc_table_spec *spec);
void mc_table_free(mc_table **table);

/* The rows of a table without keys, in load order. */
mc_source *mc_table_source(const mc_table *table);

typedef struct mc_match {
    const void *row; /* NULL for none; else with the kept fields filled, perhaps in the task's arena */
    uint64_t at;     /* the table's own */
    uint64_t next;   /* 0 if no further row has this key */
    const struct mc_match *following; /* that row, if it is decoded already */
} mc_match;

/* The first row, in load order, with the key, which has the layout of the spec's keys. Safe on any thread. */
mc_match mc_table_find(const mc_table *table, mc_task *task, const void *key);
mc_match mc_table_find_last(const mc_table *table, mc_task *task, const void *key);
mc_match mc_table_row_at(const mc_table *table, mc_task *task, uint64_t at);

static inline mc_match mc_table_next(const mc_table *table, mc_task *task, mc_match match) {
    return match.following ? *match.following
           : match.next    ? mc_table_row_at(table, task, match.next)
                           : (mc_match){0};
}

/* mc_table_find for `count` keys at once, which hides the wait for memory. The result is in the arena. */
const mc_match *mc_table_find_each(const mc_table *table, mc_task *task, const void *keys, size_t count);

/* The row error of a unique lookup that found two rows: it names the flow, the key and both rows. */
void mc_table_fail_duplicate(const mc_table *table, mc_task *task, mc_match first, mc_match second);

static inline void mc_table_fail_not_unique(const mc_table *table, mc_task *task, mc_match first) {
    mc_table_fail_duplicate(table, task, first, mc_table_next(table, task, first));
}

/* Reload at each row. For use by an ordered operator only. */
typedef struct mc_reloader mc_reloader;

typedef struct mc_reloader_spec {
    const mc_table_spec *table;
    const mc_record *arguments;
    mc_source *(*open)(mc_task *task, const void *arguments);
    bool cached;
} mc_reloader_spec;

/* The table for the arguments, valid until the next call; rows found in it stay valid. Never NULL.
 *reloader starts as NULL. */
const mc_table *mc_reload(mc_reloader **reloader, const mc_reloader_spec *spec, mc_task *task,
                          const void *arguments);
void mc_reloader_free(mc_reloader **reloader);

#endif
