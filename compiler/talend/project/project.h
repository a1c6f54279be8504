/* The files of a Talend project, in a folder or an exported zip: its jobs and its user routines. */
#ifndef MAPC_TALEND_PROJECT_PROJECT_H
#define MAPC_TALEND_PROJECT_PROJECT_H

#include "support/name_table.h"
#include "talend/project/document.h"

typedef struct ItemFile {
    const char *path;
    const char *name; /* without the version */
    const char *home; /* the folder of its project */
    long major, minor;
} ItemFile;

typedef VECTOR(ItemFile *) ItemFiles;

/* Zeroed is empty. */
typedef struct Project {
    const char *folder; /* whose files are listed when they are first needed */
    struct zip *zip;    /* which is read in place, never unpacked */
    ItemFiles items;
    NameTable by_name, by_id; /* of ItemFiles; each is made when it is first needed */
} Project;

bool is_zip_file(const char *path);
Project open_project(const char *path); /* a folder or a zip */
Project project_around(const char *item_path);
void close_project(Project *project);

ItemFile *item_file(const char *path);
Bytes read_project_file(Project *project, const char *path);

ItemFiles newest_jobs(Project *project);
/* These give NULL if the project of `user` has none. `version` may be "Latest". */
ItemFile *find_job(Project *project, const ItemFile *user, const char *name, const char *id,
                   const char *version);
ItemFile *find_routine(Project *project, const ItemFile *user, const char *name);

#endif
