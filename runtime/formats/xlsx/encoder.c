#include "formats/xlsx/encoder.h"

#include "base/memory.h"
#include "formats/table/cells.h"
#include "formats/xlsx/spelling.h"
#include "formats/xml/escape.h"
#include "values/text.h"
#include <math.h>
#include <stdatomic.h>

/* Bytes that XML cannot hold stand for a row's number: one at its start, and one in each cell. */
enum { NEXT_NUMBER = 1, SAME_NUMBER = 0 };

enum { MOST_CHARACTERS = 32767, WIDEST = 60, CELL_ROOM = 64 + MC_PRINT_ROOM };

typedef struct sheet_column {
    const mc_column *column;
    mc_xlsx_letters letters;
    unsigned look, fine_look; /* the second is for a time with milliseconds */
    _Atomic size_t width;
} sheet_column;

typedef struct sheet_encoder {
    mc_encoder encoder;
    mc_arena arena;
    mc_tabular table;
    sheet_column *columns;
    unsigned look_of_scale[MC_XLSX_MOST_DECIMALS + 1];
} sheet_encoder;

static void widen(sheet_column *column, size_t width) {
    size_t known = atomic_load_explicit(&column->width, memory_order_relaxed);
    while (width > known && !atomic_compare_exchange_weak(&column->width, &known, width))
        continue;
}

/* Leaves the tag open, and room for a number's cell. */
static char *open_cell(const mc_tree_output *output, char *at, const sheet_column *column, unsigned look) {
    at = mc_text_copy(mc_tree_room(output, at, CELL_ROOM), MC_TEXT("<c r=\""));
    at = mc_text_copy(at, mc_text_of(column->letters.text));
    *at++ = SAME_NUMBER;
    if (look != MC_XLSX_LOOK_PLAIN)
        at = mc_print_unsigned(mc_text_copy(at, MC_TEXT("\" s=\"")), look);
    return at;
}

static char *write_number(const mc_tree_output *output, char *at, const sheet_column *column, unsigned look,
                          mc_text digits) {
    at = mc_text_copy(open_cell(output, at, column, look), MC_TEXT("\"><v>"));
    return mc_text_copy(mc_text_copy(at, digits), MC_TEXT("</v></c>"));
}

static char *write_text(const mc_tree_output *output, char *at, sheet_column *column, unsigned look,
                        mc_text text) {
    if (text.size > MOST_CHARACTERS && mc_xlsx_length(text) > MOST_CHARACTERS) {
        mc_fail(output->task, "length", "the text has %zu characters, and a cell holds at most %d",
                mc_xlsx_length(text), MOST_CHARACTERS);
        return NULL;
    }
    widen(column, text.size);
    if (look == MC_XLSX_LOOK_PLAIN && text.size > 0 && memchr("=+-@", *text.data, 4))
        look = MC_XLSX_LOOK_QUOTED;
    at = mc_text_copy(open_cell(output, at, column, look), MC_TEXT("\" t=\"inlineStr\"><is><t"));
    if (text.size > 0 && ((uint8_t)text.data[0] <= ' ' || (uint8_t)text.data[text.size - 1] <= ' '))
        at = mc_text_copy(at, MC_TEXT(" xml:space=\"preserve\""));
    *at++ = '>';
    at = mc_xml_write_text(output, at, mc_xlsx_escape(output->task, text), false);
    return mc_text_copy(mc_tree_room(output, at, CELL_ROOM), MC_TEXT("</t></is></c>"));
}

/* For a value that Excel would change. */
static char *write_as_text(const mc_tree_output *output, char *at, sheet_column *column, const void *value) {
    mc_text text = mc_column_format(output->task, column->column, value);
    return output->task->failed ? NULL : write_text(output, at, column, MC_XLSX_LOOK_QUOTED, text);
}

/* Zeros at the end count before the point, but not after it. */
static bool has_few_digits(mc_text digits) {
    const char *at = digits.data, *end = at + digits.size;
    if (digits.size <= MC_XLSX_DIGITS)
        return true;
    while (at < end && (*at < '1' || *at > '9'))
        at++;
    if (memchr(digits.data, '.', digits.size))
        while (end > at && end[-1] == '0')
            end--;
    return end - at - (memchr(at, '.', (size_t)(end - at)) != NULL) <= MC_XLSX_DIGITS;
}

