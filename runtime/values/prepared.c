#include "values/prepared.h"

#include "base/memory.h"
#include "values/text.h"
#include <stdatomic.h>
#include <xxhash.h>

typedef struct mc_prepared_entry {
    struct mc_prepared_entry *next;
    void *value;
    size_t size;
    char text[];
} entry;

/* Two threads may both add one text, which does no harm. */
static const void *add(mc_task *task, mc_prepared *prepared, entry *_Atomic *bucket, mc_text text) {
    if (prepared->count >= MC_PREPARED_LIMIT) {
        mc_fail(task, "limit", "a run may use at most %d different %s", MC_PREPARED_LIMIT, prepared->plural);
        return NULL;
    }
    entry *added = mc_allocate(sizeof *added + text.size + 1);
    mc_text_copy(added->text, text);
    added->size = text.size;
    added->value = prepared->make(task, (mc_text){added->text, added->size});
    if (!added->value) {
        mc_free(added);
        return NULL;
    }
    prepared->count++;
    while (!atomic_compare_exchange_weak(bucket, &added->next, added)) {
    }
    return added->value;
}

const void *mc_prepared_find(mc_task *task, mc_prepared *prepared, mc_text text) {
    entry *_Atomic *bucket = &prepared->buckets[XXH3_64bits(text.data, text.size) % MC_PREPARED_BUCKETS];
    for (const entry *known = atomic_load_explicit(bucket, memory_order_acquire); known; known = known->next)
        if (mc_text_equals((mc_text){known->text, known->size}, text))
            return known->value;
    return add(task, prepared, bucket, text);
}
