"""Light, against the manual's formulas worked out again in double precision."""
import json
from pathlib import Path

import numpy as np
import pytest
from support import bake, ball, run, save, solid

HARD = {"antialias": False, "normal": {"green": "up"}}
# Shows the unbanded light alone, as grey.
RAW = {**HARD, "bands": [{"level": 0}], "shading": {"blend": 1, "albedo": 0}}


def sat(x):
    return np.clip(x, 0, 1)


def smoothstep(start, width, x):
    if width == 0:
        return (x > start) * 1.0
    t = sat((x - start) / width)
    return t * t * (3 - 2 * t)


def unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


def normals_of(pixels):
    xy = pixels[..., :2] / 127.5 - 1
    return unit(np.dstack([xy, np.sqrt(sat(1 - (xy ** 2).sum(-1)))]))


def beam(light, size, heights):
    """The unit vector to a light, and its reach."""
    y, x = np.mgrid[:size, :size] + 0.5
    if "azimuth" in light:
        around, up = np.radians([light["azimuth"], light["elevation"]])
        to = [np.cos(around) * np.cos(up), np.sin(around) * np.cos(up), np.sin(up)]
        return np.broadcast_to(to, (size, size, 3)), 1
    to = np.dstack([light["x"] - x, y - light["y"], light["height"] - heights + 0 * x])
    reach = sat(1 - np.hypot(to[..., 0], to[..., 1]) / light.get("radius", np.inf))
    if light["type"] == "spot":
        axis = [light["x"] - light["aim_x"], light["aim_y"] - light["y"], light["height"]]
        outer, inner = np.cos(np.radians([light["angle"] / 2, light["angle"] / 2 - light["soft"]]))
        reach = reach * smoothstep(outer, inner - outer, unit(to) @ unit(np.array(axis, float)))
    return unit(to), reach


def model(albedo, normal, look, heights=0, occlusion=1, nudge=0):
    """`nudge` moves every threshold, to find the pixels that sit right on one."""
    size, n = len(albedo), normals_of(normal)
    shading, height = look.get("shading", {}), look.get("height", {})
    wrap, blend = shading.get("wrap", 0), shading.get("blend", 0)
    colors = [np.multiply(b.get("color", [1, 1, 1]), b["level"]) for b in look["bands"]]

    def banded(s, over):
        ramp = colors[0]
        for band, color in zip(look["bands"][1:], colors[1:]):
            start = band["from"] + nudge + over / size * band.get("shrink", 0) / 10
            ramp = ramp + (color - ramp) * smoothstep(start, band.get("soft", 0), s)[..., None]
        return ramp - colors[0] + blend * s[..., None]

    lit, specular, fresnel = [], 0, 0
    for light in look["lights"]:
        to, reach = beam(light, size, heights)
        over = max(0, light.get("height", size / 2) - height.get("threshold", 0))
        fade = sat(1 - over / height.get("fade", np.inf))
        s = sat(((n * to).sum(-1) + wrap) / (1 + wrap)) * light.get("energy", 1) * reach * occlusion
        lit.append((s, np.multiply(light.get("color", [1, 1, 1]), fade), over))
        exponent = 2 ** (1 + 10 * look.get("specular", {}).get("smoothness", 0.5))
        specular += sat((n * unit(to + [0, 0, 1])).sum(-1)) ** exponent * s * fade
        fresnel += (1 - n[..., 2]) * s * fade
    if shading.get("combine") == "sum":
        total = sum(s for s, _, _ in lit)
        mean = sum(s[..., None] * c for s, c, _ in lit) / np.maximum(total, 1e-30)[..., None]
        lit = [(total, mean, lit[0][2])]
    light = colors[0] + sum(banded(s, over) * color for s, color, over in lit)
    ambient = look.get("ambient", {"color": [0, 0, 0]})
    level = np.multiply(ambient["color"], ambient.get("tint", 1))
    light = light + level if ambient.get("mode") == "add" else np.maximum(light, level)
    rgb = (1 + (albedo[..., :3] / 255 - 1) * shading.get("albedo", 1)) * light
    for name, signal in (("specular", specular), ("fresnel", fresnel)):
        if shine := look.get(name):
            rgb += shine["strength"] * smoothstep(shine["from"], shine["soft"], signal)[..., None]
    return 255 * sat(rgb)


