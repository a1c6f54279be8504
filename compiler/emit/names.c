/* Identifiers: the job's own names, changed only where C or another name is in the way. */
#include "emit/emitter.h"

#include "support/text.h"
#include <ctype.h>
#include <string.h>

static bool is_reserved(const char *name) {
    static const char words[] = " alignas alignof asm assert auto bool break case char complex const "
                                "constexpr continue default do double else enum errno"
                                " extern false float for goto if inline int linux long main noreturn nullptr "
                                "offsetof register restrict return short signed"
                                " sizeof static static_assert stderr stdin stdout struct switch thread_local "
                                "true typedef typeof union unix unsigned void"
                                " volatile while math_errhandling timespec tm task stage step batch ";
    size_t size = strlen(name);
    return strstr(words, pool_printf(" %s ", name)) || (size > 2 && strcmp(name + size - 2, "_t") == 0);
}

/* Capitals alone could be a macro of the C library, so such a name is written in small letters. */
static const char *identifier(const char *name) {
    enum { MAX_SIZE = 60 };
    char *spelt = pool_allocate(MAX_SIZE + 1);
    size_t size = 0;
    bool has_small = strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    for (; *name && size < MAX_SIZE; name++) {
        if (isalnum((unsigned char)*name))
            spelt[size++] = (char)(has_small ? *name : tolower(*name));
        else if (size > 0 && spelt[size - 1] != '_')
            spelt[size++] = '_';
    }
    if (size == 0 || isdigit((unsigned char)spelt[0]) || strncasecmp(spelt, "mc_", 3) == 0 ||
        has_prefix(spelt, "PRI"))
        return pool_printf("name_%s", spelt);
    return is_reserved(spelt) ? pool_printf("%s_", spelt) : spelt;
}

static bool is_taken(const NameTable *first, const NameTable *second, const char *name) {
    return name_table_get(first, name) || name_table_get(second, name);
}

/* Numbers are mostly taken from 2 on without a gap, so doubling and halving finds the first free one. */
static const char *name_outside(const NameTable *first, const NameTable *second, const char *wanted) {
    const char *base = identifier(wanted);
    if (!is_taken(first, second, base))
        return base;
    size_t taken = 1, vacant = 2;
    for (; is_taken(first, second, pool_printf("%s_%zu", base, vacant)); vacant *= 2)
        taken = vacant;
    while (vacant - taken > 1) {
        size_t middle = taken + (vacant - taken) / 2;
        *(is_taken(first, second, pool_printf("%s_%zu", base, middle)) ? &taken : &vacant) = middle;
    }
    return pool_printf("%s_%zu", base, vacant);
}

const char *unique_name(NameTable *taken, const char *name) {
    name = name_outside(taken, taken, name);
    name_table_put(taken, name, name);
    return name;
}

const char *global_name(Emitter *e, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *name = name_outside(&e->global_names, &e->local_names, pool_vprintf(format, arguments));
    va_end(arguments);
    name_table_put(&e->global_names, name, name);
    return name;
}

const char *local_name(Emitter *e, const char *name) {
    name = name_outside(&e->body->in_scope, &e->global_names, name);
    name_table_put(&e->body->in_scope, name, name);
    name_table_put(&e->local_names, name, name);
    PUSH(e->body->names, name);
    return name;
}

const char *made_for(const Emitter *e, const char *role, const void *thing) {
    return name_table_get(&e->made, pool_printf("%s %p", role, thing));
}

const char *remember(Emitter *e, const char *role, const void *thing, const char *name) {
    name_table_put(&e->made, pool_printf("%s %p", role, thing), name);
    return name;
}
