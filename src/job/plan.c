#include "job/plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/os/files.h"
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

static bool names_own_atlas(const struct destination *to, const struct job *job)
{
    return to->atlas_extension && job->pages[0].input.atlas &&
           strcasecmp(to->atlas_extension, atlas_extension_of(job)) == 0;
}

static bool check_atlas_output(const struct plan *plan, const struct job *job, struct diag *diag)
{
    const struct destination *to = plan->destination;
    const char *name = file_display_name(job->name);
    const struct atlas *atlas = job->pages[0].input.atlas;
    if (to->atlas_extension && !names_own_atlas(to, job))
        return diag_fail(diag, "%s: has no %s atlas to write; name the output .atlas or .png", name,
                         to->atlas_extension);
    if (job->page_count > 1 && !to->names_inputs && !to->atlas_extension)
        return diag_fail(diag, "%s: has %d pages; give -o a folder, with a / at its end", name,
                         job->page_count);
    if (atlas && job->pages[0].styles->moves_frames && to->is_stream)
        return diag_fail(diag,
                         "%s: its frames move, so a new atlas file has to be "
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
    bool is_whole = job->is_from_folder && to->is_folder &&
                    job->page_count == atlas_page_count(job->pages[0].input.atlas);
    name.source = is_whole ? job->pages[0].input.atlas_path : job->name;
    name.extension = to->atlas_extension ? to->atlas_extension : atlas_extension_of(job);
    return string_list_take(&job->outputs, destination_path(to, &name, diag), diag) &&
           check_pages_lie_beside(job, diag);
}

/* One atlas that is written in its own format keeps its layout. */
static bool cuts_frames(const struct plan *plan, const struct job *job)
{
    const struct destination *to = plan->destination;
    if (plan->tag || (plan->request.steps > 1 && !to->names_steps) || to->is_animation)
        return !to->atlas_extension || to->export;
    return to->export && (!names_own_atlas(to, job) || (!to->names_inputs && plan->job_count > 1));
}

static bool name_frame_outputs(const struct plan *plan, const struct job *job,
                               struct string_list *outputs, struct diag *diag)
{
    const struct destination *to = plan->destination;
    struct output_name name = {job->below, job->name,
                               .extension = to->export ? to->atlas_extension : to->extension};
    for (; name.step < (to->names_steps ? plan->request.steps : 1); name.step++)
        if (!string_list_take(outputs, destination_path(to, &name, diag), diag))
            return false;
    return true;
}

static bool name_sheet_outputs(const struct plan *plan, struct job *job, struct diag *diag)
{
    const struct destination *to = plan->destination;
    job->writes_atlas = job->pages[0].input.atlas && !to->is_stream &&
                        (job->is_whole_atlas || job->pages[0].styles->moves_frames ||
                         to->atlas_extension || (job->is_from_folder && to->is_folder));
    bool ok = check_atlas_output(plan, job, diag);
    for (int step = 0; ok && step < plan->request.steps; step++)
        ok = name_step(to, job, step, diag);
    return ok;
}

static void name_outputs(struct plan *plan, struct job *job)
{
    struct diag own = {0};
    job->cuts_frames = cuts_frames(plan, job);
    plan->collects = job->cuts_frames && destination_collects(plan->destination);
    if (!job->cuts_frames)
        name_sheet_outputs(plan, job, &own);
    else if (!plan->collects || plan->outputs.count == 0)
        name_frame_outputs(plan, job, plan->collects ? &plan->outputs : &job->outputs, &own);
    job_record(job, &own);
    if (job->failed)
        string_list_free(&job->outputs);
    job->planned_outputs = job->outputs.count;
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

bool plan_make(struct plan *plan, struct diag *diag)
{
    const struct string_list *inputs = plan->inputs;
    const struct destination *to = plan->destination;
    if (inputs->count > 1 && path_is_dash(to->given) && !destination_collects(to))
        return diag_fail(diag,
                         "standard output: cannot take %zu inputs; put -o before the output, "
                         "which for several inputs is a folder",
                         inputs->count);
    if (inputs->count > 1 && !to->names_inputs && !destination_collects(to))
        return diag_fail(diag,
                         "%s: cannot take %zu inputs; give -o a folder, with a / at its end, "
                         "a name with {name} in it, or an atlas or animation",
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
    string_list_free(&plan->input_folders);
    string_list_free(&plan->outputs);
}

bool plan_list_searched_folders(const struct plan *plan, struct string_list *folders,
                                struct diag *diag)
{
    bool ok = true;
    for (size_t i = 0; ok && i < plan->folders.count; i++)
        ok = string_list_take(folders, path_join(plan->folders.items[i], "", diag), diag);
    for (const struct job *job = plan->jobs; job < plan->jobs + plan->job_count; job++)
        for (const struct job_page *page = job->pages; page < job->pages + job->page_count; page++)
            if (ok && page->input.was_searched)
                ok = string_list_take(folders, path_beside(page->input.maps[MAP_ALBEDO], "", diag),
                                      diag);
    string_list_sort_uniquely(folders);
    return ok;
}

const char *plan_atlas_output(const struct plan *plan, const char *path, int step)
{
    struct file_status wanted = file_status(path);
    for (const struct job *job = plan->jobs;
         wanted.type == FILE_REGULAR && job < plan->jobs + plan->job_count; job++)
        if (job->writes_atlas && job->planned_outputs &&
            identity_equal(file_status(job->pages[0].input.atlas_path).identity, wanted.identity))
            return job->outputs.items[(step + 1) * (job->page_count + 1) - 1];
    return NULL;
}
