/* Lights, bands and what is added to them. */
#include "preset/settings/rows.h"

// clang-format off
const struct setting light_rows[] = {
    {"type", CHOICE(look.lights[0].type), .initial = "directional",
     WORDS("directional", "point", "spot"),
     .help = "A distant sun, a lamp at a place in the frame, or such a lamp with a cone."},
    {"color", FIELD(look.lights[0].color), .initial = WHITE,
     .help = "Tints what this light adds to the first band."},
    {"energy", FIELD(look.lights[0].energy), .initial = "1", GAIN,
     .help = "A stronger light pushes the bright bands further round a form."},
    {"height", FIELD(look.lights[0].height), .initial = "50%", POSITION,
     .help = "How far the light is in front of the picture; below 0 it is behind. Of a "
             "directional light, it counts only under the height settings."},
    {"azimuth", FIELD(look.lights[0].azimuth), .initial = "135", DEGREES,
     .help = "The side that a directional light comes from: 0 is the right, and 90 the top."},
    {"elevation", FIELD(look.lights[0].elevation), .initial = "45", RANGE(-90, 90),
     .help = "At 90 a directional light shines from the viewer, at 0 it grazes the picture, and "
             "below 0 it shines from behind."},
    {"space", CHOICE(look.lights[0].space), .initial = "view", WORDS("view", "world"),
     .help = "With world and an EXR, a directional light stays put while the camera turns: its "
             "azimuth runs from Blender's X axis towards Y, and its elevation up from the ground."},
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

// NOLINTBEGIN(bugprone-macro-parentheses): the argument names a field
#define BAND_ROWS(band)                                                                            \
    {"from", FIELD(band.from), .initial = "0.5", GAIN,                                             \
     .help = "The amount of light at which this band begins. The first band needs none."},         \
    {"soft", FIELD(band.soft), .initial = "0", GAIN,                                               \
     .help = "Over how much more light it fades in; 0 is a hard edge."},                           \
    {"level", FIELD(band.level), .initial = "1", GAIN,                                             \
     .help = "How bright the band is; 1 leaves the albedo as painted."},                           \
    {"color", FIELD(band.color), .initial = WHITE,                                                 \
     .help = "Tints the band, as for a cool shadow or a warm highlight."},                         \
    {"shrink", FIELD(band.shrink), .initial = "0", RANGE(0, 1000),                                 \
     .help = "How fast the band tightens, as under a spotlight, while a light rises past "         \
             "height.threshold."}
// NOLINTEND(bugprone-macro-parentheses)

const struct setting band_rows[] = {BAND_ROWS(look.bands[0]), {0}};

const struct setting shading_rows[] = {
    {"model", CHOICE(look.shading.model), .initial = "bands", WORDS("bands", "godot"),
     .help = "Godot lights the picture as the 2D Cel / Toon Shader v2 +Plus does in Godot 3."},
    {"combine", CHOICE(look.shading.combine), .initial = "each", WORDS("each", "sum"),
     .help = "With each, every light makes its own overlapping bands. With sum, the lights are "
             "added up and make one set."},
    {"wrap", FIELD(look.shading.wrap), .initial = "0", UNIT,
     .help = "Carries light round to the far side of a form: 0 is Lambert, 1 half-Lambert."},
    {"blend", FIELD(look.shading.blend), .initial = "0", GAIN,
     .help = "Adds this much smooth light, so that a band is not quite flat."},
    {"albedo", FIELD(look.shading.albedo), .initial = "1", UNIT,
     .help = "How much of the albedo shows; 0 paints in the bands' colours alone."},
    {"ramp", FIELD(look.shading.ramp),
     .help = "An image whose first row, from dark on the left to lit on the right, replaces the "
             "bands."},
    {"signal", CHOICE(look.shading.signal), .initial = "lights", WORDS("lights", "value"),
     .help = "What is cut into bands: the light from the lights or, for a picture that is shaded "
             "already, its own brightness (value)."},
    {"mix", CHOICE(look.shading.mix), .initial = "multiply", WORDS("multiply", "perceptual"),
     .help = "How a band colours the albedo. Perceptual changes its lightness and turns its hue, "
             "as a painter would, so that yellow is shaded orange and white a cool grey."},
    {"clean", FIELD(look.shading.clean), .initial = "false", FLAG,
     .help = "Leaves no band or highlight as a lone pixel or a one-pixel tooth; for pixel art."},
    {0},
};

const struct setting ambient_rows[] = {
    {"color", FIELD(look.ambient.color), .initial = BLACK,
     .help = "The light that reaches every pixel."},
    {"tint", FIELD(look.ambient.tint), .initial = WHITE,
     .help = "Multiplies that colour, so that a scene and a sprite can each set their part."},
    {"mode", CHOICE(look.ambient.mode), .initial = "floor", WORDS("floor", "add"),
     .help = "Floor lifts only what is darker than the ambient light; add brightens everything."},
    {0},
};

const struct setting height_rows[] = {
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

const struct setting rim_rows[] = {
    {"thickness", FIELD(look.rim.thickness), .initial = "0", RADIUS,
     .help = "How wide the rim light is, from the edge inwards; 0 turns it off."},
    {"intensity", FIELD(look.rim.intensity), .initial = "0.5", GAIN,
     .help = "How much light the rim adds."},
    {"color", FIELD(look.rim.color), .initial = WHITE,
     .help = "The rim's colour, which each light's own colour tints."},
    {"side", CHOICE(look.rim.side), .initial = "light", WORDS("light", "all"),
     .help = "Only the edges that face a light get a rim, or all of them."},
    {"diagonals", FIELD(look.rim.diagonals), .initial = "false", FLAG,
     .help = "A rim on all sides looks for the edge in eight directions, not four, which keeps "
             "its thickness on slopes."},
    {0},
};

const struct setting specular_rows[] = {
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

const struct setting fresnel_rows[] = {
    {"strength", FIELD(look.fresnel.strength), .initial = "0", GAIN,
     .help = "How bright the crescent is; 0 turns it off."},
    {"from", FIELD(look.fresnel.from), .initial = "0.35", GAIN,
     .help = "How far a lit surface must turn away from the viewer; more is a thinner crescent."},
    {"soft", FIELD(look.fresnel.soft), .initial = "0", GAIN,
     .help = "Over how much more it fades in; 0 is a hard edge."},
    {"color", FIELD(look.fresnel.color), .initial = WHITE, .help = "The crescent's colour."},
    {0},
};

static const struct setting material_band_rows[] = {BAND_ROWS(look.materials[0].bands[0]), {0}};

static const struct setting material_specular_rows[] = {
    {"strength", FIELD(look.materials[0].specular.strength), GAIN,
     .help = "Overrides specular.strength."},
    {"smoothness", FIELD(look.materials[0].specular.smoothness), UNIT,
     .help = "Overrides specular.smoothness."},
    {"from", FIELD(look.materials[0].specular.from), GAIN, .help = "Overrides specular.from."},
    {"soft", FIELD(look.materials[0].specular.soft), GAIN, .help = "Overrides specular.soft."},
    {"color", FIELD(look.materials[0].specular.color), .help = "Overrides specular.color."},
    {0},
};

const struct setting material_rows[] = {
    {"id", FIELD(look.materials[0].id),
     .help = "Picks what has this colour in the material map or, in an EXR, this index or name. "
             "In a name, * stands for anything."},
    {"color", FIELD(look.materials[0].color), .help = "Picks what has this colour in the albedo."},
    {"tolerance", FIELD(look.materials[0].tolerance), .initial = "0.05", UNIT,
     .help = "How far from that colour a pixel may be; from black to white is 1."},
    {"bands", LIST(material_band_rows, look.materials[0].bands, look.materials[0].band_count, 0),
     .initial = "[]", .help = "Its own bands; with none, it has those of the look."},
    {"specular", GROUP(material_specular_rows), .help = "What differs in its highlight."},
    {"lines", FIELD(look.materials[0].lines), .initial = "1", UNIT,
     .help = "How strongly inner lines show on this material; 0 is not at all."},
    {"halftone", FIELD(look.materials[0].halftone), .initial = "1", UNIT,
     .help = "How strongly halftone shows on this material; 0 is not at all."},
    {0},
};

const struct setting shadows_rows[] = {
    {"cast", FIELD(look.shadows.cast), .initial = "false", FLAG,
     .help = "Near parts throw hard shadows on what lies behind them. A directional light at or "
             "below the horizon throws none."},
    {"length", FIELD(look.shadows.length), .initial = "25%", SPAN,
     .help = "The longest shadow that is drawn."},
    {"bias", FIELD(look.shadows.bias), .initial = "1", SPAN,
     .help = "How much higher something must be to cast a shadow. Raise it if lit surfaces are "
             "speckled."},
    {"thickness", FIELD(look.shadows.thickness), .initial = "10%", DISTANCE,
     .help = "How deep an object is taken to be, so that one in the air casts its shape. Raise it "
             "if the shadow of a tall thing comes loose from its foot."},
    {0},
};

const struct setting fog_rows[] = {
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
// clang-format on
