/* The outline, the drop shadow, lines, screens and paper. */
#include "preset/settings/rows.h"

// clang-format off
const struct setting ink_rows[] = {
    {"weight", FIELD(look.ink.weight), .initial = "1", RANGE(0, 16),
     .help = "Scales the width of the outline and of every line."},
    {"detail", FIELD(look.ink.detail), .initial = "0", RADIUS,
     .help = "Features up to this size that stand out from the paint round them, such as eyes, get "
             "a flat tone instead of a screen's pattern."},
    {0},
};

const struct setting outline_rows[] = {
    {"width", FIELD(look.outline.width), .initial = "0", RADIUS,
     .help = "How thick the outline is; 0 turns it off."},
    {"place", CHOICE(look.outline.place), .initial = "outside", WORDS("outside", "inside", "center"),
     .help = "Whether it grows the silhouette, covers its edge, or does half of each."},
    {"shape", CHOICE(look.outline.shape), .initial = "round", WORDS("round", "square", "diamond"),
     .help = "The pen. In pixel art, square fills the corners and diamond leaves them open."},
    {"color", FIELD(look.outline.color), .initial = BLACK, .help = "The outline's colour."},
    {"tint", FIELD(look.outline.tint), .initial = "0", UNIT,
     .help = "Mixes that colour towards a dark shade of the art next to it."},
    {"alpha", FIELD(look.outline.alpha), .initial = "0.5", UNIT,
     .help = "The opacity at which the silhouette begins."},
    {"skip", FIELD(look.outline.skip), .initial = "0", UNIT,
     .help = "Art darker than this counts as an outline that is there already, and gets no second "
             "one."},
    {"once", FIELD(look.outline.once), .initial = "false", FLAG,
     .help = "Art whose silhouette is mostly darker than skip gets no outline at all, so the gaps "
             "that its artist left stay open. One answer holds for a whole sheet."},
    {"lit", FIELD(look.outline.lit), .initial = "0", UNIT,
     .help = "How far the outline fades on the side of the first light: by 0.5 to a dark shade "
             "of the art, and by 1 to nothing."},
    {"opacity", FIELD(look.outline.opacity), .initial = "1", UNIT,
     .help = "How opaque the outline is."},
    {0},
};

const struct setting drop_rows[] = {
    {"opacity", FIELD(look.drop.opacity), .initial = "0", UNIT,
     .help = "How strongly the silhouette shows again behind the art; 0 turns it off."},
    {"x", FIELD(look.drop.x), .initial = "1%+1", RANGE(-LIMIT_RADIUS, LIMIT_RADIUS),
     .help = "How far it is moved to the right, in whole pixels."},
    {"y", FIELD(look.drop.y), .initial = "1%+1", RANGE(-LIMIT_RADIUS, LIMIT_RADIUS),
     .help = "How far it is moved down, in whole pixels."},
    {"spread", FIELD(look.drop.spread), .initial = "0", RADIUS,
     .help = "How much it grows on every side. With x and y at 0, that is a sticker's border."},
    {"blur", FIELD(look.drop.blur), .initial = "0", RADIUS,
     .help = "How far its edge fades out."},
    {"color", FIELD(look.drop.color), .initial = BLACK, .help = "Its colour."},
    {0},
};

