#include "cli/setup.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/nearest.h"
#include "base/os/cores.h"
#include "base/os/process.h"
#include "base/os/temporary.h"
#include "base/workers.h"
#include "cli/commands.h"
#include "cli/message.h"

/* The OpenMP runtime would end the process with a status that means something else. */
static void catch_failed_threads(void)
{
    if (!workers_are_starting())
        return;
    temporary_remove_all();
    message_print("cannot start threads; use fewer, as with -j1");
    _Exit(STATUS_FAILED);
}

void setup_process(void)
{
    /* A message is one write, so that those of parallel runs do not mix. */
    static char line[4 * DIAG_ERROR_BYTES];
    setvbuf(stderr, line, _IOLBF, sizeof line);
    process_prepare(catch_failed_threads);
}

static bool add_if_given(struct string_list *assignments, const char *key, const char *value,
                         struct diag *diag)
{
    return !value || string_list_take(assignments, memory_printf(diag, "%s=%s", key, value), diag);
}

static bool check_one_source_of_frames(const struct options *options, struct diag *diag)
{
    bool has_atlas = input_choice_is_file(options->atlas);
    if ((options->grid != NULL) + (options->cells != NULL) + has_atlas <= 1)
        return true;
    return diag_fail(diag, "%s: cannot be used with %s; give one of them",
                     options->grid ? "--grid" : "--cells", has_atlas ? "--atlas" : "--cells");
}

bool setup_assignments(struct string_list *assignments, const struct options *options,
                       struct diag *diag)
{
    bool ok = check_one_source_of_frames(options, diag);
    for (int i = 0; ok && i < options->sets.count; i++)
        ok = string_list_add(assignments, options->sets.items[i], diag);
    return ok && add_if_given(assignments, "frames.grid", options->grid, diag) &&
           add_if_given(assignments, "frames.cells", options->cells, diag) &&
           add_if_given(assignments, "frames.shrink", options->shrink, diag) &&
           add_if_given(assignments, "output.zoom", options->zoom, diag) &&
           add_if_given(assignments, "frames.pad", options->pad, diag);
}

struct preset *setup_preset(const struct options *options, const char *first, struct diag *diag)
{
    struct string_list assignments = {0};
    struct preset *preset = preset_new(diag);
    bool ok = preset && setup_assignments(&assignments, options, diag) &&
              (!first || preset_load(preset, first, diag));
    for (int i = 0; ok && i < options->presets.count; i++)
        ok = preset_load(preset, options->presets.items[i], diag);
    for (size_t i = 0; ok && i < assignments.count; i++)
        ok = preset_set(preset, assignments.items[i], diag);
    string_list_free(&assignments);
    if (ok)
        return preset;
    preset_free(preset);
    return NULL;
}

bool setup_art_kind(enum art_kind *kind, const struct options *options, struct diag *diag)
{
    *kind = options->art ? art_kind_named(options->art) : ART_KIND_COUNT;
    return !options->art || *kind != ART_KIND_COUNT ||
           diag_fail(diag, "--art: \"%.60s\" is no kind of art; give pixel, drawn, scene or photo",
                     options->art);
}

/* Stores the value of ROLE=VALUE under its role, which may be any from `first` on. */
static bool choose_by_role(const char *values[MAP_ROLE_COUNT], enum map_role first,
                           const char *option, const char *usage, const char *assignment,
                           struct diag *diag)
{
    char typed[40];
    size_t length = strcspn(assignment, "=");
    if (!assignment[length] || !assignment[length + 1])
        return diag_fail(diag, "%s %s: not %s", option, assignment, usage);
    snprintf(typed, sizeof typed, "%.*s", (int)length, assignment);
    struct nearest search = {.typed = typed};
    for (enum map_role role = first; role < MAP_ROLE_COUNT; role++) {
        if (strcmp(typed, map_role_names[role]) == 0) {
            values[role] = assignment + length + 1;
            return true;
        }
        nearest_consider(&search, map_role_names[role]);
    }
    if (search.best)
        return diag_fail(diag, "%s %s: no such role; did you mean %s?", option, typed, search.best);
    return diag_fail(
        diag, "%s %s: no such role; use %snormal, depth, emission, occlusion, specular or material",
        option, typed, first == MAP_ALBEDO ? "albedo, " : "");
}

bool setup_choices(struct input_choices *choices, const struct options *options, struct diag *diag)
{
    *choices = (struct input_choices){
        .maps = {[MAP_NORMAL] = options->normal, [MAP_DEPTH] = options->depth},
        .atlas = options->atlas,
        .no_discover = options->no_discover,

    };
    for (int i = 0; i < options->maps.count; i++)
        if (!choose_by_role(choices->maps, MAP_NORMAL, "--map",
                            "ROLE=FILE; write it as --map emission=glow.png",
                            options->maps.items[i], diag))
            return false;
    for (int i = 0; i < options->layers.count; i++)
        if (!choose_by_role(choices->request.layers, MAP_ALBEDO, "--layer",
                            "ROLE=NAME; write it as --layer normal=Bumps", options->layers.items[i],
                            diag))
            return false;
    return true;
}

int setup_threads(const struct options *options)
{
    return options->threads ? options->threads : cores_available();
}

bool setup_run_options(struct run_options *run_options, const struct options *options,
                       struct diag *diag)
{
    *run_options = (struct run_options){.threads = setup_threads(options)};
    const char *tile = getenv("CELBAKE_TILE");
    if (!tile || !*tile)
        return true;
    char *end;
    long width = strtol(tile, &end, 10), height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > LIMIT_IMAGE_SIDE || height > LIMIT_IMAGE_SIDE)
        return diag_fail(diag, "CELBAKE_TILE: \"%s\" is not a size; write it as 64x16", tile);
    run_options->tile_width = (int)width;
    run_options->tile_height = (int)height;
    return true;
}
