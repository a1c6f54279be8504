/* The vector readers and printers of whole columns against the general ones, a value at a time. Seeded. */
#include "base/simd.h"
#include "formats/csv/record.h"
#include "formats/table/strip.h"
#include "values/calendar.h"
#include "values/digits.h"
#include "values/text.h"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static unsigned seed = 1;
static size_t columns_read, columns_printed;

static uint64_t below(uint64_t limit) {
    return ((uint64_t)rand_r(&seed) << 40 ^ (uint64_t)rand_r(&seed) << 20 ^ (uint64_t)rand_r(&seed)) % limit;
}

static void fail(const char *what, mc_text text) {
    printf("%s: %.*s\n", what, (int)text.size, text.data);
    exit(1);
}

static mc_any random_value(const mc_type *type, int digits, bool signs) {
    uint64_t limit = mc_powers_of_ten[below(4) ? digits : 1 + (int)below((uint64_t)digits)];
    int64_t units = (int64_t)(below(8) ? below(limit) : limit - 1) * (signs && below(2) ? -1 : 1);
    int64_t day = MC_FIRST_DATE + (int64_t)below(MC_LAST_DATE - MC_FIRST_DATE + 1);
    mc_any value = {0};
    if (type->kind == MC_KIND_INT)
        value.as_int = (int32_t)(units % INT32_MAX);
    else if (type->kind == MC_KIND_LONG)
        value.as_long = units;
    else if (type->kind == MC_KIND_DATE)
        value.as_date = (mc_date)day;
    else if (type->kind == MC_KIND_DATETIME)
        value.as_datetime = day * MC_DAY + (int64_t)below(86400) * MC_SECOND + (below(500) == 0);
    else
        value.as_decimal = (mc_decimal){units, type->scale + (below(500) == 0)};
    return value;
}

static void check_printing(mc_task *task, const mc_column *column, const mc_any *values, size_t count) {
    mc_text cells[MC_BATCH_ROWS];
    mc_strip strip = {(const char *)&values->as_long, sizeof *values, count, cells, 1};
    if (MC_SIMD_CHOOSE(mc_print_numbers)(&task->arena, column->type->kind, strip) == 0)
        return;
    columns_printed++;
    for (size_t row = 0; row < count; row++)
        if (!mc_text_equals(cells[row], mc_column_format(task, column, &values[row].as_long)))
            fail("printed wrongly", cells[row]);
}

/* One byte of the lines may be spoilt: the reader must then give up, or still agree. */
static void check_reading(mc_task *task, const mc_column *column, mc_buffer *lines, size_t count) {
    static const char first[] = "a line that leaves room before the numbers\n",
                      spoilers[] = "0123456789.-: T/x";
    char *spoilt = lines->data + below(lines->size);
    if (below(2) && *spoilt != '\n')
        *spoilt = spoilers[below(sizeof spoilers - 1)];
    mc_text rest = {lines->data, lines->size};
    mc_csv_index index = {0};
    mc_csv_index_text(task, &index, &mc_csv_whole_lines,
                      mc_text_concat(task, 2, (mc_text[]){MC_TEXT(first), rest}));
    mc_any found[MC_BATCH_ROWS], expected;
    mc_csv_strip strip = {.end = index.ends + 1,
                          .field_count = 1,
                          .count = count,
                          .cells = (char *)&found->as_long,
                          .stride = sizeof *found};
    bool read = mc_csv_choose_scanner()->read_numbers(&index, &strip, column);
    columns_read += read;
    for (size_t row = 0; read && row < count; row++) {
        mc_text text = mc_take_line(&rest, false);
        if (!mc_column_parse(task, column, text, &expected.as_long) ||
            mc_slot_compare(column->type, &expected.as_long, &found[row].as_long) != 0)
            fail("read wrongly", text);
    }
    mc_csv_index_free(&index);
}

static void check_column(mc_task *task) {
    static const mc_kind kinds[] = {MC_KIND_INT,     MC_KIND_LONG, MC_KIND_DECIMAL,
                                    MC_KIND_DECIMAL, MC_KIND_DATE, MC_KIND_DATETIME};
    mc_field field = {.name = "n", .type = {.kind = kinds[below(sizeof kinds / sizeof *kinds)]}};
    mc_type *type = &field.type;
    type->scale = type->kind == MC_KIND_DECIMAL ? (int)below(10) : 0;
    mc_column column = mc_column_prepare(task, &task->arena, &field, type, (mc_number_style){0});
    mc_any values[MC_BATCH_ROWS];
    mc_buffer lines = {0};
    size_t count = 1 + below(below(4) ? 24 : MC_BATCH_ROWS);
    int digits = 1 + (int)below(MC_LONG_DIGITS);
    bool signs = below(3) == 0;
    for (size_t row = 0; row < count; row++) {
        values[row] = random_value(type, digits, signs);
        mc_text text = mc_column_format(task, &column, &values[row].as_long);
        mc_buffer_printf(&lines, "%.*s\n", (int)text.size, text.data);
    }
    check_printing(task, &column, values, count);
    if (type->kind == MC_KIND_DECIMAL && below(3) == 0)
        *type = (mc_type){.kind = below(2) ? MC_KIND_DOUBLE : MC_KIND_DECIMAL};
    else if (type->kind == MC_KIND_DECIMAL)
        type->precision = type->scale + 1 + (int)below(12);
    check_reading(task, &column, &lines, count);
    mc_buffer_free(&lines);
}

int main(int count, char **arguments) {
    enum { ROUNDS = 60000 };
    (void)count;
    mc_task task = {0};
    for (int round = 0; round < ROUNDS; round++, mc_arena_reset(&task.arena))
        check_column(&task);
    mc_task_free(&task);
    if (columns_read < ROUNDS / 5 || columns_printed < ROUNDS / 5)
        fail("too few columns took the vector way", MC_TEXT(""));
    if (!MC_SIMD_HAS_AVX2 || getenv("MAPC_SIMD"))
        return 0;
    setenv("MAPC_SIMD", "sse2", 1);
    execv(arguments[0], arguments);
    return 1;
}
