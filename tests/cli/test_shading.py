"""Flat areas, tone, clean bands, materials, the split layers, and light on scenes."""
import colorsys
import json

import numpy as np
import pytest
from support import ROOT, bake, ball, load, run, solid

PLAIN = {"bands": [{}], "normal": {"missing": "flat"}}
UP = {"green": "up"}


def shaded(color, band, **shading):
    look = {**PLAIN, "bands": [band], "shading": {"mix": "perceptual", **shading}}
    return bake(solid(4, 4, color), look)[1, 1, :3]


def hue_of(color):
    return 360 * colorsys.rgb_to_hsv(*np.divide(color, 255))[0]


def as_map(vectors):
    return np.rint(127.5 + 127.5 * np.asarray(vectors))


def test_a_deep_albedo_is_lit_at_its_own_precision():
    ramp = np.tile(np.arange(0, 2000, 8, dtype=np.uint16), (2, 1))
    baked = bake(ramp, {**PLAIN, "albedo": {"gamma": 2.2}})
    assert abs(baked[..., 0] - 255 * (ramp / 65535) ** (1 / 2.2)).max() <= 0.55


def test_flatten_takes_out_grain_and_keeps_the_border():
    art = solid(96, 64, (200, 80, 60)).astype(float)
    art[:, 41:] = 60, 110, 190
    grainy = art + np.random.default_rng(1).normal(0, 5, art.shape)
    baked = bake(grainy, {**PLAIN, "albedo": {"flatten": 0.7}})
    assert abs(baked[..., :3] - art).max() <= 4


def test_flatten_cuts_a_gradient_into_steps():
    ramp = np.tile(np.arange(256), (32, 1))
    row = bake(ramp, {**PLAIN, "antialias": False, "albedo": {"flatten": 1}})[16, :, 0]
    assert 5 <= len(set(row)) <= 8 and (np.diff(row) >= 0).all()
    assert abs(row - ramp[0]).max() <= 24


def test_flatten_leaves_flat_art_its_ink_and_its_alpha():
    art = ball(96)[0]
    art[:40, :, :3], art[60, :, :3] = (40, 160, 90), 0
    baked = bake(art, {**PLAIN, "albedo": {"flatten": 0.8}})
    assert (baked[..., 3] == art[..., 3]).all()
    assert abs(baked - art)[art[..., 3] > 0].max() <= 1


def test_lines_see_the_flattened_albedo():
    grain = np.random.default_rng(2).normal(128, 9, (64, 64))
    look = {"lines": [{"source": "luminance", "threshold": 0.05}], "output": {"layer": "lines"}}
    assert bake(grain, look)[..., 3].any()
    assert not bake(grain, {**look, "albedo": {"flatten": 1}})[..., 3].any()


def test_perceptual_white_light_changes_nothing_and_grey_scales_grey():
    colors = np.random.default_rng(3).integers(0, 256, (16, 16, 3))
    assert (bake(colors, {**PLAIN, "shading": {"mix": "perceptual"}})[..., :3] == colors).all()
    assert abs(shaded((255,) * 3, {"level": 0.5}) - 127.5).max() <= 1


@pytest.mark.parametrize("tint", ["#8878c4", "#d2b8dc", "#e0a8b8", "#8090d0"])
def test_perceptual_shade_is_a_painters(tint):
    assert shaded((0, 0, 255), {"color": tint})[2] < 215
    yellow = shaded((255, 230, 0), {"color": tint})
    assert 25 < hue_of(yellow) < 45
    red, green, blue = shaded((255,) * 3, {"color": tint})
    assert blue > red and abs(red - green) < 12 and blue - green < 40


def test_value_neither_bleaches_skin_nor_tints_blacks():
    look = {"antialias": False, "shading": {"signal": "value"},
            "bands": [{"color": "#8878c4"}, {"from": 0.5, "level": 1.06}]}
    skin, black = bake([[(200, 150, 120), (6, 5, 7)]], look)[0, :, :3]
    assert abs(skin - (204, 153, 122)).max() <= 1
    assert abs(black - (6, 5, 7)).max() <= 1


def test_clean_leaves_no_lone_pixel_or_tooth():
    normal = ball(48, radius=0.8)[1] + np.random.default_rng(4).integers(-14, 14, (48, 48, 3))

    def teeth(clean):
        look = {"antialias": False, "normal": UP, "shading": {"clean": clean}}
        band = bake(solid(48, 48, (255,) * 3), look, normal=np.clip(normal, 0, 255))[..., 0]
        own = band[1:-1, 1:-1]
        sides = band[:-2, 1:-1], band[2:, 1:-1], band[1:-1, :-2], band[1:-1, 2:]
        assert len(np.unique(band)) == 3
        return ((sum(side > own for side in sides) >= 3)
                | (sum(side < own for side in sides) >= 3)).sum()
    assert teeth(False) > 30 and teeth(True) == 0


