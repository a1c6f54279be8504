/* The limits of a container, read from made-up cgroup folders of both versions. */
#include "io/system.h"
#include "job/machine.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const files[][2] = {
    {"pod/cpu.max", "150000 100000\n"},
    {"pod/memory.max", "max\n"},
    {"pod/job/cpu.max", "max 100000\n"},
    {"pod/job/memory.max", "4096\n"},
    {"pod/job/memory.high", "2048\n"},
    {"cpu/cpu.cfs_quota_us", "300000\n"},
    {"cpu/cpu.cfs_period_us", "100000\n"},
    {"cpu/old/cpu.cfs_quota_us", "-1\n"},
    {"memory/old/memory.limit_in_bytes", "8192\n"},
};
static const char *const folders[] = {"pod/job", "pod", "cpu/old", "cpu", "memory/old", "memory"};

static int expect(const char *membership, double cpus, double memory) {
    if (mc_cgroup_cpus(membership, ".") == cpus && mc_cgroup_memory(membership, ".") == memory)
        return 0;
    printf("wrong limits for: %s\n", membership);
    return 1;
}

int main(void) {
    char root[] = "cgroups-XXXXXX";
    if (!mkdtemp(root) || chdir(root) != 0)
        return 1;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        FILE *file = mc_make_folder_of(files[i][0]) ? fopen(files[i][0], "w") : NULL;
        if (!file)
            return 1;
        fputs(files[i][1], file);
        fclose(file);
    }
    int failures = expect("0::/pod/job\n", 1.5, 2048) + expect("0::/pod\n", 1.5, INFINITY) +
                   expect("0::/\n", INFINITY, INFINITY) + expect("", INFINITY, INFINITY) +
                   expect("5:cpuset:/pod\n4:cpu,cpuacct:/old\n3:memory:/old\n0::/\n", 3, 8192) +
                   expect("5:cpuset:/old\n", INFINITY, INFINITY);
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        remove(files[i][0]);
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++)
        remove(folders[i]);
    return failures > 0 || chdir("..") != 0 || remove(root) != 0;
}
