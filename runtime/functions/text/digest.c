#include "functions/text/digest.h"

#include "functions/text/encoding.h"
#include <nettle/md5.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>

static void compute(const struct nettle_hash *hash, mc_text text, uint8_t *digest) {
    union {
        struct md5_ctx md5;
        struct sha1_ctx sha1;
        struct sha256_ctx sha256;
        struct sha512_ctx sha512;
    } context;
    hash->init(&context);
    if (text.size > 0)
        hash->update(&context, text.size, (const uint8_t *)text.data);
    hash->digest(&context, hash->digest_size, digest);
}

static mc_text in_hex(mc_task *task, const struct nettle_hash *hash, mc_text text) {
    uint8_t digest[SHA512_DIGEST_SIZE];
    compute(hash, text, digest);
    return mc_bytes_to_hex(task, digest, hash->digest_size);
}

mc_text mc_md5(mc_task *task, mc_text text) {
    return in_hex(task, &nettle_md5, text);
}

mc_text mc_sha1(mc_task *task, mc_text text) {
    return in_hex(task, &nettle_sha1, text);
}

mc_text mc_sha256(mc_task *task, mc_text text) {
    return in_hex(task, &nettle_sha256, text);
}

mc_text mc_sha512(mc_task *task, mc_text text) {
    return in_hex(task, &nettle_sha512, text);
}

mc_text mc_name_uuid(mc_task *task, mc_text text) {
    uint8_t digest[MD5_DIGEST_SIZE];
    compute(&nettle_md5, text, digest);
    return mc_bytes_to_uuid(task, digest, 3);
}
