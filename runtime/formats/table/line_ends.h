/* Finding line ends: LF, CRLF and CR. */
#ifndef MC_FORMATS_TABLE_LINE_ENDS_H
#define MC_FORMATS_TABLE_LINE_ENDS_H

#include "base/simd.h"
#include "formats/table/chunks.h"
#include "values/text.h"

/* Takes the first line off `rest`, which is not empty, and returns it without its line end. `has_cr` may be
   false only if `rest` holds no CR. */
mc_text mc_take_line(mc_text *rest, bool has_cr);

/* A row error that says where the record is not UTF-8, if it is not. */
bool mc_check_utf8(mc_task *task, mc_text record);

/* The size up to the last line end. A CR in the last byte does not count, since an LF may follow. */
size_t mc_whole_lines_size(mc_text text);

/* Where the last `count` lines start, not counting lines of only blanks and separators. 0 if there are
   fewer. */
size_t mc_last_lines_start(mc_text text, uint64_t count);

/* An LF, unless the `newline` option says otherwise. A bad option fails the task. */
mc_text mc_newline_option(mc_task *task, mc_opt_text option);

typedef void mc_line_scanner(mc_piece *piece);
MC_SIMD_DECLARE(mc_line_scanner, mc_scan_lines);

#ifdef MC_SIMD_NAME
/* One bit for each line end in the block at `data`: the LF of a CRLF, and any other LF or CR. */
MC_SIMD static inline uint64_t mc_block_line_ends(const char *data, uint64_t feeds, uint64_t returns) {
    return feeds | (returns & ~mc_block_equals(mc_block_load(data + 1), '\n'));
}
#endif

#endif
