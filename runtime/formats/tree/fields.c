#include "formats/tree/fields.h"

#include "base/memory.h"
#include "io/coding/encoding.h"
#include "values/text.h"
#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef struct kept_reader {
    void (*destroy)(void *reader);
    const mc_record *record;
    mc_opt_text variant;
    void *reader;
    struct kept_reader *next;
    char variant_bytes[];
} kept_reader;

static pthread_key_t key;
static pthread_once_t key_made = PTHREAD_ONCE_INIT;

static void forget(void *first) {
    for (kept_reader *kept = first, *next; kept; kept = next) {
        next = kept->next;
        kept->destroy(kept->reader);
        mc_free(kept);
    }
}

static void make_key(void) {
    if (pthread_key_create(&key, forget) != 0)
        mc_die("out of memory");
}

void **mc_tree_kept_reader(void (*destroy)(void *reader), const mc_record *record, mc_opt_text variant) {
    pthread_once(&key_made, make_key);
    kept_reader *first = pthread_getspecific(key);
    for (kept_reader *kept = first; kept; kept = kept->next)
        if (kept->record == record && kept->destroy == destroy && kept->variant.present == variant.present &&
            mc_text_equals(kept->variant.value, variant.value))
            return &kept->reader;
    kept_reader *kept = mc_allocate(sizeof *kept + variant.value.size);
    *kept = (kept_reader){.destroy = destroy, .record = record, .variant = variant, .next = first};
    if (variant.value.size > 0)
        kept->variant.value.data = memcpy(kept->variant_bytes, variant.value.data, variant.value.size);
    pthread_setspecific(key, kept);
    return &kept->reader;
}

mc_buffer mc_tree_field_document(mc_task *task, mc_text text) {
    size_t mark = mc_utf8_mark_size(text.data, text.size), size = text.size - mark;
    char *copy = mc_arena_bytes(&task->arena, size + 1);
    if (size > 0)
        memcpy(copy, text.data + mark, size);
    memset(copy + size, 0, MC_ARENA_SLACK + 1);
    return (mc_buffer){.data = copy, .size = size};
}

void mc_tree_fail_field(mc_task *task, const mc_record *record, void *row) {
    mc_fault fault = task->fault;
    task->failed = false;
    mc_fail(task, fault.row_error ? fault.code : "format", "%s%s%s", fault.column, *fault.column ? ": " : "",
            fault.message);
    memset(row, 0, record->size);
}
