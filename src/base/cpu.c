#include "base/cpu.h"

#include <string.h>

enum cpu_level cpu_level = CPU_BASELINE;

const char *cpu_level_name(enum cpu_level level)
{
    static const char *const names[CPU_LEVEL_COUNT] = {"baseline", "avx2", "avx512"};
    return names[level];
}

/* The features are those that kernel.h compiles for. */
static enum cpu_level best_level(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2"))
        return CPU_BASELINE;
    if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl"))
        return CPU_AVX2;
    return CPU_AVX512;
#else
    return CPU_BASELINE;
#endif
}

bool cpu_choose(const char *cap, struct diag *diag)
{
    cpu_level = best_level();
    if (!cap || !*cap)
        return true;
    for (enum cpu_level level = CPU_BASELINE; level < CPU_LEVEL_COUNT; level++) {
        if (strcmp(cap, cpu_level_name(level)) == 0) {
            cpu_level = level < cpu_level ? level : cpu_level;
            return true;
        }
    }
    return diag_fail(diag, "CELBAKE_CPU: \"%s\" is no CPU path; use baseline, avx2 or avx512", cap);
}
