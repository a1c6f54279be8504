/* One write: a sheet in one workbook, or in one for each value. */
#include "base/memory.h"
#include "formats/xlsx/shelf.h"
#include "formats/xlsx/spelling.h"
#include "io/standard_output.h"
#include "values/text.h"

enum { SHEET_BUFFER_SIZE = 1 << 20, LONGEST_NAME = 31 };

typedef struct placed_sheet {
    struct placed_sheet *next;
    mc_xlsx_draft *draft;
    const char *path;
} placed_sheet;

typedef struct xlsx_target {
    mc_dealer dealer;
    char *name;
    size_t rank;
    mc_buffer header;
    placed_sheet *sheets;
    size_t waiting_size;
} xlsx_target;

static void spill_all(xlsx_target *self, mc_task *task) {
    for (placed_sheet *sheet = self->sheets; sheet; sheet = sheet->next) {
        mc_xlsx_spill(task, sheet->draft);
        mc_buffer_free(&sheet->draft->waiting);
    }
    self->waiting_size = 0;
}

static void add_rows(mc_dealer *dealer, mc_task *task, void *opened, mc_text text, size_t rows) {
    xlsx_target *self = (xlsx_target *)dealer;
    const placed_sheet *sheet = opened;
    mc_xlsx_draft *draft = sheet->draft;
    if (rows > MC_XLSX_ROWS - draft->rows) {
        mc_stop(
            task, MC_BAD_DATA,
            "%s has more rows than the sheet %s of %s holds, which is %d with the header; divide them among "
            "sheets or files, or write CSV",
            self->dealer.writer.binding.flow, mc_show(task, self->name, strlen(self->name)), sheet->path,
            MC_XLSX_ROWS);
        return;
    }
    size_t capacity = draft->waiting.capacity;
    mc_xlsx_number_rows(task, text, draft->rows, &draft->waiting);
    draft->rows += (uint32_t)rows;
    self->waiting_size += draft->waiting.capacity - capacity;
    if (draft->waiting.size >= SHEET_BUFFER_SIZE)
        mc_xlsx_spill(task, draft);
    if (mc_dealer_is_over_budget(dealer, self->waiting_size))
        spill_all(self, task);
}

static void *open_sheet(mc_dealer *dealer, mc_task *task, const char *path) {
    xlsx_target *self = (xlsx_target *)dealer;
    const char *file = path;
    if (dealer->writer.binding.path_of_row) /* a value cannot choose standard output */
        file = mc_shard_path(task, mc_is_standard_output(file) ? "./-" : file);
    mc_xlsx_draft *draft = mc_xlsx_shelf_add(task, dealer, self->rank, file, self->name);
    if (!draft)
        return NULL;
    placed_sheet *sheet = mc_allocate(sizeof *sheet);
    *sheet = (placed_sheet){self->sheets, draft, path};
    self->sheets = sheet;
    if (self->header.size > 0)
        add_rows(dealer, task, sheet, (mc_text){self->header.data, self->header.size}, 1);
    return sheet;
}

static void open_target(mc_operator *run, mc_task *task) {
    xlsx_target *self = (xlsx_target *)run;
    const mc_writer *writer = &self->dealer.writer;
    if (writer->encoder->begin)
        writer->encoder->begin(writer->encoder, task, &self->header);
    if (!writer->binding.path_of_row)
        mc_dealer_file(&self->dealer, task, mc_text_of(writer->path));
}

static mc_source *finish(mc_operator *run, mc_task *task) {
    (void)run;
    mc_xlsx_shelf_finish(task);
    return NULL;
}

static void destroy(mc_operator *run) {
    xlsx_target *self = (xlsx_target *)run;
    for (placed_sheet *sheet; (sheet = self->sheets);) {
        self->sheets = sheet->next;
        mc_free(sheet);
    }
    mc_xlsx_shelf_leave();
    mc_buffer_free(&self->header);
    mc_dealer_free(&self->dealer);
    mc_free(self->name);
    mc_free(self);
}

static const char *flaw_of_name(mc_text name) {
    if (name.size == 0 || mc_xlsx_length(name) > LONGEST_NAME)
        return "it must have 1 to 31 characters";
    for (size_t i = 0; i < name.size; i++)
        if ((uint8_t)name.data[i] < ' ' || strchr("[]:*?/\\", name.data[i]))
            return "it cannot hold [ ] : * ? / \\ or a control character";
    if (name.data[0] == '\'' || name.data[name.size - 1] == '\'')
        return "it cannot start or end with an apostrophe";
    return mc_text_is_word(name, "history") ? "Excel keeps that name for itself" : NULL;
}

mc_operator *mc_xlsx_target(mc_task *task, const mc_binding *binding, const mc_xlsx_options *options) {
    xlsx_target *self = mc_allocate(sizeof *self);
    mc_text name = options->sheet.present ? options->sheet.value : mc_text_of(binding->flow);
    const char *flaw = flaw_of_name(name);
    if (flaw)
        mc_stop(task, MC_BAD_DATA, "%s cannot name a sheet: %s; choose a name with the option `sheet`",
                mc_show(task, name.data, name.size), flaw);
    self->name = mc_duplicate(name.data, name.size);
    self->rank = mc_xlsx_shelf_join();
    mc_encoder *encoder = mc_xlsx_encoder(task, binding->record, options, mc_xlsx_shelf_looks());
    mc_dealer_init(&self->dealer,
                   mc_writer_new(task, binding, (mc_file_options){.path = options->path}, encoder),
                   (mc_dealer_hooks){.open = open_sheet, .take = add_rows});
    mc_operator *run = &self->dealer.writer.run;
    run->open = open_target;
    run->finish = finish;
    run->destroy = destroy;
    return run;
}
