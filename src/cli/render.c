/* celbake render: everything is planned and checked, and only then is anything written. */
#include <string.h>

#include "base/nearest.h"
#include "base/os/files.h"
#include "base/os/terminal.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/message.h"
#include "cli/render_log.h"
#include "cli/setup.h"
#include "job/depfile.h"
#include "job/file_list.h"
#include "job/replacing.h"
#include "job/sync/sync.h"
#include "preset/notation.h"

struct render {
    const struct options *options;
    struct preset *preset;
    struct input_choices choices;
    struct run_options run_options;
    struct look_request request;
    struct destination destination;
    struct string_list inputs;
    struct plan plan;
    struct overwrite_check overwrite_check;
    struct depfile depfile;
    struct frame_request frames;
    struct sync *sync; /* or NULL */
};

/* A first operand that is no file may be a command that went wrong. */
static bool check_first_operand(const char *word, struct diag *diag)
{
    if (strpbrk(word, "./-") || file_status(word).type != FILE_UNKNOWN)
        return true;
    struct nearest search = {.typed = word};
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        nearest_consider(&search, command_table[command].name);
    if (strcmp(word, "help") == 0 || strcmp(word, "version") == 0)
        return diag_fail(diag, "%s: no such file or command; did you mean --%s?", word, word);
    if (search.best && strcmp(search.best, word) == 0)
        return diag_fail(diag, "%s: no such file; a command has to come first", word);
    return !search.best ||
           diag_fail(diag, "%s: no such file or command; did you mean %s?", word, search.best);
}

static bool check_options(const struct options *options, struct diag *diag)
{
    if (options->operands.count == 0 && !options->files_from)
        return diag_fail(diag, "no input; name an image, a folder or an atlas file, or see --help");
    if (options->operands.count > 0 && !check_first_operand(options->operands.items[0], diag))
        return false;
    if (options->null_separated && !options->files_from)
        return diag_fail(diag, "-0: needs a list; add --files-from FILE, or --files-from -");
    if (options->animations.count > 0 && !options->steps)
        return diag_fail(diag, "--animate: needs a number of steps; add --steps N");
    if (options->steps && options->animations.count == 0)
        return diag_fail(diag, "--steps: needs something to change; add --animate KEY=FROM..TO");
    return true;
}

static bool check_standard_streams(const struct render *render, struct diag *diag)
{
    const struct options *options = render->options;
    int readers = path_is_dash(options->files_from) + path_is_dash(options->atlas);
    for (int i = 0; i < options->operands.count; i++)
        readers += path_is_dash(options->operands.items[i]);
    for (int i = 0; i < options->presets.count; i++)
        readers += path_is_dash(options->presets.items[i]);
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        readers += path_is_dash(render->choices.maps[role]);
    if (readers > 1)
        return diag_fail(diag, "standard input: can be read only once; give the others as files");
    if (options->dry_run)
        return true;
    bool gets_image = !options->output || path_is_dash(options->output);
    if (gets_image + options->json + path_is_dash(options->depfile) > 1)
        return diag_fail(diag, "standard output: can take only one of the image, --json and "
                               "--depfile; give -o a file or a folder");
    if (!options->output && stream_is_terminal(stdout))
        return diag_fail(diag, "standard output: is a terminal; give -o a file or a folder");
    return true;
}

static bool read_frame_request(struct frame_request *frames, const struct options *options,
                               struct diag *diag)
{
    enum { USUAL_FPS = 12, MOST_FPS = 1000 };
    *frames = (struct frame_request){options->tag, USUAL_FPS};
    return !options->fps ||
           (notation_read_number(options->fps, &frames->fps) && frames->fps >= 0.1 &&
            frames->fps <= MOST_FPS) ||
           diag_fail(diag, "--fps: \"%.60s\" is not a number from 0.1 to %d", options->fps,
                     MOST_FPS);
}

static bool load_settings(struct render *render, struct diag *diag)
{
    const struct options *options = render->options;
    render->preset = setup_preset(options, NULL, diag);
    render->request = (struct look_request){
        .preset = render->preset,
        .ranges = options->animations.items,
        .range_count = options->animations.count,
        .steps = max_int(options->steps, 1),
    };
    if (!render->preset)
        return false;
    struct settings settings;
    preset_resolve(render->preset, &settings);
    return read_frame_request(&render->frames, options, diag) &&
           setup_art_kind(&render->request.art, options, diag) &&
           setup_run_options(&render->run_options, options, diag) &&
           destination_parse(&render->destination, options->output ? options->output : "-",
                             settings.encode.format, options->steps > 0, diag);
}

static bool start_plan(struct render *render, struct diag *diag)
{
    const struct options *options = render->options;
    for (int i = 0; i < options->operands.count; i++)
        if (!string_list_add(&render->inputs, options->operands.items[i], diag))
            return false;
    if (options->files_from &&
        !file_list_read(options->files_from, options->null_separated, &render->inputs, diag))
        return false;
    render->choices.request.threads = render->run_options.threads;
    render->plan = (struct plan){
        .inputs = &render->inputs,
        .request = render->request,
        .destination = &render->destination,
        .choices = &render->choices,
        .base = options->base,
        .tag = options->tag,
    };
    return !options->sync ||
           (render->sync = sync_open(&render->plan, &render->frames, options->dry_run, diag));
}