@pytest.mark.parametrize("mix", ["multiply", "perceptual"])
def test_shadow_and_highlight_make_the_lit_picture(mix):
    albedo, normal = ball(48)
    albedo[..., :3] = np.random.default_rng(5).integers(0, 5, (48, 48, 3)) * 63
    look = {"albedo": {"gamma": 1.3}, "shading": {"mix": mix}, "specular": {"strength": 0.5},
            "rim": {"thickness": 2}, "fog": {"strength": 0.3, "color": "#248"}, "normal": UP,
            "bands": [{"color": "#8878c4"}, {"from": 0.5, "level": 1.1}]}
    lit, shadow, highlight = (
        bake(albedo, {**look, "output": {"layer": layer}}, normal=normal, depth=normal[..., 0])
        for layer in ("final", "shadow", "highlight"))
    rebuilt = albedo[..., :3] * shadow[..., :3] / 255 + highlight[..., :3]
    assert abs(rebuilt - lit[..., :3])[albedo[..., 3] > 0].max() <= 1.01


def test_the_shadow_layer_is_the_bands_colour():
    look = {**PLAIN, "bands": [{"color": "#8040c0"}], "output": {"layer": "shadow"}}
    assert bake(solid(2, 2, (200, 100, 50)), look)[0, 0].tolist() == [128, 64, 192, 255]


@pytest.mark.parametrize("pick", [{"id": "#F00"}, {"id": [1, 0, 0]}, {"id": 255},
                                  {"color": "#c86432"}, {"color": "#c46636", "tolerance": 0.03}],
                         ids=str)
def test_a_material_has_its_own_bands(pick):
    art, ids = solid(8, 2, (200, 100, 50)), solid(8, 2, (255, 0, 0))
    art[:, 4:], ids[:, 4:] = (100, 100, 200), (0, 255, 0)
    materials = [{**pick, "bands": [{"level": 0.5}]}, {**pick, "bands": [{"level": 0}]}]
    baked = bake(art, {**PLAIN, "materials": materials}, material=ids)
    assert (baked[:, :4, :3] == (100, 50, 25)).all() and (baked[:, 4:, :3] == art[:, 4:]).all()


def test_a_material_changes_the_highlight():
    look = {**PLAIN, "lights": [{"elevation": 90}], "specular": {"color": "#f00"},
            "materials": [{"color": "#000", "specular": {"strength": 0.4}}]}
    assert bake([[(0, 0, 0), (90, 90, 90)]], look)[0, :, :3].tolist() == [[102, 0, 0], [90] * 3]


@pytest.mark.parametrize("layer", ["lines", "halftone"])
def test_a_material_scales_its_ink(layer):
    art = solid(64, 32, (120, 120, 120))
    art[16:] = 40
    ids = np.tile((np.arange(64) >= 32) * 7, (32, 1))
    look = {**PLAIN, "lines": [{"source": "luminance", "threshold": 0.1}],
            "halftone": [{"signal": "luminance", "size": 4}], "output": {"layer": layer}}
    full = bake(art, look)[..., 3]
    less = bake(art, {**look, "materials": [{"id": 7, layer: 0}]}, material=ids)[..., 3]
    assert full[:, 32:].any() and not less[:, 32:].any() and (less == full)[:, :32].all()


def test_materials_are_printed_as_they_were_given():
    given = '[{"id": "Skin*", "bands": [{"level": 0.5}], "specular": {"from": 0.25}}, {"id": 3}]'
    first, second = json.loads(run("presets", "-s", f"materials={given}").stdout)["materials"]
    assert (first["id"], first["bands"][0]["level"], second["id"]) == ("Skin*", 0.5, 3)
    assert (first["specular"]["from"], first["specular"]["strength"]) == (0.25, None)


def test_a_material_is_picked_by_name_in_a_render(real):
    def baked(name):
        result = run(real / "renders/exr/knight.exr", "-s", f"materials.0.id={name}",
                     "-s", 'materials.0.bands=[{"level": 0}]', "-o", "o.png")
        pixels = load("o.png")
        return (pixels[pixels[..., 3] == 255][:, :3] == 0).all(1).mean(), result.stderr
    assert baked("*")[0] > 0.95
    share, said = baked("nothing*")
    assert share < 0.05 and 'no material named "nothing*"' in said


@pytest.mark.parametrize("sigma", [2, 7])
@pytest.mark.parametrize("barrier", ["edge", "depth", "material"])
def test_smoothing_stops_at_a_barrier(barrier, sigma):
    is_right = np.tile(np.arange(96) >= 45, (40, 1))
    tilt = 0.6 if barrier == "edge" else 0.15
    normal = as_map(np.dstack([np.where(is_right, tilt, -tilt), 0 * is_right, 1 + 0 * is_right]))
    maps = {} if barrier == "edge" else {barrier: is_right * 200}
    look = {"normal": {"smooth": sigma, **UP}, "output": {"layer": "normal"}}
    baked = bake(solid(96, 40, (9, 9, 9)), look, normal=normal, **maps)
    assert abs(baked[..., 0] - normal[..., 0])[4:-4].max() <= 2