SUN = {"azimuth": 120, "elevation": 40}
LAMP = {"type": "point", "x": 50, "y": 10, "height": 30, "radius": 90, "color": [1, 0.6, 0.3]}
SPOT = {"type": "spot", "x": 5, "y": 60, "height": 40, "aim_x": 30, "aim_y": 35, "angle": 40,
        "soft": 8, "energy": 1.4, "color": [0.3, 0.5, 1]}
BANDS = [{"level": 0.3, "color": [0.8, 0.7, 1]}, {"from": 0.25, "level": 0.6, "shrink": 1},
         {"from": 0.6, "soft": 0.2, "level": 1.1, "color": [1, 0.9, 0.8], "shrink": 3}]


@pytest.mark.parametrize("changes", [
    {},
    {"lights": [LAMP]},
    {"lights": [SPOT]},
    {"lights": [SUN, LAMP, SPOT]},
    {"lights": [SUN, LAMP, SPOT], "shading": {"combine": "sum", "blend": 0.1}},
    {"shading": {"wrap": 0.6, "blend": 0.3, "albedo": 0.5}},
    {"ambient": {"color": [0.5, 0.5, 0.9], "tint": [1, 0.8, 0.5]}},
    {"ambient": {"color": [0.1, 0.2, 0.3], "mode": "add"}},
    {"lights": [LAMP, SUN], "height": {"threshold": 10, "fade": 60}},
    {"specular": {"strength": 0.4, "smoothness": 0.3, "from": 0.2, "soft": 0.5},
     "fresnel": {"strength": 0.3, "from": 0.1, "soft": 0.3}, "lights": [SUN, LAMP]},
], ids=str)
@pytest.mark.parametrize("with_maps", [False, True])
def test_bands_follow_the_formula(changes, with_maps):
    albedo, normal = ball()
    look = {**HARD, "lights": [SUN], "bands": BANDS, "depth": {"scale": 20}, **changes}
    maps, known = {}, {}
    if with_maps:
        depth, occlusion = np.random.default_rng(1).integers(100, 256, (2, 64, 64))
        maps = {"depth": depth, "occlusion": occlusion}
        known = {"heights": 20 * (1 - depth / 255), "occlusion": occlusion / 255}
    baked = bake(albedo, look, normal=normal, **maps)
    errors = [abs(baked[..., :3] - model(albedo, normal, look, **known, nudge=nudge)).max(-1)
              for nudge in (-1e-5, 1e-5)]
    assert np.minimum(*errors)[albedo[..., 3] > 0].max() <= 1
    assert (baked[..., 3] == albedo[..., 3]).all()


def test_antialiasing_blends_only_the_pixels_at_a_bands_edge():
    albedo, normal = ball(color=(255, 255, 255))
    look = {"lights": [SUN], "bands": [{"level": 0}, {"from": 0.5, "level": 1}]}
    hard = bake(albedo, {**look, **HARD}, normal=normal)[..., 0]
    soft = bake(albedo, {**look, **HARD, "antialias": True}, normal=normal)[..., 0]
    shown = albedo[..., 3] == 255
    assert set(hard[shown]) == {0, 255}
    assert 30 < (shown & (soft != hard)).sum() < 90
    assert abs(soft[shown].mean() - hard[shown].mean()) < 1


@pytest.mark.parametrize("green, lit", [("up", [255, 0]), ("down", [0, 255])])
def test_green_points_the_way_that_is_stated(green, lit):
    look = {**HARD, "normal": {"green": green}, "lights": [{"azimuth": 90, "elevation": 45}],
            "bands": [{"level": 0}, {"from": 0.5}]}
    baked = bake(solid(1, 2, (255,) * 3), look, normal=[[(128, 218, 218)], [(128, 37, 218)]])
    assert list(baked[:, 0, 0]) == lit


@pytest.mark.parametrize("flipped", [False, True])
def test_green_is_told_from_the_map(flipped):
    albedo, normal = ball()
    expected = bake(albedo, {"normal": {"green": "up"}}, normal=normal)
    if flipped:
        normal[..., 1] = 255 - normal[..., 1]
    assert (bake(albedo, {}, normal=normal) == expected).all()
    notes = run("art.png", "-n", "normal-map.png").stderr
    assert notes.count("green points down") == flipped


