#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/message.h"
#include "cli/report/findings.h"
#include "cli/report/report.h"
#include "cli/setup.h"

static bool check_options(const struct options *options, struct diag *diag)
{
    const char *expected = options->operands.items[0], *actual = options->operands.items[1];
    if (options->prune && !options->update)
        return diag_fail(diag, "--prune: deletes only during an update; add --update");
    if (path_is_dash(expected) && path_is_dash(actual))
        return diag_fail(diag, "standard input: can be only one of the two images; name a file");
    if (path_is_dash(options->mask) && (path_is_dash(expected) || path_is_dash(actual)))
        return diag_fail(diag, "standard input: can be read only once; give the mask as a file");
    if (path_is_dash(options->output) + path_is_dash(options->report) + options->json > 1)
        return diag_fail(diag, "standard output: can take only one of -o -, --report - and "
                               "--json; name a file");
    return true;
}

static bool read_allowance(struct diff_request *request, const char *text, struct diag *diag)
{
    char *end;
    if (!text)
        return true;
    double number = strtod(text, &end);
    bool is_percent = strcmp(end, "%") == 0;
    bool is_plain =
        end > text && text + strspn(text, is_percent ? "0123456789." : "0123456789") == end;
    if (!is_plain || (is_percent ? number > 100 : *end != '\0'))
        return diag_fail(diag,
                         "--max-pixels: \"%s\" is no count and no share of the pixels; write it as "
                         "20 or 0.5%%",
                         text);
    *(is_percent ? &request->max_percent : &request->max_pixels) = number;
    return true;
}

/* A preset gives a diff nothing but its grid. */
static bool read_frames(struct diff_request *request, const struct options *options,
                        const struct preset *preset, struct diag *diag)
{
    struct settings settings;
    preset_resolve(preset, &settings);
    if (!setup_choices(&request->choices, options, diag))
        return false;
    request->grid = settings.grid;
    request->choices.has_grid = grid_is_set(&settings.grid);
    request->preset = preset;
    return true;
}

static int status_of(const struct pair *pair)
{
    if (pair->verdict == VERDICT_ERROR)
        return STATUS_FAILED;
    return pair_differs(pair) && pair->action == ACTION_NONE ? STATUS_DIFFERENT : STATUS_DONE;
}

static void print_pair(FILE *stream, const struct pair *pair, const struct options *options)
{
    if (options->json && pair->verdict != VERDICT_IGNORED)
        diff_print_json(stream, pair);
    else if (!options->quiet && pair_differs(pair))
        diff_print_text(stream, pair);
    if (!pair->trouble && pair->verdict != VERDICT_ERROR)
        return;
    struct diag unrecorded = {0};
    memory_fail(&unrecorded);
    fflush(stream); /* so that a log of both streams is in order */
    message_report(pair->trouble ? pair->trouble : &unrecorded,
                   file_display_name(pair->actual.path));
}

static int print_results(const struct diff *diff, const struct options *options)
{
    FILE *stream = path_is_dash(options->output) || path_is_dash(options->report) ? stderr : stdout;
    int status = STATUS_DONE;
    for (size_t i = 0; i < diff->count; i++) {
        print_pair(stream, &diff->pairs[i], options);
        status = max_int(status, status_of(&diff->pairs[i]));
    }
    char summary[FINDING_BYTES];
    if (status == STATUS_DONE || !diff->of_folders || options->json || options->quiet)
        return status;
    if (!options->update)
        fprintf(stream, "%s\n", diff_summary(diff, summary));
    else if (status == STATUS_DIFFERENT && !options->prune)
        fputs("add --prune to delete what is missing\n", stream);
    else if (status == STATUS_FAILED && options->prune)
        fputs("pruning stops after an error\n", stream);
    return status;
}

int command_diff(const struct options *options)
{
    struct diag diag = {0};
    struct diff_request request = {
        .expected = options->operands.items[0],
        .actual = options->operands.items[1],
        .params = {options->tolerance, options->exact},
        .mask = options->mask,
        .pictures = options->output,
        .report = options->report,
        .updates = options->update,
        .prunes = options->prune,
        .forces = options->force,
        .threads = setup_threads(options),
    };
    struct diff diff = {.request = &request};
    int status = STATUS_FAILED;
    struct preset *preset = setup_preset(options, NULL, &diag);
    if (preset && check_options(options, &diag) &&
        read_allowance(&request, options->max_pixels, &diag) &&
        read_frames(&request, options, preset, &diag) && diff_plan(&diff, &diag)) {
        diff_compare(&diff);
        /* A report that failed must not lose the pictures that it was to keep. */
        if ((!request.report || diff_report_write(&diff, &diag)) && request.updates)
            diff_update(&diff);
        status = print_results(&diff, options);
    }
    diff_free(&diff);
    preset_free(preset);
    return message_finish(&diag, NULL, status);
}
