#include "check/libraries.h"

#include "support/text.h"
#include <string.h>

static const Library table[] = {
#define LIBRARY(name, link, header, package, licence, linkage, users)                                        \
    {name, link, header, package, licence, LINKAGE_##linkage, users},
#include "check/libraries.def"
#undef LIBRARY
};
static const Library *const end = table + sizeof table / sizeof *table;

bool is_optional(const Library *library) {
    return library->linkage != LINKAGE_EMBEDDED;
}

Strings libraries_behind(Strings headers) {
    Strings names = {0};
    for (const Library *library = table; library < end; library++) {
        bool is_reached = !*library->users;
        FOR_EACH (header, headers)
            is_reached |= has_word(library->users, header);
        if (is_reached)
            PUSH(names, library->name);
    }
    return names;
}

Libraries libraries_for(Strings names) {
    Libraries libraries = {0};
    for (const Library *library = table; library < end; library++)
        if (is_optional(library) && is_one_of(library->name, names))
            PUSH(libraries, library);
    for (const Library *library = table; library < end; library++)
        if (!is_optional(library))
            PUSH(libraries, library);
    return libraries;
}

const char *library_file(const Library *library, bool is_static) {
    return pool_printf("lib%s.%s", library->link,
                       is_static || library->linkage == LINKAGE_EMBEDDED ? "a" : "so");
}

const char *optional_folder_of(const char *path) {
    for (const Library *library = table; library < end; library++)
        if (is_optional(library) && has_word(library->users, path))
            return library->users;
    return "";
}

Strings library_credits(Strings names) {
    Strings credits = {0};
    for (const Library *library = table; library < end; library++) {
        const char *credit = pool_printf("lib%s (%s)", library->link, library->licence);
        if (is_one_of(library->name, names) && !is_one_of(credit, credits))
            PUSH(credits, credit);
    }
    PUSH(credits, "libc (LGPL-2.1-or-later)");
    return credits;
}
