/* Converts Talend jobs to mapc jobs. */
#ifndef MAPC_TALEND_IMPORT_H
#define MAPC_TALEND_IMPORT_H

#include "talend/project/project.h"

/* A comment in the converted job: a stub, or a place where mapc does not do as Talend does. */
typedef struct Finding {
    bool is_stub;
    int line;
    const char *component, *cause;
} Finding;

typedef VECTOR(Finding) Findings;

/* A param, as a job that runs this one needs to know it. */
typedef struct OfferedParam {
    const char *name;
    const char *context; /* in which it has that value; NULL if it has none, and must be given */
    const char *type;    /* Talend's; or mapc's, if it must be given */
    const char *value;   /* NULL if it is that of the default context */
} OfferedParam;

typedef VECTOR(OfferedParam) OfferedParams;

typedef struct Conversion {
    const ItemFile *file;
    const char *path;  /* of the mapc job */
    const char *text;  /* only convert_item leaves it here */
    const char *fault; /* why the file is not a job */
    Findings findings;
    bool is_finished, is_whole;
    OfferedParams params;
} Conversion;

typedef struct Importer {
    Project project;
    const char *folder; /* that the jobs are written to */
    VECTOR(Conversion *) conversions;
    NameTable by_file, paths; /* the same, by the path of the Talend job, and by their own in capitals */
} Importer;

/* Converts and writes the job, once, and the jobs that it runs. Without a path, its name decides. */
Conversion *import_job(Importer *importer, ItemFile *file, const char *path);

/* Fills in the conversion from the bytes of its file, and writes nothing but the jobs that it runs. */
void convert_item(Importer *importer, Conversion *conversion, Bytes bytes);

#endif
