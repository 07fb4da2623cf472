/* Everything that goes into a script is ours: no name or help text holds a quote or a bracket. */
#include "cli/completions.h"

#include <stdio.h>
#include <string.h>

#include "cli/options.h"
#include "preset/preset.h"
#include "preset/table.h"

static const char *const *words_of(const struct setting *setting)
{
    static const char *const flag[] = {"true", "false", NULL}, *const nothing[] = {NULL};
    if (setting->type == SETTING_FLAG)
        return flag;
    return setting->words ? setting->words : nothing;
}

static void print_key(const char *key, const struct setting *setting, void *context)
{
    (void)context;
    if (setting->type != SETTING_GROUP)
        printf(" %s=", key);
}

static void print_assignments(const char *key, const struct setting *setting, void *context)
{
    (void)context;
    for (const char *const *word = words_of(setting); *word; word++)
        printf(" %s=%s", key, *word);
}

/* Defines four variables, each as `before`, its name, `between`, its words, and `after`. */
static void print_lists(const char *before, const char *between, const char *after)
{
    printf("%spresets%s", before, between);
    for (int i = 0; preset_builtin_name(i); i++)
        printf(" %s", preset_builtin_name(i));
    printf("%s%skeys%s", after, before, between);
    settings_each("0", print_key, NULL);
    printf("%s%sassignments%s", after, before, between);
    settings_each("0", print_assignments, NULL);
    printf("%s%scommands%s", after, before, between);
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        printf(" %s", command_table[command].name);
    fputs(after, stdout);
}

/* The option at or after this one that the command takes, or NULL. */
static const struct option_info *option_from(const struct option_info *option, enum command command)
{
    while (option->name && !option_is_for(option, command))
        option++;
    return option->name ? option : NULL;
}

static void print_bash_value(const struct option_info *option, const char *command)
{
    static const char *const actions[] = {
        [OFFER_NOTHING] = "compopt +o default",
        [OFFER_FILE] = ":",
        [OFFER_FOLDER] = "compopt +o default -o dirnames",
        [OFFER_PRESET] = "words=$_celbake_presets",
        [OFFER_SETTING] = "words=$_celbake_keys",
    };
    printf("    %s,--%s", command, option->name);
    if (option->letter)
        printf(" | %s,-%c", command, option->letter);
    if (option->choices)
        printf(") words='%s' ;;\n", option->choices);
    else
        printf(") %s ;;\n", actions[option->offer]);
}

static void print_bash_command(enum command command)
{
    const char *name = command_table[command].name;
    for (const struct option_info *at = option_table; (at = option_from(at, command)); at++)
        if (at->value)
            print_bash_value(at, name);
    printf("    %s,*) [[ $word == -* ]] && words='", name);
    for (const struct option_info *at = option_table; (at = option_from(at, command)); at++)
        printf(" --%s", at->name);
    puts(command == COMMAND_PRESETS ? "' || words=$_celbake_presets ;;" : "' ;;");
}

