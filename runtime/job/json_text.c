#include "job/json_text.h"

void mc_append_json_string(mc_buffer *out, const char *before, const char *string) {
    mc_buffer_append_string(out, before);
    if (!string) {
        mc_buffer_append_string(out, "null");
        return;
    }
    mc_buffer_append_string(out, "\"");
    for (; *string; string++) {
        if ((unsigned char)*string < ' ')
            mc_buffer_printf(out, "\\u%04x", (unsigned)*string);
        else if (*string == '"' || *string == '\\')
            mc_buffer_printf(out, "\\%c", *string);
        else
            mc_buffer_append(out, string, 1);
    }
    mc_buffer_append_string(out, "\"");
}
