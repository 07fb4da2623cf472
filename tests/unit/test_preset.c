/* What the command line cannot show: which field a setting fills, and what a copy owns. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "base/json.h"
#include "base/nearest.h"
#include "preset/preset.h"
#include "preset/table.h"

static struct settings animated(const char *animation, int step, int steps)
{
    struct diag diag = {0};
    struct settings settings;
    struct preset *preset = preset_new(&diag);
    assert_true(preset_animate(preset, animation, step, steps, &diag));
    preset_resolve(preset, &settings);
    preset_free(preset);
    return settings;
}

static void animations_mix_numbers_lengths_and_colors(void **state)
{
    (void)state;
    assert_true(animated("lights.0.azimuth=-90..270", 1, 5).look.lights[0].azimuth == 0);
    assert_true(animated("lights.1.energy=0.1..0.7", 0, 7).look.lights[1].energy == 0.1f);
    assert_true(animated("lights.1.energy=0.1..0.7", 6, 7).look.lights[1].energy == 0.7f);
    assert_true(animated("shading.wrap=0.25..1", 0, 1).look.shading.wrap == 0.25f);
    assert_int_equal(animated("fog.steps=0..2", 1, 4).look.fog.steps, 1);
    assert_int_equal(animated("fog.steps=0..2", 2, 4).look.fog.steps, 1);

    struct length x = animated("lights.0.x=8..50%", 1, 3).look.lights[0].x;
    assert_true(x.share == 0.25f && x.pixels == 4);
    assert_true(animated("frames.pad=0..8", 1, 3).look.frames.pad.length.pixels == 4);

    struct color ink = animated("outline.color=#f00..[0,0.5,1]", 1, 3).look.outline.color;
    assert_true(ink.r == 0.5f && ink.g == 0.25f && ink.b == 0.5f);
    struct settings grey = animated("output.background=#000..#fff", 1, 3);
    assert_true(grey.look.output.background.is_set && grey.look.output.background.color.g == 0.5f);
}

static void wrong_animations_are_refused_at_any_step(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"shading.wrap=0..2", "2 is outside the limits"},
        {"shading.wrap=0", "KEY=FROM..TO"},
        {"shading.wrap=..1", "KEY=FROM..TO"},
        {"shading.wrap=0..", "is not allowed"},
        {"shading.warp=0..1", "did you mean shading.wrap?"},
        {"antialias=true..false", "cannot be animated"},
        {"outline={}..{}", "cannot be animated"},
        {"frames.pad=1..auto", "cannot be animated"},
        {"lines.0.low=null..1", "cannot be animated"},
        {"output.background=null..#fff", "cannot be animated"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct diag diag = {0};
        struct preset *preset = preset_new(&diag);
        assert_false(preset_animate(preset, cases[i][0], 0, 2, &diag));
        assert_non_null(strstr(diag.error, cases[i][1]));
        preset_free(preset);
    }
}

static void a_copy_outlives_its_original(void **state)
{
    (void)state;
    struct diag diag = {0};
    struct settings before, after;
    struct preset *original = preset_new(&diag);
    assert_true(preset_load(original, "presets/cel.json", &diag) &&
                preset_load(original, "presets/cel.json", &diag) &&
                preset_set(original, "halftone=[{},{\"pattern\":\"a.png\"}]", &diag) &&
                preset_set(original, "shading.ramp=b.png", &diag) &&
                preset_set(original, "palette.colors=c.gpl", &diag));
    struct preset *copy = preset_copy(original, &diag);
    preset_resolve(original, &before);
    preset_resolve(copy, &after);
    assert_ptr_not_equal(before.look.screens[1].pattern.path, after.look.screens[1].pattern.path);
    assert_ptr_not_equal(before.look.shading.ramp, after.look.shading.ramp);
    assert_ptr_not_equal(before.look.palette.colors.path, after.look.palette.colors.path);
    assert_ptr_not_equal(preset_description(original), preset_description(copy));
    preset_free(original);

    assert_string_equal(after.look.screens[1].pattern.path, "a.png");
    assert_string_equal(after.look.shading.ramp, "b.png");
    assert_string_equal(after.look.palette.colors.path, "c.gpl");
    assert_string_equal(preset_file(copy, 0), "presets/cel.json");
    assert_null(preset_file(copy, 1));
    preset_free(copy);
}

#define WORD(key, word, field, value)                         \
    {                                                         \
        key "=" word, offsetof(struct settings, field), value \
    }

/* A row lists its words in the order of their enum, which no compiler checks. */
static void words_select_their_enum_values(void **state)
{
    (void)state;
    static const struct {
        const char *assignment;
        size_t offset;
        unsigned value;
    } cases[] = {
        WORD("normal.green", "down", look.normal.green, GREEN_DOWN),
        WORD("normal.red", "left", look.normal.red, RED_LEFT),
        WORD("normal.z", "read", look.normal.z, Z_READ),
        WORD("normal.missing", "error", look.normal.missing, MISSING_ERROR),
        WORD("normal.space", "sprite", look.normal.space, SPACE_SPRITE),
        WORD("depth.far", "black", look.depth.far, FAR_BLACK),
        WORD("lights.1.type", "spot", look.lights[1].type, LIGHT_SPOT),
        WORD("shading.model", "godot", look.shading.model, MODEL_GODOT),
        WORD("shading.combine", "sum", look.shading.combine, COMBINE_SUM),
        WORD("shading.signal", "value", look.shading.signal, SHADE_VALUE),
        WORD("ambient.mode", "add", look.ambient.mode, AMBIENT_ADD),
        WORD("rim.side", "all", look.rim.side, RIM_ALL),
        WORD("outline.place", "center", look.outline.place, PLACE_CENTER),
        WORD("outline.shape", "diamond", look.outline.shape, PEN_DIAMOND),
        WORD("lines.0.source", "material", look.lines[0].source, SOURCE_MATERIAL),
        WORD("lines.0.operator", "valley", look.lines[0].edge_operator, OPERATOR_VALLEY),
        WORD("halftone.0.signal", "black", look.screens[0].signal, SIGNAL_BLACK),
        WORD("halftone.0.pattern", "noise", look.screens[0].pattern.kind, PATTERN_NOISE),
        WORD("halftone.0.blend", "add", look.screens[0].blend, BLEND_ADD),
        WORD("palette.colors", "albedo", look.palette.colors.origin, PALETTE_ALBEDO),
        WORD("frames.edge", "open", look.frames.edge, EDGE_OPEN),
        WORD("output.layer", "normal", look.output.layer, LAYER_NORMAL),
        WORD("output.format", "jpeg", encode.format, IMAGE_JPEG),
        WORD("output.compression", "best", encode.compression, COMPRESSION_BEST),
    };
    struct diag diag = {0};
    struct preset *preset = preset_new(&diag);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct settings settings;
        assert_true(preset_set(preset, cases[i].assignment, &diag));
        preset_resolve(preset, &settings);
        assert_memory_equal((char *)&settings + cases[i].offset, &cases[i].value, sizeof(unsigned));
    }
    preset_free(preset);
}

