#include "flows/storage/store.h"

#include "base/memory.h"
#include "base/settings.h"
#include "flows/batch.h"
#include "flows/storage/spill.h"

enum { FIRST_SLAB = 1 << 10, SMALL_STORE = 1 << 20, LARGEST_SLAB = 64 << 20, DISK_SLAB_DOUBLINGS = 14 };

/* Small stores double, large ones grow by a quarter, and no slab is much of the budget. */
static size_t next_slab_size(const mc_store *store, size_t needed) {
    size_t size =
        store->resident < SMALL_STORE ? store->resident : mc_larger(store->resident / 4, SMALL_STORE);
    size = mc_smaller(mc_larger(size, 4 * needed), mc_smaller(mc_current_settings.memory / 64, LARGEST_SLAB));
    return mc_larger(mc_larger(size, FIRST_SLAB), needed + MC_STORE_SLACK);
}

static void add_slab(mc_store *store, size_t needed) {
    size_t size = next_slab_size(store, needed);
    mc_slab slab = {0};
    bool is_full = store->most_resident && store->resident + size > store->most_resident;
    if (!store->share || (!is_full && mc_budget_allows(store->share, store->resident, size))) {
        slab.memory = mc_region_new(size);
        slab.capacity = size - MC_STORE_SLACK;
        store->resident += size;
    } else {
        slab.capacity =
            mc_larger(needed, (size_t)FIRST_SLAB << mc_smaller(2 * store->slab_count, DISK_SLAB_DOUBLINGS));
        slab.disk = mc_spill_reserve(slab.capacity);
    }
    store->slabs = mc_reallocate(store->slabs, (store->slab_count + 1) * sizeof slab);
    store->slabs[store->slab_count++] = slab;
}

static bool has_room(const mc_slab *slab, size_t size) {
    return slab->capacity - slab->used >= size && slab->used < LARGEST_SLAB;
}

mc_address mc_store_reserve(mc_store *store, size_t size) {
    if (store->slab_count == 0 || !has_room(&store->slabs[store->slab_count - 1], size))
        add_slab(store, size);
    mc_slab *slab = &store->slabs[store->slab_count - 1];
    slab->used += size;
    return (mc_address)store->slab_count << MC_OFFSET_BITS | (slab->used - size);
}

void *mc_store_allocate(mc_store *store, size_t size) {
    enum { STRETCH = 128 << 10 };
    mc_address address = mc_store_reserve(store, size);
    const mc_slab *slab = mc_store_slab(store, address);
    char *memory = slab->memory.data + mc_address_offset(address);
    if (mc_address_offset(address) % STRETCH < size)
        mc_expect_writes(memory, mc_smaller(STRETCH, slab->capacity - mc_address_offset(address)));
    return memory;
}

bool mc_store_evict(mc_store *store, mc_task *task) {
    for (size_t i = store->slab_count; i-- > 0;) {
        mc_slab *slab = &store->slabs[i];
        if (!slab->memory.data)
            continue;
        slab->capacity = slab->used;
        slab->disk = mc_spill_reserve(slab->capacity);
        mc_spill_write(task, slab->disk, slab->memory.data, slab->used);
        store->resident -= slab->memory.size;
        mc_region_free(&slab->memory);
        return true;
    }
    return false;
}

void mc_store_free(mc_store *store) {
    for (size_t i = 0; i < store->slab_count; i++) {
        mc_slab *slab = &store->slabs[i];
        if (slab->memory.data)
            mc_region_free(&slab->memory);
        else
            mc_spill_release(slab->disk, slab->capacity);
    }
    mc_free(store->slabs);
    *store = (mc_store){.share = store->share};
}

void mc_place_write(mc_task *task, mc_place place, size_t offset, const void *data, size_t size) {
    if (place.memory) {
        mc_expect_writes(place.memory + offset, size);
        memcpy(place.memory + offset, data, size);
    } else {
        mc_spill_write(task, place.disk + offset, data, size);
    }
}

const char *mc_place_read(mc_task *task, mc_place place, size_t offset, size_t size, mc_region *scratch) {
    if (place.memory)
        return place.memory + offset;
    char *copy = mc_region_fit(scratch, size + MC_STORE_SLACK);
    return mc_spill_read(task, place.disk + offset, copy, size) ? copy : NULL;
}
