/* The width of a line, in characters. */
#ifndef MC_FORMATS_FIXED_WIDTH_H
#define MC_FORMATS_FIXED_WIDTH_H

#include "formats/table/table.h"

static inline size_t mc_line_width(const mc_tabular *table) {
    size_t width = 0;
    for (size_t i = 0; i < table->column_count; i++)
        width += (size_t)table->columns[i].field->width;
    return width;
}

#endif
