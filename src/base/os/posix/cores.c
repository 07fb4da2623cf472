#include "base/os/cores.h"

#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads up to two numbers from the start of a file. One that is not there is 0. */
static void read_numbers(const char *folder, const char *name, long *first, long *second)
{
    char path[PATH_MAX + 32], line[64] = "", *end;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = '\0';
        fclose(file);
    }
    *first = strtol(line, &end, 10);
    *second = strtol(end, NULL, 10);
}

static int quota_of(const char *group, bool is_version_2)
{
    long quota, period, unused;
    read_numbers(group, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", &quota, &period);
    if (quota > 0 && !is_version_2)
        read_numbers(group, "cpu.cfs_period_us", &period, &unused);
    if (quota <= 0 || period <= 0 || quota / period >= LIMIT_THREADS)
        return LIMIT_THREADS;
    return (int)((quota + period - 1) / period);
}

/* A group is bound by every group above it, too. */
static int least_quota(const char *group, bool is_version_2)
{
    const char *root = is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu";
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s", root, group[1] ? group : "");
    int least = quota_of(folder, is_version_2);
    for (char *slash; (slash = strrchr(folder + strlen(root), '/'));) {
        *slash = '\0';
        least = min_int(least, quota_of(folder, is_version_2));
    }
    return least;
}

/* The lines of /proc/self/cgroup are "0::GROUP" in version 2, and "N:cpu,cpuacct:GROUP" before. */
static int cgroup_quota(void)
{
    FILE *groups = fopen("/proc/self/cgroup", "r");
    char line[PATH_MAX];
    int least = LIMIT_THREADS;
    while (groups && fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        const char *group = strchr(line, '/');
        bool is_version_2 = strncmp(line, "0::", 3) == 0;
        if (group && (is_version_2 || strstr(line, ":cpu,") || strstr(line, ":cpu:") ||
                      strstr(line, ",cpu:") || strstr(line, ",cpu,")))
            least = min_int(least, least_quota(group, is_version_2));
    }
    if (groups)
        fclose(groups);
    return least;
}

int cores_available(void)
{
    int threads = clamp_int(omp_get_max_threads(), 1, LIMIT_THREADS);
    return threads == 1 || getenv("OMP_NUM_THREADS") ? threads : min_int(threads, cgroup_quota());
}
