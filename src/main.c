#include <stdlib.h>

#include "base/cpu.h"
#include "cli/commands.h"
#include "cli/completions.h"
#include "cli/help.h"
#include "cli/message.h"
#include "cli/setup.h"

static int (*const commands[COMMAND_COUNT])(const struct options *options) = {
    [COMMAND_RENDER] = command_render, [COMMAND_PRESETS] = command_presets,
    [COMMAND_IMPORT] = command_import, [COMMAND_SCHEMA] = command_schema,
    [COMMAND_DIFF] = command_diff,     [COMMAND_GALLERY] = command_gallery,
    [COMMAND_TUNE] = command_tune,
};

static int run(const struct options *options, struct diag *diag)
{
    message_set_quiet(options->quiet);
    if (options->help)
        help_print(options->command);
    else if (options->version)
        help_print_version();
    else if (options->completions)
        completions_print(options->completions, diag);
    else
        return commands[options->command](options);
    return STATUS_DONE;
}

int main(int argc, char **argv)
{
    struct diag diag = {0};
    struct options options = {0};
    int status = STATUS_FAILED;
    setup_process();
    if (argc < 2)
        help_print_examples();
    else if (options_parse(&options, argc - 1, argv + 1, &diag) &&
             cpu_choose(getenv("CELBAKE_CPU"), &diag))
        status = run(&options, &diag);
    options_free(&options);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != STATUS_FAILED)
        diag_fail_errno(&diag, "standard output: cannot write");

    return message_finish(&diag, NULL, status);
}
