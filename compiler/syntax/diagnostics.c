#include "syntax/diagnostics.h"

#include "base/printable.h"
#include "support/text.h"
#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <uniwidth.h>

enum {
    MAX_SUGGESTED_NAME = 100,
    EXCERPT_BEFORE = 100, /* bytes of a long line shown before the place, and from it on */
    EXCERPT_AFTER = 140,
};

static void report(Diagnostics *diagnostics, Diagnostic diagnostic) {
    const char *key = pool_printf("%p %u %d %s", (const void *)diagnostic.span.source, diagnostic.span.start,
                                  diagnostic.is_error, diagnostic.message);
    if (name_table_get(&diagnostics->seen, key))
        return;
    name_table_put(&diagnostics->seen, key, key);
    PUSH(diagnostics->list, diagnostic);
    diagnostics->error_count += diagnostic.is_error;
}

void report_error(Diagnostics *diagnostics, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, (Diagnostic){true, span, pool_vprintf(format, arguments)});
    va_end(arguments);
}

void report_warning(Diagnostics *diagnostics, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, (Diagnostic){false, span, pool_vprintf(format, arguments)});
    va_end(arguments);
}

void copy_diagnostics(Diagnostics *to, const Diagnostics *from) {
    FOR_EACH (diagnostic, from->list)
        report(to, diagnostic);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours; letter case is free. */
static size_t edit_distance(const char *a, size_t a_size, const char *b, size_t b_size) {
    size_t rows[3][MAX_SUGGESTED_NAME + 1] = {0};
    for (size_t i = 0; i <= a_size; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_size; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] =
                smaller(smaller(above[j], row[j - 1]) + 1, above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_size % 3][b_size];
}

const char *suggestion(const char *misspelt, Strings candidates) {
    size_t size = strlen(misspelt), best = (size + 1) / 3 + 1;
    const char *nearest = NULL;
    FOR_EACH (candidate, candidates) {
        size_t candidate_size = strlen(candidate);
        if (size > MAX_SUGGESTED_NAME || candidate_size > MAX_SUGGESTED_NAME ||
            strcmp(candidate, misspelt) == 0)
            continue;
        size_t distance = edit_distance(misspelt, size, candidate, candidate_size);
        if (distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest ? pool_printf("; did you mean '%s'?", nearest) : "";
}

/* Printing */

static const char *path_of(const Diagnostic *diagnostic) {
    return diagnostic->span.source ? diagnostic->span.source->path : "mapc";
}

static int compare_places(const void *left, const void *right) {
    const Diagnostic *a = *(const Diagnostic *const *)left, *b = *(const Diagnostic *const *)right;
    int by_path = strcmp(path_of(a), path_of(b));
    if (by_path != 0)
        return by_path;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return (a > b) - (a < b);
}

static const Diagnostic **in_source_order(const Diagnostics *diagnostics) {
    const Diagnostic **sorted = pool_allocate((diagnostics->list.count + 1) * sizeof(Diagnostic *));
    for (size_t i = 0; i < diagnostics->list.count; i++)
        sorted[i] = &diagnostics->list.items[i];
    qsort(sorted, diagnostics->list.count, sizeof(Diagnostic *), compare_places);
    return sorted;
}

static const char *printable(const char *text, size_t size) {
    char *plain = pool_copy(text, size);
    for (char *tab = plain; (tab = memchr(tab, '\t', size - (size_t)(tab - plain)));)
        *tab = ' ';
    mc_buffer buffer = {0};
    mc_append_printable(&buffer, plain, size, SIZE_MAX);
    return take_text(&buffer);
}

static const char *printable_string(const char *text) {
    return printable(text, strlen(text));
}

int display_width(const char *text) {
    return u8_strwidth((const uint8_t *)text, "UTF-8");
}

static size_t character_start(const char *text, size_t offset, size_t floor) {
    while (offset > floor && (text[offset] & 0xc0) == 0x80)
        offset--;
    return offset;
}

static void print_excerpt(Span span, int line_number, FILE *out) {
    const char *text = span.source->text;
    Span line = span_line(span);
    size_t start = span.start < line.start ? line.start : smaller(span.start, line.end);
    size_t from = character_start(text, start - smaller(start - line.start, EXCERPT_BEFORE), line.start);
    size_t to = character_start(text, smaller(line.end, start + EXCERPT_AFTER), start);
    size_t end = span.end < start ? start : smaller(span.end, to);
    const char *before =
        pool_printf("%s%s", from > line.start ? "..." : "", printable(text + from, start - from));
    int margin = fprintf(out, "%5d", line_number);
    fprintf(out, " | %s%s%s\n", before, printable(text + start, to - start), to < line.end ? "..." : "");
    fprintf(out, "%*s | %*s^", margin, "", display_width(before), "");
    for (int rest = display_width(printable(text + start, end - start)); rest > 1; rest--)
        fputc('~', out);
    fputc('\n', out);
}

static const char *severity(const Diagnostic *diagnostic) {
    return diagnostic->is_error ? "error" : "warning";
}

void print_diagnostics(const Diagnostics *diagnostics, FILE *out) {
    for (const Diagnostic **next = in_source_order(diagnostics); *next; next++) {
        Span span = (*next)->span;
        Position position = span.source ? span_position(span) : (Position){0};
        fprintf(out, "%s%s: %s: %s\n", printable_string(path_of(*next)),
                span.source ? pool_printf(":%d:%d", position.line, position.column) : "", severity(*next),
                printable_string((*next)->message));
        if (span.source)
            print_excerpt(span, position.line, out);
    }
}

void print_diagnostics_as_json(const Diagnostics *diagnostics, FILE *out) {
    json_t *list = json_array();
    for (const Diagnostic **next = in_source_order(diagnostics); *next; next++) {
        Span span = (*next)->span;
        Position start = {0}, end = {0};
        if (span.source) {
            start = span_position(span);
            end = span_position((Span){span.source, span.end, span.end});
        }
        json_array_append_new(
            list, json_pack("{ss si si si si ss ss}", "file", printable_string(path_of(*next)), "line",
                            start.line, "column", start.column, "endLine", end.line, "endColumn", end.column,
                            "severity", severity(*next), "message", printable_string((*next)->message)));
    }
    json_dumpf(list, out, JSON_INDENT(2));
    fputc('\n', out);
    json_decref(list);
}
