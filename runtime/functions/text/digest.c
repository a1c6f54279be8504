#include "functions/text/digest.h"

#include "functions/text/encoding.h"
#include <md5.h>
#include <sha1.h>
#include <sha2.h>

static const uint8_t *bytes_of(mc_text text) {
    return (const uint8_t *)(text.size > 0 ? text.data : "");
}

static void md5_of(mc_text text, uint8_t digest[MD5_DIGEST_LENGTH]) {
    MD5_CTX context;
    MD5Init(&context);
    MD5Update(&context, bytes_of(text), text.size);
    MD5Final(digest, &context);
}

mc_text mc_md5(mc_task *task, mc_text text) {
    uint8_t digest[MD5_DIGEST_LENGTH];
    md5_of(text, digest);
    return mc_bytes_to_hex(task, digest, sizeof digest);
}

mc_text mc_name_uuid(mc_task *task, mc_text text) {
    uint8_t digest[MD5_DIGEST_LENGTH];
    md5_of(text, digest);
    return mc_bytes_to_uuid(task, digest, 3);
}

mc_text mc_sha1(mc_task *task, mc_text text) {
    uint8_t digest[SHA1_DIGEST_LENGTH];
    SHA1_CTX context;
    SHA1Init(&context);
    SHA1Update(&context, bytes_of(text), text.size);
    SHA1Final(digest, &context);
    return mc_bytes_to_hex(task, digest, sizeof digest);
}

mc_text mc_sha256(mc_task *task, mc_text text) {
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA2_CTX context;
    SHA256Init(&context);
    SHA256Update(&context, bytes_of(text), text.size);
    SHA256Final(digest, &context);
    return mc_bytes_to_hex(task, digest, sizeof digest);
}

mc_text mc_sha512(mc_task *task, mc_text text) {
    uint8_t digest[SHA512_DIGEST_LENGTH];
    SHA2_CTX context;
    SHA512Init(&context);
    SHA512Update(&context, bytes_of(text), text.size);
    SHA512Final(digest, &context);
    return mc_bytes_to_hex(task, digest, sizeof digest);
}
