#include "check/libraries.h"

#include "support/text.h"
#include <string.h>

static const Library table[] = {
#define LIBRARY(name, link, header, package, licence, linkage, folder)                                       \
    {name, link, header, package, licence, LINKAGE_##linkage, folder},
#include "check/libraries.def"
#undef LIBRARY
};
static const Library *const end = table + sizeof table / sizeof *table;

Libraries libraries_for(Strings names) {
    Libraries libraries = {0};
    for (const Library *library = table; library < end; library++)
        if (*library->folder && is_one_of(library->name, names))
            PUSH(libraries, library);
    for (const Library *library = table; library < end; library++)
        if (!*library->folder)
            PUSH(libraries, library);
    return libraries;
}

const char *library_file(const Library *library, bool is_static) {
    return pool_printf("lib%s.%s", library->link,
                       is_static || library->linkage == LINKAGE_EMBEDDED ? "a" : "so");
}

const Library *optional_library_of(const char *path) {
    for (const Library *library = table; library < end; library++) {
        size_t size = strlen(library->folder);
        if (size > 0 && strncmp(path, library->folder, size) == 0 && path[size] == '/')
            return library;
    }
    return NULL;
}

const char *optional_folder_of(const char *path) {
    const Library *library = optional_library_of(path);
    return library ? library->folder : "";
}

Strings library_credits(Strings libraries) {
    Libraries linked = libraries_for(libraries);
    Strings credits = {0};
    FOR_EACH (library, linked)
        PUSH(credits, pool_printf("lib%s (%s)", library->link, library->licence));
    PUSH(credits, "libc (LGPL-2.1-or-later)");
    return credits;
}
