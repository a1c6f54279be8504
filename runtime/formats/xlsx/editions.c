#include "formats/xlsx/editions.h"

#include "base/memory.h"
#include "io/path_index.h"
#include "values/text.h"
#include <libdeflate.h>

typedef struct record {
    const struct record *earlier;
    uint64_t size;
    uint32_t checksum;
    mc_text names;
} record;

static mc_arena memory;
static mc_path_index by_key;

static uint32_t checksum_of(mc_xlsx_storage *storage) {
    enum { PIECE = 256 << 10 };
    char *piece = mc_reallocate(NULL, PIECE);
    uint32_t checksum = 0;
    for (uint64_t at = 0; at < storage->size && !storage->task->failed; at += PIECE)
        checksum = libdeflate_crc32(checksum, piece, mc_xlsx_storage_read(storage, piece, PIECE, at));
    mc_free(piece);
    return checksum;
}

void mc_xlsx_remember_edition(const char *key, mc_xlsx_storage *storage, const mc_xlsx_draft *sheets) {
    mc_buffer names = {0};
    for (; sheets; sheets = sheets->next)
        mc_buffer_append(&names, sheets->name, strlen(sheets->name) + 1);
    record added = {mc_path_index_find(&by_key, mc_text_of(key)),
                    storage->size,
                    checksum_of(storage),
                    {mc_arena_copy(&memory, names.data, names.size), names.size}};
    mc_path_index_put(&by_key, mc_text_of(mc_arena_copy(&memory, key, strlen(key) + 1)),
                      mc_arena_copy(&memory, &added, sizeof added));
    mc_buffer_free(&names);
}

void mc_xlsx_edition_open(mc_xlsx_edition *self, mc_task *task, const char *key, const mc_output *output) {
    *self = (mc_xlsx_edition){.storage.descriptor = -1};
    const record *known = output ? mc_path_index_find(&by_key, mc_text_of(key)) : NULL;
    const char *stored_at = known ? mc_output_predecessor(task, output) : NULL;
    if (!stored_at || !(self->input = mc_input_open_as(task, stored_at, key, NULL)) ||
        !(self->file = mc_input_next_file(self->input, task)) ||
        !mc_xlsx_storage_of_file(&self->storage, task, self->file))
        return;
    uint32_t checksum = checksum_of(&self->storage);
    while (known && (known->size != self->storage.size || known->checksum != checksum))
        known = known->earlier;
    if (known && (self->zip = mc_xlsx_storage_unzip(&self->storage, ZIP_RDONLY)))
        self->names = known->names;
    else if (known)
        mc_xlsx_stop_packing(task, &self->storage.error);
}

void mc_xlsx_edition_close(mc_xlsx_edition *self) {
    if (self->zip)
        zip_discard(self->zip);
    mc_xlsx_storage_close(&self->storage);
    if (self->file)
        mc_input_close_file(self->file);
    mc_input_close(self->input);
}