const struct setting line_rows[] = {
    {"source", CHOICE(look.lines[0].source), .initial = "normal",
     WORDS("normal", "depth", "luminance", "material", "color"),
     .help = "What the lines follow: creases, gaps in depth, painted detail, borders between "
             "materials, or borders between colours. Without the map, these lines are skipped."},
    {"operator", CHOICE(look.lines[0].edge_operator), .initial = "sobel",
     WORDS("sobel", "prewitt", "roberts", "laplacian", "canny", "valley", "step", "pixel"),
     .help = "How edges are found. Canny gives thin, joined lines, valley an inker's strokes that "
             "taper, step whole lines along hard edges and none on curves or gradients, and pixel "
             "the darker side of each border in pixel art."},
    {"threshold", FIELD(look.lines[0].threshold), GAIN,
     .help = "How strong an edge must be to start a line; less gives more lines. Unset, it is 0.3,"
             " or 0.01 for depth and 0.08 for color."},
    {"low", FIELD(look.lines[0].low), GAIN,
     .help = "How weak an edge may be and still continue a line (hysteresis); never above the "
             "threshold. Unset, it is the threshold, or half of it for canny, valley and step."},
    {"min_length", FIELD(look.lines[0].min_length), .initial = "0", SPAN,
     .help = "Shorter strokes are dropped, which clears away specks."},
    {"width", FIELD(look.lines[0].width), .initial = "1", RADIUS,
     .help = "How thick the lines are."},
    {"far", FIELD(look.lines[0].far), .initial = "1", UNIT,
     .help = "The fraction of that width that is left at the far end of the depth map."},
    {"stroke", FIELD(look.lines[0].stroke), .initial = "1.5%+3", RADIUS,
     .help = "With the source color, a dark painted stroke up to this wide is inked solid, instead "
             "of getting a line on each side."},
    {"color", FIELD(look.lines[0].color), .initial = BLACK, .help = "The lines' colour."},
    {"tint", FIELD(look.lines[0].tint), .initial = "0", UNIT,
     .help = "Mixes that colour towards a dark shade of the art under it."},
    {"opacity", FIELD(look.lines[0].opacity), .initial = "1", UNIT,
     .help = "How fully the lines cover the picture."},
    {"calm", FIELD(look.lines[0].calm), .initial = "0", RANGE(0, 8),
     .help = "Keeps lines off textured areas such as fur or gravel: the more edges there are "
             "nearby, the stronger one must be to get a line. Try 2."},
    {"min_basis", FIELD(look.lines[0].min_basis), .initial = "0", SPAN,
     .help = "A frame whose basis is fewer pixels than this gets no such lines, so that a small "
             "sprite stays readable."},
    {"max_basis", FIELD(look.lines[0].max_basis), .initial = "0", SPAN,
     .help = "A frame whose basis is more pixels than this gets no such lines; 0 sets no bound."},
    {0},
};

const struct setting screen_rows[] = {
    {"signal", CHOICE(look.screens[0].signal), .initial = "light",
     WORDS("light", "specular", "fresnel", "luminance", "cyan", "magenta", "yellow", "black"),
     .help = "What decides how much is inked: the smooth light, one of the highlights, or the lit "
             "picture's brightness or one of its process inks."},
    {"from", FIELD(look.screens[0].from), .initial = "0.5", GAIN,
     .help = "The signal at which there is no ink."},
    {"to", FIELD(look.screens[0].to), .initial = "0", GAIN,
     .help = "The signal at which there is the most ink."},
    {"amount", FIELD(look.screens[0].amount), .initial = "1", UNIT,
     .help = "The fraction of the area that the most ink covers."},
    {"pattern", FIELD(look.screens[0].pattern), .initial = "dots",
     WORDS("dots", "lines", "crosshatch", "squares", "bayer", "noise"),
     .help = "The shape of the ink. An image is tiled, and its darkest pixels are inked first."},
    {"size", FIELD(look.screens[0].size), .initial = "8", RANGE(1, LIMIT_RADIUS),
     .is_pitch = true,
     .help = "How far apart the dots or lines are. Bayer takes the nearest power of two, and "
             "noise and images ignore it."},
    {"angle", FIELD(look.screens[0].angle), .initial = "45", DEGREES,
     .help = "Which way the screen's rows run. Bayer, noise and images ignore it."},
    {"steps", FIELD(look.screens[0].steps), .initial = "0", RANGE(0, 256),
     .help = "Rounds the ink to this many flat tones, like cut screentone; 0 is a gradient."},
    {"jitter", FIELD(look.screens[0].jitter), .initial = "0", RANGE(0, 4),
     .help = "Makes the rows sway, swell and thin, as hand hatching does. Bayer, noise and images "
             "ignore it."},
    {"color", FIELD(look.screens[0].color), .initial = BLACK, .help = "The ink's colour."},
    {"opacity", FIELD(look.screens[0].opacity), .initial = "1", UNIT,
     .help = "How strongly the ink shows."},
    {"blend", CHOICE(look.screens[0].blend), .initial = "multiply", WORDS("multiply", "over", "add"),
     .help = "The ink darkens the picture, covers it, or lightens it."},
    {"min_basis", FIELD(look.screens[0].min_basis), .initial = "0", SPAN,
     .help = "A frame whose basis is fewer pixels than this gets a flat tone instead of the "
             "pattern."},
    {"max_basis", FIELD(look.screens[0].max_basis), .initial = "0", SPAN,
     .help = "A frame whose basis is more pixels than this gets no such screen; 0 sets no bound."},
    {0},
};

const struct setting paper_rows[] = {
    {"amount", FIELD(look.paper.amount), .initial = "0", UNIT,
     .help = "How far the lit picture gives way to paper; 1 leaves only ink."},
    {"color", FIELD(look.paper.color), .initial = WHITE, .help = "The paper's colour."},
    {0},
};
// clang-format on
