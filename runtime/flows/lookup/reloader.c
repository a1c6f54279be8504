#include "flows/lookup/table_parts.h"

#include "base/memory.h"
#include "engine/pass.h"
#include "flows/storage/keyset.h"

/* A table's own struct and plans, which the budget would not see otherwise. */
enum { TABLE_OVERHEAD = 1 << 10 };

/* The state of a set of arguments in the cache. */
typedef struct remembered {
    mc_table *table;
    struct remembered *previous;
} remembered;

struct mc_reloader {
    mc_codec arguments;
    mc_keyset cache;
    remembered *newest;
    size_t size;       /* of the tables in the cache */
    mc_table *passing; /* the one that is not cached */
};

static bool load(mc_table **table, const mc_reloader_spec *spec, mc_task *task, const void *arguments) {
    *table = mc_table_new(spec->table);
    (*table)->passing = true;
    if (task->failed)
        return false;
    mc_source *source = spec->open(task, arguments);
    mc_operator *filler = mc_table_filler(*table);
    mc_run_alone(task, source, spec->table->record, filler);
    mc_operator_destroy(filler);
    mc_source_destroy(source);
    if (task->failed)
        mc_spool_free(&(*table)->rows);
    return !task->failed;
}

/* Arguments that are equal but spelt differently, as 1.0 and 1.00 are, may name different sources. So the
   cache goes by their exact bytes. Once it has used up its memory it takes no more, and this may give
   NULL. */
static remembered *recall(mc_reloader *self, mc_task *task, const void *arguments) {
    mc_arena_mark mark = mc_arena_here(&task->arena);
    mc_draft draft;
    uint64_t hash;
    char *state;
    bool added = false;
    mc_draft_rows(&draft, &task->arena, &(mc_recipe){.key = {{&self->arguments, arguments}}}, 1);
    mc_hash_keys(draft.keys, 1, &hash);
    if (mc_budget_allows(MC_SHARE_GROUPS, self->size, 0))
        mc_keyset_add(&self->cache, draft.keys, &hash, 1, &state, &added);
    else
        mc_keyset_find(&self->cache, draft.keys, &hash, 1, &state);
    mc_arena_release(&task->arena, mark);
    if (added) {
        ((remembered *)state)->previous = self->newest;
        self->newest = (remembered *)state;
        mc_budget_take(TABLE_OVERHEAD);
    }
    return (remembered *)state;
}

const mc_table *mc_reload(mc_reloader **reloader, const mc_reloader_spec *spec, mc_task *task,
                          const void *arguments) {
    if (!*reloader) {
        *reloader = mc_allocate(sizeof **reloader);
        (*reloader)->arguments =
            mc_fields_codec(spec->arguments, 0, spec->arguments->field_count, MC_FORM_COMPACT);
        (*reloader)->cache.state_size = sizeof(remembered);
    }
    mc_reloader *self = *reloader;
    remembered *known = spec->cached && !task->failed ? recall(self, task, arguments) : NULL;
    if (known && known->table)
        return known->table;
    mc_table_free(&self->passing);
    if (!load(&self->passing, spec, task, arguments) || !known)
        return self->passing;
    known->table = self->passing;
    known->table->passing = false;
    self->passing = NULL;
    self->size += TABLE_OVERHEAD + known->table->rows.store.resident + known->table->index.store.resident;
    return known->table;
}

void mc_reloader_free(mc_reloader **reloader) {
    mc_reloader *self = *reloader;
    if (!self)
        return;
    for (remembered *known = self->newest; known; known = known->previous) {
        mc_table_free(&known->table);
        mc_budget_give(TABLE_OVERHEAD);
    }
    mc_table_free(&self->passing);
    mc_keyset_free(&self->cache);
    mc_codec_free(&self->arguments);
    mc_free(self);
    *reloader = NULL;
}
