#include "formats/database/packed.h"

#include "values/print.h"
#include "values/text.h"

enum { NULL_MARK = 0x40 };

/* Every value but text is copied at the size of the largest, which the buffer's slack allows. */
void mc_db_pack(mc_buffer *out, const mc_any *values, size_t count) {
    for (const mc_any *value = values; value < values + count; value++) {
        bool is_text = value->present && value->kind == MC_KIND_TEXT;
        char *at = mc_buffer_room(out, 1 + sizeof(mc_decimal) + (is_text ? value->as_text.size : 0));
        *at++ = (char)(value->kind | (value->present ? 0 : NULL_MARK));
        if (is_text) {
            uint32_t size = (uint32_t)value->as_text.size;
            memcpy(at, &size, sizeof size);
            at = mc_text_copy(at + sizeof size, value->as_text);
        } else if (value->present) {
            memcpy(at, &value->as_decimal, sizeof(mc_decimal));
            at += mc_value_sizes[value->kind];
        }
        out->size = (size_t)(at - out->data);
    }
}

const char *mc_db_unpack(const char *bytes, mc_any *values, size_t count) {
    for (mc_any *value = values; value < values + count; value++) {
        char tag = *bytes++;
        value->kind = (mc_kind)(tag & ~NULL_MARK);
        value->present = !(tag & NULL_MARK);
        if (tag == MC_KIND_TEXT) {
            value->as_text = (mc_text){bytes + sizeof(uint32_t), mc_load_half_word(bytes)};
            bytes = value->as_text.data + value->as_text.size;
        } else if (value->present) {
            memcpy(&value->as_decimal, bytes, sizeof(mc_decimal));
            bytes += mc_value_sizes[value->kind];
        }
    }
    return bytes;
}

static char *escape(char *out, mc_text text) {
    static const char letters[256] = {['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r', ['\\'] = '\\', [0] = '0'};
    for (size_t i = 0; i < text.size; i++) {
        char letter = letters[(unsigned char)text.data[i]];
        if (MC_UNLIKELY(letter))
            *out++ = '\\';
        *out++ = letter ? letter : text.data[i];
    }
    return out;
}

void mc_db_encode_line(const mc_db_load *load, const mc_any *values, mc_buffer *out) {
    size_t count = load->column_count;
    for (const mc_any *value = values; value < values + count; value++) {
        bool is_text = value->present && value->kind == MC_KIND_TEXT;
        char *at = mc_buffer_room(out, MC_PRINT_ROOM + 1 + (is_text ? 2 * value->as_text.size : 0));
        at = !value->present ? mc_text_copy(at, MC_TEXT("\\N"))
             : is_text       ? escape(at, value->as_text)
                             : mc_print_scalar(at, value->kind, &value->as_decimal);
        *at++ = value + 1 < values + count ? '\t' : '\n';
        out->size = (size_t)(at - out->data);
    }
}
