/* A new option is a row here, a field of struct options, and a paragraph in celbake(1). */
#include <limits.h>

#include "cli/options.h"

const struct command_info command_table[COMMAND_COUNT] = {
    [COMMAND_RENDER] = {"render", "INPUT...", "Bake images, folders of images, or atlas files", 0,
                        INT_MAX, "celbake art/ -p comic -o baked/"},
    [COMMAND_DIFF] = {"diff", "EXPECTED ACTUAL", "Compare two images or two folders", 2, 2,
                      "celbake diff approved/ baked/ --report changes.html"},
    [COMMAND_PRESETS] = {"presets", "[NAME]",
                         "List the built-in presets, or print the settings in effect", 0, 1,
                         "celbake presets cel -s outline.width=3 > mine.json"},
    [COMMAND_IMPORT] = {"import", "MATERIAL", "Print a Godot .tres or .tscn material as a preset",
                        1, 1, "celbake import toon.tres > toon.json"},
    [COMMAND_GALLERY] = {"gallery", "INPUT -o PAGE.html",
                         "Show an image under every preset, or under --vary, on one page", 1, 1,
                         "celbake gallery hero.png -o looks.html"},
    [COMMAND_SCHEMA] = {"schema", "", "Print the JSON Schema of a preset", 0, 0,
                        "celbake schema > preset.schema.json"},
};

enum {
    RENDER = 1 << COMMAND_RENDER,
    DIFF = 1 << COMMAND_DIFF,
    PRESETS = 1 << COMMAND_PRESETS,
    IMPORT = 1 << COMMAND_IMPORT,
    GALLERY = 1 << COMMAND_GALLERY,
    BAKING = RENDER | GALLERY,
    ALL = (1 << COMMAND_COUNT) - 1,
};

#define FLAG(field) NULL, OPTION_FLAG, offsetof(struct options, field)
#define TEXT(value, field) value, OPTION_TEXT, offsetof(struct options, field)
#define NUMBER(value, field) value, OPTION_NUMBER, offsetof(struct options, field)
#define WORDS(value, field) value, OPTION_WORDS, offsetof(struct options, field)

const struct option_info option_table[] = {
    {'p', "preset", WORDS("NAME|FILE", presets), BAKING | PRESETS,
     .help = "a look; repeatable, and later ones win", .offer = OFFER_PRESET},
    {'s', "set", WORDS("KEY=VALUE", sets), BAKING | PRESETS,
     .help = "one setting, over every preset; repeatable", .offer = OFFER_SETTING},
    {'p', "preset", WORDS("NAME|FILE", presets), DIFF, .help = "take the grid from this preset",
     .offer = OFFER_PRESET},
    {'s', "set", WORDS("KEY=VALUE", sets), DIFF, .help = "set frames.margin or frames.spacing",
     .offer = OFFER_SETTING},
    {'o', "output", TEXT("PATH", output), RENDER,
     .help = "a file, - or a folder; may hold {name} and {step}", .offer = OFFER_FILE},
    {'o', "output", TEXT("PAGE.html", output), GALLERY, .help = "the page to write",
     .offer = OFFER_FILE},
    {'o', "output", TEXT("PATH", output), DIFF,
     .help = "a picture of the difference, or a folder for them", .offer = OFFER_FILE},
    {0, "vary", WORDS("KEY=A,B,C", variations), GALLERY,
     .help = "show these values of a setting; two make a table", .offer = OFFER_SETTING},

    {'n', "normal", TEXT("FILE|none", normal), BAKING, .help = "the normal map of a single input",
     .offer = OFFER_FILE},
    {'z', "depth", TEXT("FILE|none", depth), BAKING, .help = "the depth map of a single input",
     .offer = OFFER_FILE},
    {0, "map", WORDS("ROLE=FILE|none", maps), BAKING,
     .help = "normal, depth, emission, occlusion, specular, material", .offer = OFFER_CHOICE,
     .choices = "normal= depth= emission= occlusion= specular= material="},
    {0, "no-discover", FLAG(no_discover), BAKING | DIFF,
     .help = "do not look for maps or an atlas beside an image"},

    {0, "grid", TEXT("WxH", grid), BAKING | DIFF | PRESETS,
     .help = "the image is a sheet of frames of this size"},
    {0, "cells", TEXT("COLSxROWS", cells), BAKING | DIFF | PRESETS,
     .help = "the image is a sheet of this many frames"},
    {0, "atlas", TEXT("FILE|none", atlas), BAKING | DIFF,
     .help = "take the frames from this atlas file", .offer = OFFER_FILE},
    {0, "pad", TEXT("N|auto", pad), BAKING | PRESETS,
     .help = "grow each frame, to make room for outline and glow", .offer = OFFER_CHOICE,
     .choices = "auto"},

    {0, "animate", WORDS("KEY=FROM..TO", animations), RENDER,
     .help = "change a setting from step to step; repeatable", .offer = OFFER_SETTING},
    {0, "steps", NUMBER("N", steps), RENDER, .help = "how many steps, both ends included", .min = 1,
     .max = LIMIT_STEPS},

    {0, "files-from", TEXT("FILE", files_from), RENDER,
     .help = "read the inputs from a list, or from - for a pipe", .offer = OFFER_FILE},
    {'0', "null", FLAG(null_separated), RENDER, .help = "names in the list end at NUL bytes"},
    {0, "base", TEXT("DIR", base), RENDER, .help = "outputs keep the path of their input below DIR",
     .offer = OFFER_FOLDER},
    {0, "depfile", TEXT("FILE", depfile), RENDER,
     .help = "write what the output depends on, for Make and Ninja", .offer = OFFER_FILE},
    {0, "dry-run", FLAG(dry_run), RENDER, .help = "show maps, frames and outputs; write nothing"},

    {0, "tolerance", NUMBER("N", tolerance), DIFF,
     .help = "channels may be this far apart, out of 255", .max = 255},
    {0, "max-pixels", TEXT("N|N%", max_pixels), DIFF,
     .help = "this many pixels of an image may differ"},
    {0, "exact", FLAG(exact), DIFF, .help = "also compare what is hidden under alpha 0"},
    {0, "report", TEXT("PAGE.html", report), DIFF, .help = "write a page that shows the changes",
     .offer = OFFER_FILE},
    {0, "update", FLAG(update), DIFF, .help = "copy changed and new files over EXPECTED"},
    {0, "prune", FLAG(prune), DIFF, .help = "with --update, delete what is only in EXPECTED"},

    {0, "material", TEXT("ID", material), IMPORT, .help = "which one, if the file has several"},

    {'j', "threads", NUMBER("N", threads), BAKING | DIFF, .help = "use at most this many threads",
     .min = 1, .max = LIMIT_THREADS},
    {0, "json", FLAG(json), RENDER | DIFF, .help = "print a line of JSON for each image"},
    {'q', "quiet", FLAG(quiet), BAKING | DIFF | IMPORT, .help = "print nothing but errors"},
    {'v', "verbose", FLAG(verbose), RENDER, .help = "list what was done, and the time per stage"},
    {0, "completions", TEXT("SHELL", completions), RENDER,
     .help = "print completions for bash, zsh or fish", .offer = OFFER_CHOICE,
     .choices = "bash zsh fish"},
    {'h', "help", FLAG(help), ALL, .help = "show this help"},
    {0, "version", FLAG(version), ALL, .help = "show the version, the libraries and the CPU path"},
    {0},
};
