/* The order of a job: its subjobs become steps, and their triggers the statements around them. */
#ifndef MAPC_TALEND_SUBJOBS_H
#define MAPC_TALEND_SUBJOBS_H

#include "talend/importer.h"

/* subjobs.c */
void convert_subjobs(Import *im);
void run_subjob(Import *im, Component *start); /* and all that it triggers */
void follow_iterations(Import *im, Component *c);

/* steps.c: the members are those of one subjob, each after its inputs. */
void convert_members(Import *im, Components members, const Component *start);

#endif
