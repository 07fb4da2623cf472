#include "job/sheets.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/os/identity.h"
#include "base/path.h"
#include "job/frames/deliver.h"
#include "job/plan.h"

struct sheets {
    struct job *job;
    struct output_set *outputs;
    struct layout *layouts; /* by output, if an atlas is written */
    bool is_premultiplied;
};

/* A file that has its own frames gets a JSON beside it in a folder, or they would be lost. */
static bool describe_frames(const struct sheets *sheets, const struct job_step *step, size_t index,
                            struct diag *diag)
{
    const struct opened_input *opened = step->opened;
    if (!sheets->outputs->job_context->destination->is_folder || opened->input->atlas ||
        !opened_is_animated(opened))
        return true;
    struct delivery delivery = delivery_of(&step->style.settings);
    return deliver_description(sheets->outputs, index, &step->sheet.layout, &step->sheet.timeline,
                               &delivery, diag);
}

static bool bake_sheet(void *context, struct job_step *step, struct diag *diag)
{
    struct sheets *sheets = context;
    size_t index =
        (size_t)step->step * (size_t)job_outputs_per_step(step->job) + (size_t)step->page;
    if (sheets->outputs->job_context->dry_run)
        return describe_frames(sheets, step, index, diag);
    struct output *output = output_set_open(sheets->outputs, index, diag);
    if (!output || !sheet_bake(&step->sheet, output->stream, output->name, diag))
        return false;
    if (sheets->outputs->job_context->destination->is_stream) /* more images may follow */
        return fflush(output->stream) == 0 ||
               diag_fail_errno(diag, "%s: cannot write", output->name);
    if (!output_close(output, diag) || !describe_frames(sheets, step, index, diag))
        return false;
    sheets->is_premultiplied = step->style.settings.look.output.premultiply;
    if (sheets->layouts) {
        sheets->layouts[index] = step->sheet.layout;
        step->sheet.layout.frames = NULL;
    }
    return true;
}

struct naming {
    const struct plan *plan;
    const char *own; /* the atlas that is being written */
    int step;
    char *name;
};

static char *real_path(const char *path, struct diag *diag)
{
    char *folder = path_beside(path, "", diag),
         *real = folder ? identity_real_folder(folder, diag) : NULL;
    char *whole = real ? path_join(real, path_name(path), diag) : NULL;
    free(folder);
    free(real);
    return whole;
}

/* Another atlas is named by what this run makes of it. */
static const char *name_of(void *context, const char *path, struct diag *diag)
{
    struct naming *naming = context;
    const char *output = plan_atlas_output(naming->plan, path, naming->step);
    char *own = output ? real_path(naming->own, diag) : NULL,
         *other = own ? real_path(output, diag) : NULL;
    free(naming->name);
    naming->name = NULL;
    if (other) {
        own[max_int((int)(path_name(own) - own) - 1, 1)] = '\0';
        naming->name = path_relative(own, other, diag);
    }
    free(own);
    free(other);
    return naming->name;
}

static bool write_atlas(const struct sheets *sheets, int step, struct diag *diag)
{
    const struct job *job = sheets->job;
    const struct atlas *atlas = job->pages[0].input.atlas;
    size_t index = (size_t)step * (size_t)job_outputs_per_step(job);
    struct baked_page *pages = memory_zeroed(atlas_page_count(atlas), sizeof *pages, diag);
    if (!pages)
        return false;
    for (int page = 0; page < job->page_count; page++, index++)
        pages[job->pages[page].input.page] =
            (struct baked_page){path_name(job->outputs.items[index]), &sheets->layouts[index]};
    struct naming naming = {sheets->outputs->job_context->plan, .step = step,
                            .own = job->outputs.items[index]};
    struct atlas_output baked = {pages, sheets->is_premultiplied, name_of, &naming};
    struct output *output = output_set_open(sheets->outputs, index, diag);
    bool ok =
        output && atlas_write(atlas, &baked, output->stream, diag) && output_close(output, diag);
    free(pages);
    free(naming.name);
    return ok;
}

bool sheets_bake(struct job *job, struct opened_input *opened, struct output_set *outputs,
                 struct diag *diag)
{
    const struct job_context *job_context = outputs->job_context;
    struct sheets sheets = {job, .outputs = outputs};
    if (job->writes_atlas &&
        !(sheets.layouts = memory_zeroed(job->planned_outputs, sizeof *sheets.layouts, diag)))
        return false;
    bool ok = job_each_page(job, job_context, opened, job_context->destination->is_stream,
                            bake_sheet, &sheets, diag);
    for (int step = 0; ok && sheets.layouts && !job_context->dry_run && step < job_context->steps;
         step++)
        ok = write_atlas(&sheets, step, diag);
    for (size_t i = 0; sheets.layouts && i < job->planned_outputs; i++)
        free(sheets.layouts[i].frames);
    free(sheets.layouts);
    return ok;
}
