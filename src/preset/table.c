#include "preset/table.h"

#include "preset/preset.h"

/* A row's type follows from its field's, so the two cannot disagree. Enums are unsigned. */
// clang-format off
#define FIELD(field)                                                                       \
    .offset = offsetof(struct settings, field),                                            \
    .size = sizeof ((struct settings *)0)->field,                                          \
    .type = _Generic(((struct settings *)0)->field,                                        \
        bool: SETTING_FLAG, float: SETTING_NUMBER, int: SETTING_INTEGER,                   \
        unsigned: SETTING_CHOICE, float *: SETTING_INTERVAL, char *: SETTING_PATH,         \
        struct color: SETTING_COLOR, struct optional_color: SETTING_OPTIONAL_COLOR,        \
        struct length: SETTING_LENGTH, struct auto_length: SETTING_AUTO_LENGTH,            \
        struct extent: SETTING_EXTENT, struct pattern: SETTING_PATTERN,                    \
        struct palette_choice: SETTING_PALETTE)
#define GROUP(rows) .type = SETTING_GROUP, .members = (rows)
#define LIST(rows, array, count, fewest)                                                   \
    .type = SETTING_LIST, .members = (rows), RANGE(fewest, LIMIT_LIST_ENTRIES),            \
    .size = sizeof *((struct settings *)0)->array,                                         \
    .count_offset = offsetof(struct settings, count)
#define RANGE(least, most) .min = (least), .max = (most)
#define WORDS(...) .words = (const char *const[]){__VA_ARGS__, NULL}
#define FLAG WORDS("false", "true")
#define UNIT RANGE(0, 1)
#define GAIN RANGE(0, 100)
#define DEGREES RANGE(-3600, 3600)
#define REACH RANGE(0, LIMIT_RADIUS)
#define SPAN RANGE(0, LIMIT_IMAGE_SIDE)
#define DISTANCE RANGE(0, 1000000)
#define POSITION RANGE(-1000000, 1000000)
#define BLACK "#000000"
#define WHITE "#ffffff"

static const struct setting normal[] = {
    {"green", FIELD(look.normal.green), .initial = "auto", WORDS("auto", "up", "down"),
     .help = "Which way a surface faces where the map's green is bright. Auto is up, unless the "
             "slopes in the map clearly say down."},
    {"red", FIELD(look.normal.red), .initial = "right", WORDS("right", "left"),
     .help = "Which way a surface faces where the map's red is bright."},
    {"z", FIELD(look.normal.z), .initial = "rebuild", WORDS("rebuild", "read"),
     .help = "Rebuild works out from red and green how far a surface faces the viewer, as 2D "
             "engines do. Read takes it from blue."},
    {"strength", FIELD(look.normal.strength), .initial = "1", GAIN,
     .help = "Above 1 the relief is steeper, and below 1 flatter."},
    {"smooth", FIELD(look.normal.smooth), .initial = "0", REACH,
     .help = "The sigma of a blur that calms the ragged edges of bands. Lines still see the sharp "
             "normals."},
    {"missing", FIELD(look.normal.missing), .initial = "generate",
     WORDS("generate", "flat", "error"),
     .help = "What to do without a normal map. Generate makes one from the depth map, or else by "
             "inflating the silhouette."},
    {"bevel", FIELD(look.normal.bevel), .initial = "25%", SPAN,
     .help = "How far inwards from its edge an inflated silhouette is rounded."},
    {"relief", FIELD(look.normal.relief), .initial = "0", RANGE(-100, 100),
     .help = "How much the bright parts of the albedo stand out in generated normals."},
    {"space", FIELD(look.normal.space), .initial = "auto", WORDS("auto", "sheet", "sprite"),
     .help = "In a rotated atlas frame, whether the packer turned the vectors with the pixels "
             "(sheet) or left their values alone (sprite). auto is sheet unless the map clearly says "
"otherwise; one line then says so."},
    {0},
};

static const struct setting albedo[] = {
    {"gamma", FIELD(look.albedo.gamma), .initial = "1", RANGE(0.1, 10),
     .help = "Above 1, dark colours are lifted and keep their hue."},
    {"saturation", FIELD(look.albedo.saturation), .initial = "1", RANGE(0, 10),
     .help = "0 is grey, 1 is as painted, and more is more vivid."},
    {0},
};

