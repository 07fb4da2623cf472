/* The page, and what it starts from. */
#include <stdlib.h>

#include "base/path.h"
#include "cli/page/command.h"
#include "cli/page/page.h"
#include "tune/first_look.h"
#include "tune/table.h"
#include "tune/tuner.h"

/* The files in page/, which the Makefile compiles in. */
extern const char tuner_html[], tuner_css[], tuner_actions_html[], tuner_controls_html[],
    tuner_keys_html[], look_js[], link_js[], controls_js[], bands_js[], lamps_js[], panel_js[],
    subject_js[], saving_js[], tuner_js[];

static void write_content(FILE *stream, void *context)
{
    (void)context;
    fputs(tuner_html, stream);
}

bool answer_page(void *context, const struct request *request, FILE *reply, struct diag *diag)
{
    (void)request, (void)diag;
    const struct subjects *subjects = &((const struct tuner *)context)->subjects;
    char title[320];
    int length = snprintf(title, sizeof title, "%.255s", path_name(subjects->items->preview.path));
    if (subjects->count > 1)
        snprintf(title + length, sizeof title - (size_t)length, " and %d more",
                 subjects->count - 1);
    struct page page = {
        .command = "tune",
        .title = title,
        .summary = "",
        .style = tuner_css,
        .actions = tuner_actions_html,
        .controls = tuner_controls_html,
        .keys = tuner_keys_html,
        .scripts = (const char *const[]){look_js, link_js, controls_js, bands_js, lamps_js,
                                         panel_js, subject_js, saving_js, tuner_js, NULL},
        .has_server = true,
        .write_content = write_content,
    };
    page_write(reply, &page);
    return true;
}

static bool write_presets(FILE *reply, struct diag *diag)
{
    const char *name;
    for (int i = 0; !diag_failed(diag) && (name = preset_builtin_name(i)); i++) {
        struct preset *preset = preset_new(diag);
        fprintf(reply, "%s{\"name\":\"%s\",\"description\":", i ? "," : "", name);
        if (preset && preset_load(preset, name, diag))
            json_write_string(reply, preset_description(preset));
        putc('}', reply);
        preset_free(preset);
    }
    return !diag_failed(diag);
}

static bool write_command(FILE *reply, const struct tuner *tuner, struct diag *diag)
{
    struct buffer command;
    if (!buffer_open(&command, diag))
        return false;
    fputs("celbake", command.stream);
    command_write_inputs(command.stream, tuner->options);
    command_write_option(command.stream, "-p", look_file_name(&tuner->file));
    command_write_option(command.stream, "-o", "baked/");
    if (!buffer_close(&command, diag))
        return false;
    json_write_string(reply, command.bytes);
    free(command.bytes);
    return true;
}

bool answer_start(void *context, const struct request *request, FILE *reply, struct diag *diag)
{
    struct tuner *tuner = context;
    cJSON *layers = first_look_layers(&tuner->file, tuner->options, diag);
    fputs("{\"table\":", reply);
    table_write_json(reply);
    fputs(",\"inputs\":[", reply);
    for (int i = 0; i < tuner->subjects.count; i++) {
        const struct preview *preview = &tuner->subjects.items[i].preview;
        fprintf(reply, "%s{\"page\":%d,\"path\":", i ? "," : "", preview->page);
        json_write_string(reply, preview->path);
        putc('}', reply);
    }
    fputs("],\"presets\":[", reply);
    write_presets(reply, diag);
    fputs("],\"output\":", reply);
    json_write_string(reply, tuner->file.path);
    fputs(",\"command\":", reply);
    write_command(reply, tuner, diag);
    fputs(",\"layers\":", reply);
    look_write_json(reply, layers, diag);
    fputs(",\"status\":", reply);
    answer_status(tuner, request, reply, diag);
    putc('}', reply);
    cJSON_Delete(layers);
    return !diag_failed(diag);
}
