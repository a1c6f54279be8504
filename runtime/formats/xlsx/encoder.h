/* Turns rows into the XML of a sheet. It is our own because libxlsxwriter rounds a double to 16 digits and
   does not notice a full disk under its temporary files. */
#ifndef MC_FORMATS_XLSX_ENCODER_H
#define MC_FORMATS_XLSX_ENCODER_H

#include "formats/xlsx/looks.h"
#include "formats/xlsx/xlsx.h"
#include "io/target.h"

/* Its `begin` writes the header row, and is NULL if there is none. It adds its styles to `looks`. */
mc_encoder *mc_xlsx_encoder(mc_task *task, const mc_record *record, const mc_xlsx_options *options,
                            mc_xlsx_looks *looks);

/* Rows are encoded before their numbers are known. This appends them with the numbers after `last`. */
void mc_xlsx_number_rows(mc_task *task, mc_text rows, uint32_t last, mc_buffer *out);

/* What comes before a sheet's rows: their range, a header that stays in view, and columns wide enough for
   what was encoded. */
void mc_xlsx_write_sheet_layout(const mc_encoder *encoder, uint32_t rows, mc_buffer *out);

#endif
