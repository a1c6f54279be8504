#include "functions/text/strings.h"

#include <stdlib.h>
#include <uninorm.h>

static uninorm_t form_named(mc_text name) {
    return mc_text_equals(name, MC_TEXT("NFC"))    ? UNINORM_NFC
           : mc_text_equals(name, MC_TEXT("NFD"))  ? UNINORM_NFD
           : mc_text_equals(name, MC_TEXT("NFKC")) ? UNINORM_NFKC
           : mc_text_equals(name, MC_TEXT("NFKD")) ? UNINORM_NFKD
                                                   : NULL;
}

mc_text mc_text_normalize(mc_task *task, mc_text text, mc_text form_name) {
    uninorm_t form = form_named(form_name);
    if (!form)
        mc_fail(task, "argument", "%s is not a normal form: use NFC, NFD, NFKC or NFKD",
                mc_show(task, form_name.data, form_name.size));
    if (!form || (size_t)mc_text_length(text) == text.size)
        return text;
    uint8_t small[512];
    size_t size = sizeof small;
    uint8_t *normal = u8_normalize(form, (const uint8_t *)text.data, text.size, small, &size);
    if (!normal)
        mc_die("out of memory");
    mc_text result = {mc_arena_copy(&task->arena, normal, size), size};
    if (normal != small)
        free(normal);
    return result;
}
