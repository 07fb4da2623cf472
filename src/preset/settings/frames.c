/* How a sheet is cut. */
#include "preset/settings/rows.h"

// clang-format off
const struct setting frames_rows[] = {
    {"grid", FIELD(grid.grid), RANGE(1, LIMIT_IMAGE_SIDE),
     .help = "Cuts the image into frames of this size, as --grid does. It unsets frames.cells."},
    {"cells", FIELD(grid.cells), RANGE(1, LIMIT_IMAGE_SIDE),
     .help = "Cuts the image into this many columns and rows, as --cells does. It unsets "
             "frames.grid."},
    {"margin", FIELD(grid.margin), .initial = "0", SPAN,
     .help = "The pixels between a grid and the edge of the image."},
    {"spacing", FIELD(grid.spacing), .initial = "0", SPAN,
     .help = "The pixels between the frames of a grid."},
    {"basis", FIELD(look.frames.basis), .initial = "auto", WORDS("auto"),
     RANGE(1, LIMIT_IMAGE_SIDE),
     .help = "The size that percentages such as an outline's width refer to. Auto is the frame's "
             "longer side or, in an uncut sheet, that of its largest sprite."},
    {"pad", FIELD(look.frames.pad), .initial = "0", WORDS("auto"), RADIUS,
     .help = "Grows each frame on all sides, as --pad does. Auto makes the room that the outline "
             "and any glow or drop shadow need."},
    {"edge", CHOICE(look.frames.edge), .initial = "auto", WORDS("auto", "closed", "open", "wrap"),
     .help = "Beyond a closed frame all is clear, so art that touches its edge is outlined there. "
             "Beyond an open one the art goes on, as in tiles. With wrap the frame repeats, as a "
             "seamless texture does."},
    {"shrink", FIELD(look.frames.shrink), .initial = "1", RANGE(1, 64),
     .help = "Makes the art and its maps this many times smaller before shading, so lines stay "
             "thin. Without antialiasing each pixel takes its commonest colour and a hard "
             "alpha."},
    {0},
};
// clang-format on
