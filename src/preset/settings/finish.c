/* Glow, the palette and the file. */
#include "preset/settings/rows.h"

// clang-format off
const struct setting glow_rows[] = {
    {"strength", FIELD(look.glow.strength), .initial = "0", GAIN,
     .help = "How bright the glow is; 0 turns it off."},
    {"threshold", FIELD(look.glow.threshold), .initial = "0.8", GAIN,
     .help = "What is brighter than this glows, as does the emission map."},
    {"radius", FIELD(look.glow.radius), .initial = "8", RADIUS,
     .help = "How far the glow spreads, past the silhouette too."},
    {0},
};

const struct setting palette_rows[] = {
    {"colors", FIELD(look.palette.colors), WORDS("albedo"), RANGE(2, LIMIT_PALETTE_COLORS),
     .help = "Each pixel becomes the nearest of these colours. A number chooses that many from the "
             "baked picture, once for a whole sheet or animation. Albedo keeps to those that the "
             "art has, and needs art of at most 256."},
    {"dither", FIELD(look.palette.dither), .initial = "0", UNIT,
     .help = "How much an ordered pattern mixes the palette's colours to stand for others."},
    {"ramps", FIELD(look.palette.ramps), .initial = "false", FLAG,
     .help = "Light moves a pixel along the ramp of its own colour, skin to darker skin, and never "
             "to another material's. Only the lightness of the bands then counts. Ramps are found "
             "among the palette's colours or, without one, the art's, where each may gain a colour "
             "at either end."},
    {0},
};

const struct setting output_rows[] = {
    {"layer", CHOICE(look.output.layer), .initial = "final",
     WORDS("final", "light", "lines", "halftone", "normal", "shadow", "highlight"),
     .help = "The finished picture, or one stage alone for compositing. Light includes the rim "
             "and the highlights, and lines the outline. The albedo times shadow, plus highlight, "
             "is the lit picture."},
    {"bleed", FIELD(look.output.bleed), .initial = "1", RADIUS,
     .help = "Spreads edge colours this many pixels under alpha 0, so that an engine's filtering "
             "shows no dark fringe."},
    {"premultiply", FIELD(look.output.premultiply), .initial = "false", FLAG,
     .help = "Multiplies the colours by alpha."},
    {"background", FIELD(look.output.background),
     .help = "Lays the picture on this colour. Unset, a PNG stays clear and a JPEG is on white."},
    {"zoom", FIELD(look.output.zoom), .initial = "1", RANGE(1, 64),
     .help = "Enlarges the finished picture this many times, by whole pixels."},
    {"dpi", FIELD(look.output.dpi), .initial = "0", RANGE(0, 100000),
     .help = "Pixels to an inch, for lengths in mm and screens in lpi; 0 takes the input's."},
    {"format", CHOICE(encode.format), .initial = "auto", .words = output_format_words,
     .help = "Auto goes by the extension of the output's name, and is PNG where that says nothing."},
    {"compression", CHOICE(encode.compression), .initial = "default",
     WORDS("fast", "default", "best"),
     .help = "Trades time for a smaller PNG, APNG or WebP. The pixels are the same."},
    {"quality", FIELD(encode.quality), .initial = "92", RANGE(1, 100),
     .help = "Trades size for a more faithful JPEG or lossy WebP."},
    {"lossless", FIELD(encode.lossless), .initial = "true", FLAG,
     .help = "Whether a WebP keeps every pixel. If not, quality sets how close it comes."},
    {0},
};
// clang-format on