static char *write_scalar(const sheet_encoder *self, const mc_tree_output *output, char *at,
                          sheet_column *column, const void *value) {
    char room[MC_PRINT_ROOM];
    mc_kind kind = column->column->type->kind;
    mc_text digits = {room, (size_t)(mc_print_kind(room, kind, value) - room)};
    unsigned look = column->look;
    bool fits;
    if (kind == MC_KIND_DOUBLE || kind == MC_KIND_FLOAT) {
        double number = kind == MC_KIND_FLOAT ? *(const float *)value : *(const double *)value;
        fits = number == 0 || isnormal(number);
    } else {
        fits = has_few_digits(digits);
        widen(column, digits.size);
    }
    if (kind == MC_KIND_DECIMAL && ((const mc_decimal *)value)->scale <= MC_XLSX_MOST_DECIMALS)
        look = self->look_of_scale[((const mc_decimal *)value)->scale];
    return fits ? write_number(output, at, column, look, digits) : write_as_text(output, at, column, value);
}

static char *write_time(const mc_tree_output *output, char *at, sheet_column *column, const void *value) {
    enum { MILLISECOND = 1000 };
    bool is_date = column->column->type->kind == MC_KIND_DATE;
    mc_datetime time = is_date ? mc_date_to_datetime(*(const mc_date *)value) : *(const mc_datetime *)value;
    int64_t day = mc_datetime_to_date(time) - MC_XLSX_DAY_ZERO, in_day = mc_time_of_day(time);
    if (day < MC_XLSX_FIRST_TRUE_DAY || in_day % MILLISECOND != 0)
        return write_as_text(output, at, column, value);
    char room[MC_PRINT_ROOM];
    char *end =
        in_day ? mc_print_double(room, (double)day + (double)in_day / MC_DAY) : mc_print_long(room, day);
    bool fine = in_day % MC_SECOND != 0;
    if (fine)
        widen(column, strlen("yyyy-mm-dd hh:mm:ss.000"));
    return write_number(output, at, column, fine ? column->fine_look : column->look,
                        (mc_text){room, (size_t)(end - room)});
}

static char *write_cell(const sheet_encoder *self, const mc_tree_output *output, char *at,
                        sheet_column *column, const void *value) {
    const mc_type *type = column->column->type;
    mc_text null = self->table.null;
    if (!value)
        return null.size ? write_text(output, at, column, MC_XLSX_LOOK_PLAIN, null) : at;
    switch (type->kind) {
    case MC_KIND_TEXT:
        if (!null.size || !type->nullable || !mc_text_equals(*(const mc_text *)value, null))
            return write_text(output, at, column, MC_XLSX_LOOK_PLAIN, *(const mc_text *)value);
        mc_fail(output->task, "format", "the text is that of the option `null`, so it would be read as null");
        return NULL;
    case MC_KIND_BOOL:
        return mc_text_copy(open_cell(output, at, column, MC_XLSX_LOOK_PLAIN),
                            *(const bool *)value ? MC_TEXT("\" t=\"b\"><v>1</v></c>")
                                                 : MC_TEXT("\" t=\"b\"><v>0</v></c>"));
    case MC_KIND_DATE:
    case MC_KIND_DATETIME:
        return write_time(output, at, column, value);
    default:
        return write_scalar(self, output, at, column, value);
    }
}

/* Without a row, the header. */
static char *write_row(const mc_tree_output *output, const void *writer, char *at, const char *row) {
    const sheet_encoder *self = writer;
    at = mc_text_copy(mc_tree_room(output, at, CELL_ROOM), MC_TEXT("<row r=\""));
    *at++ = NEXT_NUMBER;
    at = mc_text_copy(at, MC_TEXT("\">"));
    for (size_t i = 0; i < self->table.column_count; i++) {
        sheet_column *column = &self->columns[i];
        const mc_field *field = column->column->field;
        at = row ? write_cell(self, output, at, column, mc_slot_value(&field->type, row + field->offset))
                 : write_text(output, at, column, MC_XLSX_LOOK_HEADER,
                              mc_text_of(mc_field_external_name(field)));
        if (mc_failed(output->task, NULL, field->name))
            return NULL;
    }
    return mc_text_copy(mc_tree_room(output, at, CELL_ROOM), MC_TEXT("</row>"));
}

static size_t encode(mc_encoder *encoder, mc_task *task, const void *rows, size_t count, mc_buffer *out) {
    const sheet_encoder *self = (sheet_encoder *)encoder;
    return mc_tree_encode((mc_tree_output){task, out}, self, write_row, rows, count,
                          self->table.record->size);
}

static void begin(mc_encoder *encoder, mc_task *task, mc_buffer *out) {
    char *end = write_row(&(mc_tree_output){task, out}, encoder, mc_buffer_room(out, 1), NULL);
    out->size = end ? (size_t)(end - out->data) : 0;
}

static void destroy(mc_encoder *encoder) {
    mc_arena_free(&((sheet_encoder *)encoder)->arena);
    mc_free(encoder);
}

