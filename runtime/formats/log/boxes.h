/* Draws texts in boxes, laid out as Talend's tLogRow does. The texts hold no control characters. */
#ifndef MC_FORMATS_LOG_BOXES_H
#define MC_FORMATS_LOG_BOXES_H

#include "base/buffer.h"
#include "values/value.h"

/* `cells` holds the names and then each row. */
void mc_draw_table(mc_buffer *out, mc_text title, const mc_text *cells, size_t column_count,
                   size_t row_count);

void mc_draw_record(mc_buffer *out, mc_text title, const mc_text *names, const mc_text *values, size_t count);

#endif