static const struct setting depth[] = {
    {"far", FIELD(look.depth.far), .initial = "white", WORDS("white", "black"),
     .help = "Which end of the depth map is far from the viewer. In a map that was found by the "
             "suffix height, it is always black."},
    {"scale", FIELD(look.depth.scale), .initial = "25%", DISTANCE,
     .help = "How deep the scene is, from the near end of the map to the far end."},
    {"range", FIELD(look.depth.range), .initial = "[0, 1]", UNIT,
     .help = "The stored values that are stretched to the whole depth."},
    {"planes", FIELD(look.depth.planes), RANGE(0.000001, 1000000000),
     .help = "The camera's near and far planes, for a perspective Z buffer that must be made "
             "linear first."},
    {0},
};

static const struct setting light[] = {
    {"type", FIELD(look.lights[0].type), .initial = "directional",
     WORDS("directional", "point", "spot"),
     .help = "A distant sun, a lamp at a place in the frame, or such a lamp with a cone."},
    {"color", FIELD(look.lights[0].color), .initial = WHITE,
     .help = "Tints what this light adds to the first band."},
    {"energy", FIELD(look.lights[0].energy), .initial = "1", GAIN,
     .help = "A stronger light pushes the bright bands further round a form."},
    {"height", FIELD(look.lights[0].height), .initial = "50%", POSITION,
     .help = "How far the light is in front of the picture; below 0 it is behind. Of a "
             "directional light, it counts only for fake depth."},
    {"azimuth", FIELD(look.lights[0].azimuth), .initial = "135", DEGREES,
     .help = "The side that a directional light comes from: 0 is the right, and 90 the top."},
    {"elevation", FIELD(look.lights[0].elevation), .initial = "45", RANGE(-90, 90),
     .help = "At 90 a directional light shines from the viewer, at 0 it grazes the picture, and "
             "below 0 it shines from behind."},
    {"x", FIELD(look.lights[0].x), .initial = "25%", POSITION,
     .help = "Where a point or spot light is, from the frame's left edge."},
    {"y", FIELD(look.lights[0].y), .initial = "25%", POSITION,
     .help = "Where a point or spot light is, from the frame's top edge."},
    {"radius", FIELD(look.lights[0].radius), .initial = "0", DISTANCE,
     .help = "How far away a point or spot light has died out; with 0 it never does."},
    {"aim_x", FIELD(look.lights[0].aim_x), .initial = "50%", POSITION,
     .help = "What a spot light points at, from the frame's left edge."},
    {"aim_y", FIELD(look.lights[0].aim_y), .initial = "50%", POSITION,
     .help = "What a spot light points at, from the frame's top edge."},
    {"angle", FIELD(look.lights[0].angle), .initial = "40", RANGE(0, 360),
     .help = "The whole width of a spot light's cone, in degrees."},
    {"soft", FIELD(look.lights[0].soft), .initial = "10", RANGE(0, 180),
     .help = "Over how many degrees the edge of that cone fades."},
    {0},
};

static const struct setting band[] = {
    {"from", FIELD(look.bands[0].from), .initial = "0.5", GAIN,
     .help = "The amount of light at which this band begins. The first band needs none."},
    {"soft", FIELD(look.bands[0].soft), .initial = "0", GAIN,
     .help = "Over how much more light it fades in; 0 is a hard edge."},
    {"level", FIELD(look.bands[0].level), .initial = "1", GAIN,
     .help = "How bright the band is; 1 leaves the albedo as painted."},
    {"color", FIELD(look.bands[0].color), .initial = WHITE,
     .help = "Tints the band, as for a cool shadow or a warm highlight."},
    {"shrink", FIELD(look.bands[0].shrink), .initial = "0", RANGE(0, 1000),
     .help = "How fast the band tightens, as under a spotlight, while a light rises past "
             "height.threshold."},
    {0},
};

