/* Measuring text in characters. */
#ifndef MC_FORMATS_FIXED_WIDTH_H
#define MC_FORMATS_FIXED_WIDTH_H

#include "formats/table/table.h"

/* The first `width` characters, or all if there are fewer. */
static inline mc_text mc_first_characters(mc_text text, size_t width) {
    size_t size = 0;
    for (; size < text.size; size++)
        if ((text.data[size] & 0xC0) != 0x80 && width-- == 0)
            break;
    return (mc_text){text.data, size};
}

static inline size_t mc_line_width(const mc_tabular *table) {
    size_t width = 0;
    for (size_t i = 0; i < table->column_count; i++)
        width += (size_t)table->columns[i].field->width;
    return width;
}

#endif
