/* Entries in the order in which they came, and the source that turns them back into rows. */
#ifndef MC_FLOWS_STORAGE_SPOOL_H
#define MC_FLOWS_STORAGE_SPOOL_H

#include "flows/storage/draft.h"
#include "flows/storage/store.h"

typedef struct mc_spool_block {
    mc_address address;
    size_t size;
} mc_spool_block;

/* Zeroed is empty, but the store needs a share. */
typedef struct mc_spool {
    mc_store store;
    mc_spool_block *blocks;
    size_t block_count, entry_count;
} mc_spool;

/* Takes the entries, and clears them. One thread at a time. */
void mc_spool_add(mc_spool *spool, mc_task *task, mc_entries *entries);
void mc_spool_free(mc_spool *spool);

/* Goes through the entries of a block, a batch at a time. Zeroed is ready for mc_scan_block. */
typedef struct mc_scan {
    const char *start, *next, *end;
    mc_region scratch;
    const char *entries[MC_BATCH_ROWS];
} mc_scan;

void mc_scan_block(mc_scan *scan, mc_task *task, const mc_spool *spool, size_t block);
size_t mc_scan_batch(mc_scan *scan); /* fills `entries`; 0 at the end */

/* Adds the rows of at most MC_BATCH_ROWS entries to the stage's outputs. It may overwrite the array. */
typedef void mc_unpack(const void *context, mc_stage *stage, const char **entries, size_t count);

mc_source *mc_spool_source(const mc_spool *spool, mc_unpack *unpack, const void *context);

/* An mc_unpack for entries whose payload is a row and its origin. The context is the row's codec. */
void mc_unpack_rows(const void *codec, mc_stage *stage, const char **entries, size_t count);

/* Turns the starts of entries into cursors at their payloads. */
static inline void mc_skip_keys(const char **entries, size_t count) {
    for (size_t i = 0; i < count; i++)
        entries[i] = mc_entry_at(entries[i]).payload;
}

/* Adds the rows and origins at the cursors to the port, and gives the rows. */
char *mc_decode_to_port(const mc_codec *codec, mc_arena *arena, mc_port *port, const char **cursors,
                        size_t count);

/* The start of an operator whose workers gather entries, which it adds to a spool in input order. */
typedef struct mc_spooler {
    mc_operator base;
    mc_spool *spool;
    size_t row_size;
    /* For at most MC_BATCH_ROWS rows. What it leaves in the arena is given back. */
    void (*pack)(struct mc_spooler *self, mc_task *task, mc_batch batch, mc_entries *entries);
} mc_spooler;

/* Sets the hooks but `finish` and `destroy`. */
void mc_spooler_init(mc_spooler *self);

#endif
