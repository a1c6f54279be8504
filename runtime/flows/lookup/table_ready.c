/* Decodes all rows of a small table once, since a probe may go through many of them. */
#include "flows/lookup/table_parts.h"

#include <stdlib.h>

enum { MOST_READY_ROWS = 4096, MOST_READY_BYTES = 1 << 20 };

static int compare_places(const void *address, const void *row) {
    mc_address sought = *(const mc_address *)address, at = ((const mc_ready_row *)row)->match.at;
    return (sought > at) - (sought < at);
}

/* Leaves each row's link in its `next`. */
static void decode_block(mc_table *table, mc_task *task, size_t block, mc_ready_row **ready) {
    size_t link_size = mc_table_has_keys(table) ? MC_LINK_SIZE : 0;
    mc_scan scan = {0};
    mc_scan_block(&scan, task, &table->rows, block);
    for (size_t count; (count = mc_scan_batch(&scan)) > 0;) {
        char *rows = mc_arena_zeroed(&table->ready_memory, count * table->row.stride);
        for (size_t i = 0; i < count; i++, ++*ready) {
            char *payload = (char *)mc_entry_at(scan.entries[i]).payload;
            **ready = (mc_ready_row){
                {.row = rows + i * table->row.stride,
                 .at = table->rows.blocks[block].address + (size_t)(scan.entries[i] - scan.start),
                 .next = link_size ? mc_link_at(payload) : 0},
                *ready};
            memcpy(payload, &(uint64_t){(uint64_t)(*ready - table->ready)}, link_size);
            scan.entries[i] = payload + link_size;
        }
        mc_decode(&table->row, &table->ready_memory, rows, count, scan.entries);
    }
}

void mc_table_make_ready(mc_table *table, mc_task *task) {
    size_t count = table->rows.entry_count;
    if (count > MOST_READY_ROWS || count * table->row.stride + table->rows.store.resident > MOST_READY_BYTES)
        return;
    mc_ready_row *rows = mc_arena_allocate(&table->ready_memory, count * sizeof *rows), *end = rows;
    table->ready = rows;
    for (size_t block = 0; block < table->rows.block_count; block++)
        decode_block(table, task, block, &end);
    for (mc_ready_row *row = rows; row < end; row++) {
        mc_address link = row->match.next;
        const mc_ready_row *linked = link ? bsearch(&link, rows, count, sizeof *row, compare_places) : NULL;
        if (!mc_table_has_keys(table) && row + 1 < end)
            linked = row + 1;
        row->match.next = 0;
        if (linked && linked < row) {
            row->first = linked;
        } else if (linked) {
            row->match.following = &linked->match;
            row->match.next = linked->match.at;
        }
    }
}