static void dress_column(sheet_encoder *self, sheet_column *column, mc_xlsx_looks *looks) {
    enum { USUAL_WIDTH = 8, LONG_NAMES = 10 };
    const mc_field *field = column->column->field;
    const mc_type *type = &field->type;
    widen(column, USUAL_WIDTH);
    if (type->kind == MC_KIND_INT || type->kind == MC_KIND_LONG)
        column->look = mc_xlsx_look_of_number(looks, 0);
    for (int scale = 0; type->kind == MC_KIND_DECIMAL && scale <= MC_XLSX_MOST_DECIMALS; scale++)
        if (!type->precision || scale == type->scale)
            self->look_of_scale[scale] = mc_xlsx_look_of_number(looks, scale);
    if (type->kind != MC_KIND_DATE && type->kind != MC_KIND_DATETIME)
        return;
    column->look = mc_xlsx_look_of_time(looks, field, false);
    column->fine_look = mc_xlsx_look_of_time(looks, field, true);
    widen(column, strlen(type->kind == MC_KIND_DATE ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss"));
    if (field->format)
        widen(column, strlen(field->format) + LONG_NAMES);
}

mc_encoder *mc_xlsx_encoder(mc_task *task, const mc_record *record, const mc_xlsx_options *options,
                            mc_xlsx_looks *looks) {
    sheet_encoder *self = mc_allocate(sizeof *self);
    bool has_header = !options->header.present || options->header.value;
    self->encoder = (mc_encoder){.begin = has_header ? begin : NULL, .encode = encode, .destroy = destroy};
    self->table = mc_tabular_prepare(task, &self->arena, record,
                                     (mc_tabular_options){.null = options->null, .writing = true});
    size_t count = self->table.column_count;
    if (count > MC_XLSX_COLUMNS)
        mc_stop(task, MC_BAD_DATA, "the rows have %zu columns, and a sheet holds at most %d", count,
                MC_XLSX_COLUMNS);
    self->columns = mc_arena_zeroed(&self->arena, count * sizeof *self->columns);
    for (uint32_t i = 0; i < count && !task->failed; i++) {
        self->columns[i].column = &self->table.columns[i];
        self->columns[i].letters = mc_xlsx_column_letters(i);
        dress_column(self, &self->columns[i], looks);
    }
    return &self->encoder;
}

static mc_vector is_number_mark(mc_vector bytes) {
    _Static_assert((NEXT_NUMBER | SAME_NUMBER) == 1, "one test finds both");
    return mc_vector_equals(bytes | 1, 1);
}

typedef struct numbering {
    uint32_t number;
    size_t size;
    char digits[MC_PRINT_ROOM];
} numbering;

static inline char *put_number(void *context, char *at, const char *mark) {
    numbering *self = context;
    if (*mark == NEXT_NUMBER)
        self->size = (size_t)(mc_print_unsigned(self->digits, ++self->number) - self->digits);
    return (char *)memcpy(at, self->digits, MC_TREE_LONGEST_ESCAPE) + self->size;
}

void mc_xlsx_number_rows(mc_task *task, mc_text rows, uint32_t last, mc_buffer *out) {
    const char *end = mc_tree_copy_escaped(&(mc_tree_output){task, out}, mc_buffer_room(out, 1), rows,
                                           is_number_mark, put_number, &(numbering){.number = last});
    out->size = (size_t)(end - out->data);
}

void mc_xlsx_write_sheet_layout(const mc_encoder *encoder, uint32_t rows, mc_buffer *out) {
    enum { MARGIN = 2 };
    const sheet_encoder *self = (const sheet_encoder *)encoder;
    mc_xlsx_letters last = self->columns[self->table.column_count - 1].letters;
    mc_buffer_printf(out, "<dimension ref=\"A1:%s%u\"/>", last.text, rows ? rows : 1);
    if (encoder->begin)
        mc_buffer_append_string(
            out, "<sheetViews><sheetView workbookViewId=\"0\"><pane ySplit=\"1\" topLeftCell=\"A2\" "
                 "activePane=\"bottomLeft\" state=\"frozen\"/></sheetView></sheetViews>");
    mc_buffer_append_string(out, "<cols>");
    for (size_t i = 0; i < self->table.column_count; i++) {
        size_t width = self->columns[i].width;
        mc_buffer_printf(out, "<col min=\"%zu\" max=\"%zu\" width=\"%zu\" customWidth=\"1\"/>", i + 1, i + 1,
                         (width < WIDEST ? width : WIDEST) + MARGIN);
    }
    mc_buffer_append_string(out, "</cols>");
}
