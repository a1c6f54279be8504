#include "io/path_index.h"

#include "base/memory.h"
#include "values/text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct mc_path_entry {
    mc_text path;
    void *item;
} entry;

static entry *place_of(const mc_path_index *index, mc_text path) {
    for (size_t at = XXH3_64bits(path.data, path.size);; at++) {
        entry *place = &index->entries[at & (index->capacity - 1)];
        if (!place->item || mc_text_equals(place->path, path))
            return place;
    }
}

void *mc_path_index_find(const mc_path_index *index, mc_text path) {
    return index->count > 0 ? place_of(index, path)->item : NULL;
}

static void grow(mc_path_index *index) {
    mc_path_index old = *index;
    index->capacity = old.capacity ? 2 * old.capacity : 16;
    index->entries = mc_allocate(index->capacity * sizeof(entry));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].item)
            *place_of(index, old.entries[i].path) = old.entries[i];
    mc_free(old.entries);
}

void mc_path_index_put(mc_path_index *index, mc_text path, void *item) {
    if (2 * index->count >= index->capacity)
        grow(index);
    entry *place = place_of(index, path);
    index->count += !place->item;
    *place = (entry){path, item};
}

void mc_path_index_clear(mc_path_index *index) {
    for (size_t i = 0; i < index->capacity; i++)
        index->entries[i].item = NULL;
    index->count = 0;
}

void mc_path_index_free(mc_path_index *index) {
    mc_free(index->entries);
    *index = (mc_path_index){0};
}
