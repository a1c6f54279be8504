/* Each run shows its next page of entries. A bucket takes whole pages, lowest last key first, and then from
   each other run what lies below the last key that it took. */
#include "flows/sort/merger.h"

#include "base/memory.h"
#include "base/settings.h"
#include "flows/batch.h"
#include "flows/storage/spill.h"

enum { PAGE = 4 << 10, WINDOW_PAGES = 8, LEAST_FAN_IN = 16 };

typedef struct cursor {
    mc_run run;
    size_t claimed, taken; /* what lies between them is in the bucket that is being claimed */
    size_t page_end, page_count;
    mc_key last; /* of the page */
    /* The bytes of the run from `window_start` on, which are all of it if it is in memory. */
    const char *window;
    size_t window_start, window_end;
    mc_region buffer;
} cursor;

typedef struct run_merger {
    mc_source base;
    mc_visit *visit;
    void *context;
    cursor *cursors, **heap;
    size_t count, heap_size;
    size_t page, bucket_weight;
} run_merger;

typedef struct worker_bucket {
    mc_run *slices;
    mc_span *spans;
    size_t slice_count, count;
    mc_region copies, scratch;
} worker_bucket;

/* Tests shrink chunks, and these with them. */
static size_t page_size(void) {
    return mc_smaller(PAGE, mc_current_settings.chunk_size / 64 + 1);
}

size_t mc_merger_fan_in(size_t memory) {
    return mc_larger(memory / (PAGE * (WINDOW_PAGES + 5 * (size_t)mc_current_settings.threads)),
                     LEAST_FAN_IN);
}

static bool slide_window(cursor *run, mc_task *task, size_t end) {
    size_t size =
        mc_smaller(mc_larger(2 * (end - run->taken), WINDOW_PAGES * page_size()), run->run.size - run->taken);
    run->window = mc_place_read(task, run->run.place, run->taken, size, &run->buffer);
    run->window_start = run->taken;
    run->window_end = run->taken + size;
    return run->window != NULL;
}

static inline bool show(cursor *run, mc_task *task, size_t end) {
    return end <= run->window_end || slide_window(run, task, end);
}

static inline const char *bytes_at(const cursor *run, size_t offset) {
    return run->window + (offset - run->window_start);
}

static inline size_t entry_size(const cursor *run, size_t offset) {
    return (size_t)(mc_entry_at(bytes_at(run, offset)).end - bytes_at(run, offset));
}

/* False at the run's end, and after a fault. */
static bool turn_page(const run_merger *merger, cursor *run, mc_task *task) {
    size_t at = run->taken, last = at, count = 0, size = run->run.size;
    size_t enough = mc_smaller(at + merger->page, size);
    if (at == size || !show(run, task, mc_smaller(enough + MC_LONG_HEADER, size)))
        return false;
    for (size_t line = at; line < enough; line += 64)
        __builtin_prefetch(bytes_at(run, line));
    for (; at < enough; at += entry_size(run, at), count++)
        last = at;
    if (!show(run, task, at))
        return false;
    run->page_end = at;
    run->page_count = count;
    run->last = mc_entry_at(bytes_at(run, last)).key;
    return true;
}

static inline bool comes_before(mc_key key, const cursor *run, const cursor *other) {
    int order = mc_key_compare(key, other->last, 0);
    return order < 0 || (order == 0 && run < other);
}

