#include "support/embedded.h"

#include <string.h>

const char *embedded_file(const char *name) {
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return (const char *)file->text;
    return NULL;
}
