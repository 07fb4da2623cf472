#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/cpu.h"
#include "base/os/temporary.h"
#include "cli/commands.h"
#include "cli/completions.h"
#include "cli/help.h"
#include "cli/message.h"

static int (*const commands[COMMAND_COUNT])(const struct options *options) = {
    [COMMAND_RENDER] = command_render, [COMMAND_PRESETS] = command_presets,
    [COMMAND_IMPORT] = command_import, [COMMAND_SCHEMA] = command_schema,
    [COMMAND_DIFF] = command_diff,     [COMMAND_GALLERY] = command_gallery,
};

/* A file that was opened as descriptor 1 or 2 would get our messages. Each closed one is taken up
 * the wrong way round, so that using it still fails. */
static void occupy_closed_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static bool main_has_ended;

/* The OpenMP runtime calls exit(1) when it cannot start a thread, and 1 means something else. */
static void catch_early_exit(void)
{
    if (main_has_ended)
        return;
    temporary_remove_all();
    message_print("cannot start threads; use fewer, as with -j1");
    _exit(STATUS_FAILED);
}

static void prepare_process(void)
{
    /* A message is one write, so that those of parallel runs do not mix. */
    static char line[4 * DIAG_ERROR_BYTES];
    setvbuf(stderr, line, _IOLBF, sizeof line);
    occupy_closed_descriptors();
    temporary_catch_signals();
    atexit(catch_early_exit);
#ifdef __GLIBC__
    /* What one file of a batch frees, the next one needs: keep it from the kernel. */
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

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
    prepare_process();
    if (argc < 2)
        help_print_examples();
    else if (options_parse(&options, argc - 1, argv + 1, &diag) &&
             cpu_choose(getenv("CELBAKE_CPU"), &diag))
        status = run(&options, &diag);
    options_free(&options);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != STATUS_FAILED)
        diag_fail_errno(&diag, "standard output: cannot write");
    main_has_ended = true;
    return message_finish(&diag, NULL, status);
}
