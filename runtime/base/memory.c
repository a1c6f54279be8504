#include "base/memory.h"

#include "base/task.h"
#include <stdlib.h>
#include <string.h>

void *mc_or_die(void *memory) {
    if (!memory)
        mc_die("out of memory");
    return memory;
}

void *mc_allocate(size_t size) {
    return mc_or_die(calloc(1, size ? size : 1));
}

void *mc_reallocate(void *memory, size_t size) {
    return mc_or_die(realloc(memory, size ? size : 1));
}

void mc_free(void *memory) {
    free(memory);
}

char *mc_duplicate(const char *data, size_t size) {
    char *copy = mc_allocate(size + 1);
    if (size > 0)
        memcpy(copy, data, size);
    return copy;
}
