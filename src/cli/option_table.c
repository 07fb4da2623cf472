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

#define FLAG(field) OPTION_FLAG, NULL, offsetof(struct options, field)
#define TEXT(value, field) OPTION_TEXT, value, offsetof(struct options, field)
#define NUMBER(value, field) OPTION_NUMBER, value, offsetof(struct options, field)
#define WORDS(value, field) OPTION_WORDS, value, offsetof(struct options, field)

const struct option_info option_table[] = {
    {"preset", 'p', WORDS("NAME|FILE", presets), BAKING | PRESETS,
     .help = "a look; repeatable, and later ones win", .offer = OFFER_PRESET},
    {"set", 's', WORDS("KEY=VALUE", sets), BAKING | PRESETS,
     .help = "one setting, over every preset; repeatable", .offer = OFFER_SETTING},
    {"preset", 'p', WORDS("NAME|FILE", presets), DIFF, .help = "take the grid from this preset",
     .offer = OFFER_PRESET},
    {"set", 's', WORDS("KEY=VALUE", sets), DIFF, .help = "set frames.margin or frames.spacing",
     .offer = OFFER_SETTING},
    {"output", 'o', TEXT("PATH", output), RENDER, .help = "an image, animation, atlas, folder or -",
     .offer = OFFER_FILE},
    {"output", 'o', TEXT("PAGE.html", output), GALLERY, .help = "the page to write",
     .offer = OFFER_FILE},
    {"output", 'o', TEXT("PATH", output), DIFF,
     .help = "a picture of the difference, or a folder for them", .offer = OFFER_FILE},
    {"vary", 0, WORDS("KEY=A,B,C", variations), GALLERY,
     .help = "show these values of a setting; two make a table", .offer = OFFER_SETTING},

    {"art", 0, TEXT("KIND", art), BAKING | PRESETS,
     .help = "pixel, drawn, scene or photo, for the rules", .offer = OFFER_CHOICE,
     .choices = "pixel drawn scene photo"},
    {"changes", 0, FLAG(changes), PRESETS, .help = "print only what differs from what it extends"},
    {"normal", 'n', TEXT("FILE|none", normal), BAKING, .help = "the normal map of a single input",
     .offer = OFFER_FILE},
    {"depth", 'z', TEXT("FILE|none", depth), BAKING, .help = "the depth map of a single input",
     .offer = OFFER_FILE},
    {"map", 0, WORDS("ROLE=FILE|none", maps), BAKING,
     .help = "normal, depth, emission, occlusion, specular, material",
     .offer = OFFER_CHOICE_AND_FILE,
     .choices = "normal= depth= emission= occlusion= specular= material="},
    {"layer", 0, WORDS("ROLE=NAME", layers), BAKING,
     .help = "take a map from this Aseprite or EXR layer", .offer = OFFER_CHOICE,
     .choices = "albedo= normal= depth= emission= occlusion= specular= material="},
    {"no-discover", 0, FLAG(no_discover), BAKING | DIFF,
     .help = "do not look for maps or an atlas beside an image"},

    {"grid", 0, TEXT("WxH", grid), BAKING | DIFF | PRESETS,
     .help = "the image is a sheet of frames of this size"},
    {"cells", 0, TEXT("COLSxROWS", cells), BAKING | DIFF | PRESETS,
     .help = "the image is a sheet of this many frames"},
    {"atlas", 0, TEXT("FILE|none", atlas), BAKING | DIFF,
     .help = "take the frames from this atlas file", .offer = OFFER_FILE},
    {"pad", 0, TEXT("N|auto", pad), BAKING | PRESETS,
     .help = "grow each frame, to make room for outline and glow", .offer = OFFER_CHOICE,
     .choices = "auto"},

    {"shrink", 0, TEXT("N", shrink), BAKING | PRESETS,
     .help = "make the art N times smaller before it is shaded"},
    {"zoom", 0, TEXT("N", zoom), BAKING | PRESETS, .help = "enlarge the result by whole pixels"},
    {"animate", 0, WORDS("KEY=FROM..TO", animations), RENDER,
     .help = "change a setting from step to step; repeatable", .offer = OFFER_SETTING},
    {"steps", 0, NUMBER("N", steps), RENDER, .help = "how many steps, both ends included", .min = 1,
     .max = LIMIT_STEPS},

    {"tag", 0, TEXT("NAME", tag), RENDER, .help = "keep only the animation of this name"},
    {"fps", 0, TEXT("N", fps), RENDER, .help = "frames a second, where they have no duration"},
    {"force", 0, FLAG(force), BAKING | DIFF, .help = "replace any file that is not read"},
    {"files-from", 0, TEXT("FILE", files_from), RENDER,
     .help = "read the inputs from a list, or from - for a pipe", .offer = OFFER_FILE},
    {"null", '0', FLAG(null_separated), RENDER, .help = "names in the list end at NUL bytes"},
    {"base", 0, TEXT("DIR", base), RENDER, .help = "outputs keep the path of their input below DIR",
     .offer = OFFER_FOLDER},
    {"depfile", 0, TEXT("FILE", depfile), RENDER,
     .help = "write what the output depends on, for Make and Ninja", .offer = OFFER_FILE},
    {"sync", 0, FLAG(sync), RENDER, .help = "bake what has changed; delete outputs of lost inputs"},
    {"dry-run", 0, FLAG(dry_run), RENDER, .help = "show maps, frames and outputs; write nothing"},

    {"tolerance", 0, NUMBER("N", tolerance), DIFF,
     .help = "channels may be this far apart, out of 255", .max = 255},
    {"max-pixels", 0, TEXT("N|N%", max_pixels), DIFF,
     .help = "this many pixels of an image may differ"},
    {"exact", 0, FLAG(exact), DIFF, .help = "also compare what is hidden under alpha 0"},
    {"report", 0, TEXT("PAGE.html", report), DIFF, .help = "write a page that shows the changes",
     .offer = OFFER_FILE},
    {"update", 0, FLAG(update), DIFF, .help = "copy changed and new files over EXPECTED"},
    {"prune", 0, FLAG(prune), DIFF, .help = "with --update, delete what is only in EXPECTED"},

    {"material", 0, TEXT("ID", material), IMPORT, .help = "which one, if the file has several"},

    {"threads", 'j', NUMBER("N", threads), BAKING | DIFF, .help = "use at most this many threads",
     .min = 1, .max = LIMIT_THREADS},
    {"json", 0, FLAG(json), RENDER | DIFF, .help = "print a line of JSON for each image"},
    {"quiet", 'q', FLAG(quiet), BAKING | DIFF | IMPORT, .help = "print nothing but errors"},
    {"verbose", 'v', FLAG(verbose), RENDER, .help = "list what was done, and the time per stage"},
    {"completions", 0, TEXT("SHELL", completions), RENDER,
     .help = "print completions for bash, zsh or fish", .offer = OFFER_CHOICE,
     .choices = "bash zsh fish"},
    {"help", 'h', FLAG(help), ALL, .help = "show this help"},
    {"version", 0, FLAG(version), ALL, .help = "show the version, the libraries and the CPU path"},
    {0},
};
