#include "base/memory.h"

#include "base/task.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

/* Only a hint, which an old kernel refuses. */
void mc_expect_writes(void *start, size_t size) {
    enum { WORTHWHILE = 64 << 10, POPULATE_WRITE = 23 /* older headers lack MADV_POPULATE_WRITE */ };
    if (size < WORTHWHILE)
        return;
    size_t before = (uintptr_t)start % (size_t)getpagesize();
    madvise((char *)start - before, before + size, POPULATE_WRITE);
}
