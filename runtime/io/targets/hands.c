#include "io/targets/hands.h"

#include "base/memory.h"
#include "io/targets/row_path.h"
#include "values/text.h"
#include <string.h>

enum { MOST_HANDS_KEPT = 16384 };

typedef struct piece {
    mc_hand *owner;
    size_t size;
} piece;

/* The rows of a batch that share a path. */
typedef struct mc_hand_group {
    mc_hand *owner;
    mc_origin origin;
    size_t count, text_size;
    char *rows;
} group;

mc_hands *mc_hands_new(const mc_writer *writer) {
    mc_hands *self = mc_allocate(sizeof *self);
    self->pen = mc_pen_new(writer);
    self->last = &self->first;
    return self;
}

void mc_hands_free(mc_hands *self) {
    mc_pen_free(&self->pen);
    mc_buffer_free(&self->text);
    mc_buffer_free(&self->pieces);
    mc_buffer_free(&self->gathered);
    mc_path_index_free(&self->by_path);
    mc_arena_free(&self->memory);
    mc_free(self);
}

/* NULL, with a row error, for a path that is refused. */
static mc_hand *hand_for(mc_hands *self, mc_task *task, mc_text path) {
    const mc_writer *writer = self->pen.writer;
    mc_hand *hand = mc_path_index_find(&self->by_path, path);
    if (hand || (writer->binding.path_of_row && !mc_check_row_path(task, writer->path, path)))
        return hand;
    hand = mc_arena_zeroed(&self->memory, sizeof *hand + path.size);
    hand->path_size = path.size;
    mc_path_index_put(&self->by_path, (mc_text){memcpy(hand->path, path.data, path.size), path.size}, hand);
    return hand;
}

/* Gives the next `size` bytes of the text to their owner. */
static inline void add_piece(mc_hands *self, mc_hand *owner, size_t size, size_t rows, mc_origin origin) {
    if (owner->rows == 0) {
        owner->origin = origin;
        *self->last = owner;
        self->last = &owner->next;
    }
    owner->rows += rows;
    owner->text.size += size;
    memcpy(mc_buffer_room(&self->pieces, sizeof(piece)), &(piece){owner, size}, sizeof(piece));
    self->pieces.size += sizeof(piece);
}

static void add_rows(mc_hands *self, mc_stage *stage, mc_hand *owner, mc_batch batch) {
    size_t start = self->text.size, rows = mc_pen_rows(&self->pen, stage, batch, &self->text);
    if (rows > 0)
        add_piece(self, owner, self->text.size - start, rows, *batch.origins);
}

static void add_one_by_one(mc_hands *self, mc_stage *stage, mc_batch batch) {
    const mc_writer *writer = self->pen.writer;
    mc_task *task = stage->task;
    for (size_t i = 0; i < batch.count && !task->failed; i++) {
        mc_batch row = mc_batch_part(batch, writer->binding.record->size, i, 1);
        mc_text path = writer->binding.path_of_row(task, row.rows);
        mc_hand *owner = task->failed ? NULL : hand_for(self, task, path);
        if (owner)
            add_rows(self, stage, owner, row);
        else
            mc_writer_reject(writer, stage, row, 0);
    }
}

/* Two loops, since a path that has just been stored is slow to load. */
static bool find_owners(mc_hands *self, mc_task *task, mc_batch batch, mc_hand **owners) {
    const mc_binding *binding = &self->pen.writer->binding;
    mc_text paths[MC_WRITER_ROWS];
    size_t count = 0;
    for (const char *row = batch.rows; count < batch.count && !task->failed; row += binding->record->size)
        paths[count++] = binding->path_of_row(task, row);
    for (size_t i = 0; i < count && !task->failed; i++)
        owners[i] = hand_for(self, task, paths[i]);
    bool found = !task->failed;
    task->failed = false; /* it comes again, with its row */
    return found;
}

static bool have_one_owner(mc_hand *const *owners, size_t count) {
    size_t same = 1;
    while (same < count && owners[same] == *owners)
        same++;
    return same == count;
}

/* Every row ends with the byte. So if it is found once for each row, it stands nowhere else. */
static bool measure_rows(const char *at, const char *end, char row_end, size_t count, size_t *sizes) {
    for (size_t i = 0; i < count; at += sizes[i++])
        sizes[i] = (size_t)((const char *)memchr(at, row_end, (size_t)(end - at)) + 1 - at);
    return at == end;
}