static void check_row_fits(const char *key, const struct setting *setting, void *context)
{
    (void)context;
    char phrase[SETTING_PHRASE_BYTES];
    setting_describe(setting, phrase);
    assert_in_range(strlen(key), 1, SETTING_KEY_BYTES - 2);
    assert_in_range(strlen(phrase), 1, SETTING_PHRASE_BYTES - 2);
    assert_in_range(strlen(setting->help), 1, SETTING_PHRASE_BYTES * 3 / 2);
}

static void no_row_is_cut_short(void **state)
{
    (void)state;
    settings_each("15", check_row_fits, NULL);
}

static void any_bytes_become_a_json_string(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {NULL, "null"},
        {"a\"b\\c\n\x7F", "\"a\\\"b\\\\c\\u000a\\u007f\""},
        {"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x8E\xA8", "\"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x8E\xA8\""},
        {"caf\xE9.png", "\"caf\\ufffd.png\""},
        {"\xC0\x80", "\"\\ufffd\\ufffd\""},                       /* overlong */
        {"\xED\xA0\x80", "\"\\ufffd\\ufffd\\ufffd\""},            /* a surrogate */
        {"\xF4\x90\x80\x80", "\"\\ufffd\\ufffd\\ufffd\\ufffd\""}, /* past Unicode's end */
        {"\xE2\x82", "\"\\ufffd\\ufffd\""},                       /* cut short */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char written[64] = "";
        FILE *stream = fmemopen(written, sizeof written, "w");
        json_write_string(stream, cases[i][0]);
        assert_int_equal(fclose(stream), 0);
        assert_string_equal(written, cases[i][1]);
    }
}

static void only_a_near_word_is_suggested(void **state)
{
    (void)state;
    static const char *const words[] = {"x", "outline", "output", "width"};
    static const char *const cases[][2] = {
        {"widht", "width"},
        {"OUTPUT", "output"},
        {"outl", "outline"},
        {"X", "x"},
        {"q", ""},
        {"height", ""},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct nearest search = {.typed = cases[i][0]};
        for (size_t j = 0; j < COUNT_OF(words); j++)
            nearest_consider(&search, words[j]);
        assert_string_equal(search.best ? search.best : "", cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(animations_mix_numbers_lengths_and_colors),
        cmocka_unit_test(wrong_animations_are_refused_at_any_step),
        cmocka_unit_test(a_copy_outlives_its_original),
        cmocka_unit_test(words_select_their_enum_values),
        cmocka_unit_test(no_row_is_cut_short),
        cmocka_unit_test(any_bytes_become_a_json_string),
        cmocka_unit_test(only_a_near_word_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
