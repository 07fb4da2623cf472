/* The tuner is a program of its own, so that a bake loads no server library. */
#include <stdlib.h>

#include "base/os/launch.h"
#include "cli/commands.h"
#include "cli/message.h"

int command_tune(const struct options *options)
{
    struct diag diag = {0};
    /* Idle threads would spin just when the browser needs the cores, to draw the picture. The
     * OpenMP runtime reads this before main(). */
    static char passive[] = "OMP_WAIT_POLICY=passive";
    if (!getenv("OMP_WAIT_POLICY"))
        putenv(passive);
    launch_companion("celbake-tune", options->arguments, &diag);
    return message_finish(&diag, NULL, STATUS_FAILED);
}
