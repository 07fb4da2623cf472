#include "cli/commands.h"
#include "cli/message.h"
#include "cli/setup.h"
#include "preset/preset.h"

static void list_builtins(struct diag *diag)
{
    struct preset *preset = preset_new(diag);
    const char *name;
    for (int i = 0; preset && (name = preset_builtin_name(i)) && preset_load(preset, name, diag);
         i++) {
        const char *description = preset_description(preset);
        printf("%-10s %s\n", name, description ? description : "");
    }
    preset_free(preset);
}

static void print_settings(const struct options *options, const char *name, struct diag *diag)
{
    struct preset *preset = setup_preset(options, name, diag);
    if (preset)
        preset_write(preset, stdout);
    preset_free(preset);
}

int command_presets(const struct options *options)
{
    struct diag diag = {0};
    const char *name = options->operands.count > 0 ? options->operands.items[0] : NULL;
    if (name || options->presets.count > 0 || options->sets.count > 0 || options->grid ||
        options->cells || options->pad)
        print_settings(options, name, &diag);
    else
        list_builtins(&diag);
    return message_finish(&diag, NULL, STATUS_DONE);
}
