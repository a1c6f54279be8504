#include "formats/xlsx/scanner.h"

#include "base/memory.h"
#include "formats/tree/plan.h"
#include "formats/xlsx/outline.h"
#include "formats/xlsx/spelling.h"
#include "values/text.h"

/* LibreOffice's largest sheets have so many rows. */
enum { MOST_ROWS = 1 << 24 };

/* The elements that matter: worksheet/sheetData/row/c/v, and (c/is or sst/si)/r/t, where r is optional. */
typedef enum place { OTHER, DOCUMENT, SHEET, ROWS, ROW, CELL, STRINGS, STRING, RUN, VALUE } place;

struct mc_xlsx_scanner {
    mc_xml_parser *parser;
    uint64_t first_column;
    mc_task *task;
    const mc_xlsx_load *load;
    const mc_xlsx_style *styles;
    size_t style_count;
    mc_xlsx_grid grid;
    size_t depth;
    uint8_t places[MC_TREE_DEPTH_LIMIT + 2];

    mc_xlsx_row row;
    mc_xlsx_cell cell;
    uint32_t next_column;
    size_t value_start;
    bool has_value, has_formula;
};

__attribute__((cold)) static void refuse(mc_xlsx_scanner *self, const char *what, mc_text found) {
    mc_xlsx_stop_damaged(self->task, self->load->origin + self->row.number, "%s %s", what,
                         mc_show(self->task, found.data, found.size));
    mc_xml_halt(self->parser);
}

/* UINT32_MAX unless the digits run up to `end`, or without one up to a NUL. */
static inline uint32_t number_of(const char *digits, const char *end) {
    enum { MOST_DIGITS = 9 };
    uint32_t number = 0;
    const char *at = digits;
    for (; at != end && mc_is_digit(*at); at++)
        number = 10 * number + (uint32_t)(*at - '0');
    return at > digits && at - digits <= MOST_DIGITS && (end ? at == end : !*at) ? number : UINT32_MAX;
}

static inline bool is_letter(const char *name, char letter) {
    return name[0] == letter && !name[1];
}

static void open_row(mc_xlsx_scanner *self, const char **attributes) {
    self->row = (mc_xlsx_row){.first_cell = (uint32_t)(self->grid.cells.size / sizeof(mc_xlsx_cell))};
    self->row.bare = !*attributes || (is_letter(*attributes, 'r') && !attributes[2]);
    self->next_column = 0;
    for (; *attributes; attributes += 2) {
        if (!is_letter(*attributes, 'r'))
            continue;
        uint32_t number = number_of(attributes[1], NULL);
        if (number - 1 < MOST_ROWS)
            self->row.number = number;
        else
            refuse(self, "a row has the number", mc_text_of(attributes[1]));
        return;
    }
}

static inline uint32_t column_of(const char *reference) {
    uint32_t number = 0;
    for (int i = 0; i < 4 && mc_is_ascii_letter(reference[i]); i++)
        number = 26 * number + (uint32_t)(reference[i] & 31);
    return number - 1;
}

static inline void set_type(mc_xlsx_scanner *self, const char *type) {
    static const struct {
        const char *name;
        uint8_t keeping, kind;
    } others[] = {
        {"inlineStr", MC_XLSX_INLINE, MC_XLSX_TEXT}, {"str", MC_XLSX_STORED, MC_XLSX_TEXT},
        {"b", MC_XLSX_STORED, MC_XLSX_BOOL},         {"e", MC_XLSX_STORED, MC_XLSX_ERROR},
        {"d", MC_XLSX_ISO_DATE, MC_XLSX_DATE},
    };
    if (is_letter(type, 's')) {
        self->cell.keeping = MC_XLSX_SHARED;
        self->cell.style.kind = MC_XLSX_TEXT;
        return;
    }
    if (is_letter(type, 'n'))
        return;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (*type == *others[i].name && strcmp(type, others[i].name) == 0) {
            self->cell.keeping = others[i].keeping;
            self->cell.style.kind = others[i].kind;
            return;
        }
    refuse(self, "a cell has the type", mc_text_of(type));
}

