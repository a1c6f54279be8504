/* The third-party libraries that jobs link. The rows are in libraries.def. */
#ifndef MAPC_CHECK_LIBRARIES_H
#define MAPC_CHECK_LIBRARIES_H

#include "support/pool.h"
#include <stdbool.h>

/* A name in Program.libraries that has no row: the modules that glibc loads for an encoding. */
#define ICONV_MODULES "iconv"

typedef enum Linkage { LINKAGE_EMBEDDED, LINKAGE_SHARED, LINKAGE_SHARED_ONLY } Linkage;

typedef struct Library {
    const char *name, *link, *header, *package, *licence;
    Linkage linkage;
    const char *users;
} Library;

typedef VECTOR(const Library *) Libraries;

bool is_optional(const Library *library);

/* The names of those that a job can reach through these headers of the runtime. */
Strings libraries_behind(Strings headers);

/* What a job is linked against, in link order: the optional libraries that it names, then all the others. */
Libraries libraries_for(Strings names);

/* The file that a job links, such as "libexpat.a". */
const char *library_file(const Library *library, bool is_static);

/* The optional library's folder that holds a file of the runtime, or "". */
const char *optional_folder_of(const char *path);

/* "libname (licence)" for each that is named, and for libc. */
Strings library_credits(Strings names);

#endif
