/* Apart from digest.c, so that a job links only the libraries that it calls. */
#include "functions/text/digest.h"

#include "functions/text/encoding.h"
#include <xxhash.h>
#include <zlib.h>

mc_text mc_xxhash(mc_task *task, mc_text text) {
    XXH64_canonical_t digest;
    XXH64_canonicalFromHash(&digest, XXH64(text.data, text.size, 0));
    return mc_bytes_to_hex(task, digest.digest, sizeof digest.digest);
}

int64_t mc_crc32(mc_text text) {
    return (int64_t)crc32_z(0, (const Bytef *)text.data, text.size);
}
