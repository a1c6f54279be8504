/* Things made once from a text and kept for the whole run. Threads share them without a lock. */
#ifndef MC_VALUES_PREPARED_H
#define MC_VALUES_PREPARED_H

#include "base/task.h"
#include "values/value.h"

enum { MC_PREPARED_LIMIT = 10000, MC_PREPARED_BUCKETS = 256 };

typedef struct mc_prepared {
    const char *plural;                         /* for the message past the limit */
    void *(*make)(mc_task *task, mc_text text); /* NULL after a failure */
    _Atomic int count;
    struct mc_prepared_entry *_Atomic buckets[MC_PREPARED_BUCKETS];
} mc_prepared;

/* NULL after a failure. The text that `make` is given has a NUL after it, and lives as long as its result. */
const void *mc_prepared_find(mc_task *task, mc_prepared *prepared, mc_text text);

#endif
