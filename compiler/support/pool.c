#include "support/pool.h"

#include "base/arena.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static mc_arena pool, *diverted;

void *pool_allocate(size_t size) {
    return mc_arena_zeroed(diverted ? diverted : &pool, size);
}

mc_arena *pool_divert(mc_arena *arena) {
    mc_arena *before = diverted;
    diverted = arena;
    return before;
}

void pool_reset(void) {
    mc_arena_reset(&pool);
}

char *pool_copy(const char *data, size_t size) {
    char *copy = pool_allocate(size + 1);
    if (size > 0)
        memcpy(copy, data, size);
    return copy;
}

char *pool_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = pool_vprintf(format, arguments);
    va_end(arguments);
    return text;
}

char *pool_vprintf(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = pool_allocate(size);
    vsnprintf(text, size, format, arguments);
    return text;
}

void *pool_grow(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    *capacity = count ? count * 2 : 4;
    void *larger = pool_allocate(*capacity * item_size);
    if (count > 0)
        memcpy(larger, items, count * item_size);
    return larger;
}

char *join_strings(Strings strings, const char *separator) {
    size_t size = 1;
    FOR_EACH (string, strings)
        size += strlen(string) + strlen(separator);
    char *joined = pool_allocate(size);
    char *end = joined;
    FOR_EACH (string, strings)
        end = stpcpy(stpcpy(end, string_index ? separator : ""), string);
    return joined;
}
