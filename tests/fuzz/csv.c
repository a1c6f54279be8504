/* Any bytes read the same in one chunk and in many. The first two bytes choose the options. */
#include "../unit/csv_transcript.h"
#include "io/coding/compression.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return 0;
    unsigned flags = data[0];
    mc_csv_options options = {
        .header = mc_some_bool(!(flags & 1)),
        .separator = flags & 2 ? mc_some_text(MC_TEXT("||")) : (mc_opt_text){0},
        .escape = flags & 4 ? mc_some_text(MC_TEXT("\\")) : (mc_opt_text){0},
        .trim = mc_some_bool(flags & 8),
        .ragged = mc_some_bool(flags & 16),
        .empty_rows = flags & 32 ? mc_some_text(MC_TEXT("keep")) : (mc_opt_text){0},
        .footer = mc_some_long(flags >> 6 & 1),
        .skip = mc_some_long(flags >> 7),
        .limit = data[1] & 128 ? mc_some_long(3) : (mc_opt_long){0},
    };
    mc_text bytes = {(const char *)data + 2, size - 2};
    transcript whole = {0}, cut = {0};
    transcribe(&whole, bytes, options, size, 1);
    transcribe(&cut, bytes, options, 1 + (data[1] & 127), 1);
    /* How many rows come before the damage in an archive depends on how far a read looks ahead. */
    if (!same_transcript(&whole, &cut) && mc_compression_of_magic(bytes.data, bytes.size) == MC_UNCOMPRESSED)
        abort();
    free_transcript(&whole);
    free_transcript(&cut);
    return 0;
}
