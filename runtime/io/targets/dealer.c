#include "io/targets/dealer.h"

#include "base/memory.h"
#include "base/settings.h"
#include "io/path.h"
#include "io/path_index.h"
#include "values/text.h"
#include <limits.h>
#include <string.h>

enum { MOST_FILES = 1000000, LEAST_BUDGET = 8 << 20, BUDGET_PER_FILE = 2 << 10 };

/* In a worker's sheet, each of these is followed by a path and by the text of its rows. */
typedef struct piece {
    size_t path_size, text_size, rows;
    mc_origin origin;
} piece;

typedef struct sheet {
    mc_pen pen;
    mc_buffer pieces;
    mc_path_index hands;
} sheet;

static void deal(mc_operator *run, mc_stage *stage) {
    mc_dealer *self = (mc_dealer *)run;
    mc_buffer *pieces = &((sheet *)stage->local)->pieces;
    for (size_t at = 0; at < pieces->size && !stage->task->failed;) {
        piece head;
        memcpy(&head, pieces->data + at, sizeof head);
        mc_text path = {pieces->data + at + sizeof head, head.path_size};
        self->take(self, stage->task, path, (mc_text){path.data + path.size, head.text_size}, head.rows);
        if (stage->task->failed && head.rows == 1)
            mc_fault_from(stage->task, head.origin);
        stage->written += head.rows;
        at += sizeof head + head.path_size + head.text_size;
    }
    pieces->size = 0;
}

static const char *flaw_of_name(const char *name, size_t size) {
    if (size == 2 && memcmp(name, "..", 2) == 0)
        return "it leads out of the folder that the job names";
    if (size == 0 || (size == 1 && *name == '.'))
        return "the name of a file or folder in it is empty";
    return size > NAME_MAX ? "a name in it is longer than 255 bytes" : NULL;
}

static bool starts_control(const char *at, const char *end) {
    uint8_t byte = (uint8_t)*at;
    return byte < ' ' || byte == 0x7F || (byte == 0xC2 && at + 1 < end && (uint8_t)at[1] < 0xA0);
}

static const char *flaw_of_path(const mc_dealer *self, mc_text path) {
    if (path.size <= self->folder_size)
        return flaw_of_name("", 0);
    if (memcmp(path.data, self->writer.path, self->folder_size) != 0 ||
        (self->folder_size == 0 && *path.data == '/'))
        return flaw_of_name("..", 2);
    if (path.size >= PATH_MAX)
        return "it is longer than 4095 bytes";
    const char *flaw = NULL, *name = path.data + self->folder_size, *end = path.data + path.size;
    for (const char *at = name; at < end && !flaw; at++) {
        if (starts_control(at, end))
            return "it holds a control character";
        if (*at == '/') {
            flaw = flaw_of_name(name, (size_t)(at - name));
            name = at + 1;
        }
    }
    return flaw ? flaw : flaw_of_name(name, (size_t)(end - name));
}

static size_t begin_piece(mc_buffer *pieces, mc_text path) {
    size_t start = pieces->size;
    mc_buffer_append(pieces, &(piece){0}, sizeof(piece));
    mc_buffer_append(pieces, path.data, path.size);
    return start;
}

static void end_piece(mc_buffer *pieces, size_t start, mc_text path, size_t rows, mc_origin origin) {
    piece head = {path.size, pieces->size - start - sizeof head - path.size, rows, origin};
    memcpy(pieces->data + start, &head, sizeof head);
    if (rows == 0)
        pieces->size = start;
}

static void add_piece(mc_stage *stage, mc_text path, mc_batch rows) {
    sheet *own = stage->local;
    size_t start = begin_piece(&own->pieces, path);
    end_piece(&own->pieces, start, path, mc_pen_rows(&own->pen, stage, rows, &own->pieces), *rows.origins);
}

static void add_row(mc_dealer *self, mc_stage *stage, mc_batch row) {
    mc_task *task = stage->task;
    mc_text path = self->writer.binding.path_of_row(task, row.rows);
    const char *flaw = task->failed ? NULL : flaw_of_path(self, path);
    if (flaw)
        mc_fail(task, "path", "the path %s is refused: %s", mc_show(task, path.data, path.size), flaw);
    if (task->failed)
        mc_writer_reject(&self->writer, stage, row, 0);
    else
        add_piece(stage, path, row);
}

/* The rows of a batch that share a path. */
typedef struct hand {
    mc_text path;
    mc_origin origin;
    size_t count;
    char *end; /* of its rows, once they are side by side */
} hand;

