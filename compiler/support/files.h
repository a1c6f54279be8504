/* Whole files and folders. A failure ends the process with a message. */
#ifndef MAPC_SUPPORT_FILES_H
#define MAPC_SUPPORT_FILES_H

#include "support/pool.h"
#include <stdbool.h>

typedef struct Bytes {
    const char *data; /* with a NUL after it */
    size_t size;
} Bytes;

Bytes read_whole_file(const char *path);

/* These replace the file atomically and create its folder. "-" is standard output. */
void write_text_file(const char *path, const char *text);
void copy_file(const char *from, const char *to); /* a program stays executable */

/* Ends the process if the file has content, and `mark`, which shows its kind, is not near the start. */
void refuse_foreign_file(const char *path, const char *mark, const char *kind);

bool file_exists(const char *path);
bool has_content(const char *path); /* a regular file that is not empty; "-" is none */
bool is_same_file(const char *left, const char *right);
bool has_extension(const char *path, const char *extension); /* such as ".c" */
const char *folder_of(const char *path);

void make_folders(const char *path, unsigned mode);

/* The files at any depth, as sorted paths relative to the folder. */
Strings files_under(const char *folder);

#endif
