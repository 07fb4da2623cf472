#include "job/plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/os/output.h"
#include "base/path.h"
#include "discover/name.h"

static const char *atlas_extension_of(const struct job *job)
{
    const struct input *input = &job->pages[0].input;
    struct name name = name_parse(input->atlas_path);
    return name.kind == NAME_ATLAS ? name.text + name.stem_length
                                   : atlas_usual_extension(input->atlas);
}

static bool check_atlas_output(const struct plan *plan, const struct job *job, struct diag *diag)
{
    const struct destination *to = plan->destination;
    const char *name = file_display_name(job->name);
    const struct atlas *atlas = job->pages[0].input.atlas;
    if (to->atlas_extension &&
        (!atlas || strcasecmp(to->atlas_extension, atlas_extension_of(job)) != 0))
        return diag_fail(diag, "%s: has no %s atlas to write; name the output .png or .jpg", name,
                         to->atlas_extension);
    if (job->page_count > 1 && !to->names_inputs && !to->atlas_extension)
        return diag_fail(diag, "%s: has %d pages; give -o a folder, with a / at its end", name,
                         job->page_count);
    if (atlas && job->pages[0].styles->pads && to->is_stream)
        return diag_fail(diag,
                         "%s: padding moves the frames, so a new atlas file has to be "
                         "written beside the image; give -o a file or a folder",
                         name);
    if (atlas && job->pages[0].styles->choices.has_grid)
        diag_note(diag, "its frames are those of its atlas file, and the grid is not used");
    if (job->writes_atlas && job->page_count < atlas_page_count(atlas))
        diag_note(diag,
                  "its atlas file gets this page alone; to keep all pages in one, give %s as "
                  "the input",
                  path_name(job->pages[0].input.atlas_path));
    return true;
}

/* An atlas names its pages by their last names alone. */
static bool check_pages_lie_beside(const struct job *job, struct diag *diag)
{
    char *const *last = &job->outputs.items[job->outputs.count - 1];
    size_t length = (size_t)(path_name(*last) - *last);
    for (char *const *page = last - job->page_count; page < last; page++)
        if (path_name(*page) != *page + length || strncmp(*page, *last, length) != 0)
            return diag_fail(diag,
                             "%s: would not lie beside its page %s; keep {name} out of the "
                             "folders of -o",
                             *last, *page);
    return true;
}

static bool name_step(const struct destination *to, struct job *job, int step, struct diag *diag)
{
    struct output_name name = {.below = job->below, .step = step};
    for (int page = 0; page < job->page_count; page++) {
        char numbered[32]; /* the pages of -o out.json are out-0.png, out-1.png and so on */
        name.source = job->pages[page].input.maps[MAP_ALBEDO];
        name.extension = to->extension;
        if (job->page_count > 1 && !to->names_inputs) {
            snprintf(numbered, sizeof numbered, "-%d%s", page, to->extension);
            name.extension = numbered;
        }
        if (!string_list_take(&job->outputs, destination_path(to, &name, diag), diag))
            return false;
    }
    if (!job->writes_atlas)
        return true;
    name.source = job->name;
    name.extension = to->atlas_extension ? to->atlas_extension : atlas_extension_of(job);
    return string_list_take(&job->outputs, destination_path(to, &name, diag), diag) &&
           check_pages_lie_beside(job, diag);
}

static void name_outputs(const struct plan *plan, struct job *job)
{
    const struct destination *to = plan->destination;
    struct diag own = {0};
    job->writes_atlas = job->pages[0].input.atlas && !to->is_stream &&
                        (job->is_whole_atlas || job->pages[0].styles->pads || to->atlas_extension);
    bool ok = check_atlas_output(plan, job, &own);
    for (int step = 0; ok && step < plan->request.steps; step++)
        ok = name_step(to, job, step, &own);
    job_record(job, &own);
    if (job->failed)
        string_list_free(&job->outputs);
}

static bool check_named_maps(const struct plan *plan, struct diag *diag)
{
    if (plan->job_count == 0 || (plan->job_count == 1 && plan->jobs[0].page_count <= 1))
        return true;
    for (enum map_role role = MAP_NORMAL; role < MAP_ROLE_COUNT; role++) {
        const char *map = plan->choices->maps[role];
        if (input_choice_is_file(map))
            return diag_fail(diag,
                             "%s: can be the %s map of a single image only; for several, "
                             "name each map after its image, as in hero_%s.png",
                             file_display_name(map), map_role_names[role], map_role_names[role]);
    }
    return true;
}

bool plan_make(struct plan *plan, const struct string_list *inputs, struct diag *diag)
{
    const struct destination *to = plan->destination;
    if (inputs->count > 1 && path_is_dash(to->given))
        return diag_fail(diag,
                         "standard output: cannot take %zu inputs; put -o before the output, "
                         "which for several inputs is a folder",
                         inputs->count);
    if (inputs->count > 1 && !to->names_inputs)
        return diag_fail(diag,
                         "%s: cannot take %zu inputs; give -o a folder, with a / at its end, "
                         "or a name with {name} in it",
                         output_display_name(to->given), inputs->count);
    /* A mistake in the settings is one of the whole run, whichever files it has. */
    if (!styles_find(&plan->styles, &plan->request, plan->choices, NULL, diag) ||
        !(plan->finder = finder_new(diag)))
        return false;
    for (size_t i = 0; i < inputs->count; i++)
        if (!plan_gather(plan, inputs->items[i], diag))
            return false;
    if (!plan_group_atlas_pages(plan, diag) || !check_named_maps(plan, diag))
        return false;
    for (size_t i = 0; i < plan->job_count; i++)
        if (!plan->jobs[i].failed)
            name_outputs(plan, &plan->jobs[i]);
    return true;
}

void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->job_count; i++)
        job_free(&plan->jobs[i]);
    free(plan->jobs);
    string_list_free(&plan->skipped);
    string_list_free(&plan->folders);
    finder_free(plan->finder);
    styles_free(plan->styles);
}
