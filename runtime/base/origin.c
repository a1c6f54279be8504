#include "base/origin.h"

#include "base/memory.h"
#include "base/task.h"
#include <pthread.h>
#include <string.h>

/* Names sit in pages that never move, so that they can be read without the lock. */
enum {
    PAGE_BITS = 12,
    PAGE_NAMES = 1 << PAGE_BITS,
    PAGE_COUNT = 1 << (64 - MC_ORIGIN_LINE_BITS - PAGE_BITS)
};

static const char **pages[PAGE_COUNT];
static size_t last_number;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static const char *name_of(size_t number) {
    return number ? pages[number >> PAGE_BITS][number % PAGE_NAMES] : "";
}

static size_t add_name(const char *name) {
    size_t number = ++last_number;
    if (number >> PAGE_BITS == PAGE_COUNT)
        mc_die("the job has opened more than 16 million inputs");
    if (!pages[number >> PAGE_BITS])
        pages[number >> PAGE_BITS] = mc_allocate(PAGE_NAMES * sizeof(char *));
    pages[number >> PAGE_BITS][number % PAGE_NAMES] = mc_duplicate(name, strlen(name));
    return number;
}

/* An input that is reloaded at each row, or in a loop, must not use up the numbers. */
static size_t recent_number(const char *name) {
    enum { RECENT = 64 };
    for (size_t number = last_number; number > 0 && last_number - number < RECENT; number--)
        if (strcmp(name_of(number), name) == 0)
            return number;
    return 0;
}

mc_origin mc_origin_register(const char *name) {
    pthread_mutex_lock(&lock);
    size_t number = recent_number(name);
    if (number == 0)
        number = add_name(name);
    pthread_mutex_unlock(&lock);
    return (mc_origin)number << MC_ORIGIN_LINE_BITS;
}

const char *mc_origin_file(mc_origin origin) {
    return name_of(origin >> MC_ORIGIN_LINE_BITS);
}
