/* What became of a project's jobs. */
#ifndef MAPC_TALEND_SUMMARY_H
#define MAPC_TALEND_SUMMARY_H

#include "talend/import.h"

const char *summary_of_causes(const Importer *importer); /* each with the number of jobs that it concerns */
const char *summary_of_jobs(const Importer *importer);

#endif
