/* The texts that the editor has open. They stand in for their files, also where a job includes them. */
#ifndef MAPC_EDITOR_BUFFERS_H
#define MAPC_EDITOR_BUFFERS_H

#include "syntax/source.h"
#include <jansson.h>

void set_buffer(const char *uri, json_t *text); /* NULL closes it */
json_t *open_buffers(void);                     /* an object of texts, by URI */
const Source *buffer_source(const char *uri);   /* NULL unless it is open */

#endif
