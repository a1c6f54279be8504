#include "io/coding/compression.h"

#include "base/memory.h"
#include "io/path.h"
#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

enum { GZIP_LEVEL = 1, ZSTD_LEVEL = 1 };

/* On rows, longer matches and a table that fits the first cache are up to a third quicker, at the same
   size. */
enum { ZSTD_LEAST_MATCH = 7, ZSTD_TABLE_BITS = 12 };

mc_compression mc_compression_of_path(const char *path) {
    if (mc_path_has_extension(path, ".gz"))
        return MC_GZIP;
    return mc_path_has_extension(path, ".zst") ? MC_ZSTD : MC_UNCOMPRESSED;
}

mc_compression mc_compression_of_magic(const char *data, size_t size) {
    if (size < MC_MAGIC_SIZE)
        return MC_UNCOMPRESSED;
    if (memcmp(data, "\x1f\x8b\x08", 3) == 0)
        return MC_GZIP;
    return memcmp(data, "\x28\xb5\x2f\xfd", 4) == 0 ? MC_ZSTD : MC_UNCOMPRESSED;
}

static size_t compress_gzip(mc_compressor *self, const char *data, size_t size) {
    if (!self->gzip)
        self->gzip = mc_or_die(libdeflate_alloc_compressor(GZIP_LEVEL));
    size_t room = libdeflate_gzip_compress_bound(self->gzip, size);
    return libdeflate_gzip_compress(self->gzip, data, size, mc_buffer_room(&self->packed, room), room);
}

static size_t compress_zstd(mc_compressor *self, const char *data, size_t size) {
    if (!self->zstd) {
        self->zstd = mc_or_die(ZSTD_createCCtx());
        ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_compressionLevel, ZSTD_LEVEL);
        ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_minMatch, ZSTD_LEAST_MATCH);
        ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_hashLog, ZSTD_TABLE_BITS);
        ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_checksumFlag, 1);
    }
    size_t room = ZSTD_compressBound(size);
    size_t written = ZSTD_compress2(self->zstd, mc_buffer_room(&self->packed, room), room, data, size);
    if (ZSTD_isError(written))
        mc_die("out of memory");
    return written;
}

mc_text mc_compress(mc_compressor *compressor, mc_compression kind, mc_text piece) {
    if (kind == MC_UNCOMPRESSED)
        return piece;
    size_t size = (kind == MC_GZIP ? compress_gzip : compress_zstd)(compressor, piece.size ? piece.data : "",
                                                                    piece.size);
    return (mc_text){compressor->packed.data, size};
}

void mc_compressor_free(mc_compressor *compressor) {
    libdeflate_free_compressor(compressor->gzip);
    ZSTD_freeCCtx(compressor->zstd);
    mc_buffer_free(&compressor->packed);
    *compressor = (mc_compressor){0};
}
