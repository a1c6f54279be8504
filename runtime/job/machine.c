#include "job/machine.h"

#include "base/buffer.h"
#include "io/system.h"
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* More threads than this seldom help one job, whose files are written in turn, and each costs memory. */
enum { MOST_DEFAULT_THREADS = 32, MEMBERSHIP_SIZE = 8192 };

static const char cgroup_mount[] = "/sys/fs/cgroup";

static double least(double left, double right) {
    return left < right ? left : right;
}

/* A file that is not there reads as empty. */
static void read_small_file(const char *folder, const char *name, char *text, size_t capacity) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t size = descriptor < 0 ? 0 : mc_read_fully(descriptor, text, capacity - 1, -1);
    text[size > 0 ? size : 0] = '\0';
    if (descriptor >= 0)
        close(descriptor);
}

/* A number, or the ratio of two. "max" and -1 are no limit. */
static double read_limit(const char *folder, const char *name) {
    char text[64], *end;
    read_small_file(folder, name, text, sizeof text);
    long long amount = strtoll(text, &end, 10), period = strtoll(end, NULL, 10);
    return amount > 0 ? (double)amount / (double)(period > 0 ? period : 1) : INFINITY;
}

static double cpus_of(const char *folder, bool unified) {
    if (unified)
        return read_limit(folder, "cpu.max");
    double quota = read_limit(folder, "cpu.cfs_quota_us");
    return isinf(quota) ? quota : quota / read_limit(folder, "cpu.cfs_period_us");
}

static double memory_of(const char *folder, bool unified) {
    if (unified)
        return least(read_limit(folder, "memory.max"), read_limit(folder, "memory.high"));
    return read_limit(folder, "memory.limit_in_bytes");
}

static bool lists(const char *names, size_t size, const char *wanted) {
    for (size_t at = 0, length; at < size; at += length + 1) {
        length = strcspn(names + at, ",:");
        if (length == strlen(wanted) && memcmp(names + at, wanted, length) == 0)
            return true;
    }
    return false;
}

/* Each line is ID:CONTROLLERS:PATH, without controllers in version 2. Every group above has its say too. */
static double cgroup_limit(const char *membership, const char *mount, const char *controller,
                           double (*limit_of)(const char *folder, bool unified)) {
    double limit = INFINITY;
    const char *names, *path;
    while ((names = strchr(membership, ':')) && (path = strchr(++names, ':'))) {
        bool unified = path++ == names;
        membership = path + strcspn(path, "\n");
        if (!unified && !lists(names, (size_t)(path - 1 - names), controller))
            continue;
        for (const char *end = membership; end; end = memrchr(path, '/', (size_t)(end - path))) {
            mc_buffer folder = {0};
            mc_buffer_printf(&folder, "%s/%s%.*s", mount, unified ? "" : controller, (int)(end - path), path);
            limit = least(limit, limit_of(folder.data, unified));
            mc_buffer_free(&folder);
        }
    }
    return limit;
}

double mc_cgroup_cpus(const char *membership, const char *mount) {
    return cgroup_limit(membership, mount, "cpu", cpus_of);
}

double mc_cgroup_memory(const char *membership, const char *mount) {
    return cgroup_limit(membership, mount, "memory", memory_of);
}

static double own_cgroup_limit(double (*limit_of)(const char *membership, const char *mount)) {
    char membership[MEMBERSHIP_SIZE];
    read_small_file("/proc/self", "cgroup", membership, sizeof membership);
    return limit_of(membership, cgroup_mount);
}

int mc_default_threads(void) {
    cpu_set_t allowed;
    int cpus =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : MOST_DEFAULT_THREADS;
    double usable = least(least(cpus, MOST_DEFAULT_THREADS), own_cgroup_limit(mc_cgroup_cpus));
    return usable > 1 ? (int)ceil(usable) : 1;
}

static double resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? (double)limit.rlim_cur
                                                                               : INFINITY;
}

/* Half of the memory, or a quarter of a limit on addresses, of which stacks and malloc reserve many. */
size_t mc_default_memory(void) {
    double memory = least((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
                          own_cgroup_limit(mc_cgroup_memory));
    return (size_t)least(memory / 2, least(resource_limit(RLIMIT_AS), resource_limit(RLIMIT_DATA)) / 4);
}
