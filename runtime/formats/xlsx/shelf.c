#include "formats/xlsx/shelf.h"

#include "base/memory.h"
#include "formats/xlsx/editions.h"
#include "formats/xlsx/originals.h"
#include "formats/xlsx/spelling.h"
#include "io/path.h"
#include "io/path_index.h"
#include "io/standard_output.h"
#include "values/text.h"
#include <pthread.h>

typedef struct ranked_draft {
    mc_xlsx_draft draft;
    size_t rank;
} ranked_draft;

typedef struct book {
    struct book *next;
    char *key; /* its resolved path */
    mc_compression compression;
    mc_output *output; /* NULL for standard output */
    mc_xlsx_draft *sheets;
} book;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static size_t joined, finished, left;
static mc_xlsx_looks looks; /* of the whole run, since a kept sheet names its styles by number */
static book *books;
static mc_path_index by_key;

size_t mc_xlsx_shelf_join(void) {
    return joined++;
}

mc_xlsx_looks *mc_xlsx_shelf_looks(void) {
    return &looks;
}

static char *key_of(const char *path) {
    char *resolved = mc_is_standard_output(path) ? mc_duplicate("-", 1) : mc_path_resolve(path);
    return resolved ? resolved : mc_duplicate(path, strlen(path));
}

static book *open_book(mc_task *task, const char *path, const char *near) {
    char *key = key_of(path);
    book *self = mc_path_index_find(&by_key, mc_text_of(key));
    if (self) {
        mc_free(key);
        return self;
    }
    self = mc_allocate(sizeof *self);
    *self = (book){.next = books, .key = key, .compression = mc_compression_of_path(path)};
    books = self;
    mc_path_index_put(&by_key, mc_text_of(key), self);
    if (mc_path_has_extension(path, ".xls"))
        mc_stop(task, MC_BAD_DATA, "cannot write %s: the old .xls format is not written; name the file .xlsx",
                path);
    else if (!mc_is_standard_output(path) && (self->output = mc_output_open(task, path, near, false)))
        mc_output_rest(self->output, task);
    return self;
}

static mc_xlsx_draft *add_sheet(mc_task *task, book *self, const char *path, ranked_draft wanted) {
    mc_xlsx_draft **place = &self->sheets;
    for (mc_xlsx_draft *sheet = self->sheets; sheet; sheet = sheet->next) {
        if (mc_xlsx_same_name(mc_text_of(sheet->name), mc_text_of(wanted.draft.name)))
            mc_stop(
                task, MC_BAD_DATA,
                "two writes go to the sheet %s of %s; name another `sheet`, or join their flows with `union`",
                mc_show(task, sheet->name, strlen(sheet->name)), path);
        if (((ranked_draft *)sheet)->rank < wanted.rank)
            place = &sheet->next;
    }
    if (task->failed)
        return NULL;
    ranked_draft *added = mc_allocate(sizeof *added);
    *added = wanted;
    added->draft.next = *place;
    return *place = &added->draft;
}

mc_xlsx_draft *mc_xlsx_shelf_add(mc_task *task, const mc_dealer *dealer, size_t rank, const char *path,
                                 const char *name) {
    pthread_mutex_lock(&lock);
    mc_xlsx_draft *sheet = add_sheet(task, open_book(task, path, dealer->near), path,
                                     (ranked_draft){{.name = name, .encoder = dealer->writer.encoder}, rank});
    pthread_mutex_unlock(&lock);
    return sheet;
}

void mc_xlsx_spill(mc_task *task, mc_xlsx_draft *sheet) {
    if (sheet->waiting.size == 0)
        return;
    mc_xlsx_add_extent(task, &sheet->extents, &sheet->waiting);
    sheet->waiting.size = 0;
}

static void copy_out(const book *self, mc_xlsx_storage *storage) {
    enum { PIECE = 256 << 10 };
    mc_task *task = storage->task;
    mc_printer *printer = self->output ? NULL : mc_printer_new();
    mc_compressor compressor = {0};
    char *piece = mc_reallocate(NULL, PIECE);
    for (uint64_t at = 0; at < storage->size && !task->failed; at += PIECE) {
        size_t size = mc_xlsx_storage_read(storage, piece, PIECE, at);
        mc_text packed = mc_compress(&compressor, self->compression, (mc_text){piece, size});
        if (printer)
            mc_printer_write(printer, task, packed.data, packed.size);
        else
            mc_output_write(self->output, task, packed.data, packed.size);
    }
    if (printer)
        mc_printer_end(printer, task);
    else
        mc_output_rest(self->output, task);
    mc_printer_free(printer);
    mc_compressor_free(&compressor);
    mc_free(piece);
}

/* Takes the sheet of that name out of the list, or else makes a stand-in for the earlier one. */
static mc_xlsx_draft *successor(mc_xlsx_draft **place, const char *name, size_t number) {
    while (*place && !mc_xlsx_same_name(mc_text_of((*place)->name), mc_text_of(name)))
        place = &(*place)->next;
    mc_xlsx_draft *sheet = *place;
    if (sheet)
        *place = sheet->next;
    else
        *(sheet = mc_allocate(sizeof *sheet)) = (mc_xlsx_draft){.name = name, .kept_number = number};
    return sheet;
}

static void put_earlier_sheets_first(book *self, mc_text names) {
    mc_xlsx_draft *added = self->sheets, **end = &self->sheets;
    for (size_t at = 0, number = 1; at < names.size; at += strlen(names.data + at) + 1, number++) {
        *end = successor(&added, names.data + at, number);
        end = &(*end)->next;
    }
    *end = added;
}

/* libzip goes back over what it has written, which a pipe would not allow. */
static void save(book *self, mc_task *task) {
    mc_xlsx_edition earlier;
    mc_xlsx_edition_open(&earlier, task, self->key, self->output);
    put_earlier_sheets_first(self, earlier.names);
    if (!earlier.zip)
        mc_xlsx_protect_original(task, self->key, self->output, self->sheets);
    mc_xlsx_storage storage;
    if (mc_xlsx_storage_temporary(&storage, task) && !task->failed)
        mc_xlsx_package(&storage, self->sheets, &looks, earlier.zip);
    mc_xlsx_edition_close(&earlier);
    copy_out(self, &storage);
    mc_xlsx_remember_edition(self->key, &storage, self->sheets);
    mc_xlsx_storage_close(&storage);
}

void mc_xlsx_shelf_finish(mc_task *task) {
    if (++finished < joined)
        return;
    for (book *self = books; self && !task->failed; self = self->next)
        save(self, task);
}

static void free_sheet(mc_xlsx_draft *sheet) {
    mc_xlsx_free_extents(&sheet->extents);
    mc_buffer_free(&sheet->waiting);
    mc_free(sheet);
}

void mc_xlsx_shelf_leave(void) {
    if (++left < joined)
        return;
    for (book *self; (self = books);) {
        books = self->next;
        for (mc_xlsx_draft *sheet; (sheet = self->sheets);) {
            self->sheets = sheet->next;
            free_sheet(sheet);
        }
        mc_free(self->key);
        mc_free(self);
    }
    mc_path_index_free(&by_key);
    joined = finished = left = 0;
}
