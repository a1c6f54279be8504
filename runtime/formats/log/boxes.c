#include "formats/log/boxes.h"

#include "base/memory.h"
#include <string.h>
#include <uniwidth.h>

/* A wider cell sticks out, so that one long text does not pad every row. */
enum { WIDEST_COLUMN = 1000 };

/* In a terminal's columns. */
static size_t width_of(mc_text text) {
    return text.size ? (size_t)u8_width((const uint8_t *)text.data, text.size, "UTF-8") : 0;
}

static size_t widest(const mc_text *texts, size_t count, size_t stride, size_t least) {
    for (size_t i = 0; i < count; i++) {
        size_t width = width_of(texts[i * stride]);
        least = width > least ? width : least;
    }
    return least < WIDEST_COLUMN ? least : WIDEST_COLUMN;
}

static void repeat(mc_buffer *out, char byte, size_t count) {
    memset(mc_buffer_room(out, count), byte, count);
    out->size += count;
}

static void pad(mc_buffer *out, const char *before, mc_text text, size_t width) {
    size_t used = width_of(text);
    mc_buffer_append_string(out, before);
    mc_buffer_append(out, text.data, text.size);
    repeat(out, ' ', used < width ? width - used : 0);
}

/* `ends` holds the corner, and what stands next to it. */
static void draw_rule(mc_buffer *out, const char *ends, const size_t *widths, size_t count) {
    size_t start = out->size;
    for (size_t i = 0; i < count; i++) {
        mc_buffer_append(out, i ? "+" : ends, 1);
        repeat(out, '-', widths[i]);
    }
    out->data[start + 1] = out->data[out->size - 1] = ends[1];
    mc_buffer_printf(out, "%c\n", ends[0]);
}

/* The last column grows if the title needs it. Gives the width inside the box. */
static size_t fit_title(mc_text title, size_t *widths, size_t count) {
    size_t inner = count - 1, needed = width_of(title);
    for (size_t i = 0; i < count; i++)
        inner += widths[i];
    widths[count - 1] += needed > inner ? needed - inner : 0;
    return needed > inner ? needed : inner;
}

static void draw_title(mc_buffer *out, mc_text title, size_t inner) {
    size_t left = (inner - width_of(title)) / 2;
    pad(out, "|", MC_TEXT(""), left);
    pad(out, "", title, inner - left);
    mc_buffer_append_string(out, "|\n");
}

static void draw_row(mc_buffer *out, const mc_text *cells, const size_t *widths, size_t count) {
    for (size_t i = 0; i < count; i++)
        pad(out, "|", cells[i], widths[i]);
    mc_buffer_append_string(out, "|\n");
}

void mc_draw_table(mc_buffer *out, mc_text title, const mc_text *cells, size_t column_count,
                   size_t row_count) {
    if (column_count == 0)
        return;
    size_t *widths = mc_allocate(column_count * sizeof *widths);
    for (size_t i = 0; i < column_count; i++)
        widths[i] = widest(cells + i, row_count + 1, column_count, 1);
    size_t inner = fit_title(title, widths, column_count);
    draw_rule(out, ".-", widths, column_count);
    draw_title(out, title, inner);
    draw_rule(out, "|=", widths, column_count);
    draw_row(out, cells, widths, column_count);
    draw_rule(out, "|=", widths, column_count);
    for (size_t row = 1; row <= row_count; row++)
        draw_row(out, cells + row * column_count, widths, column_count);
    draw_rule(out, "'-", widths, column_count);
    mc_buffer_append_string(out, "\n");
    mc_free(widths);
}

static void draw_pair(mc_buffer *out, mc_text name, mc_text value, const size_t *widths) {
    pad(out, "| ", name, widths[0] - 2);
    pad(out, " | ", value, widths[1] - 2);
    mc_buffer_append_string(out, " |\n");
}

void mc_draw_record(mc_buffer *out, mc_text title, const mc_text *names, const mc_text *values,
                    size_t count) {
    const mc_text key = MC_TEXT("key"), value = MC_TEXT("value");
    size_t widths[] = {widest(names, count, 1, key.size) + 2, widest(values, count, 1, value.size) + 2};
    size_t inner = fit_title(title, widths, 2);
    draw_rule(out, ".-", &inner, 1);
    draw_title(out, title, inner);
    draw_rule(out, "+-", widths, 2);
    draw_pair(out, key, value, widths);
    draw_rule(out, "+-", widths, 2);
    for (size_t i = 0; i < count; i++)
        draw_pair(out, names[i], values[i], widths);
    draw_rule(out, "+-", widths, 2);
    mc_buffer_append_string(out, "\n");
}
