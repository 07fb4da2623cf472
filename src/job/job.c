#include "job/job.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/os/output.h"
#include "base/path.h"

void job_record(struct job *job, const struct diag *diag)
{
    if (!diag_failed(diag) && diag->note_count == 0)
        return;
    job->diag = job->diag ? job->diag : calloc(1, sizeof *job->diag);
    job->failed |= diag_failed(diag) || !job->diag;
    if (job->diag)
        diag_merge(job->diag, diag);
}

void job_free(struct job *job)
{
    free(job->name);
    free(job->below);
    free(job->pages);
    free(job->diag);
    string_list_free(&job->outputs);
}

struct run {
    struct job *job;
    const struct job_context *job_context;
    struct output *outputs; /* both are in the order of job->outputs */
    struct layout *layouts;
};

static void describe(struct job_page *page, const struct layout *layout, const struct look *look)
{
    page->width = layout->width;
    page->height = layout->height;
    page->frame_count = layout->frame_count;
    if (layout->frame_count > 0)
        page->fake_depth = render_fake_depth(look, &layout->frames[0]);
}

static bool write_image(const struct run *run, const struct opened_input *opened,
                        const struct style *style, const struct run_options *run_options, int index,
                        struct diag *diag)
{
    struct output *output = &run->outputs[index];
    return output_open(output, run->job->outputs.items[index], diag) &&
           opened_bake(opened, style, &run->layouts[index], run_options, output->stream,
                       output->name, diag) &&
           output_close(output, diag);
}

static bool bake_step(const struct run *run, const struct opened_input *opened, int page,
                      enum art_kind kind, int step, struct diag *diag)
{
    const struct job_context *job_context = run->job_context;
    int index = step * job_outputs_per_step(run->job) + page;
    struct layout *layout = &run->layouts[index];
    struct style style;
    struct preset *preset;
    struct run_options run_options = job_context->run_options;
    run_options.guesses = &run->job->pages[page].guesses;
    bool ok = styles_step(run->job->pages[page].styles, kind, step, &style, &preset, diag) &&
              opened_lay_out(opened, &style, &run_options, layout, diag);
    style.settings.encode.format = job_context->format;
    if (ok && step == 0)
        describe(&run->job->pages[page], layout, &style.settings.look);
    ok =
        ok && (job_context->dry_run || write_image(run, opened, &style, &run_options, index, diag));
    layout->is_premultiplied |= ok && style.settings.look.output.premultiply;
    if (!run->job->writes_atlas) {
        free(layout->frames);
        layout->frames = NULL;
    }
    preset_free(preset);
    job_context->on_image(job_context->context);
    return ok;
}

static bool open_page(const struct job *job, int page, const struct job_context *job_context,
                      struct opened_input *opened, struct diag *diag)
{
    enum open_purpose use = job_context->steps > 1 ? OPEN_FOR_MANY_BAKES : OPEN_FOR_ONE_BAKE;
    return input_open_for_baking(opened, &job->pages[page].input, use, diag);
}

static bool bake_pages(const struct run *run, struct opened_input *opened, struct diag *diag)
{
    bool ok = true;
    for (int page = 0; ok && page < run->job->page_count; page++) {
        enum art_kind kind;
        ok = (page == 0 || open_page(run->job, page, run->job_context, opened, diag)) &&
             opened_art_kind(opened, run->job->pages[page].styles, &kind, diag);
        for (int step = 0; ok && step < run->job_context->steps; step++)
            ok = bake_step(run, opened, page, kind, step, diag);
        opened_close(opened);
    }
    return ok;
}

static bool write_atlas(const struct run *run, int step, struct diag *diag)
{
    const struct job *job = run->job;
    const struct atlas *atlas = job->pages[0].input.atlas;
    int index = step * job_outputs_per_step(job);
    struct baked_page *pages = memory_zeroed(atlas_page_count(atlas), sizeof *pages, diag);
    if (!pages)
        return false;
    for (int page = 0; page < job->page_count; page++, index++)
        pages[job->pages[page].input.page] = (struct baked_page){
            path_name(job->outputs.items[index]), .layout = &run->layouts[index]};
    struct output *output = &run->outputs[index];
    struct atlas_output baked = {pages,
                                 .is_premultiplied = run->layouts[index - 1].is_premultiplied};
    bool ok = output_open(output, job->outputs.items[index], diag) &&
              atlas_write(atlas, &baked, output->stream, diag) && output_close(output, diag);
    free(pages);
    return ok;
}

bool job_open(const struct job *job, const struct job_context *job_context,
              struct opened_input *opened, struct diag *diag)
{
    return open_page(job, 0, job_context, opened, diag);
}

bool job_finish(struct job *job, const struct job_context *job_context, struct opened_input *opened,
                struct diag *diag)
{
    size_t count = job->outputs.count;
    struct run run = {job, job_context, memory_zeroed(count, sizeof *run.outputs, diag),
                      memory_zeroed(count, sizeof *run.layouts, diag)};
    bool has_memory = run.outputs && run.layouts;
    bool ok = has_memory && bake_pages(&run, opened, diag);
    if (job->writes_atlas && !job_context->dry_run)
        for (int step = 0; ok && step < job_context->steps; step++)
            ok = write_atlas(&run, step, diag);
    job_record(job, diag); /* even a note takes memory, and no failure may follow the renaming */
    ok = ok && !job->failed && output_commit(run.outputs, count, diag);
    for (size_t i = 0; has_memory && i < count; i++) {
        output_free(&run.outputs[i]);
        free(run.layouts[i].frames);
    }
    free(run.outputs);
    free(run.layouts);
    return ok;
}
