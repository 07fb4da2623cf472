#include "cli/commands.h"
#include "preset/table.h"

int command_schema(const struct options *options)
{
    (void)options;
    settings_write_schema(stdout);
    return STATUS_DONE;
}