static const struct setting shading[] = {
    {"model", FIELD(look.shading.model), .initial = "bands", WORDS("bands", "godot"),
     .help = "Godot lights the picture as the 2D Cel / Toon Shader v2 +Plus does in Godot 3."},
    {"combine", FIELD(look.shading.combine), .initial = "each", WORDS("each", "sum"),
     .help = "Each light makes bands of its own, which overlap, or their sum makes one set."},
    {"wrap", FIELD(look.shading.wrap), .initial = "0", UNIT,
     .help = "Carries light round to the far side of a form: 0 is Lambert, 1 half-Lambert."},
    {"blend", FIELD(look.shading.blend), .initial = "0", GAIN,
     .help = "Adds this much smooth light, so that a band is not quite flat."},
    {"albedo", FIELD(look.shading.albedo), .initial = "1", UNIT,
     .help = "How much of the albedo shows; 0 paints in the bands' colours alone."},
    {"ramp", FIELD(look.shading.ramp),
     .help = "An image whose first row, from dark on the left to lit on the right, replaces the "
             "bands."},
    {"signal", FIELD(look.shading.signal), .initial = "lights", WORDS("lights", "value"),
     .help = "Value bands a picture that is lit already, by its own brightness."},
    {0},
};

static const struct setting ambient[] = {
    {"color", FIELD(look.ambient.color), .initial = BLACK,
     .help = "The light that reaches every pixel."},
    {"tint", FIELD(look.ambient.tint), .initial = WHITE,
     .help = "Multiplies that colour, so that a scene and a sprite can each set their part."},
    {"mode", FIELD(look.ambient.mode), .initial = "floor", WORDS("floor", "add"),
     .help = "Floor lifts only what is darker than the ambient light; add brightens everything."},
    {0},
};

static const struct setting height[] = {
    {"object", FIELD(look.height.object), .initial = "0", POSITION,
     .help = "How high the sprite stands; it is taken off the height of every light."},
    {"threshold", FIELD(look.height.threshold), .initial = "0", DISTANCE,
     .help = "A light higher than this above the sprite starts to fade and its bands to shrink."},
    {"fade", FIELD(look.height.fade), .initial = "0", DISTANCE,
     .help = "How far past the threshold a light has faded out; with 0 it does not fade."},
    {"min_scale", FIELD(look.height.min_scale), .initial = "0.2", GAIN,
     .help = "The scale that --json reports for a sprite at height -2048. No pixel changes."},
    {"max_scale", FIELD(look.height.max_scale), .initial = "2", GAIN,
     .help = "The scale that --json reports for a sprite at height 2048. No pixel changes."},
    {0},
};

static const struct setting rim[] = {
    {"thickness", FIELD(look.rim.thickness), .initial = "0", REACH,
     .help = "How far the rim reaches inwards; 0 turns it off."},
    {"intensity", FIELD(look.rim.intensity), .initial = "0.5", GAIN,
     .help = "How much light the rim adds."},
    {"color", FIELD(look.rim.color), .initial = WHITE,
     .help = "The rim's colour, which each light's own colour tints."},
    {"side", FIELD(look.rim.side), .initial = "light", WORDS("light", "all"),
     .help = "Only the edges that face a light get a rim, or all of them."},
    {"diagonals", FIELD(look.rim.diagonals), .initial = "false", FLAG,
     .help = "A rim on all sides looks for the edge in eight directions, not four, which keeps "
             "its thickness on slopes."},
    {0},
};

static const struct setting specular[] = {
    {"strength", FIELD(look.specular.strength), .initial = "0", GAIN,
     .help = "How bright the highlight is; 0 turns it off. A specular map scales it."},
    {"smoothness", FIELD(look.specular.smoothness), .initial = "0.5", UNIT,
     .help = "A smoother surface has a smaller highlight."},
    {"from", FIELD(look.specular.from), .initial = "0.5", GAIN,
     .help = "The amount of reflected light at which the highlight begins."},
    {"soft", FIELD(look.specular.soft), .initial = "0", GAIN,
     .help = "Over how much more it fades in; 0 is a hard edge."},
    {"color", FIELD(look.specular.color), .initial = WHITE, .help = "The highlight's colour."},
    {0},
};

