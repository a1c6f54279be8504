/* Compressed files. Each piece becomes a gzip member or a zstd frame, so that workers compress in
   parallel. */
#ifndef MC_IO_CODING_COMPRESSION_H
#define MC_IO_CODING_COMPRESSION_H

#include "base/buffer.h"
#include "values/value.h"

typedef enum mc_compression { MC_UNCOMPRESSED, MC_GZIP, MC_ZSTD } mc_compression;

enum { MC_MAGIC_SIZE = 4 };

mc_compression mc_compression_of_path(const char *path);
mc_compression mc_compression_of_magic(const char *data, size_t size);

/* For one thread. Zeroed is ready. */
typedef struct mc_compressor {
    struct libdeflate_compressor *gzip;
    struct ZSTD_CCtx_s *zstd;
    mc_buffer packed;
} mc_compressor;

/* Valid until the next call. With MC_UNCOMPRESSED it is the piece itself. */
mc_text mc_compress(mc_compressor *compressor, mc_compression kind, mc_text piece);
void mc_compressor_free(mc_compressor *compressor);

#endif