/* Bash cuts words at =, so a setting's key comes as the word before its value. */
static void print_bash(void)
{
    puts("# shellcheck shell=bash");
    print_lists("_celbake_", "='", "'\n");
    puts("_celbake() {\n"
         "  local word=$2 before=$3 command=render words=\n"
         "  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "  [[ $COMP_CWORD -gt 1 && \"$_celbake_commands \" == *\" ${COMP_WORDS[1]} \"* ]] &&\n"
         "    command=${COMP_WORDS[1]}\n"
         "  if [[ $_celbake_assignments == *\" $before=\"* ]]; then\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$_celbake_assignments\" -- \"$before=$word\")\n"
         "    COMPREPLY=(\"${COMPREPLY[@]#*=}\")\n"
         "    return\n"
         "  fi\n"
         "  case $command,$before in");
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        print_bash_command(command);
    puts("  esac\n"
         "  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "  if [[ $COMP_CWORD -eq 1 && $word != -* ]]; then\n"
         "    mapfile -t COMPREPLY < <(compgen -f -W \"$_celbake_commands\" -- \"$word\")\n"
         "    compopt -o filenames\n"
         "  fi\n"
         "  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace\n"
         "}\n"
         "complete -o default -F _celbake celbake");
}

static void print_zsh_option(const struct option_info *option)
{
    static const char *const actions[] = {
        [OFFER_NOTHING] = " ",
        [OFFER_FILE] = "_files",
        [OFFER_FOLDER] = "_files -/",
        [OFFER_PRESET] = "_celbake_preset",
        [OFFER_SETTING] = "_celbake_setting",
    };
    const char *repeat = option->kind == OPTION_WORDS ? "*" : "";
    printf(" \\\n    '%s'", repeat);
    if (option->letter)
        printf("{-%c%s,", option->letter, option->value ? "+" : "");
    printf("--%s%s%s'[%s]", option->name, option->value ? "=" : "", option->letter ? "}" : "",
           option->help);
    if (option->offer == OFFER_CHOICE_AND_FILE)
        printf(":%s:{if compset -P \"*=\"; then _files; else compadd -S \"\" %s; fi}",
               option->value, option->choices);
    else if (option->value && option->offer == OFFER_CHOICE)
        printf(":%s:{compadd -S \"\" %s}", option->value, option->choices);
    else if (option->value)
        printf(":%s:%s", option->value, actions[option->offer]);
    putchar('\'');
}

static void print_zsh(void)
{
    puts("#compdef celbake");
    print_lists("typeset -ga celbake_", "=(", " )\n");
    puts("_celbake_preset() {\n"
         "  _alternative 'presets:preset:compadd -a celbake_presets' \\\n"
         "    'files:file:_files -g \"*.json\"'\n"
         "}\n"
         "_celbake_setting() {\n"
         "  if [[ $PREFIX == *=* ]]; then\n"
         "    compadd -a celbake_assignments || { compset -P '*='; _files }\n"
         "  else\n"
         "    compadd -S '' -a celbake_keys\n"
         "  fi\n"
         "}\n"
         "_celbake() {\n"
         "local command=render\n"
         "if (( CURRENT > 2 && ${celbake_commands[(Ie)$words[2]]} )); then\n"
         "  command=$words[2]\n"
         "  shift words\n"
         "  (( CURRENT-- ))\n"
         "elif (( CURRENT == 2 )); then\n"
         "  compadd -a celbake_commands\n"
         "fi\n"
         "case $command in");
    for (enum command command = 0; command < COMMAND_COUNT; command++) {
        printf("  %s) _arguments -s -S", command_table[command].name);
        for (const struct option_info *at = option_table; (at = option_from(at, command)); at++)
            print_zsh_option(at);
        printf(" \\\n    '*:input:%s' ;;\n",
               command == COMMAND_PRESETS ? "_celbake_preset" : "_files");
    }
    puts("esac\n"
         "}\n"
         "# It may be loaded from fpath, or sourced.\n"
         "if [[ $funcstack[1] == _celbake && $zsh_eval_context[-1] != file ]]; then\n"
         "  _celbake \"$@\"\n"
         "else\n"
         "  compdef _celbake celbake\n"
         "fi");
}

static void print_fish_option(const struct option_info *option)
{
    static const char *const actions[] = {
        [OFFER_NOTHING] = "-x",
        [OFFER_FILE] = "-r",
        [OFFER_FOLDER] = "-xa '(__fish_complete_directories)'",
        [OFFER_PRESET] = "-ra '$__celbake_presets'",
        [OFFER_SETTING] = "-xa '(__celbake_settings)'",
    };
    printf("complete -c celbake -n '__celbake_runs");
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        if (option_is_for(option, command))
            printf(" %s", command_table[command].name);
    printf("' -l %s -d '%s'", option->name, option->help);
    if (option->letter)
        printf(" -s %c", option->letter);
    if (option->offer == OFFER_CHOICE_AND_FILE)
        printf(" -xa '(__celbake_files_after %s)'", option->choices);
    else if (option->value && option->offer == OFFER_CHOICE)
        printf(" -xa '%s'", option->choices);
    else if (option->value)
        printf(" %s", actions[option->offer]);
    putchar('\n');
}

static void print_fish(void)
{
    print_lists("set -g __celbake_", "", "\n");
    puts("function __celbake_runs\n"
         "    set -l command (commandline -opc)[2]\n"
         "    contains -- \"$command\" $__celbake_commands; or set command render\n"
         "    contains -- $command $argv\n"
         "end\n"
         "function __celbake_files_after\n"
         "    set -l word (string replace -r -- '^--[a-z]+=' '' (commandline -ct))\n"
         "    set -l parts (string split -m1 = -- $word)\n"
         "    if set -q parts[2]\n"
         "        printf '%s\\n' $parts[1]=(__fish_complete_path $parts[2])\n"
         "    else\n"
         "        printf '%s\\n' $argv\n"
         "    end\n"
         "end\n"
         "function __celbake_settings\n"
         "    if string replace -r -- '^--[a-z]+=' '' (commandline -ct) | string match -q '*=*'\n"
         "        printf '%s\\n' $__celbake_assignments\n"
         "    else\n"
         "        printf '%s\\n' $__celbake_keys\n"
         "    end\n"
         "end\n"
         "complete -c celbake -n '__celbake_runs presets' -a '$__celbake_presets'");
    for (enum command command = 0; command < COMMAND_COUNT; command++)
        printf("complete -c celbake -n 'test (count (commandline -opc)) = 1' -a %s -d '%s'\n",
               command_table[command].name, command_table[command].summary);
    for (const struct option_info *option = option_table; option->name; option++)
        print_fish_option(option);
}

bool completions_print(const char *shell, struct diag *diag)
{
    if (strcmp(shell, "bash") == 0)
        print_bash();
    else if (strcmp(shell, "zsh") == 0)
        print_zsh();
    else if (strcmp(shell, "fish") == 0)
        print_fish();
    else
        return diag_fail(diag, "--completions: none for \"%s\"; choose bash, zsh or fish", shell);
    return true;
}
