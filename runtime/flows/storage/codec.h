/* Rows as bytes. A codec works on a batch, a column at a time, with a cursor for each row.
   A nullable value is coded as two columns: whether it is present, and the value, which is zeroed if not. */
#ifndef MC_FLOWS_STORAGE_CODEC_H
#define MC_FLOWS_STORAGE_CODEC_H

#include "values/schema.h"

typedef enum mc_form {
    MC_FORM_COMPACT, /* few bytes that give the value back */
    MC_FORM_KEY,     /* bytes that compare as the values do, and are equal for equal values */
    MC_FORM_ORIGIN,
    MC_FORM_LINK, /* MC_LINK_SIZE zero bytes */
} mc_form;

enum { MC_LINK_SIZE = 6 };

typedef struct mc_coded_column {
    const mc_type *type;
    size_t offset;
    mc_form form;
    bool descending;
    bool scaled; /* a key whose values all have the scale of its decimal(p, s), and fit a long */
} mc_coded_column;

typedef struct mc_codec {
    size_t stride; /* from row to row */
    const mc_coded_column *columns;
    size_t column_count;
} mc_codec;

/* For arrays of mc_origin, of int64_t in either form, and of nothing. */
extern const mc_codec mc_origin_codec, mc_number_codec, mc_number_key_codec, mc_link_codec;

void mc_codec_add(mc_codec *codec, mc_coded_column column);
mc_codec mc_row_codec(const mc_record *record, const bool *kept); /* without unused fields; NULL keeps all */
mc_codec mc_fields_codec(const mc_record *record, size_t first, size_t end, mc_form form);
void mc_codec_free(mc_codec *codec);

/* Whether the key's bytes give back the very value. Only such keys can be decoded. */
bool mc_key_is_lossless(const mc_coded_column *column);

/* Adds to each size at least what its row needs. Encoding may write 16 bytes more. */
void mc_codec_measure(const mc_codec *codec, const void *rows, size_t count, size_t *sizes);
void mc_encode(const mc_codec *codec, const void *rows, size_t count, char **cursors);

/* Fills zeroed rows. They point into the bytes and the arena. */
void mc_decode(const mc_codec *codec, mc_arena *arena, void *rows, size_t count, const char **cursors);

#endif
