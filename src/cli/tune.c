/* The tuner is a program of its own, so that a bake loads no server library. */
#include "base/os/launch.h"
#include "cli/commands.h"
#include "cli/message.h"

int command_tune(const struct options *options)
{
    struct diag diag = {0};
    launch_companion("celbake-tune", options->arguments, &diag);
    return message_finish(&diag, NULL, STATUS_FAILED);
}