/* Gives the number of hands, or 0 if a path failed. */
static size_t sort_into_hands(const mc_dealer *self, mc_stage *stage, mc_batch batch, hand *hands) {
    size_t size = self->writer.binding.record->size, count = 0;
    hand *owners[MC_WRITER_ROWS];
    mc_task *task = stage->task;
    mc_path_index *by_path = &((sheet *)stage->local)->hands;
    bool flawed = false;
    for (size_t i = 0; i < batch.count && !task->failed; i++) {
        mc_text path = self->writer.binding.path_of_row(task, (const char *)batch.rows + i * size);
        owners[i] = mc_path_index_find(by_path, path);
        if (!owners[i]) {
            owners[i] = &hands[count++];
            *owners[i] = (hand){.path = path, .origin = batch.origins[i]};
            flawed |= flaw_of_path(self, path) != NULL;
            mc_path_index_put(by_path, path, owners[i]);
        }
        owners[i]->count++;
    }
    mc_path_index_clear(by_path);
    if (task->failed || flawed)
        return 0;
    for (size_t i = 0; i < count; i++)
        hands[i].end = mc_arena_allocate(&task->arena, hands[i].count * size);
    for (size_t i = 0; i < batch.count; i++)
        owners[i]->end = mempcpy(owners[i]->end, (const char *)batch.rows + i * size, size);
    return count;
}

/* Rows are formatted faster together. If any fails, none is added, so that faults can be met in order. */
static bool try_hands(const mc_dealer *self, mc_stage *stage, mc_batch batch) {
    sheet *own = stage->local;
    hand hands[MC_WRITER_ROWS];
    size_t count = sort_into_hands(self, stage, batch, hands), before = own->pieces.size;
    stage->task->failed = false;
    for (const hand *each = hands; each < hands + count; each++) {
        size_t start = begin_piece(&own->pieces, each->path);
        if (!mc_pen_try_rows(&own->pen, stage->task,
                             each->end - each->count * self->writer.binding.record->size, each->count,
                             &own->pieces)) {
            own->pieces.size = before;
            return false;
        }
        end_piece(&own->pieces, start, each->path, each->count, each->origin);
    }
    return count > 0;
}

static void consume(mc_operator *run, mc_stage *stage, mc_batch batch) {
    mc_dealer *self = (mc_dealer *)run;
    const sheet *own = stage->local;
    size_t size = self->writer.binding.record->size;
    for (size_t at = 0; at < batch.count && !stage->task->failed; at += MC_WRITER_ROWS) {
        mc_batch part = mc_batch_part(batch, size, at, MC_WRITER_ROWS);
        if (!self->writer.binding.path_of_row)
            add_piece(stage, mc_text_of(self->writer.path), part);
        else if (!try_hands(self, stage, part))
            for (size_t i = 0; i < part.count && !stage->task->failed; i++)
                add_row(self, stage, mc_batch_part(part, size, i, 1));
        if (own->pieces.size >= MC_WRITER_BYTES && !stage->task->failed && mc_take_turn(stage))
            deal(run, stage);
    }
}

static void *start(mc_operator *run, mc_stage *stage) {
    (void)stage;
    sheet *own = mc_allocate(sizeof *own);
    own->pen = mc_pen_new((mc_writer *)run);
    return own;
}

static void stop(mc_operator *run, mc_stage *stage) {
    (void)run;
    sheet *own = stage->local;
    mc_pen_free(&own->pen);
    mc_buffer_free(&own->pieces);
    mc_path_index_free(&own->hands);
    mc_free(own);
}

void mc_dealer_init(mc_dealer *self, mc_writer writer, mc_dealer_take *take) {
    self->writer = writer;
    self->writer.run = (mc_operator){.start = start, .consume = consume, .commit = deal, .stop = stop};
    self->take = take;
    self->folder_size = (size_t)(mc_path_name(writer.path) - writer.path);
    char *folder = mc_duplicate(writer.path, self->folder_size);
    self->near = writer.binding.path_of_row ? mc_path_join(folder, "any") : NULL;
    mc_free(folder);
}

void mc_dealer_free(mc_dealer *self) {
    mc_free(self->near);
    mc_writer_free(&self->writer);
}

bool mc_dealer_allows_file(const mc_dealer *self, mc_task *task, size_t files_so_far) {
    if (files_so_far >= MOST_FILES)
        mc_stop(task, MC_BAD_DATA, "%s goes to more than %d files, which is the limit",
                self->writer.binding.flow, MOST_FILES);
    return files_so_far < MOST_FILES;
}

/* The budget grows with the number of files, or each would be written a row or two at a time. */
bool mc_dealer_is_over_budget(size_t waiting_size, size_t files) {
    return waiting_size >= LEAST_BUDGET &&
           (waiting_size >= files * BUDGET_PER_FILE || waiting_size >= mc_current_settings.memory / 4);
}