static void sift_down(run_merger *merger, size_t at) {
    cursor **heap = merger->heap, *moving = heap[at];
    for (size_t child; (child = 2 * at + 1) < merger->heap_size; at = child) {
        child += child + 1 < merger->heap_size &&
                 comes_before(heap[child + 1]->last, heap[child + 1], heap[child]);
        if (!comes_before(heap[child]->last, heap[child], moving))
            break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

static size_t take_below(cursor *run, const cursor *bound) {
    size_t count = 0, at = run->taken;
    for (; comes_before(mc_entry_at(bytes_at(run, at)).key, run, bound); at += entry_size(run, at))
        count++;
    run->taken = at;
    run->page_count -= count;
    return count;
}

static size_t take_entries(run_merger *merger, mc_task *task) {
    size_t count = 0, size = 0;
    for (bool full = false; !full && merger->heap_size > 0;) {
        cursor *lowest = merger->heap[0];
        count += lowest->page_count;
        size += lowest->page_end - lowest->taken;
        lowest->taken = lowest->page_end;
        full = size + count * MC_ORDER_OVERHEAD >= merger->bucket_weight;
        for (size_t i = 1; full && i < merger->heap_size; i++)
            count += take_below(merger->heap[i], lowest);
        if (!turn_page(merger, lowest, task))
            merger->heap[0] = merger->heap[--merger->heap_size];
        sift_down(merger, 0);
    }
    return count;
}

static void *start(mc_source *source, mc_stage *stage) {
    (void)stage;
    size_t count = ((run_merger *)source)->count;
    worker_bucket *bucket = mc_allocate(sizeof *bucket);
    bucket->slices = mc_allocate(count * sizeof(mc_run));
    bucket->spans = mc_allocate(count * sizeof(mc_span));
    return bucket;
}

static bool claim(mc_source *source, mc_stage *stage) {
    run_merger *merger = (run_merger *)source;
    worker_bucket *bucket = stage->local;
    bucket->count = take_entries(merger, stage->task);
    bucket->slice_count = 0;
    for (cursor *run = merger->cursors; run < merger->cursors + merger->count; run++) {
        mc_place place = run->run.place;
        place = (mc_place){place.memory ? place.memory + run->claimed : NULL, place.disk + run->claimed};
        if (run->taken > run->claimed)
            bucket->slices[bucket->slice_count++] = (mc_run){place, run->taken - run->claimed};
        run->claimed = run->taken;
    }
    return bucket->count > 0;
}

static bool load_slices(worker_bucket *bucket, mc_task *task) {
    size_t on_disk = 0;
    for (size_t i = 0; i < bucket->slice_count; i++)
        on_disk += bucket->slices[i].place.memory ? 0 : bucket->slices[i].size;
    char *copy = mc_region_fit(&bucket->copies, on_disk + MC_STORE_SLACK);
    for (size_t i = 0; i < bucket->slice_count; i++) {
        mc_run slice = bucket->slices[i];
        if (!slice.place.memory) {
            if (!mc_spill_read(task, slice.place.disk, copy, slice.size))
                return false;
            slice.place.memory = copy;
            copy += slice.size;
        }
        bucket->spans[i] = (mc_span){slice.place.memory, slice.place.memory + slice.size};
    }
    return true;
}

static void read_bucket(mc_source *source, mc_stage *stage) {
    const run_merger *merger = (run_merger *)source;
    worker_bucket *bucket = stage->local;
    if (load_slices(bucket, stage->task))
        merger->visit(merger->context, stage,
                      mc_order_entries(&bucket->scratch, bucket->spans, bucket->slice_count, bucket->count),
                      bucket->count);
}

static void stop(mc_source *source, mc_stage *stage) {
    (void)source;
    worker_bucket *bucket = stage->local;
    mc_free(bucket->slices);
    mc_free(bucket->spans);
    mc_region_free(&bucket->copies);
    mc_region_free(&bucket->scratch);
    mc_free(bucket);
}

static void destroy(mc_source *source) {
    run_merger *merger = (run_merger *)source;
    for (size_t i = 0; i < merger->count; i++)
        mc_region_free(&merger->cursors[i].buffer);
    mc_free(merger->cursors);
    mc_free(merger->heap);
    mc_free(merger);
}

mc_source *mc_merging_source(mc_task *task, const mc_run *runs, size_t count, mc_visit *visit,
                             void *context) {
    run_merger *merger = mc_allocate(sizeof *merger);
    *merger = (run_merger){
        .base = {.start = start, .claim = claim, .read = read_bucket, .stop = stop, .destroy = destroy},
        .visit = visit,
        .context = context,
        .cursors = mc_allocate(count * sizeof(cursor)),
        .heap = mc_allocate(count * sizeof(cursor *)),
        .count = count,
        .page = page_size(),
        .bucket_weight = mc_larger(2 * mc_current_settings.chunk_size, count * page_size()),
    };
    for (size_t i = 0; i < count; i++) {
        cursor *run = &merger->cursors[i];
        *run = (cursor){.run = runs[i],
                        .window = runs[i].place.memory,
                        .window_end = runs[i].place.memory ? runs[i].size : 0};
        if (turn_page(merger, run, task))
            merger->heap[merger->heap_size++] = run;
    }
    for (size_t i = merger->heap_size / 2; i-- > 0;)
        sift_down(merger, i);
    return &merger->base;
}
