#include "preset/godot/import.h"
#include "base/file.h"
#include "cli/commands.h"
#include "cli/message.h"

int command_import(const struct options *options)
{
    struct diag diag = {0};
    const char *path = options->operands.items[0];
    godot_import(path, options->material, stdout, &diag);
    return message_finish(&diag, file_display_name(path), STATUS_DONE);
}
