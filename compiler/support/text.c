#include "support/text.h"

#include <ctype.h>
#include <string.h>

bool has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool is_one_of(const char *text, Strings strings) {
    FOR_EACH (string, strings)
        if (strcmp(string, text) == 0)
            return true;
    return false;
}

static const char *with_each_byte(const char *text, int (*changed)(int)) {
    char *copy = pool_copy(text, strlen(text));
    for (char *at = copy; *at; at++)
        *at = (char)changed((unsigned char)*at);
    return copy;
}

const char *in_upper_case(const char *text) {
    return with_each_byte(text, toupper);
}

const char *in_lower_case(const char *text) {
    return with_each_byte(text, tolower);
}

const char *take_text(mc_buffer *buffer) {
    const char *text = pool_copy(buffer->data, buffer->size);
    mc_buffer_free(buffer);
    return text;
}