static bool check_replacing(const struct render *render, struct diag *diag)
{
    const struct plan *plan = &render->plan;
    const char *depfile = render->options->depfile;
    bool ok = !depfile || replacing_check(depfile, REPLACE_DEPFILE, diag);
    for (size_t i = 0; ok && i < plan->outputs.count; i++)
        ok = plan_check_replacing(plan, NULL, i, diag);
    for (const struct job *job = plan->jobs; job < plan->jobs + plan->job_count; job++)
        for (size_t i = 0; ok && i < job->outputs.count; i++)
            ok = sync_made(render->sync, job->outputs.items[i]) ||
                 plan_check_replacing(plan, job, i, diag);
    return ok;
}

static bool check_files(struct render *render, struct diag *diag)
{
    const char *depfile = render->options->depfile;
    struct overwrite_check *overwrite_check = &render->overwrite_check;
    bool ok = overwrite_check_add_plan(overwrite_check, &render->plan, diag) &&
              overwrite_check_read(overwrite_check, render->options->files_from, diag);
    if (ok && depfile)
        ok = overwrite_check_write(overwrite_check, depfile, "--depfile", diag) &&
             depfile_make(&render->depfile, &render->plan, overwrite_check, diag);
    /* A map that was named is the user's, even if these settings leave it alone. */
    for (int role = 0; ok && role < MAP_ROLE_COUNT; role++)
        ok = overwrite_check_read(overwrite_check, render->choices.maps[role], diag);
    return ok && overwrite_check_check(overwrite_check, diag) &&
           (render->options->force || check_replacing(render, diag));
}

/* A folder's time says when its own entries changed, which for Make must be no earlier than now. */
static bool finish_depfile(struct render *render, bool has_succeeded, struct diag *diag)
{
    const struct plan *plan = &render->plan;
    bool has_written = has_succeeded;
    for (size_t i = 0; !plan->collects && i < plan->job_count; i++)
        has_written |= plan->jobs[i].is_done && !plan->jobs[i].failed;
    if (has_written &&
        !depfile_write(&render->depfile, render->options->depfile, !has_succeeded, diag))
        return false;
    if (has_succeeded && render->destination.is_folder)
        file_touch(render->destination.given);
    return true;
}

static bool finish_sync(struct render *render, struct diag *diag)
{
    struct string_list told = {0};
    bool ok = sync_finish(render->sync, &render->plan, &told, diag);
    for (size_t i = 0; !render->options->quiet && i < told.count; i++)
        message_print("%s", told.items[i]);
    string_list_free(&told);
    return ok;
}

static bool bake_all(struct render *render, struct diag *diag)
{
    const struct options *options = render->options;
    struct node_times times = {0};
    struct job_context job_context = {
        &render->destination, render->frames,   render->request.steps,
        render->run_options,  options->dry_run, options->force,
        &render->plan,        render->sync,     .overwrite_check = &render->overwrite_check,
    };
    job_context.run_options.times = options->verbose ? &times : NULL;
    message_report(diag, NULL);
    diag->note_count = 0;

    struct render_log log;
    struct batch_watcher watcher = render_log_start(&log, options, &render->plan);
    bool ok = batch_run(&render->plan, &job_context, &watcher, diag);
    ok &= render_log_end(&log, job_context.run_options.times, diag);
    if (render->sync && !diag_failed(diag))
        ok &= finish_sync(render, diag);
    return options->depfile && !options->dry_run ? finish_depfile(render, ok, diag) && ok : ok;
}

static bool note_idle_keys(const struct plan *plan, const struct words *assignments,
                           struct diag *diag)
{
    for (int i = 0; i < assignments->count; i++)
        if (!styles_note_if_idle(plan->styles, assignments->items[i], diag))
            return false;
    return true;
}

static bool plan_and_bake(struct render *render, struct diag *diag)
{
    struct sync *sync = render->sync;
    struct plan *plan = &render->plan;
    if (sync && !render->options->depfile && sync_is_done(sync))
        return true;
    return plan_make(plan, diag) && note_idle_keys(plan, &render->options->sets, diag) &&
           note_idle_keys(plan, &render->options->animations, diag) &&
           (!sync || sync_compare(sync, plan, diag)) && check_files(render, diag) &&
           (!sync || sync_start_baking(sync, plan, diag)) && bake_all(render, diag);
}

int command_render(const struct options *options)
{
    struct diag diag = {0};
    struct render render = {.options = options};
    bool ok = check_options(options, &diag) && setup_choices(&render.choices, options, &diag) &&
              check_standard_streams(&render, &diag) && load_settings(&render, &diag) &&
              start_plan(&render, &diag) && plan_and_bake(&render, &diag);
    sync_close(render.sync);
    depfile_free(&render.depfile);
    overwrite_check_free(&render.overwrite_check);
    plan_free(&render.plan);
    string_list_free(&render.inputs);
    destination_free(&render.destination);

    preset_free(render.preset);
    return message_finish(&diag, NULL, ok ? STATUS_DONE : STATUS_FAILED);
}