static inline void open_cell(mc_xlsx_scanner *self, const char **attributes) {
    const char *reference = NULL, *type = NULL;
    uint32_t style = 0;
    for (; *attributes; attributes += 2)
        if (is_letter(*attributes, 'r'))
            reference = attributes[1];
        else if (is_letter(*attributes, 't'))
            type = attributes[1];
        else if (is_letter(*attributes, 's'))
            style = number_of(attributes[1], NULL);
    uint32_t column = reference ? column_of(reference) : self->next_column;
    if (MC_UNLIKELY(column < self->next_column || column >= MC_XLSX_COLUMNS))
        refuse(self, "a cell is out of order or outside the sheet:", mc_text_of(reference ? reference : ""));
    self->next_column = column + 1;
    self->cell = (mc_xlsx_cell){.start = (uint32_t)self->grid.text.size,
                                .column = (uint16_t)column,
                                .style = style < self->style_count ? self->styles[style]
                                                                   : (mc_xlsx_style){MC_XLSX_NUMBER, 0}};
    self->has_value = self->has_formula = false;
    if (type)
        set_type(self, type);
}

static inline void add_cell(mc_xlsx_scanner *self) {
    *(mc_xlsx_cell *)(void *)mc_buffer_room(&self->grid.cells, sizeof self->cell) = self->cell;
    self->grid.cells.size += sizeof self->cell;
    self->row.cell_count++;
}

static inline void take_string_number(mc_xlsx_scanner *self) {
    mc_xlsx_grid *grid = &self->grid;
    mc_text digits = {grid->text.data + self->cell.start, self->cell.size};
    grid->text.size = self->cell.start;
    self->cell.start = number_of(digits.data, digits.data + digits.size);
    if (self->cell.start >= grid->strings_needed)
        grid->strings_needed = (uint64_t)self->cell.start + 1;
}

/* A formula that gives empty text is how a sheet leaves a cell blank. */
static inline void close_cell(mc_xlsx_scanner *self) {
    mc_xlsx_cell *cell = &self->cell;
    cell->size = (uint32_t)self->grid.text.size - cell->start;
    if (cell->column < self->first_column)
        return;
    if (MC_LIKELY(cell->size > 0)) {
        if (cell->keeping == MC_XLSX_SHARED)
            take_string_number(self);
    } else if (self->has_formula && !(self->has_value && cell->style.kind == MC_XLSX_TEXT)) {
        cell->keeping = MC_XLSX_STORED;
        cell->style.kind = MC_XLSX_UNSAVED;
    } else if (cell->keeping != MC_XLSX_INLINE || !self->has_value) {
        return;
    }
    add_cell(self);
}

static inline place open_value(mc_xlsx_scanner *self) {
    self->has_value = true;
    self->value_start = self->grid.text.size;
    return VALUE;
}

static place open_string(mc_xlsx_scanner *self) {
    self->cell.keeping = MC_XLSX_INLINE;
    self->cell.style.kind = MC_XLSX_TEXT;
    self->grid.text.size = self->cell.start;
    return STRING;
}

static inline place enter_cell_part(mc_xlsx_scanner *self, const char *name) {
    if (is_letter(name, 'v'))
        return self->has_value ? OTHER : open_value(self);
    self->has_formula |= is_letter(name, 'f');
    return strcmp(name, "is") == 0 ? open_string(self) : OTHER;
}

static place enter_root(mc_xlsx_scanner *self, const char *name) {
    if (strcmp(name, self->load->sheet ? "worksheet" : "sst") != 0)
        refuse(self, "a part starts with the element", mc_text_of(name));
    return self->load->sheet ? SHEET : STRINGS;
}

