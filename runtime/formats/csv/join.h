/* Copies cells into lines, and quotes those that need it. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_CSV_JOIN_H
#define MC_FORMATS_CSV_JOIN_H

#include "base/simd_overread.h"
#include "formats/csv/writer.h"

/* A cell up to this size is copied without a loop. */
enum { MC_JOIN_SHORT = 32 };

/* The bytes that may make a cell need quotes. */
typedef struct mc_csv_specials {
    mc_vector separator, quote, escape;
} mc_csv_specials;

MC_SIMD_INLINE mc_csv_specials mc_csv_specials_of(const mc_csv_dialect *dialect) {
    mc_vector zero = {0};
    return (mc_csv_specials){zero + (uint8_t)dialect->separator[0],
                             zero + (uint8_t)(dialect->quote == MC_CSV_NONE ? '\n' : dialect->quote),
                             zero + (uint8_t)(dialect->escape == MC_CSV_NONE ? '\n' : dialect->escape)};
}

MC_SIMD_INLINE mc_vector mc_csv_mark_specials(mc_csv_specials specials, const char *data) {
    mc_vector bytes = mc_vector_load(data);
    return (mc_vector)((bytes == specials.separator) | (bytes == specials.quote) |
                       (bytes == specials.escape) | (bytes == '\n') | (bytes == '\r'));
}

/* Among MC_JOIN_SHORT bytes, or a vector's if that is more. */
MC_SIMD_INLINE uint64_t mc_csv_find_specials(mc_csv_specials specials, const char *data) {
    uint64_t found = 0;
    for (size_t at = 0; at < MC_JOIN_SHORT; at += MC_VECTOR_SIZE)
        found |= mc_vector_mask(mc_csv_mark_specials(specials, data + at)) << at;
    return found;
}

MC_SIMD_INLINE void mc_csv_copy_short(char *out, const char *data) {
    typedef char piece __attribute__((
        vector_size(MC_SIMD_WIDTH < MC_JOIN_SHORT ? MC_SIMD_WIDTH : MC_JOIN_SHORT), aligned(1), may_alias));
    for (size_t at = 0; at < MC_JOIN_SHORT; at += sizeof(piece))
        *(piece *)(out + at) = *(const piece *)(data + at);
}

/* Zeroes a vector after the text. */
MC_SIMD_INLINE size_t mc_csv_count_specials(mc_csv_specials specials, char *text, const char *end) {
    mc_vector_store(text + (end - text), (mc_vector){0});
    size_t count = 0;
    while (text < end) {
        mc_vector counts = {0}; /* a byte counts to 255 */
        const char *stop = end - text > 255 * MC_VECTOR_SIZE ? text + (size_t)255 * MC_VECTOR_SIZE : end;
        for (; text < stop; text += MC_VECTOR_SIZE)
            counts -= mc_csv_mark_specials(specials, text);
        for (size_t i = 0; i < MC_VECTOR_SIZE; i++)
            count += counts[i];
    }
    return count;
}

/* If the lines hold no more special bytes than their separators and line ends, no cell has one. */
MC_SIMD static char *mc_csv_join_bare(mc_task *task, const mc_csv_writer *writer, mc_cells cells, char *out) {
    if (writer->dialect.separator_size > 1)
        return NULL;
    const size_t column_count = writer->table.column_count, newline_size = writer->newline_size;
    const char separator = writer->dialect.separator[0], newline[] = {writer->newline[0], writer->newline[1]};
    char *start = out;
    for (const mc_text *cell = cells.texts, *end = cell + cells.row_count * column_count; cell < end;) {
        for (const mc_text *row_end = cell + column_count; cell < row_end; cell++) {
            mc_text text = *cell;
            if (__builtin_expect(text.size <= MC_JOIN_SHORT, 1))
                mc_csv_copy_short(out, mc_overreadable(&task->arena, text.data, text.size, MC_JOIN_SHORT));
            else if (text.size & MC_CSV_MUST_QUOTE)
                return NULL;
            else
                memcpy(out, text.data, text.size);
            out += text.size;
            *out++ = separator;
        }
        memcpy(out - 1, newline, sizeof newline);
        out += newline_size - 1;
    }
    size_t expected = cells.row_count * (column_count - 1 + newline_size);
    return mc_csv_count_specials(mc_csv_specials_of(&writer->dialect), start, out) == expected ? out : NULL;
}

/* Copies the text, unless it meets a special byte. */
MC_SIMD_INLINE bool mc_csv_copy_ordinary(mc_csv_specials specials, mc_text text, char *out) {
    for (size_t at = 0;; at += MC_JOIN_SHORT) {
        uint64_t found = mc_csv_find_specials(specials, text.data + at);
        mc_csv_copy_short(out + at, text.data + at);
        if (text.size - at <= MC_JOIN_SHORT)
            return (found & ((UINT64_C(1) << (text.size - at)) - 1)) == 0;
        if ((uint32_t)found)
            return false;
    }
}

/* Copies a block, and again from each quote in it, one byte further on. */
MC_SIMD_INLINE char *mc_csv_write_quoted(char quote, mc_text text, char *out) {
    *out++ = quote;
    for (size_t at = 0; at < text.size; at += MC_BLOCK_SIZE) {
        size_t size = text.size - at < MC_BLOCK_SIZE ? text.size - at : MC_BLOCK_SIZE;
        mc_block block = mc_block_load(text.data + at);
        mc_block_store(out, block);
        for (uint64_t quotes = mc_block_equals(block, quote) & UINT64_MAX >> (64 - size); quotes;
             quotes &= quotes - 1)
            mc_block_store(++out + mc_lowest_bit(quotes),
                           mc_block_load(text.data + at + mc_lowest_bit(quotes)));
        out += size;
    }
    *out++ = quote;
    return out;
}

MC_SIMD static char *mc_csv_join(mc_task *task, const mc_csv_writer *writer, mc_cells *cells, char *out,
                                 bool *any_special) {
    const mc_csv_dialect dialect = writer->dialect;
    const mc_csv_specials specials = mc_csv_specials_of(&dialect);
    const size_t column_count = writer->table.column_count;
    const bool usual =
        dialect.separator_size == 1 && dialect.quote != MC_CSV_NONE && dialect.escape == MC_CSV_NONE;
    const bool *harmless = writer->harmless;
    const mc_text *cell = cells->texts;
    for (size_t row = 0; row < cells->row_count; row++) {
        char *line = out;
        for (size_t column = 0; column < column_count; column++, cell++) {
            mc_text text = {cell->data, cell->size & ~MC_CSV_MUST_QUOTE};
            text.data = mc_overreadable(&task->arena, text.data, text.size, MC_BLOCK_SIZE);
            if (harmless[column] && cell->size <= MC_JOIN_SHORT) {
                mc_csv_copy_short(out, text.data);
                out += text.size;
            } else if (text.size == cell->size && mc_csv_copy_ordinary(specials, text, out)) {
                out += text.size;
            } else {
                *any_special = true;
                out = usual ? mc_csv_write_quoted((char)dialect.quote, text, out)
                            : mc_csv_write_exactly(task, writer, column, *cell, out);
                if (!out) {
                    cells->row_count = row;
                    return line;
                }
            }
            memcpy(out, dialect.separator, sizeof dialect.separator);
            out += dialect.separator_size;
        }
        out -= dialect.separator_size;
        memcpy(out, writer->newline, sizeof writer->newline);
        out += writer->newline_size;
    }
    return out;
}

const mc_csv_joiner MC_SIMD_NAME(mc_csv_joiner) = {mc_csv_join_bare, mc_csv_join};

#endif
