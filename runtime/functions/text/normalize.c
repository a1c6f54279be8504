#include "functions/text/strings.h"

#include "base/memory.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <unictype.h>
#include <uninorm.h>

static uninorm_t form_named(mc_text name) {
    return mc_text_equals(name, MC_TEXT("NFC"))    ? UNINORM_NFC
           : mc_text_equals(name, MC_TEXT("NFD"))  ? UNINORM_NFD
           : mc_text_equals(name, MC_TEXT("NFKC")) ? UNINORM_NFKC
           : mc_text_equals(name, MC_TEXT("NFKD")) ? UNINORM_NFKD
                                                   : NULL;
}

/* Up to 7 bytes, with their count in the top one. That is 0 unless the letter starts with a base, which
   leaves the order of the marks before it alone. */
static uint64_t decomposed(mc_text letter) {
    uint8_t bytes[16] = {0};
    size_t size = sizeof bytes;
    u8_normalize(UNINORM_NFD, (const uint8_t *)letter.data, letter.size, bytes, &size);
    bool is_base = uc_combining_class(mc_next_code_point((mc_text){(char *)bytes, size}, &(size_t){0})) == 0;
    return mc_load_word((char *)bytes) | (uint64_t)(is_base ? size : 0) << 56;
}

/* NFD is how Java's users strip accents, so letters of two bytes are looked up after their first time. */
static mc_opt_text decompose_quickly(mc_task *task, mc_text text) {
    static _Atomic uint64_t known[0x800];
    char *out = mc_arena_room(&task->arena, 3 * text.size);
    for (size_t at = 0; at < text.size;) {
        size_t start = at;
        uint32_t code = mc_next_code_point(text, &at);
        if (code >= 0x800)
            return (mc_opt_text){0};
        uint64_t entry = atomic_load_explicit(&known[code], memory_order_relaxed);
        if (entry == 0)
            atomic_store_explicit(&known[code], entry = decomposed(mc_slice(text, start, at)),
                                  memory_order_relaxed);
        if (entry >> 56 == 0)
            return (mc_opt_text){0};
        mc_store_word(out, entry);
        out += entry >> 56;
    }
    return mc_some_text(mc_text_claim(task, out));
}

mc_text mc_text_normalize(mc_task *task, mc_text text, mc_text form_name) {
    uninorm_t form = form_named(form_name);
    if (!form)
        mc_fail(task, "argument", "%s is not a normal form: use NFC, NFD, NFKC or NFKD",
                mc_show(task, form_name.data, form_name.size));
    if (!form || (size_t)mc_text_length(text) == text.size)
        return text;
    mc_opt_text quick = form == UNINORM_NFD ? decompose_quickly(task, text) : (mc_opt_text){0};
    if (quick.present)
        return quick.value;
    uint8_t small[512];
    size_t size = sizeof small;
    uint8_t *normal = mc_or_die(u8_normalize(form, (const uint8_t *)text.data, text.size, small, &size));
    mc_text result = {mc_arena_copy(&task->arena, normal, size), size};
    if (normal != small)
        free(normal);
    return result;
}