/* A text's reading aid, rPh, is not part of it. */
static inline place enter(mc_xlsx_scanner *self, place parent, const char *name, const char **attributes) {
    switch (parent) {
    case ROW:
        if (!is_letter(name, 'c'))
            return OTHER;
        open_cell(self, attributes);
        return CELL;
    case CELL:
        return enter_cell_part(self, name);
    case STRING:
    case RUN:
        return is_letter(name, 't') ? open_value(self) : is_letter(name, 'r') ? RUN : OTHER;
    case ROWS:
        if (strcmp(name, "row") != 0)
            return OTHER;
        open_row(self, attributes);
        return ROW;
    case STRINGS:
        self->cell.start = (uint32_t)self->grid.text.size;
        return strcmp(name, "si") == 0 ? STRING : OTHER;
    case SHEET:
        return strcmp(name, "sheetData") == 0 ? ROWS : OTHER;
    case DOCUMENT:
        return enter_root(self, name);
    default:
        return OTHER;
    }
}

static void on_start(void *user, const char *name, const char **attributes) {
    mc_xlsx_scanner *self = user;
    if (MC_UNLIKELY(self->depth > MC_TREE_DEPTH_LIMIT)) {
        mc_xlsx_refuse_depth(self->task, self->parser);
        return;
    }
    for (const char *at = name + 1; *at; at++)
        name = *at == ':' ? at + 1 : name;
    place entered = enter(self, self->places[self->depth], name, attributes);
    self->places[++self->depth] = (uint8_t)entered;
}

static void on_end(void *user, const char *name) {
    (void)name;
    mc_xlsx_scanner *self = user;
    mc_buffer *text = &self->grid.text;
    place left = self->places[self->depth--];
    if (left == VALUE && self->cell.style.kind == MC_XLSX_TEXT && self->cell.keeping != MC_XLSX_SHARED) {
        text->size = self->value_start +
                     mc_xlsx_unescape(text->data + self->value_start, text->size - self->value_start);
    } else if (left == CELL) {
        close_cell(self);
    } else if (left == ROW) {
        self->row.bare &= self->next_column == 0;
        mc_buffer_append(&self->grid.rows, &self->row, sizeof self->row);
    } else if (left == STRING && !self->load->sheet) {
        self->cell.size = (uint32_t)text->size - self->cell.start;
        add_cell(self);
    }
}

static void on_text(void *user, const char *data, int size) {
    mc_xlsx_scanner *self = user;
    if (self->places[self->depth] != VALUE)
        return;
    mc_text_copy(mc_buffer_room(&self->grid.text, (size_t)size), (mc_text){data, (size_t)size});
    self->grid.text.size += (size_t)size;
}

mc_xlsx_scanner *mc_xlsx_scanner_new(uint64_t first_column) {
    mc_xlsx_scanner *self = mc_allocate(sizeof *self);
    self->parser =
        mc_xml_parser_new((mc_xml_handlers){.start = on_start, .end = on_end, .text = on_text}, self);
    self->first_column = first_column;
    self->places[0] = DOCUMENT;
    return self;
}

void mc_xlsx_scanner_free(mc_xlsx_scanner *self) {
    mc_xml_parser_free(self->parser);
    mc_xlsx_grid_free(&self->grid);
    mc_free(self);
}

mc_xlsx_grid *mc_xlsx_scan(mc_xlsx_scanner *self, mc_task *task, const mc_xlsx_load *load) {
    self->task = task;
    self->load = load;
    self->styles = (const void *)load->book->styles.data;
    self->style_count = load->book->styles.size / sizeof *self->styles;
    self->depth = 0;
    self->row.number = 0;
    self->cell = (mc_xlsx_cell){.style.kind = MC_XLSX_TEXT};
    mc_xlsx_grid_clear(&self->grid);
    mc_xml_parse_piece(self->parser, task, &load->piece);
    return &self->grid;
}
