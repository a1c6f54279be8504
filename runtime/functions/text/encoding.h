/* Text's UTF-8 bytes in base64, hex and URLs. Decoding fails unless it gives valid UTF-8. */
#ifndef MC_FUNCTIONS_TEXT_ENCODING_H
#define MC_FUNCTIONS_TEXT_ENCODING_H

#include "base/task.h"
#include "values/value.h"

/* 16 for what is not a hex digit. */
static inline int mc_hex_value(char digit) {
    unsigned number = (unsigned)(digit - '0'), letter = (unsigned)((digit | 0x20) - 'a');
    return (int)(number < 10 ? number : letter < 6 ? letter + 10 : 16);
}

mc_text mc_bytes_to_hex(mc_task *task, const void *bytes, size_t size);
mc_text mc_bytes_to_uuid(mc_task *task, const uint8_t bytes[16], int version);

static inline mc_text mc_to_hex(mc_task *task, mc_text text) {
    return mc_bytes_to_hex(task, text.data, text.size);
}

mc_text mc_from_hex(mc_task *task, mc_text hex);
mc_text mc_to_base64(mc_task *task, mc_text text);
mc_text mc_from_base64(mc_task *task, mc_text base64);
mc_text mc_url_encode(mc_task *task, mc_text text);
mc_text mc_url_decode(mc_task *task, mc_text text);
mc_text mc_url_encode_in(mc_task *task, mc_text text, mc_text charset);
mc_text mc_url_decode_in(mc_task *task, mc_text text, mc_text charset);

#endif