static const struct setting fresnel[] = {
    {"strength", FIELD(look.fresnel.strength), .initial = "0", GAIN,
     .help = "How bright the crescent is; 0 turns it off."},
    {"from", FIELD(look.fresnel.from), .initial = "0.35", GAIN,
     .help = "How far a lit surface must turn away from the viewer; more is a thinner crescent."},
    {"soft", FIELD(look.fresnel.soft), .initial = "0", GAIN,
     .help = "Over how much more it fades in; 0 is a hard edge."},
    {"color", FIELD(look.fresnel.color), .initial = WHITE, .help = "The crescent's colour."},
    {0},
};

static const struct setting shadows[] = {
    {"cast", FIELD(look.shadows.cast), .initial = "false", FLAG,
     .help = "Near parts throw hard shadows on what lies behind them. A directional light at or "
             "below the horizon throws none."},
    {"length", FIELD(look.shadows.length), .initial = "25%", SPAN,
     .help = "The longest shadow that is drawn."},
    {"bias", FIELD(look.shadows.bias), .initial = "1", SPAN,
     .help = "How far something must rise into a ray to block it. Raise it if lit surfaces are "
             "speckled."},
    {0},
};

static const struct setting fog[] = {
    {"strength", FIELD(look.fog.strength), .initial = "0", UNIT,
     .help = "How much the thickest fog hides; 0 turns it off."},
    {"color", FIELD(look.fog.color), .initial = WHITE, .help = "What far things fade towards."},
    {"near", FIELD(look.fog.near), .initial = "0", UNIT,
     .help = "The depth at which the fog begins; 0 is the nearest."},
    {"far", FIELD(look.fog.far), .initial = "1", UNIT,
     .help = "The depth at which it is thickest; 1 is the farthest."},
    {"steps", FIELD(look.fog.steps), .initial = "4", RANGE(0, 256),
     .help = "In how many flat layers it thickens; 0 is smooth."},
    {0},
};

static const struct setting glow[] = {
    {"strength", FIELD(look.glow.strength), .initial = "0", GAIN,
     .help = "How bright the glow is; 0 turns it off."},
    {"threshold", FIELD(look.glow.threshold), .initial = "0.8", GAIN,
     .help = "What is brighter than this glows, as does the emission map."},
    {"radius", FIELD(look.glow.radius), .initial = "8", REACH,
     .help = "How far the glow spreads, past the silhouette too."},
    {0},
};

static const struct setting outline[] = {
    {"width", FIELD(look.outline.width), .initial = "0", REACH,
     .help = "How thick the outline is; 0 turns it off."},
    {"place", FIELD(look.outline.place), .initial = "outside", WORDS("outside", "inside", "center"),
     .help = "Whether it grows the silhouette, covers its edge, or does half of each."},
    {"shape", FIELD(look.outline.shape), .initial = "round", WORDS("round", "square", "diamond"),
     .help = "The pen. In pixel art, square fills the corners and diamond leaves them open."},
    {"color", FIELD(look.outline.color), .initial = BLACK, .help = "The outline's colour."},
    {"tint", FIELD(look.outline.tint), .initial = "0", UNIT,
     .help = "Mixes that colour towards a dark shade of the art next to it."},
    {"alpha", FIELD(look.outline.alpha), .initial = "0.5", UNIT,
     .help = "The opacity at which the silhouette begins."},
    {"skip", FIELD(look.outline.skip), .initial = "0", UNIT,
     .help = "No outline is drawn next to art darker than this, which has one already."},
    {0},
};

