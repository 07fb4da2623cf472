/* The top of the settings table. */
#include "preset/settings/rows.h"

// clang-format off
static const struct setting top[] = {
    {"antialias", FIELD(look.antialias), .initial = "true", FLAG,
     .help = "Smooths the edges of bands, highlights, shadows and ink over one pixel. Turn it off "
             "for pixel art, and no blended pixel is made."},
    {"normal", GROUP(normal_rows), .help = "How the normal map is read, or made."},
    {"albedo", GROUP(albedo_rows), .help = "Changes to the art's colours before they are lit."},
    {"depth", GROUP(depth_rows), .help = "How the depth map is read."},
    {"camera", GROUP(camera_rows), .help = "The camera of an EXR render. Unset, it is worked out."},
    {"lights", LIST(light_rows, look.lights, look.light_count, 0), .initial = "[{}]",
     .help = "The lights that shine on each frame."},
    {"bands", LIST(band_rows, look.bands, look.band_count, 1),
     .initial = "[{\"level\": 0.45}, {\"from\": 0.35, \"level\": 0.75}, {\"from\": 0.65}]",
     .help = "The flat tones that light is cut into, from the shadow up."},
    {"shading", GROUP(shading_rows), .help = "How light becomes colour."},
    {"ambient", GROUP(ambient_rows), .help = "Light from no direction."},
    {"height", GROUP(height_rows), .help = "Fake depth: lights fade and tighten as they rise."},
    {"rim", GROUP(rim_rows), .help = "A strip of light inside the silhouette."},
    {"specular", GROUP(specular_rows), .help = "A flat highlight where a light is mirrored."},
    {"fresnel", GROUP(fresnel_rows), .help = "A crescent of light on the lit side of each form."},
    {"materials", LIST(material_rows, look.materials, look.material_count, 0), .initial = "[]",
     .help = "Looks for parts such as skin or metal. The first match wins."},
    {"shadows", GROUP(shadows_rows), .help = "Shadows cast by the depth map."},
    {"fog", GROUP(fog_rows), .help = "Haze over what the depth map says is far."},
    {"glow", GROUP(glow_rows), .help = "Bloom round what is bright."},
    {"ink", GROUP(ink_rows), .help = "Settings shared by the outline, lines and halftone."},
    {"outline", GROUP(outline_rows), .help = "The line round the silhouette."},
    {"drop", GROUP(drop_rows), .help = "A drop shadow or a sticker's border, behind the art."},
    {"lines", LIST(line_rows, look.lines, look.line_count, 0), .initial = "[]",
     .help = "Layers of lines inside the silhouette."},
    {"halftone", LIST(screen_rows, look.screens, look.screen_count, 0), .initial = "[]",
     .help = "Screens: patterns of dots or hatching, inked in order."},
    {"paper", GROUP(paper_rows), .help = "Blank paper for the screens and lines to be inked on."},
    {"palette", GROUP(palette_rows), .help = "A fixed set of colours for the output."},
    {"frames", GROUP(frames_rows), .help = "How a sheet is cut into frames, each baked as if alone."},
    {"output", GROUP(output_rows), .help = "What is written."},
    {0},
};
// clang-format on

const struct setting settings_root = {.name = "", GROUP(top)};
