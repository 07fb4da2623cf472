/* Which compilation of the kernels runs on this machine. */
#pragma once

#include "base/diag.h"

enum cpu_level { CPU_BASELINE, CPU_AVX2, CPU_AVX512, CPU_LEVEL_COUNT };

/* Baseline until cpu_choose() is called. */
extern enum cpu_level cpu_level;

/* Takes the best level that the CPU has, up to the one that `cap` names (NULL or "" for any).
 * Call it before any thread starts. */
bool cpu_choose(const char *cap, struct diag *diag);

const char *cpu_level_name(enum cpu_level level);
