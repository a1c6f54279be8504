/* A hidden folder beside the targets, where files wait for their commit. It is locked while it is in use, so
   the next run can tell and remove one that a killed job left. */
#ifndef MC_IO_FILES_STAGING_H
#define MC_IO_FILES_STAGING_H

/* A new name, which the caller frees, in the staging folder inside `folder`. NULL leaves the cause in errno.
   One thread at a time. */
char *mc_staging_name(const char *folder);

/* The same for a file that may stay until the job ends. */
char *mc_staging_lasting_name(const char *folder);

/* Around every use of such names. They nest; the last end removes the folders, with what is still in them,
   but for lasting files. */
void mc_staging_begin(void);
void mc_staging_end(void);

#endif
