/* Finding rows in a table. */
#include "flows/lookup/table_parts.h"

#include "flows/storage/spill.h"
#include <inttypes.h>

/* How much one read from disk takes, in the hope that it is enough. */
enum { ENTRY_GUESS = 192 };

static const char no_entry[2 * MC_STORE_SLACK];

static const char *fetch_from_disk(const mc_slab *slab, mc_task *task, size_t offset) {
    size_t size = mc_smaller(ENTRY_GUESS, slab->used - offset);
    char *copy = mc_arena_room(&task->arena, size);
    if (!mc_spill_read(task, slab->disk + offset, copy, size))
        return no_entry;
    size_t whole = (size_t)(mc_entry_at(copy).end - copy);
    copy = mc_arena_bytes(&task->arena, whole);
    return whole <= size || mc_spill_read(task, slab->disk + offset, copy, whole) ? copy : no_entry;
}

static inline const char *fetch(const mc_table *table, mc_task *task, mc_address address) {
    const mc_slab *slab = mc_store_slab(&table->rows.store, address);
    if (__builtin_expect(!slab->memory.data, 0))
        return fetch_from_disk(slab, task, mc_address_offset(address));
    return slab->memory.data + mc_address_offset(address);
}

const char *mc_table_fetch(const mc_table *table, mc_task *task, mc_address address) {
    return fetch(table, task, address);
}

/* A row that has been found but not decoded. */
typedef struct found {
    mc_address address;  /* 0 for none, */
    const char *payload; /* and then this leads to zeros */
} found;

/* The last row with the key. */
static found probe(const mc_table *table, mc_task *task, mc_key key, uint64_t hash) {
    mc_home home = mc_index_home(&table->index, hash);
    mc_place part = table->index.parts[home.part];
    for (size_t at = home.bucket;; at = mc_bucket_after(&table->index, at)) {
        mc_bucket copy;
        if (!part.memory && !mc_spill_read(task, part.disk + at * sizeof copy, &copy, sizeof copy))
            return (found){0, no_entry};
        const mc_bucket *bucket = part.memory ? (const mc_bucket *)part.memory + at : &copy;
        for (mc_places places = mc_candidates(bucket, hash); places; places &= places - 1) {
            mc_entry entry = mc_entry_at(fetch(table, task, mc_bucket_address(bucket, places)));
            if (mc_key_equals(entry.key, key))
                return (found){mc_bucket_address(bucket, places), entry.payload};
        }
        if (!mc_bucket_is_full(bucket))
            return (found){0, no_entry};
    }
}

/* A bucket on disk is taken as a full one without the key. */
static void ask_for_buckets(mc_index index, const uint64_t *hashes, size_t count, const mc_bucket **buckets) {
    static const mc_bucket on_disk = {.tags[MC_BUCKET_PLACES - 1] = 2};
    for (size_t i = 0; i < count; i++) {
        mc_home home = mc_index_home(&index, hashes[i]);
        const mc_bucket *part = (const mc_bucket *)index.parts[home.part].memory;
        __builtin_prefetch(buckets[i] = MC_LIKELY(part) ? part + home.bucket : &on_disk);
    }
}

static inline void ask_for_entry(const char *start, size_t reach) {
    mc_prefetch_range(start, reach);
    __builtin_prefetch(start + reach / 2);
}

/* Leaves each key's first candidate, with its entry's start for a payload. */
static void ask_for_rows(const mc_table *table, const mc_bucket *const *buckets, const uint64_t *hashes,
                         size_t count, found *rows) {
    const mc_slab *slabs = table->rows.store.slabs;
    for (size_t i = 0, reach = table->reach; i < count; i++) {
        mc_address address = mc_bucket_address(buckets[i], mc_candidates(buckets[i], hashes[i]));
        uintptr_t slab = (uintptr_t)slabs[(address >> MC_OFFSET_BITS) - (address != 0)].memory.data &
                         -(uintptr_t)(address != 0);
        rows[i] = (found){address, mc_pointer_or((const char *)((slab + mc_address_offset(address)) &
                                                                -(uintptr_t)(slab != 0)),
                                                 no_entry)};
        ask_for_entry(rows[i].payload, reach);
    }
}

/* A sweep without a branch for each step, so that the waits for all buckets overlap, and then those for all
   rows. The few keys that this does not settle are probed one by one. */
static void probe_each(const mc_table *table, mc_task *task, const mc_draft *keys, found *rows) {
    uint64_t hashes[MC_BATCH_ROWS];
    const mc_bucket *buckets[MC_BATCH_ROWS];
    uint16_t unsettled[MC_BATCH_ROWS];
    size_t count = keys->count, left = 0;
    mc_hash_keys(keys->keys, count, hashes);
    ask_for_buckets(table->index, hashes, count, buckets);
    ask_for_rows(table, buckets, hashes, count, rows);
    for (size_t i = 0; i < count; i++) {
        bool absent = (rows[i].address == 0) & !mc_bucket_is_full(buckets[i]);
        bool settled = absent | mc_entry_surely_has(rows[i].payload, keys->keys[i]);
        rows[i].payload += (2 + keys->keys[i].size) & -(size_t)(rows[i].payload != no_entry);
        unsettled[left] = (uint16_t)i;
        left += !settled;
    }
    for (size_t i = 0; i < left; i++)
        __builtin_prefetch(buckets[unsettled[i]] + 1);
    for (const uint16_t *i = unsettled; i < unsettled + left; i++)
        rows[*i] = probe(table, task, keys->keys[*i], hashes[*i]);
}

