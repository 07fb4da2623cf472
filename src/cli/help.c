#include "cli/help.h"

#include <stdio.h>

#include "base/cpu.h"
#include "codec/codec.h"
#include "preset/preset.h"
#include "preset/table.h"

enum { HELP_COLUMN = 26 };

static void print_option(const struct option_info *option)
{
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    width += printf("--%s %s", option->name, option->value ? option->value : "");
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static void print_presets(void)
{
    printf("\nPresets:");
    for (int i = 0; preset_builtin_name(i); i++)
        printf(" %s", preset_builtin_name(i));
    putchar('\n');
}

static void print_other_commands(void)
{
    puts("\nOther commands, each with its own --help:");
    for (enum command command = COMMAND_RENDER + 1; command < COMMAND_COUNT; command++)
        printf("  %-10s%s\n", command_table[command].name, command_table[command].summary);
}

void help_print(enum command command)
{
    const struct command_info *info = &command_table[command];
    printf(command == COMMAND_RENDER ? "Usage: celbake [%s] [OPTIONS]%s%s\n"
                                     : "Usage: celbake %s [OPTIONS]%s%s\n",
           info->name, *info->operands ? " " : "", info->operands);
    printf("%s.\n\n  %s\n\nOptions:\n", info->summary, info->example);
    for (const struct option_info *option = option_table; option->name; option++)
        if (option_is_for(option, command))
            print_option(option);
    if (command == COMMAND_RENDER) {
        print_other_commands();
        print_presets();
        puts("`celbake presets` describes them; `celbake presets --help` lists the settings.");
    } else if (command == COMMAND_PRESETS) {
        puts("\nSettings, as -s takes them, with their defaults (N counts from 0):");
        settings_write_help(stdout);
    }
    puts("\nThe manual is `man celbake`; the settings are in `man celbake-preset`.");
}

void help_print_examples(void)
{
    puts("celbake bakes cel bands, rim light, outlines and halftone into sprites.\n"
         "\n"
         "  celbake hero.png -p cel -o out.png                 one picture\n"
         "  celbake art/ -p comic -o baked/                    a folder of art or EXRs\n"
         "  celbake walk.png --grid 64x64 -p cel -o out.png    a sheet of frames\n"
         "  celbake knight.aseprite -p pixel -o knight.gif     an animation\n"
         "  celbake gallery hero.png -o looks.html             every preset on one page\n"
         "  celbake tune hero.png -o look.json                 your own, in the browser\n"
         "  celbake diff approved/ baked/                      what has changed\n"
         "\n"
         "Maps are optional, and are found by name: hero_n.png, hero_depth.png.");
    print_presets();
    puts("\nSee celbake --help for more.");
}

void help_print_version(void)
{
    puts("celbake " CELBAKE_VERSION);
    codec_write_versions(stdout);
    printf("CPU path: %s\n", cpu_level_name(cpu_level));
}
