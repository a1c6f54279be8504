/* Built jobs and runtimes, kept for their user. An entry is one file, named by a hash of all that went into
   it. It is made in a workspace and renamed into place, so no reader ever sees a part of one. */
#ifndef MAPC_TOOLCHAIN_CACHE_H
#define MAPC_TOOLCHAIN_CACHE_H

#include "support/pool.h"
#include <stdbool.h>

/* The path of the entry for these ingredients, whether or not it exists. */
const char *cache_entry(const char *kind, Strings ingredients);

bool cache_holds(const char *entry); /* which counts as a use */
void cache_store(const char *entry, const char *workspace_path);

/* Ingredients: a hash of a file's content, and a cheaper mark that changes when the file does. */
const char *content_hash(const char *path);
const char *file_stamp(const char *path);

/* A path in this process's own folder, which goes when mapc exits. */
const char *workspace_file(const char *name);
void remove_workspace(void);

#endif
