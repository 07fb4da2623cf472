/* From options and the environment to what the layers below take. */
#pragma once

#include "cli/options.h"
#include "job/bake.h"

/* The first thing that a program does. */
void setup_process(void);

/* Each -s, and then the options that stand for one, such as --grid. Free the list in any case. */
bool setup_assignments(struct string_list *assignments, const struct options *options,
                       struct diag *diag);

/* The preset `first` (or NULL), then each -p, and then those assignments. */
struct preset *setup_preset(const struct options *options, const char *first, struct diag *diag);

/* From --art; ART_KIND_COUNT without it. */
bool setup_art_kind(enum art_kind *kind, const struct options *options, struct diag *diag);

/* From -n, -z, --map, --atlas and --no-discover. */
bool setup_choices(struct input_choices *choices, const struct options *options, struct diag *diag);

/* -j, else OMP_NUM_THREADS, else what the CPU affinity and the cgroup's quota allow. */
int setup_threads(const struct options *options);

/* The threads, and the tile size of CELBAKE_TILE. */
bool setup_run_options(struct run_options *run_options, const struct options *options,
                       struct diag *diag);
