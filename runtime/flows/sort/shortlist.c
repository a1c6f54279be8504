#include "flows/sort/shortlist.h"

mc_batch mc_shortlist_filter(const mc_shortlist *list, mc_arena *arena, mc_batch batch, size_t row_size,
                             const mc_draft *keys) {
    mc_key bound = {list->bound.data, list->bound.size};
    char *rows = mc_arena_allocate(arena, batch.count * row_size);
    mc_origin *origins = mc_arena_allocate(arena, batch.count * sizeof *origins);
    size_t count = 0;
    for (size_t i = 0; i < batch.count; i++) {
        if (mc_key_compare(keys->keys[i], bound, 0) < 0) {
            memcpy(rows + count * row_size, (const char *)batch.rows + i * row_size, row_size);
            origins[count++] = batch.origins[i];
        }
    }
    return (mc_batch){rows, origins, count};
}

size_t mc_shortlist_cut(mc_shortlist *list, mc_entries *entries, size_t wanted) {
    size_t count = entries->count;
    if (count < wanted)
        return 0;
    mc_span all = {entries->bytes.data, entries->bytes.data + entries->bytes.size};
    const char **ordered = mc_order_entries(&list->scratch, &all, 1, count);
    mc_entries best = list->spare;
    mc_entries_clear(&best);
    for (size_t i = 0; i < wanted; i++)
        mc_entries_add(&best, mc_entry_at(ordered[i]).key, mc_entry_at(ordered[i]).end);
    mc_key last = mc_entry_at(ordered[wanted - 1]).key;
    list->bound.size = 0;
    mc_buffer_append(&list->bound, last.data, last.size);
    list->spare = *entries;
    *entries = best;
    return count - wanted;
}

void mc_shortlist_free(mc_shortlist *list) {
    mc_buffer_free(&list->bound);
    mc_buffer_free(&list->spare.bytes);
    mc_region_free(&list->scratch);
}
