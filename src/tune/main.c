/* celbake-tune, which `celbake tune` runs with the words that follow. */
#include <stdlib.h>
#include <string.h>

#include "base/cpu.h"
#include "base/os/launch.h"
#include "base/os/service.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/message.h"
#include "cli/setup.h"
#include "tune/first_look.h"
#include "tune/tuner.h"

static const struct route routes[] = {
    {"GET", "", "text/html; charset=utf-8", answer_page},
    {"POST", "start", "application/json", answer_start},
    {"POST", "status", "application/json", answer_status},
    {"POST", "save", "application/json", answer_save},
    {"POST", "picture", "application/octet-stream", answer_picture},
    {0},
};

/* So that a mistake on the command line shows in the terminal. */
static bool check_look(struct tuner *tuner, struct diag *diag)
{
    const char *path = tuner->file.path;
    if (path && strcasecmp(path_extension(path), ".json") != 0)
        return diag_fail(diag, "%s: the tuner saves a preset; end its name in .json", path);
    cJSON *layers = first_look_layers(&tuner->file, tuner->options, diag);
    cJSON_Delete(layers);
    return !diag_failed(diag);
}

static void announce(const struct server *server, const struct options *options)
{
    char address[80];
    snprintf(address, sizeof address, "http://127.0.0.1:%d%s", server->port, server->root);
    puts(address);
    fflush(stdout);
    bool is_opened = !options->no_open && launch_browser(address);
    if (!options->quiet)
        message_print("%s; press Ctrl-C here to stop", is_opened
                                                           ? "the tuner is opening in your browser"
                                                           : "open that address in a browser");
}

static void tune(const struct options *options, struct diag *diag)
{
    struct tuner tuner = {.options = options, .file.path = options->output};
    struct server server = {.routes = routes, .context = &tuner, .port = options->port};
    tuner.subjects.ignored_name = path_name(look_file_name(&tuner.file));
    service_catch_stop();
    if (subjects_gather(&tuner.subjects, options, diag) && check_look(&tuner, diag) &&
        server_start(&server, diag)) {
        message_report(diag, NULL);
        diag->note_count = 0;
        announce(&server, options);
        while (!service_should_stop() && server_serve(&server, diag))
            continue;
    }
    server_stop(&server);
    subjects_free(&tuner.subjects);
    string_list_free(&tuner.file.known);
}

int main(int argc, char **argv)
{
    struct diag diag = {0};
    struct options options = {0};
    setup_process();
    argv[0] = (char *)command_table[COMMAND_TUNE].name;
    if (options_parse(&options, argc, argv, &diag) && cpu_choose(getenv("CELBAKE_CPU"), &diag)) {
        message_set_quiet(options.quiet);
        if (options.help)
            help_print(COMMAND_TUNE);
        else if (options.version)
            help_print_version();
        else
            tune(&options, &diag);
    }
    options_free(&options);
    return message_finish(&diag, NULL, STATUS_DONE);
}
