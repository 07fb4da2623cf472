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
    enum art_kind kind;
    struct rule_set any_file;
    if (preset && options->art && setup_art_kind(&kind, options, diag) &&
        preset_match_files(preset, NULL, &any_file, diag)) {
        struct preset *selected = preset_select(preset, &any_file, kind, diag);
        if (selected)
            preset_write(selected, stdout, diag);
        preset_free(selected);
    } else if (!diag_failed(diag)) {
        (options->changes ? preset_write_changes : preset_write)(preset, stdout, diag);
    }
    preset_free(preset);
}

int command_presets(const struct options *options)
{
    struct diag diag = {0};
    const char *name = options->operands.count > 0 ? options->operands.items[0] : NULL;
    if (options->art && options->changes)
        diag_fail(&diag, "--changes: cannot be used with --art; give one of them");
    else if (name || options->art || options->changes || options->presets.count > 0 ||
             options->sets.count > 0 || options->grid || options->cells || options->pad ||
             options->shrink || options->zoom)
        print_settings(options, name, &diag);
    else
        list_builtins(&diag);
    return message_finish(&diag, NULL, STATUS_DONE);
}
