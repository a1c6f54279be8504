#include "infer/table.h"

#include "formats/table/header.h"
#include "infer/reading.h"
#include "values/text.h"
#include <inttypes.h>

enum { HEAD_ROWS = 2 * MC_HEADER_LINES, MAX_HEAD_SIZE = 16 << 20 };

static bool is_filled(Cell cell) {
    return !mc_is_blank(cell.text);
}

static size_t filled_count(TableRow row) {
    size_t count = 0;
    for (size_t i = 0; i < row.count; i++)
        count += is_filled(row.cells[i]);
    return count;
}

static void observe_row(SampleTable *table, TableRow row) {
    if (row.count > MAX_INFERRED_FIELDS)
        refuse_sample(table->sample, "line %" PRId64 " has more than %d columns, which is the limit",
                      row.first_line, MAX_INFERRED_FIELDS);
    while (table->columns.count < row.count)
        PUSH(table->columns, (Evidence){0});
    for (size_t i = 0; i < row.count; i++)
        observe(&table->columns.items[i], row.cells[i].text, row.cells[i].allowed);
    table->narrowest = table->row_count++ && table->narrowest < row.count ? table->narrowest : row.count;
}

/* Names are text, and do not come again in their own column. */
static bool looks_like_header(const SampleTable *table, size_t at) {
    TableRow row = table->head.items[at];
    if (table->sample->header != HEADER_GUESSED)
        return table->sample->header == HEADER_PRESENT;
    size_t values = 0;
    for (size_t i = 0; i < row.count; i++) {
        Cell cell = row.cells[i];
        bool recurs = false;
        for (size_t below = at + 1; below < table->head.count && is_filled(cell); below++)
            recurs |= i < table->head.items[below].count &&
                      mc_text_equals(cell.text, table->head.items[below].cells[i].text);
        if (looks_like_a_value(cell.text))
            return false;
        values += recurs;
    }
    return 2 * values < filled_count(row);
}

/* A short row may still be a header that lacks names, or a row of data with empty cells at its end. */
static bool may_be_title(const SampleTable *table, size_t at, size_t width) {
    TableRow row = table->head.items[at];
    if (2 * filled_count(row) <= width)
        return filled_count(row) <= 2 || !looks_like_header(table, at);
    return filled_count(row) < width && (row.count < width || filled_count(row) == 2) &&
           !looks_like_header(table, at);
}

/* The rows above it are titles if it is a header. */
static size_t first_full_row(const SampleTable *table) {
    size_t width = 0, at = 0;
    FOR_EACH (row, table->head)
        width = filled_count(row) > width ? filled_count(row) : width;
    while (may_be_title(table, at, width))
        at++;
    return at;
}

static void settle(SampleTable *table) {
    table->is_settled = true;
    if (table->head.count == 0)
        return;
    size_t start = first_full_row(table);
    if (start > 0 && (start >= MC_HEADER_LINES || !looks_like_header(table, start)))
        start = 0;
    if (start > 0)
        table->title_end = table->head.items[start].first_line - 1;
    if (looks_like_header(table, start))
        table->header = table->head.items[start++];
    for (size_t i = start; i < table->head.count; i++)
        observe_row(table, table->head.items[i]);
}

static void keep_in_head(SampleTable *table, TableRow row) {
    size_t size = row.count * sizeof(Cell);
    Cell *cells = pool_allocate(size);
    for (size_t i = 0; i < row.count; i++) {
        cells[i] = row.cells[i];
        cells[i].text.data = pool_copy(cells[i].text.data, cells[i].text.size);
        size += cells[i].text.size;
    }
    row.cells = cells;
    PUSH(table->head, row);
    if (table->head.count == HEAD_ROWS || size * table->head.count > MAX_HEAD_SIZE)
        settle(table);
}

static bool is_empty(TableRow row) {
    for (size_t i = 0; i < row.count; i++)
        if (is_filled(row.cells[i]))
            return false;
    return true;
}

void add_table_row(SampleTable *table, TableRow row) {
    if (is_empty(row))
        table->widest_empty = row.count > table->widest_empty ? row.count : table->widest_empty;
    else if (table->is_settled)
        observe_row(table, row);
    else
        keep_in_head(table, row);
}