def test_red_can_point_left():
    albedo, normal = ball()
    expected = bake(albedo, {}, normal=normal)
    normal[..., 0] = 255 - normal[..., 0]
    assert (bake(albedo, {"normal": {"red": "left"}}, normal=normal) == expected).all()


@pytest.mark.parametrize("z", ["rebuild", "read"])
def test_a_black_or_clear_normal_faces_the_viewer(z):
    normal = [[(128, 128, 255, 255), (0, 0, 0, 255), (0, 0, 0, 0), (128, 128, 128, 255)]]
    look = {**RAW, "normal": {"z": z}, "lights": [{"elevation": 90}]}
    assert (bake(solid(4, 1, (90, 90, 90)), look, normal=normal) == 255).all()


@pytest.mark.parametrize("settings, stored, expected", [
    ({"z": "read"}, (160, 128, 160), (218, 128, 218)),
    ({}, (255, 255, 0), (218, 218, 128)),
    ({"strength": 0}, (218, 128, 218), (128, 128, 255)),
    ({"strength": 2}, (204, 128, 0), (234, 128, 198)),
])
def test_normals_are_made_unit(settings, stored, expected):
    look = {"normal": settings, "output": {"layer": "normal"}}
    baked = bake(solid(2, 2, (9, 9, 9)), look, normal=solid(2, 2, stored))
    assert abs(baked[0, 0, :3] - expected).max() <= 2


@pytest.mark.parametrize("sigma", [1, 2.3, 5, 17])
def test_smoothing_is_a_gaussian(sigma):
    normal = solid(200, 4, (112, 128, 255))
    normal[:, 100:, 0] = 143
    look = {"normal": {"smooth": sigma, "strength": 4}, "output": {"layer": "normal"}}
    red = bake(solid(200, 4, (9, 9, 9)), look, normal=normal)[2, :, 0]
    kernel = np.exp(-0.5 * (np.arange(-99, 101) / sigma) ** 2)
    share = np.cumsum(kernel) / kernel.sum()
    assert abs(np.interp(red, (red[0], red[-1]), (0, 1))[1:] - share[:-1]).max() < 0.04


@pytest.mark.parametrize("size", [48, 700])
def test_a_disc_inflates_into_a_ball(size):
    albedo, normal = ball(size)
    baked = bake(albedo, {"normal": {"bevel": "400%"}, "output": {"layer": "normal"}})
    inner = ball(size, radius=0.36)[0][..., 3] == 255
    assert abs(baked[..., :3] - normal)[inner].mean() < 4


def test_inflation_levels_off_after_the_bevel():
    albedo = np.pad(solid(100, 100, (9, 9, 9, 255)), ((4, 4), (4, 4), (0, 0)))
    red = bake(albedo, {"normal": {"bevel": 10}, "output": {"layer": "normal"}})[54, 4:104, 0]
    assert red[0] < 40 and red[5] < 110 and red[-1] > 215
    assert abs(red[13:-13] - 127.5).max() < 1


