#include "io/coding/compression.h"

#include "io/path.h"
#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

enum { GZIP_LEVEL = 1, ZSTD_LEVEL = 1 };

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

static void compress_gzip(mc_compressor *self, const char *data, size_t size, mc_buffer *out) {
    if (!self->gzip && !(self->gzip = libdeflate_alloc_compressor(GZIP_LEVEL)))
        mc_die("out of memory");
    size_t room = libdeflate_gzip_compress_bound(self->gzip, size);
    out->size += libdeflate_gzip_compress(self->gzip, data, size, mc_buffer_room(out, room), room);
}

static void compress_zstd(mc_compressor *self, const char *data, size_t size, mc_buffer *out) {
    if (!self->zstd && !(self->zstd = ZSTD_createCCtx()))
        mc_die("out of memory");
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_checksumFlag, 1);
    size_t room = ZSTD_compressBound(size);
    size_t written = ZSTD_compress2(self->zstd, mc_buffer_room(out, room), room, data, size);
    if (ZSTD_isError(written))
        mc_die("out of memory");
    out->size += written;
}

void mc_compress(mc_compressor *compressor, mc_compression kind, const char *data, size_t size,
                 mc_buffer *out) {
    if (kind == MC_GZIP)
        compress_gzip(compressor, size ? data : "", size, out);
    else if (kind == MC_ZSTD)
        compress_zstd(compressor, size ? data : "", size, out);
    else
        mc_buffer_append(out, data, size);
}

void mc_compressor_free(mc_compressor *compressor) {
    libdeflate_free_compressor(compressor->gzip);
    ZSTD_freeCCtx(compressor->zstd);
    *compressor = (mc_compressor){0};
}
