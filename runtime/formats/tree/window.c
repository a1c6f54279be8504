#include "formats/tree/window.h"

#include "base/settings.h"
#include "base/simd_base.h"
#include "formats/tree/plan.h"
#include <inttypes.h>

static size_t sum_of(mc_vector counts) {
    mc_words sums = mc_words_sum_bytes((mc_words)counts);
    return sums[0] + sums[1];
}

static inline mc_vector feeds_at(const char *at) {
    return mc_vector_equals(mc_vector_load(at), '\n');
}

/* A CR that an LF follows leaves the counting to that. */
static inline mc_vector line_ends_at(const char *at) {
    mc_vector bytes = mc_vector_load(at);
    return mc_vector_equals(bytes, '\n') |
           (mc_vector_equals(bytes, '\r') & ~mc_vector_equals(mc_vector_load(at + 1), '\n'));
}

static inline mc_vector continuations_at(const char *at) {
    return mc_vector_equals(mc_vector_load(at) & 0xC0, (char)0x80);
}

MC_TREE_INLINE size_t count_bytes(const char *from, const char *to, mc_vector (*matches_at)(const char *)) {
    const mc_vector positions = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    size_t total = 0;
    while (to - from >= MC_VECTOR_SIZE) {
        size_t whole = (size_t)(to - from) / MC_VECTOR_SIZE, rounds = whole < UINT8_MAX ? whole : UINT8_MAX;
        mc_vector counts = {0};
        _Pragma("GCC unroll 4") for (; rounds > 0; rounds--, from += MC_VECTOR_SIZE) counts -=
            matches_at(from);
        total += sum_of(counts);
    }
    mc_vector inside = (mc_vector)(positions < (uint8_t)(to - from));
    return total + sum_of(matches_at(from) & inside & 1);
}

size_t mc_tree_count_lines(const char *from, const char *to) {
    return count_bytes(from, to, line_ends_at);
}

size_t mc_tree_count_feeds(const char *from, const char *to) {
    return count_bytes(from, to, feeds_at);
}

mc_tree_place mc_tree_advance(mc_tree_place place, const char *from, const char *to) {
    const char *last_return = memrchr(from, '\r', (size_t)(to - from));
    if (last_return) {
        place = (mc_tree_place){place.origin + mc_tree_count_lines(from, last_return + 1), 1};
        from = last_return + 1;
    }
    const char *last_feed = memrchr(from, '\n', (size_t)(to - from));
    if (last_feed) {
        place = (mc_tree_place){place.origin + mc_tree_count_feeds(from, last_feed) + 1, 1};
        from = last_feed + 1;
    }
    place.column += to - from - (int64_t)count_bytes(from, to, continuations_at);
    return place;
}

void mc_tree_stop_at(mc_task *task, mc_tree_place place, const char *format_name, const char *cause) {
    mc_recover(task);
    mc_stop(task, MC_BAD_DATA, "broken %s at line %" PRId64 ", column %" PRId64 ": %s", format_name,
            mc_origin_line(place.origin), place.column, cause);
    mc_fault_from(task, place.origin);
}

void mc_tree_refuse_long_record(mc_task *task, mc_origin origin) {
    mc_recover(task);
    mc_stop(task, MC_BAD_DATA,
            "a record or value here is larger than the limit of %d MiB; if it holds many records, point the "
            "`record` option at them",
            MC_TREE_RECORD_LIMIT >> 20);
    mc_fault_from(task, origin);
}

static void pad(mc_buffer *bytes) {
    memset(mc_buffer_room(bytes, 1), 0, MC_BUFFER_SLACK + 1);
}

void mc_tree_window_start(mc_tree_window *window, mc_task *task, mc_reader *reader, mc_origin origin) {
    static const char mark[] = "\xEF\xBB\xBF";
    *window = (mc_tree_window){.reader = reader, .bytes = window->bytes, .place = {origin + 1, 1}};
    window->bytes.size = 0;
    mc_tree_window_read(window, task, strlen(mark));
    if (strcmp(window->bytes.data, mark) == 0)
        window->bytes.size = 0;
    pad(&window->bytes);
}

void mc_tree_window_read(mc_tree_window *window, mc_task *task, size_t more) {
    size_t size = window->reader->read(window->reader, task, mc_buffer_room(&window->bytes, more + 1), more);
    window->place.origin -= window->passed_return && size > 0 && *window->bytes.data == '\n';
    window->passed_return = false;
    window->bytes.size += size;
    window->ended = size < more;
    pad(&window->bytes);
}

void mc_tree_window_read_more(mc_tree_window *window, mc_task *task) {
    size_t held = window->bytes.size, chunk = mc_current_settings.chunk_size;
    size_t to_limit = held <= MC_TREE_RECORD_LIMIT ? MC_TREE_RECORD_LIMIT + 1 - held : 0;
    size_t more = held < to_limit ? held : to_limit;
    mc_tree_window_read(window, task, more > chunk ? more : chunk);
}

static void pass(mc_tree_window *window, size_t size) {
    const mc_buffer *bytes = &window->bytes;
    window->place = mc_tree_advance(window->place, bytes->data, bytes->data + size);
    window->passed_return |= size > 0 && size == bytes->size && bytes->data[size - 1] == '\r';
}

void mc_tree_window_drop(mc_tree_window *window, size_t size) {
    mc_buffer *bytes = &window->bytes;
    pass(window, size);
    bytes->size -= size;
    memmove(bytes->data, bytes->data + size, bytes->size);
    pad(bytes);
}

static void exchange(mc_tree_window *window, mc_buffer *other, size_t left_behind) {
    mc_buffer old = window->bytes;
    other->size = 0;
    mc_buffer_append(other, old.data + left_behind, old.size - left_behind);
    window->bytes = *other;
    pad(&window->bytes);
    *other = old;
    other->size = left_behind;
    pad(other);
}

void mc_tree_window_borrow(mc_tree_window *window, mc_buffer *piece) {
    exchange(window, piece, 0);
}

void mc_tree_window_take(mc_tree_window *window, mc_buffer *piece, size_t size) {
    pass(window, size);
    exchange(window, piece, size);
}
