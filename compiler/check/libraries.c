#include "check/libraries.h"

#include <string.h>

static const Library table[] = {
#define LIBRARY(name, link, header, package, licence, linkage, folder)                                       \
    {name, link, header, package, licence, LINKAGE_##linkage, folder},
#include "check/libraries.def"
#undef LIBRARY
};

static bool is_named(const Library *library, Strings names) {
    FOR_EACH (name, names)
        if (strcmp(name, library->name) == 0)
            return true;
    return false;
}

Libraries libraries_for(Strings names) {
    const Library *end = table + sizeof table / sizeof *table;
    Libraries libraries = {0};
    for (const Library *library = table; library < end; library++)
        if (*library->folder && is_named(library, names))
            PUSH(libraries, library);
    for (const Library *library = table; library < end; library++)
        if (!*library->folder)
            PUSH(libraries, library);
    return libraries;
}

Strings library_credits(Strings libraries) {
    Libraries linked = libraries_for(libraries);
    Strings credits = {0};
    FOR_EACH (library, linked)
        PUSH(credits, pool_printf("lib%s (%s)", library->link, library->licence));
    return credits;
}
