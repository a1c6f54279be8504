#include "support/json.h"

#include "support/text.h"
#include <stdint.h>

json_t *json_text(const char *text) {
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    return string ? string : json_string(printable_text(text, SIZE_MAX));
}
