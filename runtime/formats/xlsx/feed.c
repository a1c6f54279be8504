#include "formats/xlsx/feed.h"

#include "formats/xlsx/originals.h"
#include "formats/xlsx/spelling.h"
#include "values/text.h"
#include <fnmatch.h>
#include <inttypes.h>

/* No sheet's name may hold these. */
static bool is_pattern(const char *name) {
    return strpbrk(name, "*?[");
}

mc_xlsx_feed mc_xlsx_feed_new(mc_task *task, const mc_xlsx_options *options) {
    mc_list names = options->sheet.present ? (mc_list){&options->sheet.value, 1} : options->sheets.value;
    mc_xlsx_feed self = {.name_count = names.count, .number = options->sheet_number};
    self.names = mc_arena_allocate(&self.arena, names.count * sizeof *self.names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = mc_text_to_string(task, ((const mc_text *)names.items)[i]);
        self.names[i] = mc_arena_copy(&self.arena, name, strlen(name) + 1);
        self.several |= options->sheets.present || is_pattern(name);
    }
    if (options->sheets.present && names.count == 0)
        mc_stop(task, MC_BAD_DATA, "`sheet` is an empty list");
    if (self.number.present && self.number.value < 1)
        mc_stop(task, MC_BAD_DATA, "`sheet` is %" PRId64 ", but sheets count from 1", self.number.value);
    return self;
}

static void choose(mc_xlsx_feed *self, const mc_xlsx_sheet *sheet) {
    mc_buffer_append(&self->chosen, &sheet, sizeof sheet);
}

static void choose_one(mc_xlsx_feed *self, mc_task *task, const mc_xlsx_sheet *sheet) {
    if (!sheet->part)
        mc_stop(task, MC_BAD_DATA, "the sheet %s holds a chart or macros, and no cells",
                mc_show(task, sheet->name, strlen(sheet->name)));
    choose(self, sheet);
}

static void choose_by_name(mc_xlsx_feed *self, mc_task *task, const char *name, bool *taken) {
    const mc_xlsx_book *book = self->book;
    bool found = false;
    for (size_t i = 0; i < book->sheet_count; i++) {
        const mc_xlsx_sheet *sheet = &book->sheets[i];
        if (is_pattern(name) ? !sheet->part || fnmatch(name, sheet->name, FNM_CASEFOLD) != 0
                             : !mc_xlsx_same_name(mc_text_of(name), mc_text_of(sheet->name)))
            continue;
        if (!taken[i])
            choose_one(self, task, sheet);
        found = taken[i] = true;
    }
    if (!found)
        mc_stop(task, MC_BAD_DATA, "the workbook has no sheet %s; it has %s",
                mc_show(task, name, strlen(name)), mc_xlsx_list_sheets(task, book));
}

static void choose_first_in_view(mc_xlsx_feed *self, mc_task *task) {
    const mc_xlsx_book *book = self->book;
    for (size_t i = 0; i < book->sheet_count; i++)
        if (book->sheets[i].part && !book->sheets[i].hidden) {
            choose(self, &book->sheets[i]);
            return;
        }
    mc_stop(task, MC_BAD_DATA, "the workbook shows no sheet of cells; name one of %s with the option `sheet`",
            mc_xlsx_list_sheets(task, book));
}

static void choose_sheets(mc_xlsx_feed *self, mc_task *task) {
    const mc_xlsx_book *book = self->book;
    if (book->strings_part)
        choose(self, NULL);
    bool *taken = mc_arena_zeroed(&task->arena, book->sheet_count);
    for (size_t i = 0; i < self->name_count; i++)
        choose_by_name(self, task, self->names[i], taken);
    if (self->number.present && (uint64_t)self->number.value > book->sheet_count)
        mc_stop(task, MC_BAD_DATA, "the workbook has no sheet %" PRId64 "; it has %s", self->number.value,
                mc_xlsx_list_sheets(task, book));
    else if (self->number.present)
        choose_one(self, task, &book->sheets[self->number.value - 1]);
    else if (self->name_count == 0)
        choose_first_in_view(self, task);
    if (task->failed)
        mc_fault_from(task, book->origin);
}

static void close_book(mc_xlsx_feed *self) {
    mc_xlsx_part_close(self->part);
    mc_xlsx_archive_close(self->archive);
    mc_xlsx_book_let_go(&self->book);
    self->part = NULL;
    self->archive = NULL;
    self->chosen.size = self->next = 0;
}

static bool open_book(mc_xlsx_feed *self, mc_task *task) {
    close_book(self);
    mc_input_file *file = mc_input_next_file(self->input, task);
    if (!file || !(self->archive = mc_xlsx_archive_open(task, file)) ||
        !(self->book = mc_xlsx_book_open(self->archive, task)))
        return false;
    mc_xlsx_note_original(file->path, self->book);
    choose_sheets(self, task);
    return !task->failed;
}

static mc_origin origin_of_sheet(const mc_xlsx_feed *self) {
    if (!self->sheet || !self->several)
        return self->book->origin;
    mc_buffer place = {0};
    mc_buffer_printf(&place, "%s[%s]", self->archive->file->path, self->sheet->name);
    mc_origin origin = mc_origin_register(place.data);
    mc_buffer_free(&place);
    return origin;
}

static bool open_part(mc_xlsx_feed *self, mc_task *task) {
    if (task->failed || (self->next * sizeof self->sheet == self->chosen.size && !open_book(self, task)))
        return false;
    memcpy(&self->sheet, self->chosen.data + self->next++ * sizeof self->sheet, sizeof self->sheet);
    self->origin = origin_of_sheet(self);
    mc_xlsx_part_close(self->part);
    self->part = self->sheet ? mc_xlsx_part_open(self->archive, task, self->sheet->part, "/*/sheetData/row")
                             : mc_xlsx_part_open(self->archive, task, self->book->strings_part, "/*/si");
    return !task->failed;
}

bool mc_xlsx_feed_next(mc_xlsx_feed *self, mc_task *task, mc_xlsx_load *load) {
    mc_xlsx_book_let_go(&load->book);
    while (!self->part || !mc_xlsx_part_cut(self->part, task, &load->piece))
        if (!open_part(self, task))
            return false;
    load->book = self->book;
    load->book->users++;
    load->sheet = self->sheet;
    load->origin = self->origin;
    load->one_of_several = self->several;
    return true;
}

void mc_xlsx_feed_free(mc_xlsx_feed *self) {
    close_book(self);
    mc_input_close(self->input);
    mc_buffer_free(&self->chosen);
    mc_arena_free(&self->arena);
}

void mc_xlsx_load_free(mc_xlsx_load *load) {
    mc_xlsx_book_let_go(&load->book);
    mc_xml_piece_free(&load->piece);
}
