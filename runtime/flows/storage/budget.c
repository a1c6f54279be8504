#include "flows/storage/budget.h"

#include "base/memory.h"
#include "base/settings.h"
#include "base/task.h"
#include <stdatomic.h>

#include <sys/mman.h>

/* From here on a region is mapped, so that freeing it gives the memory back to the system. */
enum { MAPPED_SIZE = 64 << 10 };

static atomic_size_t used;

static size_t minimum(void) {
    return mc_current_settings.memory / 32;
}

bool mc_budget_allows(mc_share share, size_t own, size_t more) {
    return used + more <= mc_current_settings.memory / 16 * share || own + more <= minimum();
}

size_t mc_budget_left(void) {
    size_t now = used;
    return now + minimum() < mc_current_settings.memory ? mc_current_settings.memory - now : minimum();
}

void mc_budget_take(size_t size) {
    used += size;
}

void mc_budget_give(size_t size) {
    used -= size;
}

static size_t mapped_size(size_t size) {
    return (size + MAPPED_SIZE - 1) / MAPPED_SIZE * MAPPED_SIZE;
}

/* Huge pages are not asked for: in a virtual machine, faulting them in costs more than they save. */
static char *map_pages(size_t size) {
    char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        mc_die("out of memory: a smaller --memory makes the job use the disk instead");
    return start;
}

mc_region mc_region_new(size_t size) {
    mc_budget_take(size);
    return (mc_region){size < MAPPED_SIZE ? mc_allocate(size) : map_pages(mapped_size(size)), size};
}

void *mc_region_fit(mc_region *region, size_t size) {
    if (!region->data || region->size < size) {
        mc_region_free(region);
        *region = mc_region_new(size + size / 8);
    }
    return region->data;
}

void mc_region_free(mc_region *region) {
    if (region->size < MAPPED_SIZE)
        mc_free(region->data);
    else
        munmap(region->data, mapped_size(region->size));
    mc_budget_give(region->size);
    *region = (mc_region){0};
}
