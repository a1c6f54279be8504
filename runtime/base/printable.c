#include "base/printable.h"

#include "base/memory.h"
#include "base/task.h"
#include <stdatomic.h>
#include <string.h>

static const char mask[] = "****";

typedef struct secret {
    const struct secret *next;
    size_t size;
    char data[];
} secret;

static _Atomic(const secret *) secrets;

/* The size of the longest secret that the text starts with, or 0. */
static size_t secret_size(const char *data, size_t size) {
    size_t longest = 0;
    for (const secret *each = secrets; each; each = each->next)
        if (each->size > longest && each->size <= size && memcmp(each->data, data, each->size) == 0)
            longest = each->size;
    return longest;
}

void mc_register_secret(const char *data, size_t size) {
    if (secret_size(data, size) == size)
        return;
    secret *added = mc_allocate(sizeof(secret) + size);
    added->size = size;
    memcpy(added->data, data, size);
    added->next = secrets;
    while (!atomic_compare_exchange_weak(&secrets, &added->next, added))
        continue;
}

/* The size of the printable character that the text starts with, or 0. */
static size_t printable_size(const unsigned char *data, size_t size) {
    unsigned char first = data[0];
    if (first < 0x80)
        return first >= ' ' && first != 0x7f;
    size_t length = first < 0xc2 || first > 0xf4 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    if (length == 0 || length > size)
        return 0;
    /* After 0xc2, the bytes below 0xa0 make control characters. */
    unsigned char lowest = first == 0xc2 || first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    unsigned char highest = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    for (size_t i = 1; i < length; i++, lowest = 0x80, highest = 0xbf)
        if (data[i] < lowest || data[i] > highest)
            return 0;
    return length;
}

static size_t append_character(mc_buffer *out, const char *data, size_t size) {
    size_t length = printable_size((const unsigned char *)data, size);
    if (length > 0)
        mc_buffer_append(out, data, length);
    else if (*data == '\n' || *data == '\r' || *data == '\t')
        mc_buffer_append_string(out, *data == '\n' ? "\\n" : *data == '\r' ? "\\r" : "\\t");
    else
        mc_buffer_printf(out, "\\x%02X", (unsigned char)*data);
    return length > 0 ? length : 1;
}

static size_t append_mask(mc_buffer *out, const char *data, size_t size) {
    size_t hidden = secret_size(data, size);
    if (hidden > 0)
        mc_buffer_append_string(out, mask);
    return hidden;
}

bool mc_is_plain(const char *data, size_t size) {
    unsigned char odd = secrets != NULL;
    for (size_t at = 0; at < size; at++)
        odd |= (unsigned char)(data[at] - ' ') > '~' - ' ';
    return !odd;
}

void mc_append_printable(mc_buffer *out, const char *data, size_t size, size_t limit) {
    size_t at = 0;
    for (size_t shown = 0; at < size && shown < limit; shown++) {
        size_t hidden = append_mask(out, data + at, size - at);
        at += hidden > 0 ? hidden : append_character(out, data + at, size - at);
    }
    if (at < size)
        mc_buffer_append_string(out, "...");
}

void mc_append_masked(mc_buffer *out, const char *data, size_t size) {
    for (size_t at = 0; at < size;) {
        size_t hidden = append_mask(out, data + at, size - at);
        if (hidden == 0)
            mc_buffer_append(out, data + at++, 1);
        at += hidden;
    }
}
