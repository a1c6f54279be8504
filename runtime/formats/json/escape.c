#include "formats/json/escape.h"

static inline char *escape(void *context, char *at, const char *special) {
    static const char letters[] = {
        ['"'] = '"', ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't'};
    (void)context;
    uint8_t byte = (uint8_t)*special;
    at[0] = '\\';
    at[1] = letters[byte];
    if (MC_LIKELY(at[1]))
        return at + 2;
    const char code[] = {'u', '0', '0', (char)('0' + byte / 16), "0123456789abcdef"[byte % 16]};
    return mempcpy(at + 1, code, sizeof code);
}

char *mc_json_write_escaped(const mc_tree_output *output, char *at, mc_text text) {
    return mc_tree_copy_escaped(output, at, text, mc_json_specials, escape, NULL);
}

void mc_json_refuse_number(mc_task *task, mc_text printed) {
    mc_fail(task, "format", "JSON cannot carry the number %.*s", (int)printed.size, printed.data);
}
