/* Converts Talend jobs to mapc jobs. */
#ifndef MAPC_TALEND_IMPORT_H
#define MAPC_TALEND_IMPORT_H

#include "talend/project.h"

/* A comment in the converted job: a stub, or a place where mapc does not do as Talend does. */
typedef struct Finding {
    bool is_stub;
    int line;
    const char *component, *cause;
} Finding;

typedef VECTOR(Finding) Findings;

typedef struct Conversion {
    const ItemFile *file;
    const char *path;  /* of the mapc job */
    const char *text;  /* NULL while it is being converted, or if `fault` is set */
    const char *fault; /* why the file is not a job */
    Findings findings;
    bool is_whole;
    const struct Import *import;
} Conversion;

typedef struct Importer {
    Project project;
    const char *folder; /* that the jobs are written to */
    VECTOR(Conversion *) conversions;
    NameTable paths;
} Importer;

/* Converts and writes the job, once, and the jobs that it runs. Without a path, its name decides. */
Conversion *import_job(Importer *importer, ItemFile *file, const char *path);

/* Fills in the conversion from the bytes of its file, and writes nothing but the jobs that it runs. */
void convert_item(Importer *importer, Conversion *conversion, Bytes bytes);

#endif
