/* What the files of this folder know of an output. */
#ifndef MC_IO_FILES_DRAFT_H
#define MC_IO_FILES_DRAFT_H

#include "io/files/output.h"
#include "io/files/version.h"

struct mc_output {
    mc_output *next;
    const mc_output *earlier; /* the one of this transaction that it replaces */
    char *name, *target;      /* as the job spells it, and resolved */
    char *home;               /* the folder in which it waits */
    dev_t device;             /* of `home` */
    char *staged;             /* NULL while it has no name */
    int descriptor;           /* -1 at rest */
    int64_t size;
    uint64_t step;
    uint64_t appends; /* by this job, one after the other */
    bool direct, replaced, owns_home;
    bool extends; /* it starts as a copy of the target, which was `original` */
    mc_version original;
};

bool mc_draft_stop(const mc_output *self, mc_task *task); /* for the cause in errno; returns false */
bool mc_draft_wake(mc_output *self, mc_task *task);
bool mc_draft_close(mc_output *self);
const char *mc_draft_path(const mc_output *self, mc_task *task); /* in the task's arena */
bool mc_drafts_share_folder(const mc_output *left, const mc_output *right);

#endif
