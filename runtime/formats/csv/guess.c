#include "formats/csv/guess.h"

#include "formats/csv/index.h"
#include "formats/table/line_ends.h"
#include <string.h>

enum { BYTES_TO_WEIGH = 16 << 10, QUOTES_TO_WEIGH = 32 };

static bool is_quote(const mc_csv_dialect *dialect, mc_text lines, size_t at) {
    return (unsigned char)lines.data[at] == dialect->quote &&
           (at == 0 || (unsigned char)lines.data[at - 1] != dialect->escape);
}

/* Whether the byte can stand on the outer side of a field's quote. */
static bool is_border(const mc_csv_dialect *dialect, char byte) {
    return mc_is_line_end(byte) || (unsigned char)byte == dialect->quote || (dialect->loose && byte == ' ') ||
           memchr(dialect->separator, byte, dialect->separator_size);
}

/* A quote with text before it cannot open a field, and one with text after it cannot close one. Each votes on
   whether the chunk starts inside quotes; if the votes differ, some quotes are plain text. */
size_t mc_csv_guess_start(const void *layout, mc_text lines) {
    const mc_csv_dialect *dialect = &((const mc_csv_layout *)layout)->dialect;
    if (dialect->quote == MC_CSV_NONE)
        return 0;
    const char *end = lines.data + (lines.size < BYTES_TO_WEIGH ? lines.size : BYTES_TO_WEIGH);
    bool votes[2] = {false, false};
    size_t seen = 0;
    for (const char *at = lines.data;
         seen < QUOTES_TO_WEIGH && (at = memchr(at, dialect->quote, (size_t)(end - at))); at++) {
        if (!is_quote(dialect, lines, (size_t)(at - lines.data)))
            continue;
        votes[seen % 2 == 0] |= at > lines.data && !is_border(dialect, at[-1]);
        votes[seen % 2 == 1] |= !is_border(dialect, at[1]);
        seen++;
    }
    bool inside = votes[true];
    if (seen == 0 || (votes[false] && votes[true]))
        return 0;
    for (size_t at = 0; at < lines.size; at++) {
        if (!inside && mc_is_line_end(lines.data[at]))
            return at;
        inside ^= is_quote(dialect, lines, at);
    }
    return 0;
}
