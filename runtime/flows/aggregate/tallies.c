#include "flows/aggregate/tallies.h"

#include "base/settings.h"

/* Tallies should stay in a core's own cache. Once they are full, each so many rows decide whether they
   pay. */
enum { MOST_BYTES = 1 << 20, TRIAL_ROWS = 32 << 10 };

typedef struct twin {
    const char *own;
    char *shared;
} twin;

mc_tallies mc_tallies_new(const mc_fold *folds, size_t fold_count, size_t state_size) {
    mc_tallies tallies = {
        .folds = folds, .fold_count = fold_count, .in_use = true, .groups.state_size = state_size};
    for (size_t i = 0; i < fold_count; i++)
        tallies.in_use &= mc_fold_commutes(&folds[i]);
    return tallies;
}

static bool is_full(const mc_tallies *tallies) {
    size_t share = mc_current_settings.memory / 64 / (size_t)mc_current_settings.threads;
    return mc_keyset_size(&tallies->groups) > mc_smaller(MOST_BYTES, share);
}

void mc_tallies_adopt(mc_tallies *tallies, const mc_key *keys, const uint64_t *hashes, char *const *shared,
                      size_t count) {
    if (!tallies->in_use || is_full(tallies))
        return;
    char *own[MC_BATCH_ROWS];
    bool added[MC_BATCH_ROWS];
    mc_keyset_add(&tallies->groups, keys, hashes, count, own, added);
    for (size_t i = 0; i < count; i++)
        if (added[i])
            mc_buffer_append(&tallies->twins, &(twin){own[i], shared[i]}, sizeof(twin));
}

static void judge(mc_tallies *tallies, size_t tried, size_t found) {
    tallies->tried += tried;
    tallies->found += found;
    if (tallies->tried < TRIAL_ROWS)
        return;
    tallies->in_use = !is_full(tallies) || 2 * tallies->found > tallies->tried;
    tallies->tried = tallies->found = 0;
}

size_t mc_tallies_fold(mc_tallies *tallies, mc_task *task, const mc_draft *draft, const uint64_t *hashes,
                       mc_ingredient values, uint16_t *others) {
    char *states[MC_BATCH_ROWS];
    const char *rows[MC_BATCH_ROWS], *row = values.rows;
    size_t count = draft->count, stride = values.codec->stride;
    size_t found = mc_keyset_find(&tallies->groups, draft->keys, hashes, count, states);
    if (found == count) {
        for (size_t i = 0; i < count; i++)
            rows[i] = row + i * stride;
    } else {
        for (size_t i = 0, kept = 0; i < count; i++) {
            char *state = states[kept] = states[i];
            rows[kept] = row + i * stride;
            others[i - kept] = (uint16_t)i;
            kept += state != NULL;
        }
    }
    for (size_t i = 0; i < tallies->fold_count && found > 0; i++)
        mc_fold_rows(&tallies->folds[i], &tallies->memory, task, (mc_fold_batch){states, rows, found});
    judge(tallies, count, found);
    return count - found;
}

void mc_tallies_merge(mc_tallies *tallies, mc_arena *shared_memory) {
    const twin *twins = (const twin *)tallies->twins.data;
    for (size_t group = 0; group < tallies->twins.size / sizeof(twin); group++)
        for (size_t i = 0; i < tallies->fold_count; i++)
            mc_fold_merge(&tallies->folds[i], shared_memory, twins[group].shared, twins[group].own);
    mc_tallies_free(tallies);
}

void mc_tallies_free(mc_tallies *tallies) {
    mc_keyset_free(&tallies->groups);
    mc_arena_free(&tallies->memory.arena);
    mc_buffer_free(&tallies->twins);
}
