/* Builds a table's index. Each part of it takes a share of the hashes, so parts are built side by side, and
   one at a time if the whole does not fit in memory. */
#include "flows/lookup/table_parts.h"

#include "base/memory.h"
#include "base/settings.h"
#include "engine/pass.h"

/* Each part reads all rows, so there are few. Each is large, so that chance cannot fill one. */
enum { MOST_THREADS = 4, MOST_PARTS = 64, LEAST_PART_BUCKETS = 512, ROWS_FOR_A_THREAD = 64 << 10 };

typedef struct part_work {
    const mc_table *table;
    mc_task *task;
    size_t part, filled;
    bool has_rings;
    mc_bucket *buckets;
    mc_region scratch;
    mc_scan scan;
} part_work;

static void set_link(part_work *work, mc_address row, size_t payload_offset, mc_address link) {
    mc_place_write(work->task, mc_store_place(&work->table->rows.store, row), payload_offset, &link,
                   MC_LINK_SIZE);
}

/* If the row at `last` has the key of the new one, puts the new one after it in their ring. */
static bool join_ring(part_work *work, mc_address last, mc_address address, const char *start) {
    mc_arena_mark mark = mc_arena_here(&work->task->arena);
    const char *last_start = mc_table_fetch(work->table, work->task, last);
    mc_entry old = mc_entry_at(last_start), fresh = mc_entry_at(start);
    bool same = mc_key_equals(old.key, fresh.key);
    if (same) {
        work->has_rings = true;
        mc_address first = mc_link_at(old.payload);
        set_link(work, address, (size_t)(fresh.payload - start), first ? first : last);
        set_link(work, last, (size_t)(old.payload - last_start), address);
    }
    mc_arena_release(&work->task->arena, mark);
    return same;
}

static void insert(part_work *work, size_t at, uint64_t hash, mc_address address, const char *start) {
    for (;; at = mc_bucket_after(&work->table->index, at)) {
        mc_bucket *bucket = &work->buckets[at];
        mc_places places = mc_candidates(bucket, hash);
        while (places && !join_ring(work, mc_bucket_address(bucket, places), address, start))
            places &= places - 1;
        if (places || !mc_bucket_is_full(bucket)) {
            work->filled += !places;
            mc_bucket_put(bucket, places ? places : mc_empty_places(bucket), hash, address);
            return;
        }
    }
}

static void insert_batch(part_work *work, mc_address block, size_t count) {
    const char **entries = work->scan.entries;
    mc_key keys[MC_BATCH_ROWS];
    uint64_t hashes[MC_BATCH_ROWS];
    size_t homes[MC_BATCH_ROWS], own = 0;
    for (size_t i = 0; i < count; i++)
        keys[i] = mc_entry_at(entries[i]).key;
    mc_hash_keys(keys, count, hashes);
    for (size_t i = 0; i < count; i++) {
        mc_home home = mc_index_home(&work->table->index, hashes[i]);
        homes[own] = home.bucket;
        hashes[own] = hashes[i];
        entries[own] = entries[i];
        own += home.part == work->part;
    }
    if (work->filled + own >= work->table->index.part_buckets * MC_BUCKET_PLACES) {
        mc_stop(work->task, MC_BAD_DATA, "the keys of %s are made to collide in the hash",
                work->table->spec.flow);
        return;
    }
    for (size_t i = 0; i < own; i++)
        __builtin_prefetch(&work->buckets[homes[i]], 1);
    for (size_t i = 0; i < own && work->has_rings; i++) {
        const mc_bucket *home = &work->buckets[homes[i]];
        mc_address last = mc_bucket_address(home, mc_candidates(home, hashes[i]));
        if (last)
            __builtin_prefetch(mc_store_place(&work->table->rows.store, last).memory, 1);
    }
    for (size_t i = 0; i < own; i++)
        insert(work, homes[i], hashes[i], block + (size_t)(entries[i] - work->scan.start), entries[i]);
}

static void build_part(void *context, mc_task *task, size_t part) {
    mc_table *table = context;
    mc_place place = table->index.parts[part];
    size_t size = table->index.part_buckets * sizeof(mc_bucket);
    part_work work = {.table = table, .task = task, .part = part};
    if (!place.memory)
        work.scratch = mc_region_new(size);
    work.buckets = (mc_bucket *)(place.memory ? place.memory : work.scratch.data);
    mc_expect_writes(work.buckets, size);
    for (size_t block = 0; block < table->rows.block_count && !task->failed; block++) {
        mc_scan_block(&work.scan, task, &table->rows, block);
        for (size_t count; (count = mc_scan_batch(&work.scan)) > 0;)
            insert_batch(&work, table->rows.blocks[block].address, count);
    }
    if (!place.memory)
        mc_place_write(task, place, 0, work.buckets, size);
    if (work.has_rings)
        table->has_rings = true;
    mc_region_free(&work.scratch);
    mc_region_free(&work.scan.scratch);
}

/* Every probe reads the index, so it has the first claim to memory. */
static bool make_room(mc_table *table, mc_task *task, size_t size) {
    while (!mc_budget_allows(MC_SHARE_LOOKUP, 0, size))
        if (!mc_store_evict(&table->rows.store, task))
            return false;
    return true;
}

void mc_table_build_index(mc_table *table, mc_task *task) {
    mc_index *index = &table->index;
    size_t rows = table->rows.entry_count, buckets = (rows + rows / 2) / MC_BUCKET_PLACES + 1,
           size = buckets * sizeof(mc_bucket);
    size_t threads = mc_smaller(mc_smaller((size_t)mc_current_settings.threads, MOST_THREADS),
                                rows / ROWS_FOR_A_THREAD + 1);
    if (make_room(table, task, size)) {
        /* Fewer full buckets are worth more memory, as long as there is plenty. */
        if (mc_budget_allows(MC_SHARE_LOG, 0, 2 * size))
            buckets += buckets / 2;
        index->part_count = threads;
    } else {
        threads = 1;
        index->part_count = mc_smaller(
            mc_smaller(4 * size / (mc_budget_left() + 1), buckets / LEAST_PART_BUCKETS) + 1, MOST_PARTS);
        index->store.share = MC_SHARE_SEQUENTIAL;
    }
    index->part_buckets = (buckets - 1) / index->part_count + 1;
    index->parts = mc_allocate(index->part_count * sizeof(mc_place));
    for (size_t i = 0; i < index->part_count; i++)
        index->parts[i] = mc_store_place(
            &index->store, mc_store_reserve(&index->store, index->part_buckets * sizeof(mc_bucket)));
    mc_run_each(task, index->part_count, (int)threads, build_part, table);
}
