/* Prints a strip of any kind but text. A vector algorithm: see base/simd.h. */
#ifndef MC_FORMATS_TABLE_STRIPS_PRINT_H
#define MC_FORMATS_TABLE_STRIPS_PRINT_H

#include "formats/table/strips/print_dates.h"
#include "formats/table/strips/print_doubles.h"
#include "formats/table/strips/print_integers.h"

MC_SIMD_INLINE size_t mc_print_bools(mc_arena *arena, mc_strip strip) {
    char *out = mc_arena_bytes(arena, 2 * MC_WORD);
    mc_text texts[2];
    for (size_t value = 0; value < 2; value++, out += MC_WORD)
        texts[value] = (mc_text){out, (size_t)(mc_print_bool(out, value) - out)};
    MC_FOR_EACH_ROW (row, strip.count)
        strip.cells[row * strip.cell_stride] = texts[*(const bool *)(strip.slots + row * strip.row_size)];
    return strip.count * MC_WORD;
}

MC_SIMD size_t MC_SIMD_NAME(mc_print_strip)(mc_arena *arena, const mc_column *column, const mc_strip *strip) {
    mc_number_style style = column->style;
    if (strip->count < MC_GROUP / 4 || style.thousands.size > 0 || style.decimal.size > 1)
        return 0;
    char point = style.decimal.size ? style.decimal.data[0] : '.';
    switch (column->type->kind) {
    case MC_KIND_BOOL:
        return mc_print_bools(arena, *strip);
    case MC_KIND_INT:
    case MC_KIND_LONG:
    case MC_KIND_DECIMAL:
        return mc_print_integers(arena, column->type, point, *strip);
    case MC_KIND_FLOAT:
    case MC_KIND_DOUBLE:
        return mc_print_doubles(arena, column->type->kind == MC_KIND_FLOAT, point, *strip);
    case MC_KIND_DATE:
    case MC_KIND_DATETIME:
        return mc_print_dates(arena, column, *strip);
    default:
        return 0;
    }
}

#endif
