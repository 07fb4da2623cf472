/* How the maps are read. */
#include "preset/settings/rows.h"

// clang-format off
const struct setting normal_rows[] = {
    {"green", CHOICE(look.normal.green), .initial = "auto", WORDS("auto", "up", "down"),
     .help = "Which way a surface faces where the map's green is bright. Auto is up, unless the "
             "slopes in the map clearly say down."},
    {"red", CHOICE(look.normal.red), .initial = "right", WORDS("right", "left"),
     .help = "Which way a surface faces where the map's red is bright."},
    {"z", CHOICE(look.normal.z), .initial = "rebuild", WORDS("rebuild", "read"),
     .help = "Where the normal's z comes from. Rebuild works it out from red and green, as 2D "
             "engines do; read takes it from blue."},
    {"strength", FIELD(look.normal.strength), .initial = "1", GAIN,
     .help = "Above 1 the relief is steeper, and below 1 flatter."},
    {"smooth", FIELD(look.normal.smooth), .initial = "0", RADIUS,
     .help = "Blurs the normals by this much, so that bands get smooth edges on bumpy art. Lines "
             "still see the sharp normals."},
    {"missing", CHOICE(look.normal.missing), .initial = "generate",
     WORDS("generate", "flat", "error"),
     .help = "What to do without a normal map. Generate makes one from the depth map, or else by "
             "inflating the silhouette."},
    {"bevel", FIELD(look.normal.bevel), .initial = "25%", SPAN,
     .help = "How far inwards from its edge an inflated silhouette is rounded."},
    {"parts", FIELD(look.normal.parts), .initial = "0.5", UNIT,
     .help = "How much inflation follows the drawing: at 0 the silhouette is one balloon, and at 1 "
             "each area of like colour is its own."},
    {"relief", FIELD(look.normal.relief), .initial = "0", RANGE(-100, 100),
     .help = "How much the bright parts of the albedo stand out in generated normals."},
    {"space", CHOICE(look.normal.space), .initial = "auto", WORDS("auto", "sheet", "sprite"),
     .help = "For frames that a packer rotated: sheet if it rotated the normals with the pixels, "
             "sprite if it left their colours alone. Auto tells from the map."},
    {0},
};

const struct setting albedo_rows[] = {
    {"key", FIELD(look.albedo.key), .initial = "auto", WORDS("auto", "none"),
     .help = "A colour that counts as clear. Auto takes pure magenta if it is in all four corners "
             "of an opaque image."},
    {"gamma", FIELD(look.albedo.gamma), .initial = "1", RANGE(0.1, 10),
     .help = "Above 1, dark colours are lifted and keep their hue."},
    {"saturation", FIELD(look.albedo.saturation), .initial = "1", RANGE(0, 10),
     .help = "0 is grey, 1 is as painted, and more is more vivid."},
    {"flatten", FIELD(look.albedo.flatten), .initial = "0", UNIT,
     .help = "Turns gradients, grain and texture into flat areas with clean borders; more gives "
             "fewer and larger ones."},
    {0},
};

const struct setting depth_rows[] = {
    {"far", CHOICE(look.depth.far), .initial = "white", WORDS("white", "black"),
     .help = "Which end of the depth map is far from the viewer. In a map that was found by the "
             "suffix height, it is always black."},
    {"scale", FIELD(look.depth.scale), .initial = "25%", DISTANCE,
     .help = "How deep the scene is, from the near end of the map to the far end. An EXR's "
             "camera says that itself."},
    {"range", FIELD(look.depth.range), .initial = "[0, 1]", RANGE(0, 1000000000),
     .help = "The darkest and brightest values that the map uses; they are stretched to the full "
             "depth. For an EXR they are distances, and [0, 1] is each frame's nearest and "
             "farthest."},
    {"planes", FIELD(look.depth.planes), RANGE(0.000001, 1000000000),
     .help = "The camera's near and far planes, for a perspective Z buffer that must be made "
             "linear first."},
    {0},
};

const struct setting camera_rows[] = {
    {"rotation", FIELD(look.camera.rotation), DEGREES,
     .help = "The camera's rotation in the world, as Blender shows it under XYZ Euler."},
    {"fov", FIELD(look.camera.fov), RANGE(0, 179),
     .help = "Its field of view across the picture's longer side, in degrees; 0 is orthographic."},
    {0},
};
// clang-format on
