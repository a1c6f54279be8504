/* Texts for jansson, which takes only UTF-8. */
#ifndef MAPC_SUPPORT_JSON_H
#define MAPC_SUPPORT_JSON_H

#include <jansson.h>

/* Null for NULL. A text that is not UTF-8, as a file's name may be, is given as messages show it. */
json_t *json_text(const char *text);

#endif
