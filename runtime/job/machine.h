/* The defaults of --threads and --memory: what this process may really use. */
#ifndef MC_JOB_MACHINE_H
#define MC_JOB_MACHINE_H

#include <stddef.h>

/* From the text of /proc/self/cgroup, and the folder where cgroups are mounted. INFINITY is no limit. */
double mc_cgroup_cpus(const char *membership, const char *mount);
double mc_cgroup_memory(const char *membership, const char *mount);

int mc_default_threads(void);
size_t mc_default_memory(void);

#endif
