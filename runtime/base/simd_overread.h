/* The one place that lets vector loads pass the end of a text that someone else owns. */
#ifndef MC_BASE_SIMD_OVERREAD_H
#define MC_BASE_SIMD_OVERREAD_H

#include "base/arena.h"
#include <stdbool.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define MC_EXACT_READS 1
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MC_EXACT_READS 1
#endif
#ifndef MC_EXACT_READS
#define MC_EXACT_READS 0
#endif

/* Whether `slack` bytes after a valid one may be read. A load cannot fault in a page that holds a valid byte.
   Under a sanitizer the answer is always no. */
static inline bool mc_may_read_past(const char *valid, size_t slack) {
    enum { SMALLEST_PAGE = 4096 };
    return __builtin_expect(!MC_EXACT_READS && (uintptr_t)valid % SMALLEST_PAGE < SMALLEST_PAGE - slack, 1);
}

/* The bytes, or for none a place that can be read. */
static inline const char *mc_readable_start(const char *data, size_t size) {
    static _Alignas(128) const char nothing[128];
    const char *start = size ? data : nothing + 1;
    __asm__("" : "+r"(start)); /* keeps the choice above free of a branch */
    return start;
}

/* The bytes, at a place where `slack` more, at most MC_ARENA_SLACK, may be read: their own or the arena's. */
static inline const char *mc_overreadable(mc_arena *arena, const char *data, size_t size, size_t slack) {
    const char *start = mc_readable_start(data, size);
    if (mc_may_read_past(start + size - 1, slack))
        return start;
    return memcpy(mc_arena_bytes(arena, size), start, size);
}

#endif
