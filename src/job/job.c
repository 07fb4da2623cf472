#include "job/job.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/path.h"
#include "render/art.h"
#include "render/survey/survey.h"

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
    clip_free(&job->clip);
    free(job->diag);
    string_list_free(&job->outputs);
}

bool job_open(const struct job *job, int page, const struct job_context *job_context,
              struct opened_input *opened, struct diag *diag)
{
    enum open_purpose purpose = job_context->steps > 1 ? OPEN_FOR_MANY_BAKES : OPEN_FOR_ONE_BAKE;
    const struct input *input = &job->pages[page].input;
    if (job->cuts_frames && input->atlas && atlas_page_is_premultiplied(input->atlas, input->page))
        purpose = OPEN_FOR_PREVIEWS;
    return input_open_for_baking(opened, input, purpose, diag);
}

static void describe(struct job_page *page, const struct layout *layout, const struct look *look)
{
    page->width = layout->width;
    page->height = layout->height;
    page->frame_count = layout->frame_count;
    if (layout->frame_count > 0)
        page->fake_depth = render_fake_depth(look, &layout->frames[0]);
}

static bool run_step(struct job_step *step, const struct job_context *job_context,
                     job_step_visitor *visit, void *context, struct diag *diag)
{
    struct job_page *page = &step->job->pages[step->page];
    struct preset *preset;
    step->sheet = (struct sheet){0};
    bool ok = styles_step(page->styles, step->kind, step->step, &step->style, &preset, diag);
    step->style.settings.encode.format = job_context->destination->format;
    if (step->is_later_image)
        guesses_pin(&page->guesses, &step->style.settings.look);
    step->palette = step->style.settings.look.palette;
    if (step->job->cuts_frames && step->palette.colors.origin == PALETTE_CHOSEN)
        step->style.settings.look.palette.colors.origin = PALETTE_NONE;
    ok = ok && sheet_lay_out(&step->sheet, step->opened, &step->style, &step->run_options, diag);
    if (ok && step->step == 0 && !step->is_later_image)
        describe(page, &step->sheet.layout, &step->style.settings.look);
    ok = ok &&
         (job_bakes(step->job, job_context) || step->step > 0 || sheet_guess(&step->sheet, diag)) &&
         visit(context, step, diag);
    sheet_free(&step->sheet);
    preset_free(preset);
    job_context->on_image(job_context->context);
    return ok;
}

static bool each_step(struct job_step *step, const struct job_context *job_context,
                      job_step_visitor *visit, void *context, struct diag *diag)
{
    struct job_page *page = &step->job->pages[step->page];
    page->maps = art_map_set(step->opened->art);
    step->run_options = job_context->run_options;
    step->run_options.guesses = step->is_later_image ? NULL : &page->guesses;
    bool ok =
        step->is_later_image || opened_art_kind(step->opened, page->styles, &step->kind, diag);
    if (ok && page->styles->count > 1)
        guess_record(&page->guesses, GUESS_ART, (int)step->kind);
    for (step->step = 0; ok && step->step < job_context->steps; step->step++)
        ok = run_step(step, job_context, visit, context, diag);
    opened_close(step->opened);
    return ok;
}

static bool reads_standard_input(const struct input *input)
{
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        if (path_is_dash(input->maps[role]))
            return true;
    return false;
}

bool job_each_page(struct job *job, const struct job_context *job_context,
                   struct opened_input *opened, bool takes_stream, job_step_visitor *visit,
                   void *context, struct diag *diag)
{
    struct job_step step = {job, .opened = opened};
    bool ok = each_step(&step, job_context, visit, context, diag), has_more = false;
    while (ok && step.page + 1 < job->page_count)
        ok = job_open(job, ++step.page, job_context, opened, diag) &&
             each_step(&step, job_context, visit, context, diag);
    const struct input *input = &job->pages[0].input;
    if (job_context->dry_run || !reads_standard_input(input))
        return ok;
    step.is_later_image = true;
    while (ok && (ok = codec_stream_has_more(&has_more, diag)) && has_more) {
        if (!takes_stream || !path_is_dash(input->maps[MAP_ALBEDO]))
            return diag_fail(diag, "standard input: holds more than one image; write them to "
                                   "standard output, or to an animation such as -o out.gif");
        ok = job_open(job, 0, job_context, opened, diag) &&
             each_step(&step, job_context, visit, context, diag);
    }
    return ok;
}
