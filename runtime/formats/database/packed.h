/* Values as bytes, on their way between a worker and a connection. */
#ifndef MC_FORMATS_DATABASE_PACKED_H
#define MC_FORMATS_DATABASE_PACKED_H

#include "formats/database/driver.h"

void mc_db_pack(mc_buffer *out, const mc_any *values, size_t count);

/* Gives the end of the values. Text points into the bytes, which must lie in an mc_buffer. */
const char *mc_db_unpack(const char *bytes, mc_any *values, size_t count);

/* A line of plain texts between tabs, with backslash escapes and \N for null, for COPY and LOAD DATA. */
void mc_db_encode_line(const mc_db_load *load, const mc_any *values, mc_buffer *out);

#endif
