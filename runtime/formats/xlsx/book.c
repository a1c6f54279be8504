#include "formats/xlsx/book.h"

#include "base/memory.h"
#include "formats/xlsx/outline.h"
#include "formats/xlsx/spelling.h"
#include "io/path.h"
#include "io/path_index.h"
#include "values/text.h"

/* A part, and those that its relationships lead to. */
typedef struct survey {
    mc_xlsx_book *book;
    const char *part;
    const char *workbook, *styles;
    mc_path_index worksheets; /* by the relationship's id; an empty name for any other part */
    mc_buffer sheets;
    bool by_calc, counts_from_1904, lacks_sheet;
} survey;

static char *keep(survey *self, const char *string) {
    return mc_arena_copy(&self->book->arena, string, strlen(string) + 1);
}

static size_t folder_size(const char *part) {
    return (size_t)(mc_path_name(part) - part);
}

static const char *resolve(survey *self, const char *target) {
    size_t size = *target == '/' ? 0 : folder_size(self->part);
    char *name = memcpy(mc_arena_bytes(&self->book->arena, size + strlen(target) + 1), self->part, size);
    for (const char *step = target; *step; step += *step == '/') {
        size_t length = strcspn(step, "/");
        if (length == 2 && strncmp(step, "..", 2) == 0) {
            for (size -= size > 0; size > 0 && name[size - 1] != '/';)
                size--;
        } else if (length > (*step == '.')) {
            size_t with_slash = length + (step[length] == '/');
            memcpy(name + size, step, with_slash);
            size += with_slash;
        }
        step += length;
    }
    name[size] = '\0';
    return name;
}

static void visit_relationship(void *user, const mc_xlsx_element *element) {
    survey *self = user;
    const char *type = mc_path_name(mc_xlsx_attribute(element, "Type"));
    const char *part = resolve(self, mc_xlsx_attribute(element, "Target"));
    if (strcmp(type, "officeDocument") == 0)
        self->workbook = part;
    else if (strcmp(type, "styles") == 0)
        self->styles = part;
    else if (strcmp(type, "sharedStrings") == 0)
        self->book->strings_part = part;
    mc_path_index_put(&self->worksheets, mc_text_of(keep(self, mc_xlsx_attribute(element, "Id"))),
                      (void *)(strcmp(type, "worksheet") == 0 ? part : ""));
}

static void read_relationships(survey *self, mc_xlsx_archive *archive, mc_task *task, const char *part) {
    mc_buffer name = {0};
    mc_buffer_printf(&name, "%.*s_rels/%s.rels", (int)folder_size(part), part, mc_path_name(part));
    self->part = part;
    mc_path_index_free(&self->worksheets);
    mc_xlsx_read_outline(archive, task, name.data, visit_relationship, self);
    mc_buffer_free(&name);
}

static void add_sheet(survey *self, const mc_xlsx_element *element) {
    const char *id = mc_xlsx_attribute(element, "id"), *state = mc_xlsx_attribute(element, "state");
    const char *part = mc_path_index_find(&self->worksheets, mc_text_of(id));
    char *name = keep(self, mc_xlsx_attribute(element, "name"));
    name[mc_xlsx_unescape(name, strlen(name))] = '\0';
    mc_xlsx_sheet sheet = {name, part && *part ? part : NULL, *state && strcmp(state, "visible") != 0};
    mc_buffer_append(&self->sheets, &sheet, sizeof sheet);
    self->lacks_sheet |= *id && !part;
}

static void visit_workbook(void *user, const mc_xlsx_element *element) {
    survey *self = user;
    if (mc_xlsx_element_is(element, "sheets", "sheet")) {
        add_sheet(self, element);
    } else if (mc_xlsx_element_is(element, "fileVersion", "fileVersion")) {
        self->by_calc = strcmp(mc_xlsx_attribute(element, "appName"), "Calc") == 0;
    } else if (mc_xlsx_element_is(element, "workbookPr", "workbookPr")) {
        const char *flag = mc_xlsx_attribute(element, "date1904");
        self->counts_from_1904 = strcmp(flag, "1") == 0 || strcmp(flag, "true") == 0;
    }
}

static void read_workbook(survey *self, mc_xlsx_archive *archive, mc_task *task) {
    if (mc_xlsx_archive_has(archive, "_rels/.rels"))
        read_relationships(self, archive, task, "");
    const char *part = self->workbook;
    if (part && mc_path_has_extension(part, ".bin"))
        mc_stop(task, MC_BAD_DATA, "the file is a binary .xlsb workbook; save it as .xlsx");
    if (part && !task->failed) {
        read_relationships(self, archive, task, part);
        mc_xlsx_read_outline(archive, task, part, visit_workbook, self);
    }
    if (self->sheets.size == 0)
        mc_stop(task, MC_BAD_DATA, "the file is a ZIP archive, but not an .xlsx workbook");
    if (self->lacks_sheet)
        mc_xlsx_stop_damaged(task, self->book->origin, "it lists a sheet that it does not hold");
}

/* Some programs list shared strings that they never write. A cell that needs one fails later. */
mc_xlsx_book *mc_xlsx_book_open(mc_xlsx_archive *archive, mc_task *task) {
    mc_xlsx_book *book = mc_allocate(sizeof *book);
    book->users = 1;
    book->origin = archive->file->origin;
    survey self = {.book = book};
    read_workbook(&self, archive, task);
    if (self.styles)
        mc_xlsx_read_styles(archive, task, self.styles, &book->styles);
    if (book->strings_part && !mc_xlsx_archive_has(archive, book->strings_part))
        book->strings_part = NULL;
    book->sheets = mc_arena_copy(&book->arena, self.sheets.data, self.sheets.size);
    book->sheet_count = self.sheets.size / sizeof *book->sheets;
    book->dates = self.counts_from_1904 ? MC_XLSX_DATES_1904
                  : self.by_calc        ? MC_XLSX_DATES_CALC
                                        : MC_XLSX_DATES_1900;
    mc_buffer_room(&book->strings, 1);
    mc_buffer_append(&book->string_starts, &(uint32_t){0}, sizeof(uint32_t));
    mc_path_index_free(&self.worksheets);
    mc_buffer_free(&self.sheets);
    if (task->failed) {
        mc_fault_from(task, book->origin);
        mc_xlsx_book_let_go(&book);
    }
    return book;
}

void mc_xlsx_book_let_go(mc_xlsx_book **holder) {
    mc_xlsx_book *book = *holder;
    *holder = NULL;
    if (!book || --book->users > 0)
        return;
    mc_arena_free(&book->arena);
    mc_buffer_free(&book->styles);
    mc_buffer_free(&book->strings);
    mc_buffer_free(&book->string_starts);
    mc_free(book);
}

const char *mc_xlsx_list_sheets(mc_task *task, const mc_xlsx_book *book) {
    enum { MOST_LISTED = 12 };
    mc_buffer list = {0};
    for (size_t i = 0; i < book->sheet_count && i <= MOST_LISTED; i++)
        mc_buffer_printf(&list, "%s%s", i ? ", " : "",
                         i < MOST_LISTED ? mc_show(task, book->sheets[i].name, strlen(book->sheets[i].name))
                                         : "...");
    const char *copy = mc_arena_copy(&task->arena, list.data, list.size + 1);
    mc_buffer_free(&list);
    return copy;
}