/* Formats the batch as a whole, and cuts its text into rows. */
static bool try_cutting(mc_hands *self, mc_task *task, mc_batch batch, mc_hand *const *owners) {
    mc_buffer *text = &self->text;
    char row_end = self->pen.writer->encoder->row_end;
    size_t start = text->size, sizes[MC_WRITER_ROWS];
    if (!row_end || self->row_ends_mislead || self->pen.transcoder ||
        !mc_pen_try_rows(&self->pen, task, batch.rows, batch.count, text))
        return false;
    if (!measure_rows(text->data + start, text->data + text->size, row_end, batch.count, sizes)) {
        self->row_ends_mislead = true;
        text->size = start;
        return false;
    }
    for (size_t i = 0; i < batch.count; i++)
        add_piece(self, owners[i], sizes[i], 1, batch.origins[i]);
    return true;
}

/* Copies the rows of each owner side by side, and returns the number of groups. */
static size_t group_rows(mc_task *task, mc_batch batch, size_t row_size, mc_hand *const *owners,
                         group *groups) {
    size_t count = 0;
    for (size_t i = 0; i < batch.count; i++) {
        if (!owners[i]->group) {
            groups[count] = (group){.owner = owners[i], .origin = batch.origins[i]};
            owners[i]->group = &groups[count++];
        }
        owners[i]->group->count++;
    }
    char *end = mc_arena_allocate(&task->arena, batch.count * row_size);
    for (size_t i = 0; i < count; i++)
        groups[i].rows = end += groups[i].count * row_size;
    for (size_t i = batch.count; i-- > 0;)
        memcpy(owners[i]->group->rows -= row_size, (const char *)batch.rows + i * row_size, row_size);
    for (size_t i = 0; i < count; i++)
        groups[i].owner->group = NULL;
    return count;
}

/* Formats the rows of each owner together. */
static bool try_groups(mc_hands *self, mc_task *task, mc_batch batch, mc_hand *const *owners) {
    group groups[MC_WRITER_ROWS];
    size_t count = group_rows(task, batch, self->pen.writer->binding.record->size, owners, groups);
    size_t start = self->text.size;
    for (group *each = groups; each < groups + count; each++) {
        size_t before = self->text.size;
        if (!mc_pen_try_rows(&self->pen, task, each->rows, each->count, &self->text)) {
            self->text.size = start;
            return false;
        }
        each->text_size = self->text.size - before;
    }
    for (const group *each = groups; each < groups + count; each++)
        add_piece(self, each->owner, each->text_size, each->count, each->origin);
    return true;
}

/* Rows are formatted faster together. If any fails, none is added, so that faults can be met in order. */
void mc_hands_add(mc_hands *self, mc_stage *stage, mc_batch batch) {
    const mc_writer *writer = self->pen.writer;
    mc_task *task = stage->task;
    mc_hand *owners[MC_WRITER_ROWS] = {0};
    if (!writer->binding.path_of_row) {
        add_rows(self, stage, hand_for(self, task, mc_text_of(writer->path)), batch);
        return;
    }
    bool found = find_owners(self, task, batch, owners);
    if (found && have_one_owner(owners, batch.count))
        add_rows(self, stage, *owners, batch);
    else if (!found || !(try_cutting(self, task, batch, owners) || try_groups(self, task, batch, owners)))
        add_one_by_one(self, stage, batch);
}

void mc_hands_gather(mc_hands *self) {
    if (self->is_gathered || !self->first)
        return;
    self->is_gathered = true;
    if (!self->first->next) {
        self->first->text.data = self->text.data;
        return;
    }
    char *room = mc_buffer_room(&self->gathered, self->text.size);
    for (mc_hand *hand = self->first; hand; hand = hand->next) {
        size_t size = hand->text.size;
        hand->text = (mc_text){room, 0};
        room += size;
    }
    const char *from = self->text.data;
    const piece *each = (const void *)self->pieces.data, *end = each + self->pieces.size / sizeof *each;
    for (; each < end; from += each++->size) {
        mc_text *text = &each->owner->text;
        memcpy((char *)text->data + text->size, from, each->size);
        text->size += each->size;
    }
}

void mc_hands_clear(mc_hands *self) {
    for (mc_hand *hand; (hand = self->first);) {
        self->first = hand->next;
        hand->next = NULL;
        hand->text.size = hand->rows = 0;
    }
    self->last = &self->first;
    self->text.size = self->pieces.size = 0;
    self->is_gathered = self->row_ends_mislead = false;
    if (self->by_path.count > MOST_HANDS_KEPT) {
        mc_path_index_clear(&self->by_path);
        mc_arena_reset(&self->memory);
    }
}