def test_smoothing_still_evens_out_bumps():
    normal = solid(64, 64, (128, 128, 255)) - np.random.default_rng(6).integers(0, 60, (64, 64, 3))
    look = {"normal": {"smooth": 3, **UP}, "output": {"layer": "normal"}}
    assert bake(solid(64, 64, (9, 9, 9)), look, normal=normal)[..., 0].std() < 3


def test_the_crescent_needs_a_curve():
    look = {"normal": UP, "bands": [{"level": 0}], "fresnel": {"strength": 1, "from": 0.2},
            "lights": [{"azimuth": 90, "elevation": 20}]}
    albedo, normal = ball(96, radius=0.3)
    normal[albedo[..., 3] < 128] = as_map([0, 0.9, 0.436])
    baked = bake(solid(96, 96, (9, 9, 9)), look, normal=normal)[..., 0]
    assert baked[22, 48] == 255 and not baked[ball(96, radius=0.32)[0][..., 3] == 0].any()


@pytest.mark.parametrize("thickness, first", [(5, 45), (15, 35), (100, 30)])
def test_a_thing_in_the_air_casts_its_shape(thickness, first):
    depth = np.full((16, 100), 65535, np.uint16)
    depth[4:12, 20:30] = 0
    look = {"antialias": False, "normal": {"missing": "flat"}, "depth": {"scale": 30},
            "lights": [{"azimuth": 180, "elevation": 45}],
            "shadows": {"cast": True, "length": 200, "bias": 0.1, "thickness": thickness}}
    row = bake(solid(100, 16, (255,) * 3), look, depth=depth)[8, :, 0]
    dark = np.nonzero(row < row[0])[0]
    assert dark[0] == pytest.approx(first, abs=2) and dark[-1] == pytest.approx(59, abs=1)
    assert len(dark) == dark[-1] - dark[0] + 1


def test_a_sun_in_the_world_is_turned_by_the_camera(real):
    def baked(*settings):
        run(real / "renders/exr/knight.exr", "-s", "camera.rotation=[90, 0, 0]",
            "-s", f"lights={json.dumps(list(settings))}", "-o", "o.png")
        return load("o.png")
    # This camera looks along Y, with Z up.
    assert (baked({"space": "world", "azimuth": -90, "elevation": 30})
            == baked({"azimuth": 90, "elevation": 60})).all()


def test_a_sun_in_the_world_needs_a_camera():
    said = run(ROOT / "samples/toadstool.png", "-s", "lights.0.space=world", "-o", "o.png").stderr
    assert "has no camera" in said


@pytest.mark.parametrize("maps", [[], ["--no-discover"]], ids=["maps", "none"])
@pytest.mark.parametrize("antialias", ["true", "false"])
def test_tiles_threads_and_cpus_change_no_byte(maps, antialias):
    settings = [f"antialias={antialias}", "albedo.flatten=0.6", "shading.mix=perceptual",
                "shading.clean=true", "shadows.cast=true", "shadows.thickness=3",
                'materials=[{"color": "#f08030", "tolerance": 0.1, "bands": [{}], "lines": 0.3}]']
    arguments = [ROOT / "samples/walk.png", *maps, "-p", "anime", *(f"-s{s}" for s in settings)]
    other = {"CELBAKE_TILE": "61x17", "CELBAKE_CPU": "baseline"}
    assert run(*arguments, "-j1").stdout == run(*arguments, "-j3", env=other).stdout


EVERYTHING = {"albedo": {"flatten": 0.7}, "normal": {"smooth": 3}, "fresnel": {"strength": 0.3},
              "shading": {"mix": "perceptual", "clean": True},
              "materials": [{"color": "#888", "tolerance": 0.2, "specular": {"strength": 1}}]}


def test_a_frame_in_a_sheet_equals_the_frame_alone():
    art = load(ROOT / "samples/hero.png")[100:220, 200:290].copy()
    art[:3], art[-3:], art[:, :3], art[:, -3:] = 0, 0, 0, 0
    sheet = bake(np.hstack([art[::-1], art]), EVERYTHING, "--cells=2x1", "--pad=2")
    assert (sheet[:, 94:] == bake(art, EVERYTHING, "--cells=1x1", "--pad=2")).all()


@pytest.mark.parametrize("edge", ["closed", "open", "wrap"])
@pytest.mark.parametrize("width, height", [(1, 1), (1, 9), (9, 1), (3, 2), (2100, 5)])
def test_images_of_any_shape_stay_opaque(width, height, edge):
    pixels = np.random.default_rng(7).integers(0, 256, (height, width, 3))
    look = {**EVERYTHING, "frames": {"edge": edge}}
    assert (bake(pixels, look)[..., 3] == 255).all()
    assert (bake(pixels, look, depth=pixels[..., 0])[..., 3] == 255).all()
    assert not bake(solid(width, height, (9, 9, 9, 0)), look).any()