static const struct setting line[] = {
    {"source", FIELD(look.lines[0].source), .initial = "normal",
     WORDS("normal", "depth", "luminance", "material"),
     .help = "Lines follow creases, gaps in depth, painted detail, or the borders between "
             "materials. A layer whose map is absent is skipped."},
    {"operator", FIELD(look.lines[0].edge_operator), .initial = "sobel",
     WORDS("sobel", "prewitt", "roberts", "laplacian", "canny", "valley"),
     .help = "How edges are found. Canny gives thin, joined lines, and valley an inker's strokes "
             "that taper; between materials, both give plain borders."},
    {"threshold", FIELD(look.lines[0].threshold), GAIN,
     .help = "How big a step starts a line; less gives more lines. Unset, it is 0.3, or 0.01 for "
             "depth."},
    {"low", FIELD(look.lines[0].low), GAIN,
     .help = "How small a step carries on a line that has started; never above the threshold. "
             "Unset, it is the threshold, or half of it for canny and valley."},
    {"min_length", FIELD(look.lines[0].min_length), .initial = "0", SPAN,
     .help = "Shorter strokes are dropped, which clears away specks."},
    {"width", FIELD(look.lines[0].width), .initial = "1", REACH,
     .help = "How thick the lines are."},
    {"color", FIELD(look.lines[0].color), .initial = BLACK, .help = "The lines' colour."},
    {"tint", FIELD(look.lines[0].tint), .initial = "0", UNIT,
     .help = "Mixes that colour towards a dark shade of the art under it."},
    {"opacity", FIELD(look.lines[0].opacity), .initial = "1", UNIT,
     .help = "How fully the lines cover the picture."},
    {"calm", FIELD(look.lines[0].calm), .initial = "0", RANGE(0, 8),
     .help = "Makes lines follow forms, not grain: where the neighbourhood is busy with marks, "
             "both thresholds rise by this many times its mean answer, with each answer "
             "counted up to the threshold. Try 2."},
    {"min_basis", FIELD(look.lines[0].min_basis), .initial = "0", SPAN,
     .help = "A frame whose basis is fewer pixels than this gets no such lines, so that a small "
             "sprite stays readable."},
    {"max_basis", FIELD(look.lines[0].max_basis), .initial = "0", SPAN,
     .help = "A frame whose basis is more pixels than this gets no such lines; 0 sets no bound."},
    {0},
};

static const struct setting screen[] = {
    {"signal", FIELD(look.screens[0].signal), .initial = "light",
     WORDS("light", "specular", "fresnel", "luminance", "cyan", "magenta", "yellow", "black"),
     .help = "What decides how much is inked: the smooth light, one of the highlights, or the lit "
             "picture's brightness or one of its process inks."},
    {"from", FIELD(look.screens[0].from), .initial = "0.5", GAIN,
     .help = "The signal at which there is no ink."},
    {"to", FIELD(look.screens[0].to), .initial = "0", GAIN,
     .help = "The signal at which there is the most ink."},
    {"amount", FIELD(look.screens[0].amount), .initial = "1", UNIT,
     .help = "The share of the area that the most ink covers."},
    {"pattern", FIELD(look.screens[0].pattern), .initial = "dots",
     WORDS("dots", "lines", "crosshatch", "squares", "bayer", "noise"),
     .help = "The shape of the ink. An image is tiled, and its darkest pixels are inked first."},
    {"size", FIELD(look.screens[0].size), .initial = "8", RANGE(1, LIMIT_RADIUS),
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
    {"blend", FIELD(look.screens[0].blend), .initial = "multiply", WORDS("multiply", "over", "add"),
     .help = "The ink darkens the picture, covers it, or lightens it."},
    {"min_basis", FIELD(look.screens[0].min_basis), .initial = "0", SPAN,
     .help = "A frame whose basis is fewer pixels than this gets a flat tone instead of the "
             "pattern."},
    {"max_basis", FIELD(look.screens[0].max_basis), .initial = "0", SPAN,
     .help = "A frame whose basis is more pixels than this gets no such screen; 0 sets no bound."},
    {0},
};

static const struct setting paper[] = {
    {"amount", FIELD(look.paper.amount), .initial = "0", UNIT,
     .help = "How far the lit picture gives way to paper; 1 leaves only ink."},
    {"color", FIELD(look.paper.color), .initial = WHITE, .help = "The paper's colour."},
    {0},
};

static const struct setting palette[] = {
    {"colors", FIELD(look.palette.colors), WORDS("albedo"),
     .help = "Each pixel becomes the nearest of these colours. Albedo keeps to those that the art "
             "has, and needs art of at most 256."},
    {"dither", FIELD(look.palette.dither), .initial = "0", UNIT,
     .help = "How much an ordered pattern mixes the palette's colours to stand for others."},
    {0},
};

static const struct setting frames[] = {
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
     .help = "The length that widths and sizes are shares of. Auto is the frame's longer side or, "
             "in an uncut sheet, its longest piece of art."},
    {"pad", FIELD(look.frames.pad), .initial = "0", WORDS("auto"), REACH,
     .help = "Grows each frame on all sides, as --pad does. Auto makes the room that the outline "
             "and the glow need."},
    {"edge", FIELD(look.frames.edge), .initial = "auto", WORDS("auto", "closed", "open"),
     .help = "Beyond a closed frame all is clear, so art that touches its edge is outlined there. "
             "Beyond an open one the art goes on, as in tiles."},
    {0},
};

