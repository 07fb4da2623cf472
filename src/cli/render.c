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

struct render {
    const struct options *options;
    struct preset *preset;
    struct input_choices choices;
    struct run_options run_options;
    struct look_request request;
    struct destination destination;
    struct string_list inputs;
    struct plan plan;
    struct depfile depfile;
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
    return setup_art_kind(&render->request.art, options, diag) &&
           setup_run_options(&render->run_options, options, diag) &&
           destination_parse(&render->destination, options->output ? options->output : "-",
                             settings.encode.format, options->steps > 0, diag);
}

static bool make_plan(struct render *render, struct diag *diag)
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
        .request = render->request,
        .destination = &render->destination,
        .choices = &render->choices,
        .base = options->base,
    };
    return plan_make(&render->plan, &render->inputs, diag);
}

static bool check_files(struct render *render, struct diag *diag)
{
    const char *depfile = render->options->depfile;
    struct overwrite_check overwrite_check = {0};
    bool ok = overwrite_check_add_plan(&overwrite_check, &render->plan, diag) &&
              overwrite_check_read(&overwrite_check, render->options->files_from, diag);
    if (ok && depfile)
        ok = overwrite_check_write(&overwrite_check, depfile, "--depfile", diag) &&
             depfile_make(&render->depfile, &render->plan, &overwrite_check, diag);
    /* A map that was named is the user's, even if these settings leave it alone. */
    for (int role = 0; ok && role < MAP_ROLE_COUNT; role++)
        ok = overwrite_check_read(&overwrite_check, render->choices.maps[role], diag);
    ok = ok && overwrite_check_check(&overwrite_check, diag);
    overwrite_check_free(&overwrite_check);
    return ok;
}

static bool bake_all(struct render *render, struct diag *diag)
{
    const struct options *options = render->options;
    struct node_times times = {0};
    struct run_options run_options = render->run_options;
    run_options.times = options->verbose ? &times : NULL;
    message_report(diag, NULL);
    diag->note_count = 0;

    struct render_log log;
    struct batch_watcher watcher = render_log_start(&log, options, &render->plan);
    bool ok = batch_run(&render->plan, &run_options, options->dry_run, &watcher, diag);
    ok &= render_log_end(&log, run_options.times, diag);
    if (ok && options->depfile && !options->dry_run)
        ok = depfile_write(&render->depfile, options->depfile, diag);
    return ok;
}

int command_render(const struct options *options)
{
    struct diag diag = {0};
    struct render render = {.options = options};
    bool ok = check_options(options, &diag) && setup_choices(&render.choices, options, &diag) &&
              check_standard_streams(&render, &diag) && load_settings(&render, &diag) &&
              make_plan(&render, &diag) && check_files(&render, &diag) && bake_all(&render, &diag);
    depfile_free(&render.depfile);
    plan_free(&render.plan);
    string_list_free(&render.inputs);
    destination_free(&render.destination);

    preset_free(render.preset);
    return message_finish(&diag, NULL, ok ? STATUS_DONE : STATUS_FAILED);
}
