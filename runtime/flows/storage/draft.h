/* From a batch of rows to entries. */
#ifndef MC_FLOWS_STORAGE_DRAFT_H
#define MC_FLOWS_STORAGE_DRAFT_H

#include "base/buffer.h"
#include "flows/batch.h"
#include "flows/flows.h"
#include "flows/storage/codec.h"
#include "flows/storage/entry.h"

typedef struct mc_ingredient {
    const mc_codec *codec;
    const void *rows;
} mc_ingredient;

/* The parts of a key and those of a payload. Each list ends at the first without a codec. */
typedef struct mc_recipe {
    mc_ingredient key[4], payload[6];
} mc_recipe;

/* Each row's key, with its payload after it, in an arena. */
typedef struct mc_draft {
    size_t count;
    mc_key keys[MC_BATCH_ROWS];
    char *ends[MC_BATCH_ROWS];
} mc_draft;

void mc_draft_rows(mc_draft *draft, mc_arena *arena, const mc_recipe *recipe, size_t count);

/* Entries side by side. Zeroed is empty. */
typedef struct mc_entries {
    mc_buffer bytes;
    size_t count;
} mc_entries;

static inline void mc_entries_add(mc_entries *entries, mc_key key, const char *end) {
    size_t size = (size_t)(end - key.data);
    char *to =
        mc_entry_begin(mc_buffer_room(&entries->bytes, size + MC_LONG_HEADER), key.size, size - key.size);
    mc_copy_loosely(to, key.data, size);
    entries->bytes.size = (size_t)(to + size - entries->bytes.data);
    entries->count++;
}

/* Drafts and adds at most MC_BATCH_ROWS rows. */
void mc_entries_add_rows(mc_entries *entries, mc_arena *arena, const mc_recipe *recipe, size_t count);

/* Whether a worker should pass on so many bytes before its chunk ends. */
bool mc_is_much(size_t size);

static inline void mc_entries_clear(mc_entries *entries) {
    entries->bytes.size = entries->count = 0;
}

/* Fills `results`, or fails at the origin of a row. Gives the number of rows before a fault. */
size_t mc_project(mc_task *task, const mc_projection *projection, size_t row_size, mc_batch batch,
                  void *results);

/* The keys of a sort or a distinct. If all are plain columns they are coded straight from the rows. */
typedef struct mc_keying {
    mc_projection projection;
    size_t row_size;
    bool direct;
    mc_codec codec;
} mc_keying;

mc_keying mc_keying_plan(const mc_record *record, const mc_projection *keys, const bool *descending);

/* The row's field that a key is a plain copy of, or NULL. */
const mc_field *mc_copied_field(const mc_record *record, const mc_projection *keys, size_t key);

/* What the codec of the keying reads. A fault cuts the batch down to the rows before it. */
const void *mc_keying_rows(mc_task *task, const mc_keying *keying, mc_batch *batch);

#endif