static const struct setting output[] = {
    {"layer", FIELD(look.output.layer), .initial = "final",
     WORDS("final", "light", "lines", "halftone", "normal"),
     .help = "The finished picture, or one stage alone for compositing. Light includes the rim "
             "and the highlights, and lines the outline."},
    {"bleed", FIELD(look.output.bleed), .initial = "1", REACH,
     .help = "Spreads edge colours this many pixels under alpha 0, so that an engine's filtering "
             "shows no dark fringe."},
    {"premultiply", FIELD(look.output.premultiply), .initial = "false", FLAG,
     .help = "Multiplies the colours by alpha."},
    {"background", FIELD(look.output.background),
     .help = "Lays the picture on this colour. Unset, a PNG stays clear and a JPEG is on white."},
    {"format", FIELD(encode.format), .initial = "auto", WORDS("auto", "png", "jpeg"),
     .help = "Auto is PNG, unless the output's name ends in .jpg or .jpeg."},
    {"compression", FIELD(encode.compression), .initial = "default",
     WORDS("fast", "default", "best"),
     .help = "Trades time for a smaller PNG. The pixels are the same."},
    {"quality", FIELD(encode.quality), .initial = "92", RANGE(1, 100),
     .help = "Trades size for a more faithful JPEG."},
    {0},
};

static const struct setting top[] = {
    {"antialias", FIELD(look.antialias), .initial = "true", FLAG,
     .help = "Smooths the edges of bands, highlights, shadows and ink over one pixel. Turn it off "
             "for pixel art, and no blended pixel is made."},
    {"normal", GROUP(normal), .help = "How the normal map is read, or made."},
    {"albedo", GROUP(albedo), .help = "Changes to the art's colours before they are lit."},
    {"depth", GROUP(depth), .help = "How the depth map is read."},
    {"lights", LIST(light, look.lights, look.light_count, 0), .initial = "[{}]",
     .help = "The lights that shine on each frame."},
    {"bands", LIST(band, look.bands, look.band_count, 1),
     .initial = "[{\"level\": 0.45}, {\"from\": 0.35, \"level\": 0.75}, {\"from\": 0.65}]",
     .help = "The flat tones that light is cut into, from the shadow up."},
    {"shading", GROUP(shading), .help = "How light becomes colour."},
    {"ambient", GROUP(ambient), .help = "Light from no direction."},
    {"height", GROUP(height), .help = "Fake depth: lights fade and tighten as they rise."},
    {"rim", GROUP(rim), .help = "A strip of light inside the silhouette."},
    {"specular", GROUP(specular), .help = "A flat highlight where a light is mirrored."},
    {"fresnel", GROUP(fresnel), .help = "A crescent of light on the lit side of each form."},
    {"shadows", GROUP(shadows), .help = "Shadows cast by the depth map."},
    {"fog", GROUP(fog), .help = "Haze over what the depth map says is far."},
    {"glow", GROUP(glow), .help = "Bloom round what is bright."},
    {"outline", GROUP(outline), .help = "The line round the silhouette."},
    {"lines", LIST(line, look.lines, look.line_count, 0), .initial = "[]",
     .help = "Layers of lines inside the silhouette."},
    {"halftone", LIST(screen, look.screens, look.screen_count, 0), .initial = "[]",
     .help = "Screens of dots or hatching, inked in order."},
    {"paper", GROUP(paper), .help = "Blank paper for the screens and lines to be inked on."},
    {"palette", GROUP(palette), .help = "A fixed set of colours for the output."},
    {"frames", GROUP(frames), .help = "How a sheet is cut into frames, each baked as if alone."},
    {"output", GROUP(output), .help = "What is written."},
    {0},
};
// clang-format on

const struct setting settings_root = {.name = "", GROUP(top)};
