/* Hashes of a text's UTF-8 bytes. Texts come out in lower-case hex. */
#ifndef MC_FUNCTIONS_TEXT_DIGEST_H
#define MC_FUNCTIONS_TEXT_DIGEST_H

#include "base/task.h"
#include "values/value.h"

mc_text mc_md5(mc_task *task, mc_text text);
mc_text mc_sha1(mc_task *task, mc_text text);
mc_text mc_sha256(mc_task *task, mc_text text);
mc_text mc_sha512(mc_task *task, mc_text text);
mc_text mc_name_uuid(mc_task *task, mc_text text);
mc_text mc_xxhash(mc_task *task, mc_text text);
int64_t mc_crc32(mc_text text);

#endif