def test_normals_come_from_depth_and_relief():
    ramp = np.tile(np.arange(32) * 2048, (8, 1))
    look = {"depth": {"scale": 32}, "output": {"layer": "normal"}}
    baked = bake(solid(32, 8, (9, 9, 9)), look, depth=ramp.astype(np.uint16))
    assert abs(baked[..., :3] - (218, 128, 218)).max() <= 1
    baked = bake(ramp // 256, {"normal": {"relief": 8}, "output": {"layer": "normal"}})
    assert abs(baked[..., :3] - (70, 128, 241)).max() <= 1


def test_missing_normals_can_be_flat_or_an_error():
    albedo = ball()[0]
    baked = bake(albedo, {**RAW, "normal": {"missing": "flat"}, "lights": [{"elevation": 30}]})
    assert abs(baked[albedo[..., 3] > 0, 0] - 127.5).max() < 1
    assert "art.png: has no normal map" in run("art.png", "-s", "normal.missing=error",
                                               status=2).stderr


def test_albedo_gamma_keeps_the_hue_and_saturation_mixes_from_luminance():
    look = {"normal": {"missing": "flat"}, "bands": [{"level": 1}]}
    art = solid(1, 1, (64, 32, 16))
    assert list(bake(art, {**look, "albedo": {"gamma": 2}})[0, 0, :3]) == [128, 64, 32]
    assert list(bake(art, {**look, "albedo": {"saturation": 0}})[0, 0, :3]) == [40, 40, 40]


def test_a_ramp_image_replaces_the_bands():
    save("ramp.png", [[(10, 20, 30), (100, 0, 0), (0, 100, 0), (250, 240, 230)]])
    for elevation, color in (0, (10, 20, 30)), (20, (100, 0, 0)), (40, (0, 100, 0)):
        look = {"normal": {"missing": "flat"}, "shading": {"ramp": "ramp.png"},
                "lights": [{"elevation": elevation}]}
        assert tuple(bake(solid(3, 3, (255,) * 3), look)[1, 1, :3]) == color


def test_value_bands_a_picture_that_is_lit_already():
    look = {**HARD, "shading": {"signal": "value"},
            "bands": [{"level": 0.2}, {"from": 0.5, "level": 0.8}]}
    baked = bake([[(100, 50, 0), (200, 100, 0), (0, 0, 0)]], look)
    assert abs(baked[0, :, :3] - [(51, 25.5, 0), (204, 102, 0), (0, 0, 0)]).max() <= 0.5


@pytest.mark.parametrize("rim, light, sides", [
    ({"side": "light"}, {"azimuth": 180}, (3, 0, 0, 0)),
    ({"side": "light"}, {"azimuth": 270}, (0, 0, 0, 3)),
    ({"side": "light"}, {"type": "point", "x": 3000, "y": 10}, (0, 3, 0, 0)),
    ({"side": "all"}, {}, (3, 3, 3, 3)),
])
def test_the_rim_is_as_thick_as_asked_on_the_right_sides(rim, light, sides):
    albedo = np.pad(solid(12, 12, (0, 0, 0, 255)), ((4, 4), (4, 4), (0, 0)))
    look = {**HARD, "normal": {"missing": "flat"}, "lights": [{**light, "energy": 0.5}],
            "rim": {**rim, "thickness": 3, "intensity": 0.8}}
    left, right, top, bottom = sides
    expected = np.full((12, 12), 102)
    expected[top:12 - bottom, left:12 - right] = 0
    assert (bake(albedo, look)[4:16, 4:16, 0] == expected).all()


def pillar(size=121):
    depth = np.full((size, size), 65535, np.uint16)
    depth[55:66, 55:66] = 0
    return depth


def shadow_of(light, depth, **shadows):
    look = {**RAW, "normal": {"missing": "flat"}, "lights": [light], "depth": {"scale": 20},
            "shadows": {"cast": True, "length": 200, "bias": 0.1, "thickness": 20, **shadows}}
    return bake(solid(*depth.shape[::-1], (255,) * 3), look, depth=depth)[..., 0] == 0


@pytest.mark.parametrize("azimuth", [0, 30, 90, 135, 200, 290])
@pytest.mark.parametrize("elevation", [30, 55])
def test_a_shadow_is_as_long_as_the_geometry_says(azimuth, elevation):
    shadow = shadow_of({"azimuth": azimuth, "elevation": elevation}, pillar())
    y, x = np.nonzero(shadow)
    cos, sin = np.cos(np.radians(azimuth)), np.sin(np.radians(azimuth))
    breadth, length = abs(cos) + abs(sin), 20 / np.tan(np.radians(elevation))
    assert ((60 - x) * cos + (y - 60) * sin).max() == pytest.approx(5 * breadth + length, abs=1.6)
    assert (11 * breadth - 1) * (length - 1.6) < shadow.sum() < (11 * breadth + 1) * (length + 1)
    assert not shadow[55:66, 55:66].any()


def test_a_lamps_shadow_spreads_and_shadows_end_at_their_length():
    shadow = shadow_of({"type": "point", "x": 30.5, "y": 60.5, "height": 50}, pillar())
    assert shadow[60].sum() == pytest.approx(35 * 50 / 30 - 35, abs=1.5)
    assert shadow[:, 86].sum() == pytest.approx(11 * 50 / 30, abs=2)
    assert shadow_of({"azimuth": 180, "elevation": 20}, pillar(), length=12)[60].sum() == 12


@pytest.mark.parametrize("light", [{"azimuth": 160, "elevation": 25},
                                   {"type": "point", "x": 40, "y": 70, "height": 70}])
def test_a_slope_does_not_shadow_itself(light):
    y, x = np.mgrid[:121, :121]
    assert not shadow_of(light, (x + y).astype(np.uint8)).any()


@pytest.mark.parametrize("depth, steps, expected", [
    ({}, 2, [0, 0, 128, 255, 255]),
    ({"far": "black"}, 0, [255, 204, 128, 51, 0]),
    ({"range": [0.2, 0.8]}, 0, [0, 0, 128, 255, 255]),
    ({"planes": [1, 3]}, 0, [0, 20, 64, 146, 255]),
])
def test_fog_follows_depth(depth, steps, expected):
    look = {**HARD, "depth": depth, "fog": {"strength": 1, "steps": steps}}
    stored = np.rint(np.array([[0, 0.2, 0.5, 0.8, 1]]) * 65535).astype(np.uint16)
    assert abs(bake(solid(5, 1, (0, 0, 0)), look, depth=stored)[0, :, 0] - expected).max() <= 1


def test_emission_adds_and_a_specular_map_scales():
    look = {**HARD, "bands": [{"level": 0}], "lights": [{"elevation": 90}],
            "specular": {"strength": 0.4}}
    baked = bake(solid(2, 1, (9, 9, 9)), look, specular=[[0, 255]], emission=solid(2, 1, (5, 6, 7)))
    assert baked[0, :, :3].tolist() == [[5, 6, 7], [107, 108, 109]]


@pytest.mark.parametrize("radius", [6, 40])
def test_glow_spreads_past_the_silhouette_and_no_further_than_its_radius(radius):
    albedo = solid(200, 200, (0, 0, 0, 0))
    albedo[50:150, 50:100] = (255, 128, 0, 255)
    look = {"normal": {"missing": "flat"}, "bands": [{"level": 1}],
            "glow": {"strength": 1, "radius": radius}}
    beside = bake(albedo, look)[100, 100:]
    assert 90 < beside[0, 3] < 128 and abs(beside[0, :3] - (255, 128, 0)).max() < 4
    assert (np.diff(beside[:, 3]) <= 0).all() and beside[radius // 2, 3] > 0
    assert not beside[radius:, 3].any()
    albedo[..., :3] //= 2
    assert (bake(albedo, look)[..., 3] == albedo[..., 3]).all()


@pytest.mark.parametrize("side", [32, 64])
def test_what_a_depth_map_hides_is_far(side):
    look = {**HARD, "fog": {"strength": 1, "steps": 0}}
    depth = solid(side, side, (51, 51, 51, 255))
    depth[:, side // 2:] = (0, 90, 0, 0)
    assert set(bake(solid(64, 64, (0, 0, 0)), look, depth=depth)[..., 0].ravel()) == {51, 255}


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("space", ["sheet", "sprite"])
def test_the_space_of_rotated_normals_is_told_from_the_map(space, flipped):
    albedo, normal = ball()
    upright = bake(albedo, {}, normal=normal)
    if space == "sheet":
        normal = np.dstack([normal[..., 1], 255 - normal[..., 0], normal[..., 2]])
    if flipped:
        normal[..., 1] = 255 - normal[..., 1]
    frame = {"frame": {"x": 0, "y": 0, "w": 64, "h": 64}, "rotated": True}
    Path("turned.json").write_text(json.dumps({"frames": [frame], "meta": {"image": "art.png"}}))
    baked = bake(np.rot90(albedo, -1), {}, "--atlas=turned.json", normal=np.rot90(normal, -1))
    assert (np.rot90(baked) == upright).all()
    other = "sheet" if space == "sprite" else "sprite"
    assert f"fit normal.space={space}" in run(
        "art.png", "-n", "normal-map.png", "--atlas=turned.json", f"-snormal.space={other}").stderr


@pytest.mark.parametrize("page, space", [("gdx_old_normals/spineboy-old-diffuse.png", "sprite"),
                                         ("gdx_new_normals/raptor.png", "sheet")])
def test_real_atlases_are_read_in_their_own_space(real, page, space):
    page = real / "atlas" / page
    assert run(page).stdout == run(page, "-s", f"normal.space={space}").stdout
