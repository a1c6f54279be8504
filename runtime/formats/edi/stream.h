/* Cuts the files of an input into pieces of whole transactions, and follows the envelopes around them. */
#ifndef MC_FORMATS_EDI_STREAM_H
#define MC_FORMATS_EDI_STREAM_H

#include "formats/edi/segment.h"
#include "formats/tree/documents.h"
#include "formats/tree/window.h"

typedef struct mc_edi_envelope {
    mc_edi_syntax syntax;
    mc_edi_segment headers[MC_EDI_TRANSACTION]; /* of the interchange and the group; zeroed if absent */
} mc_edi_envelope;

typedef struct mc_edi_transaction {
    const mc_edi_envelope *envelope;
    const mc_edi_segment *segments; /* its header and trailer too */
    size_t count;
    mc_text type;
} mc_edi_transaction;

/* Zeroed is ready. All that it points to stays valid until it is filled again. */
typedef struct mc_edi_piece {
    const mc_edi_transaction *transactions;
    size_t count;
    mc_buffer bytes;
    mc_origin origin; /* of the first byte */
    mc_buffer transaction_list, segment_list;
    mc_task scratch;
} mc_edi_piece;

typedef struct mc_edi_stream {
    /* Set by the caller. */
    const mc_edi_dialect *dialect;
    mc_tree_documents documents;
    bool transcoded;               /* the job names the encoding */
    bool lenient;                  /* trailers may be wrong or missing */
    const mc_edi_mark *repetition; /* in place of the declared one, or NULL */

    mc_tree_window window;
    bool in_file, has_content, has_advice;
    mc_edi_syntax syntax;
    struct mc_edi_opened {
        bool is_open;
        mc_buffer header;
        uint64_t count; /* of what it holds */
    } opened[MC_EDI_TRANSACTION];
    const mc_edi_envelope *envelope; /* the piece's copy of these, or NULL if they have changed */
    mc_arena arena;
    mc_edi_alphabet *alphabets;
} mc_edi_stream;

/* False at the end. After a fault the piece holds the transactions that came before it. */
bool mc_edi_stream_next(mc_edi_stream *stream, mc_task *task, mc_edi_piece *piece);
void mc_edi_stream_close(mc_edi_stream *stream);
void mc_edi_piece_free(mc_edi_piece *piece);

/* A row error unless the trailer holds the count and repeats the header's control number. */
bool mc_edi_check_trailer(mc_task *task, const mc_edi_syntax *syntax, mc_edi_depth depth,
                          const mc_edi_segment *header, const mc_edi_segment *trailer, uint64_t count);

#endif
