/* Making, filling and freeing a table. */
#include "flows/lookup/table_parts.h"

#include "base/memory.h"

mc_table *mc_table_new(const mc_table_spec *spec) {
    mc_table *table = mc_allocate(sizeof *table);
    table->spec = *spec;
    table->row = mc_row_codec(spec->record, spec->kept);
    table->rows.store.share = MC_SHARE_LOOKUP;
    table->in_memory = true;
    if (spec->keys.record)
        table->keys = mc_fields_codec(spec->keys.record, 0, spec->keys.record->field_count, MC_FORM_KEY);
    table->key_values.stride = table->keys.stride;
    for (size_t i = 0; i < table->keys.column_count; i++) {
        const mc_coded_column *key = &table->keys.columns[i];
        if (!mc_key_is_lossless(key))
            mc_codec_add(&table->key_values, (mc_coded_column){.type = key->type, .offset = key->offset});
    }
    return table;
}

void mc_table_free(mc_table **place) {
    mc_table *table = *place;
    if (!table)
        return;
    mc_codec_free(&table->keys);
    mc_codec_free(&table->row);
    mc_codec_free(&table->key_values);
    mc_spool_free(&table->rows);
    mc_store_free(&table->index.store);
    mc_free(table->index.parts);
    mc_arena_free(&table->ready_memory);
    mc_free(table);
    *place = NULL;
}

typedef struct filler {
    mc_spooler spooler;
    mc_table *table;
} filler;

static bool matches_nothing(const mc_table *table, const char *key) {
    for (size_t i = 0; i < table->keys.column_count && !table->spec.nulls_match; i++) {
        const mc_coded_column *column = &table->keys.columns[i];
        if (column->type->nullable && !mc_slot_value(column->type, key + column->offset))
            return true;
    }
    return false;
}

static void pack(mc_spooler *spooler, mc_task *task, mc_batch batch, mc_entries *entries) {
    const mc_table *table = ((filler *)spooler)->table;
    mc_ingredient row = {&table->row, batch.rows}, origin = {&mc_origin_codec, batch.origins};
    if (!mc_table_has_keys(table)) {
        mc_entries_add_rows(entries, &task->arena, &(mc_recipe){.payload = {row, origin}}, batch.count);
        return;
    }
    char *keys = mc_arena_allocate(&task->arena, batch.count * table->keys.stride);
    if (mc_project(task, &table->spec.keys, spooler->row_size, batch, keys) < batch.count)
        return;
    mc_recipe recipe = {{{&table->keys, keys}},
                        {{&mc_link_codec, keys}, row, origin, {&table->key_values, keys}}};
    mc_draft draft;
    mc_draft_rows(&draft, &task->arena, &recipe, batch.count);
    for (size_t i = 0; i < batch.count; i++)
        if (!matches_nothing(table, keys + i * table->keys.stride))
            mc_entries_add(entries, draft.keys[i], draft.ends[i]);
}

static void find_last_row(mc_table *table, mc_task *task) {
    size_t block = table->rows.block_count - 1;
    mc_scan scan = {0};
    mc_scan_block(&scan, task, &table->rows, block);
    for (size_t count; (count = mc_scan_batch(&scan)) > 0;)
        table->last = table->rows.blocks[block].address + (size_t)(scan.entries[count - 1] - scan.start);
    mc_region_free(&scan.scratch);
}

static bool is_in_memory(const mc_store *store) {
    for (size_t i = 0; i < store->slab_count; i++)
        if (!store->slabs[i].memory.data)
            return false;
    return true;
}

/* Vectors that copy a text read past its end. */
static size_t usual_reach(const mc_spool *rows) {
    enum { OVERREAD = 24, MOST = 128 };
    size_t size = 0;
    for (size_t i = 0; i < rows->block_count; i++)
        size += rows->blocks[i].size;
    return mc_smaller(size / rows->entry_count + OVERREAD, MOST);
}

static mc_source *finish(mc_operator *self, mc_task *task) {
    mc_table *table = ((filler *)self)->table;
    if (table->rows.entry_count == 0)
        return NULL;
    if (mc_table_has_keys(table))
        mc_table_build_index(table, task);
    else
        find_last_row(table, task);
    table->reach = usual_reach(&table->rows);
    table->in_memory = is_in_memory(&table->rows.store) && is_in_memory(&table->index.store);
    if (table->in_memory && table->may_be_ready && !task->failed)
        mc_table_make_ready(table, task);
    return NULL;
}

static void destroy(mc_operator *self) {
    mc_free(self);
}

mc_operator *mc_table_filler(mc_table *table) {
    filler *self = mc_allocate(sizeof *self);
    *self = (filler){{.spool = &table->rows, .row_size = table->spec.record->size, .pack = pack}, table};
    mc_spooler_init(&self->spooler);
    self->spooler.base.finish = finish;
    self->spooler.base.destroy = destroy;
    return &self->spooler.base;
}

mc_operator *mc_table_loader(mc_table **table, const mc_table_spec *spec) {
    mc_table_free(table);
    *table = mc_table_new(spec);
    (*table)->may_be_ready = true;
    return mc_table_filler(*table);
}

mc_source *mc_table_source(const mc_table *table) {
    return mc_spool_source(&table->rows, mc_unpack_rows, &table->row);
}
