/* Finding rows in a table. */
#include "flows/lookup/table_parts.h"

#include "flows/storage/spill.h"
#include <inttypes.h>

/* How much one read from disk takes, in the hope that it is enough. */
enum { ENTRY_GUESS = 192, SLOT_WINDOW = 16 };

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
    mc_address address; /* 0 for none */
    const char *payload;
} found;

static inline bool has_key(const mc_table *table, mc_task *task, uint64_t slot, mc_key key, found *row) {
    mc_entry entry = mc_entry_at(fetch(table, task, mc_untagged(slot)));
    *row = (found){mc_untagged(slot), entry.payload};
    return mc_key_equals(entry.key, key);
}

static found probe_on_disk(const mc_table *table, mc_task *task, mc_key key, uint64_t hash) {
    mc_slot_place home = mc_index_home(&table->index, hash);
    uint64_t window[SLOT_WINDOW], disk = table->index.parts[home.part].disk;
    for (size_t at = home.slot, count;; at = mc_slot_after(at, count, table->index.part_slots)) {
        count = mc_smaller(SLOT_WINDOW, table->index.part_slots - at);
        if (!mc_spill_read(task, disk + at * sizeof *window, window, count * sizeof *window))
            return (found){0};
        for (size_t i = 0; i < count; i++) {
            found row = {0};
            if (!window[i] || (mc_tag_fits(window[i], hash) && has_key(table, task, window[i], key, &row)))
                return row;
        }
    }
}

/* The last row with the key. */
static found probe(const mc_table *table, mc_task *task, mc_key key, uint64_t hash) {
    mc_slot_place home = mc_index_home(&table->index, hash);
    const uint64_t *slots = (const uint64_t *)table->index.parts[home.part].memory;
    if (!slots)
        return probe_on_disk(table, task, key, hash);
    for (size_t at = home.slot;; at = mc_slot_after(at, 1, table->index.part_slots)) {
        at = mc_next_candidate(slots, table->index.part_slots, at, hash);
        found row = {0};
        if (!slots[at] || has_key(table, task, slots[at], key, &row))
            return row;
    }
}

/* The three steps of a probe that finds its slot and its row in memory. */
typedef struct probing {
    const uint64_t *slots;
    size_t home;
    mc_address address;
    const char *start;
} probing;

static inline void ask_for_slot(const mc_index *index, uint64_t hash, probing *step) {
    mc_slot_place home = mc_index_home(index, hash);
    step->slots = (const uint64_t *)index->parts[home.part].memory;
    step->home = home.slot;
    if (step->slots)
        mc_prefetch_range(step->slots + home.slot, 24);
}

static inline void ask_for_row(const mc_store *rows, size_t slot_count, uint64_t hash, probing *step) {
    step->address =
        step->slots ? mc_untagged(step->slots[mc_next_candidate(step->slots, slot_count, step->home, hash)])
                    : 0;
    step->start = step->address ? mc_store_place(rows, step->address).memory : NULL;
}

static inline void ask_for_entry(const char *start, size_t reach) {
    mc_prefetch_range(start, reach);
    __builtin_prefetch(start + reach / 2);
}

static inline found confirm(const mc_table *table, mc_task *task, mc_key key, uint64_t hash,
                            const probing *step) {
    if (step->start) {
        mc_entry entry = mc_entry_at(step->start);
        if (__builtin_expect(mc_key_equals(entry.key, key), 1))
            return (found){step->address, entry.payload};
    }
    return step->slots && !step->address ? (found){0} : probe(table, task, key, hash);
}

/* A sweep for each step, so that the waits for all slots overlap, and then those for all rows. */
static void probe_each(const mc_table *table, mc_task *task, const mc_draft *keys, found *rows) {
    const mc_index index = table->index;
    const mc_store store = table->rows.store;
    uint64_t hashes[MC_BATCH_ROWS];
    probing steps[MC_BATCH_ROWS];
    size_t count = keys->count, reach = table->reach;
    mc_hash_keys(keys->keys, count, hashes);
    for (size_t i = 0; i < count; i++)
        ask_for_slot(&index, hashes[i], &steps[i]);
    for (size_t i = 0; i < count; i++) {
        ask_for_row(&store, index.part_slots, hashes[i], &steps[i]);
        ask_for_entry(steps[i].start ? steps[i].start : no_entry, reach);
    }
    for (size_t i = 0; i < count; i++)
        rows[i] = confirm(table, task, keys->keys[i], hashes[i], &steps[i]);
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
        if (rows[i].address && mc_link_at(rows[i].payload))
            __builtin_prefetch(fetch(table, task, mc_link_at(rows[i].payload)));
    for (size_t i = 0; i < count; i++) {
        mc_address first = rows[i].address ? mc_link_at(rows[i].payload) : 0;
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
        const char *payload = row.address ? row.payload : no_entry;
        mc_address next = mc_link_at(payload);
        matches[i] = (mc_match){row.address ? decoded + hits * row_size : NULL, row.address,
                                next > row.address ? next : 0, NULL};
        cursors[hits] = payload + MC_LINK_SIZE;
        hits += row.address != 0;
    }
    decode_rows(table, task, decoded, hits, cursors);
}

static void take_ready(const mc_table *table, const found *rows, size_t count, bool last, mc_match *matches) {
    static const mc_ready_row none = {.first = &none};
    for (size_t i = 0; i < count; i++) {
        const mc_ready_row *row = rows[i].address ? &table->ready[mc_link_at(rows[i].payload)] : &none;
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
