#include "base/arena.h"

#include "base/memory.h"
#include "base/task.h"
#include <string.h>

/* Blocks double from the first size to the usual one. A larger block serves one large request. */
enum { FIRST_BLOCK_SIZE = 4 << 10, USUAL_BLOCK_SIZE = 512 << 10 };

typedef struct mc_arena_block {
    struct mc_arena_block *previous;
    size_t size, total; /* `total` counts the earlier blocks too */
    _Alignas(16) char data[];
} block;

static block *new_block(const mc_arena *arena, size_t needed) {
    if (needed > SIZE_MAX / 2)
        mc_die("out of memory");
    size_t size = arena->blocks ? 2 * arena->blocks->size : FIRST_BLOCK_SIZE;
    if (size > USUAL_BLOCK_SIZE)
        size = USUAL_BLOCK_SIZE;
    if (size <= needed)
        size = needed + 1;
    block *fresh = mc_reallocate(NULL, sizeof(block) + size + MC_ARENA_SLACK);
    fresh->size = size;
    if (size == USUAL_BLOCK_SIZE && mc_arena_size(arena) > 8 * USUAL_BLOCK_SIZE)
        mc_expect_writes(fresh->data, size);
    return fresh;
}

void mc_arena_grow(mc_arena *arena, size_t size) {
    block *top = arena->spare;
    if (top && top->size > size)
        arena->spare = NULL;
    else
        top = new_block(arena, size);
    top->previous = arena->blocks;
    top->total = mc_arena_size(arena) + top->size;
    arena->blocks = top;
    arena->next = top->data;
    arena->end = top->data + top->size;
}

void *mc_arena_zeroed(mc_arena *arena, size_t size) {
    return memset(mc_arena_allocate(arena, size), 0, size);
}

void *mc_arena_copy(mc_arena *arena, const void *data, size_t size) {
    void *copy = mc_arena_allocate(arena, size);
    return size > 0 ? memcpy(copy, data, size) : copy;
}

/* The largest block of a usual size is kept, so that a steady load stops calling malloc. */
static void retire(mc_arena *arena, block *old) {
    if (old->size > USUAL_BLOCK_SIZE || (arena->spare && arena->spare->size >= old->size)) {
        mc_free(old);
        return;
    }
    mc_free(arena->spare);
    arena->spare = old;
}

void mc_arena_drop_blocks(mc_arena *arena, mc_arena_mark mark) {
    while (arena->blocks != mark.block) {
        block *top = arena->blocks;
        arena->blocks = top->previous;
        retire(arena, top);
    }
    arena->end = mark.block ? mark.block->data + mark.block->size : NULL;
}

void mc_arena_reset(mc_arena *arena) {
    mc_arena_release(arena, (mc_arena_mark){0});
}

void mc_arena_free(mc_arena *arena) {
    mc_arena_reset(arena);
    mc_free(arena->spare);
    arena->spare = NULL;
}

size_t mc_arena_size(const mc_arena *arena) {
    return arena->blocks ? arena->blocks->total : 0;
}

size_t mc_arena_size_since(const mc_arena *arena, mc_arena_mark mark) {
    return mc_arena_size(arena) - (mark.block ? mark.block->total : 0);
}