/* Empty if the header has none that a job can name. */
static const char *label_at(const SampleTable *table, size_t column) {
    mc_text text =
        column < table->header.count ? mc_text_without_blanks(table->header.cells[column].text) : MC_TEXT("");
    return memchr(text.data, 0, text.size) ? "" : pool_copy(text.data, text.size);
}

static bool is_unused(const SampleTable *table, size_t column) {
    return table->columns.items[column].count == 0 && !*label_at(table, column);
}

static bool binds_by_name(const SampleTable *table) {
    mc_task task = {0};
    NameTable keys = {0};
    bool binds = table->header.count > 0;
    for (size_t i = 0; binds && i < table->columns.count; i++) {
        mc_text key = mc_header_key(&task, mc_text_of(label_at(table, i)));
        const char *name = pool_copy(key.data, key.size);
        binds = is_unused(table, i) || (*name && !name_table_get(&keys, name));
        name_table_put(&keys, name, name);
    }
    mc_task_free(&task);
    return binds;
}

/* One option sets the mark for all columns. */
static Readings choose_decimal_mark(const SampleTable *table) {
    bool has_comma = false;
    FOR_EACH (column, table->columns) {
        if (needs_reading(&column, AS_DECIMAL) && !(column.readings & AS_COMMA_DECIMAL))
            return AS_DECIMAL;
        has_comma |= column.readings & AS_COMMA_DECIMAL && column.shows_decimal_comma;
    }
    return has_comma ? AS_COMMA_DECIMAL : AS_DECIMAL;
}

static void add_columns(const SampleTable *table, StarterInput *input, bool by_name) {
    Readings mark = choose_decimal_mark(table);
    bool all_nullable = true;
    FOR_EACH (column, table->columns) {
        const char *label = label_at(table, column_index);
        if (by_name && is_unused(table, column_index))
            continue;
        StarterField field = {.label = *label ? label : pool_printf("column%zu", column_index + 1),
                              .keeps_label = *label,
                              .nullable = column.count < table->row_count || column.count == 0};
        conclude(&column, mark, &field);
        all_nullable &= field.nullable;
        PUSH(input->schema->fields, field);
    }
    if (mark == AS_COMMA_DECIMAL)
        add_text_option(input, "decimal", ",");
    if (all_nullable && (table->is_sheet || table->widest_empty))
        add_text_option(input, "empty_rows", "keep");
}

static void add_layout(const SampleTable *table, StarterInput *input, bool by_name) {
    int64_t skipped = by_name ? table->title_end : table->header.last_line;
    if (by_name && table->header.first_line > MC_HEADER_LINES)
        skipped = table->header.first_line - 1;
    if (!by_name)
        PUSH(input->arguments, "header: false");
    if (skipped > 0)
        PUSH(input->arguments, pool_printf("skip: %" PRId64, skipped));
    if (table->title_end)
        PUSH(input->notes, "What stands above the header is taken for a title, and is skipped.");
    if (!by_name && table->header.count)
        PUSH(input->notes, "The header lacks a name or has one twice, so the columns are read by position.");
    if (!table->header.count && table->sample->header == HEADER_GUESSED)
        PUSH(input->notes, "The first row looks like data. If it is a header, use mapc infer --header.");
    size_t width = table->columns.count;
    if (!table->is_sheet &&
        ((table->row_count && table->narrowest < width) || (by_name && table->header.count < width))) {
        PUSH(input->arguments, "ragged: true");
        PUSH(input->notes, "The rows differ in their number of fields.");
    }
}

bool conclude_table(SampleTable *table, const char *label, StarterInput *input) {
    if (!table->is_settled)
        settle(table);
    if (table->header.count > MAX_INFERRED_FIELDS)
        observe_row(table, table->header);
    while (table->columns.count < table->header.count)
        PUSH(table->columns, (Evidence){0});
    bool by_name = binds_by_name(table);
    input->schema = new_starter_schema(label);
    add_layout(table, input, by_name);
    add_columns(table, input, by_name);
    return input->schema->fields.count > 0;
}