static void decode_rows(const mc_table *table, mc_task *task, void *rows, size_t count,
                        const char **cursors) {
    mc_decode(&table->row, &task->arena, rows, count, cursors);
    for (size_t i = 0; i < count && table->passing; i++)
        for (size_t j = 0; j < table->row.column_count; j++)
            mc_slot_own(&task->arena, table->row.columns[j].type,
                        (char *)rows + i * table->row.stride + table->row.columns[j].offset);
}

static mc_address row_after(const mc_table *table, mc_address address, size_t size) {
    if (address == table->last)
        return 0;
    bool ends_slab = mc_address_offset(address) + size == mc_store_slab(&table->rows.store, address)->used;
    return ends_slab ? ((address >> MC_OFFSET_BITS) + 1) << MC_OFFSET_BITS : address + size;
}

static mc_match match_at(const mc_table *table, mc_task *task, mc_address address) {
    const char *start = address ? fetch(table, task, address) : NULL;
    if (!start || task->failed)
        return (mc_match){0};
    mc_entry entry = mc_entry_at(start);
    bool keyed = mc_table_has_keys(table);
    mc_address next =
        keyed ? mc_link_at(entry.payload) : row_after(table, address, (size_t)(entry.end - start));
    void *row = mc_arena_zeroed(&task->arena, table->row.stride);
    decode_rows(table, task, row, 1, &(const char *){entry.payload + (keyed ? MC_LINK_SIZE : 0)});
    return (mc_match){row, address, next > address ? next : 0, NULL};
}

/* The index leads to the last row of a ring, and that to the first. */
static void go_to_first_rows(const mc_table *table, mc_task *task, found *rows, size_t count) {
    for (size_t i = 0; i < count && table->in_memory; i++)
        if (mc_link_at(rows[i].payload))
            __builtin_prefetch(fetch(table, task, mc_link_at(rows[i].payload)));
    for (size_t i = 0; i < count; i++) {
        mc_address first = mc_link_at(rows[i].payload);
        if (first)
            rows[i] = (found){first, mc_entry_at(fetch(table, task, first)).payload};
    }
}

static void decode_each(const mc_table *table, mc_task *task, const found *rows, size_t count,
                        mc_match *matches) {
    const char *cursors[MC_BATCH_ROWS];
    size_t row_size = table->row.stride, hits = 0;
    char *decoded = mc_arena_zeroed(&task->arena, count * row_size);
    for (size_t i = 0; i < count; i++) {
        found row = rows[i];
        mc_address next = mc_link_at(row.payload);
        uintptr_t place = (uintptr_t)(decoded + hits * row_size) & mc_single(-(uintptr_t)(row.address != 0));
        matches[i] = (mc_match){(const void *)place, row.address, next > row.address ? next : 0, NULL};
        cursors[hits] = row.payload + MC_LINK_SIZE;
        hits += row.address != 0;
    }
    decode_rows(table, task, decoded, hits, cursors);
}

static void take_ready(const mc_table *table, const found *rows, size_t count, bool last, mc_match *matches) {
    static const mc_ready_row none = {.first = &none};
    for (size_t i = 0; i < count; i++) {
        const mc_ready_row *choices[] = {&none, &table->ready[mc_link_at(rows[i].payload)]},
                           *row = choices[rows[i].address != 0];
        matches[i] = (last ? row : row->first)->match;
    }
}

static bool find_keys(const mc_table *table, mc_task *task, const void *keys, size_t count, bool last,
                      found *rows) {
    mc_arena_mark mark = mc_arena_here(&task->arena);
    mc_draft draft;
    mc_draft_rows(&draft, &task->arena, &(mc_recipe){.key = {{&table->keys, keys}}}, count);
    probe_each(table, task, &draft, rows);
    if (table->in_memory) /* else the arena also holds the rows that were read */
        mc_arena_release(&task->arena, mark);
    if (!last && table->has_rings && !table->ready)
        go_to_first_rows(table, task, rows, count);
    return !task->failed;
}

/* A step along every ring at once, so that the waits for their rows overlap. */
static void ask_for_rings(const mc_table *table, const mc_match *matches, size_t count) {
    enum { MOST_STEPS = 24 };
    const mc_store store = table->rows.store;
    mc_address walking[MC_BATCH_ROWS];
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        walking[left] = matches[i].next;
        left += matches[i].next != 0;
    }
    for (int step = 0; step < MOST_STEPS && left > 1; step++) {
        for (size_t i = 0; i < left; i++)
            ask_for_entry(mc_store_place(&store, walking[i]).memory, table->reach);
        count = left;
        left = 0;
        for (size_t i = 0; i < count; i++) {
            mc_address at = walking[i],
                       next = mc_link_at(mc_entry_at(mc_store_place(&store, at).memory).payload);
            walking[left] = next;
            left += next > at;
        }
    }
}

