/* The files of templates/, which the build copies into the program. */
#ifndef MAPC_SUPPORT_EMBEDDED_H
#define MAPC_SUPPORT_EMBEDDED_H

typedef struct EmbeddedFile {
    const char *name;
    const unsigned char *text;
} EmbeddedFile;

extern const EmbeddedFile embedded_files[]; /* ends with a zeroed row */

/* The text of a file, by its name relative to templates/; NULL if there is none. */
const char *embedded_file(const char *name);

#endif
