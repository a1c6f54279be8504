#include "flows/storage/draft.h"

#include "base/settings.h"

enum { OVERWRITTEN = MC_VECTOR_SIZE, MANY_BYTES = 1 << 20, SCALED_DIGITS = 18 };

static void measure(const mc_ingredient *parts, size_t count, size_t *sizes) {
    for (; parts->codec; parts++)
        mc_codec_measure(parts->codec, parts->rows, count, sizes);
}

static void encode(const mc_ingredient *parts, mc_draft *draft) {
    for (; parts->codec; parts++)
        mc_encode(parts->codec, parts->rows, draft->count, draft->ends);
}

void mc_draft_rows(mc_draft *draft, mc_arena *arena, const mc_recipe *recipe, size_t count) {
    size_t sizes[MC_BATCH_ROWS], total = 0;
    for (size_t i = 0; i < count; i++)
        sizes[i] = OVERWRITTEN;
    measure(recipe->key, count, sizes);
    measure(recipe->payload, count, sizes);
    for (size_t i = 0; i < count; i++)
        total += sizes[i];
    char *next = mc_arena_bytes(arena, total);
    for (size_t i = 0; i < count; next += sizes[i++])
        draft->keys[i].data = draft->ends[i] = next;
    draft->count = count;
    encode(recipe->key, draft);
    for (size_t i = 0; i < count; i++)
        draft->keys[i].size = (size_t)(draft->ends[i] - draft->keys[i].data);
    encode(recipe->payload, draft);
}

void mc_entries_add_rows(mc_entries *entries, mc_arena *arena, const mc_recipe *recipe, size_t count) {
    mc_arena_mark mark = mc_arena_here(arena);
    mc_draft draft;
    mc_draft_rows(&draft, arena, recipe, count);
    mc_entries local = *entries; /* stays in registers */
    for (size_t i = 0; i < count; i++)
        mc_entries_add(&local, draft.keys[i], draft.ends[i]);
    *entries = local;
    mc_arena_release(arena, mark);
}

bool mc_is_much(size_t size) {
    return size > mc_smaller(MANY_BYTES, 4 * mc_current_settings.chunk_size);
}

size_t mc_project(mc_task *task, const mc_projection *projection, size_t row_size, mc_batch batch,
                  void *results) {
    void (*compute)(mc_task *, const void *, void *) = projection->compute;
    size_t size = compute ? projection->record->size : 0;
    for (size_t i = 0; compute && i < batch.count; i++) {
        compute(task, (const char *)batch.rows + i * row_size, (char *)results + i * size);
        if (__builtin_expect(task->failed, 0)) {
            mc_fault_from(task, batch.origins[i]);
            return i;
        }
    }
    return batch.count;
}

const mc_field *mc_copied_field(const mc_record *record, const mc_projection *keys, size_t key) {
    if (!keys->copies || keys->copies[key] < 0)
        return NULL;
    const mc_field *field = &record->fields[keys->copies[key]];
    const mc_type *type = &keys->record->fields[key].type;
    return field->type.kind == type->kind && field->type.nullable == type->nullable ? field : NULL;
}

mc_keying mc_keying_plan(const mc_record *record, const mc_projection *keys, const bool *descending) {
    mc_keying keying = {.projection = *keys, .row_size = record->size, .direct = true};
    size_t count = keys->record->field_count;
    for (size_t i = 0; i < count; i++)
        keying.direct = keying.direct && mc_copied_field(record, keys, i);
    keying.codec.stride = keying.direct ? record->size : keys->record->size;
    for (size_t i = 0; i < count; i++) {
        const mc_field *copied = mc_copied_field(record, keys, i), *key = &keys->record->fields[i];
        mc_codec_add(&keying.codec,
                     (mc_coded_column){.type = copied ? &copied->type : &key->type,
                                       .offset = copied && keying.direct ? copied->offset : key->offset,
                                       .form = MC_FORM_KEY,
                                       .descending = descending && descending[i],
                                       .scaled = copied && copied->type.precision > 0 &&
                                                 copied->type.precision <= SCALED_DIGITS});
    }
    return keying;
}

const void *mc_keying_rows(mc_task *task, const mc_keying *keying, mc_batch *batch) {
    if (keying->direct)
        return batch->rows;
    void *keys = mc_arena_allocate(&task->arena, batch->count * keying->codec.stride);
    batch->count = mc_project(task, &keying->projection, keying->row_size, *batch, keys);
    return keys;
}
