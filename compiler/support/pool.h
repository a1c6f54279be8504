/* The compiler's memory: all of it comes from one pool and goes back at once. */
#ifndef MAPC_SUPPORT_POOL_H
#define MAPC_SUPPORT_POOL_H

#include <stdarg.h>
#include <stddef.h>

void *pool_allocate(size_t size); /* zeroed */
void pool_reset(void);

/* Takes memory from that arena from now on, or with NULL from the pool again. Gives the one before. */
struct mc_arena *pool_divert(struct mc_arena *arena);

#define NEW(Type) ((Type *)pool_allocate(sizeof(Type)))

char *pool_copy(const char *data, size_t size); /* adds a NUL */
char *pool_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *pool_vprintf(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* A growing array. Zeroed is empty. */
#define VECTOR(Type)                                                                                         \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

void *pool_grow(void *items, size_t count, size_t *capacity, size_t item_size);

#define PUSH(vector, ...)                                                                                    \
    do {                                                                                                     \
        __typeof__(*(vector).items) pushed_item = __VA_ARGS__;                                               \
        (vector).items =                                                                                     \
            pool_grow((vector).items, (vector).count, &(vector).capacity, sizeof(__typeof__(pushed_item)));  \
        (vector).items[(vector).count++] = pushed_item;                                                      \
    } while (0)

/* Declares `item` as a copy of each item in turn. `break` and `continue` work as usual. */
#define FOR_EACH(item, vector)                                                                               \
    for (size_t item##_index = 0, item##_left = 0; !item##_left && item##_index < (vector).count;            \
         item##_index++)                                                                                     \
        for (__typeof__(*(vector).items) item = (item##_left = 1, (vector).items[item##_index]);             \
             item##_left; item##_left = 0)

typedef VECTOR(const char *) Strings;

char *join_strings(Strings strings, const char *separator);

#endif
