/* Memory that is handed out by moving a pointer and given back all at once. */
#ifndef MC_BASE_ARENA_H
#define MC_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* So many bytes after the newest allocation may be read or overwritten, which lets vector code skip tails. */
enum { MC_ARENA_SLACK = 64 };

/* A zeroed arena is empty and ready. */
typedef struct mc_arena {
    char *next, *end;
    struct mc_arena_block *blocks, *spare;
} mc_arena;

typedef struct mc_arena_mark {
    struct mc_arena_block *block;
    char *next;
} mc_arena_mark;

void mc_arena_grow(mc_arena *arena, size_t size);

/* Room for `size` bytes, of which mc_arena_claim then takes as many as were used. */
static inline char *mc_arena_room(mc_arena *arena, size_t size) {
    if (__builtin_expect((uintptr_t)arena->end - (uintptr_t)arena->next <= size, 0))
        mc_arena_grow(arena, size);
    return arena->next;
}

static inline char *mc_arena_claim(mc_arena *arena, size_t size) {
    char *start = arena->next;
    arena->next += size;
    return start;
}

static inline char *mc_arena_bytes(mc_arena *arena, size_t size) {
    mc_arena_room(arena, size);
    return mc_arena_claim(arena, size);
}

/* Adds to the newest allocation, if that ends at `end` and its block has room. */
static inline bool mc_arena_extend(mc_arena *arena, const char *end, size_t more) {
    bool possible = end == arena->next && (size_t)(arena->end - arena->next) > more;
    if (possible)
        arena->next += more;
    return possible;
}

/* Aligned for any value, and not zeroed. */
static inline void *mc_arena_allocate(mc_arena *arena, size_t size) {
    mc_arena_claim(arena, -(uintptr_t)mc_arena_room(arena, size + 8) & 7);
    return mc_arena_claim(arena, size);
}

void *mc_arena_zeroed(mc_arena *arena, size_t size);
void *mc_arena_copy(mc_arena *arena, const void *data, size_t size);

static inline mc_arena_mark mc_arena_here(const mc_arena *arena) {
    return (mc_arena_mark){arena->blocks, arena->next};
}

void mc_arena_drop_blocks(mc_arena *arena, mc_arena_mark mark);

/* Gives back all that came after the mark. */
static inline void mc_arena_release(mc_arena *arena, mc_arena_mark mark) {
    if (arena->blocks != mark.block)
        mc_arena_drop_blocks(arena, mark);
    arena->next = mark.next;
}

void mc_arena_reset(mc_arena *arena); /* keeps a little memory for reuse */
void mc_arena_free(mc_arena *arena);
size_t mc_arena_size(const mc_arena *arena);                           /* bytes in blocks that are in use */
size_t mc_arena_size_since(const mc_arena *arena, mc_arena_mark mark); /* in blocks added after the mark */

#endif