static void find_batch(const mc_table *table, mc_task *task, const void *keys, size_t count, bool last,
                       mc_match *matches) {
    found rows[MC_BATCH_ROWS];
    bool possible = table->rows.entry_count > 0 && !task->failed;
    mc_match common = {0};
    if (possible && !mc_table_has_keys(table) && table->ready) {
        common = table->ready[last ? table->rows.entry_count - 1 : 0].match;
    } else if (possible && !mc_table_has_keys(table)) {
        common = match_at(table, task, last ? table->last : table->rows.blocks[0].address);
    } else if (possible && find_keys(table, task, keys, count, last, rows)) {
        if (table->ready)
            take_ready(table, rows, count, last, matches);
        else
            decode_each(table, task, rows, count, matches);
        if (table->in_memory && table->rings_are_walked)
            ask_for_rings(table, matches, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        matches[i] = common;
}

const mc_match *mc_table_find_each(const mc_table *table, mc_task *task, const void *keys, size_t count) {
    mc_match *matches = mc_arena_allocate(&task->arena, count * sizeof *matches);
    for (size_t first = 0; first < count; first += MC_BATCH_ROWS)
        find_batch(table, task, keys ? (const char *)keys + first * table->keys.stride : NULL,
                   mc_smaller(count - first, MC_BATCH_ROWS), false, matches + first);
    return matches;
}

mc_match mc_table_find(const mc_table *table, mc_task *task, const void *key) {
    mc_match match;
    find_batch(table, task, key, 1, false, &match);
    return match;
}

mc_match mc_table_find_last(const mc_table *table, mc_task *task, const void *key) {
    mc_match match;
    find_batch(table, task, key, 1, true, &match);
    return match;
}

mc_match mc_table_row_at(const mc_table *table, mc_task *task, uint64_t at) {
    if (!table->rings_are_walked)
        ((mc_table *)table)->rings_are_walked = true;
    return match_at(table, task, at);
}

/* Gives the origin of the row as file:line, and fills in its keys. */
static const char *locate(const mc_table *table, mc_task *task, mc_match match, char *keys) {
    mc_entry entry = mc_entry_at(fetch(table, task, match.at));
    if (task->failed)
        return "";
    const char *cursor = entry.payload + (mc_table_has_keys(table) ? MC_LINK_SIZE : 0);
    mc_origin origin;
    mc_decode(&table->row, &task->arena, mc_arena_zeroed(&task->arena, table->row.stride), 1, &cursor);
    mc_decode(&mc_origin_codec, &task->arena, &origin, 1, &cursor);
    mc_decode(&table->key_values, &task->arena, keys, 1, &cursor);
    cursor = entry.key.data;
    for (size_t i = 0; i < table->keys.column_count; i++) {
        mc_codec one = {0, &table->keys.columns[i], 1};
        if (mc_key_is_lossless(one.columns)) {
            mc_decode(&one, &task->arena, keys, 1, &cursor);
        } else {
            mc_draft draft;
            mc_draft_rows(&draft, &task->arena, &(mc_recipe){.key = {{&one, keys}}}, 1);
            cursor += draft.keys[0].size;
        }
    }
    mc_buffer text = {0};
    mc_buffer_printf(&text, "%s:%" PRId64, origin ? mc_origin_file(origin) : table->spec.flow,
                     mc_origin_line(origin));
    const char *place = mc_arena_copy(&task->arena, mc_buffer_string(&text), text.size + 1);
    mc_buffer_free(&text);
    return place;
}

static void describe_key(const mc_table *table, mc_task *task, const char *keys, mc_buffer *text) {
    for (size_t i = 0; i < table->keys.column_count; i++) {
        const mc_field *field = &table->spec.keys.record->fields[i];
        mc_text value = mc_slot_to_text(task, &field->type, keys + field->offset);
        mc_buffer_append_string(text, i == 0 ? " with the key " : ", ");
        mc_buffer_append_string(text, field->secret ? "(secret)" : mc_show(task, value.data, value.size));
    }
}

void mc_table_fail_duplicate(const mc_table *table, mc_task *task, mc_match first, mc_match second) {
    if (task->failed)
        return;
    char *keys = mc_arena_zeroed(&task->arena, table->keys.stride);
    const char *second_place = locate(table, task, second, keys),
               *first_place = locate(table, task, first, keys);
    mc_buffer key = {0};
    describe_key(table, task, keys, &key);
    mc_fail(task, "duplicate",
            "the lookup %s has two rows%s, at %s and %s; write `first`, `last` or `all` to choose",
            table->spec.flow, mc_buffer_string(&key), first_place, second_place);
    mc_buffer_free(&key);
}
