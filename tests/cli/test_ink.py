"""Outlines, lines, screens and palettes, in figures."""
import numpy as np
import pytest
from PIL import Image, ImageDraw
from support import bake, ball, run, save, solid

# Leaves the albedo as it is.
UNLIT = {"lights": [], "bands": [{"level": 1}], "normal": {"missing": "flat", "green": "up"}}
HARD = {**UNLIT, "antialias": False}
WHITE = (255, 255, 255, 255)
PEN_OPERATORS = ["sobel", "prewitt", "roberts", "laplacian", "canny"]


def distances(mask, shape="round"):
    y, x = np.mgrid[:mask.shape[0], :mask.shape[1]]
    dy, dx = (abs(a[..., None] - a[mask]) for a in (y, x))
    lengths = {"round": np.hypot(dx, dy), "square": np.maximum(dx, dy), "diamond": dx + dy}
    return lengths[shape].min(-1)


def sprite(mask):
    return np.where(mask[..., None], WHITE, 0)


def is_black(pixels):
    return (pixels == (0, 0, 0, 255)).all(-1)


def test_the_outline_of_one_pixel_is_a_disc():
    mask = np.zeros((17, 17), bool)
    mask[8, 8] = True
    line = is_black(bake(sprite(mask), {**HARD, "outline": {"width": 4}}))
    assert line.sum() == 48 and line[9, 10] and not line[12, 12]


@pytest.mark.parametrize("shape", ["round", "square", "diamond"])
@pytest.mark.parametrize("width", [1, 2.5, 7, 30])
def test_the_outline_is_every_pixel_within_its_width(shape, width):
    mask = np.pad(np.random.default_rng(3).random((70, 70)) < 0.004, 31)
    look = {**HARD, "outline": {"width": width, "shape": shape}}
    assert (is_black(bake(sprite(mask), look)) == (distances(mask, shape) <= width) & ~mask).all()


@pytest.mark.parametrize("place, outer, inner", [("inside", 0, 4), ("center", 2, 2)])
def test_the_outline_takes_its_place(place, outer, inner):
    mask = ball(40)[0][..., 3] > 127
    line = is_black(bake(sprite(mask), {**HARD, "outline": {"width": 4, "place": place}}))
    assert (line == np.where(mask, distances(~mask) <= inner, distances(mask) <= outer)).all()


@pytest.mark.parametrize("width", [0.7, 1.5, 4, 12, 40])
def test_a_smooth_outline_is_as_wide_in_every_direction(width):
    albedo = ball(200, WHITE[:3], radius=0.25)[0]
    baked = bake(albedo, {**UNLIT, "outline": {"width": width}})
    y, x = np.mgrid[:200, :200] - 99.5
    true_cover = np.clip(50 + width + 0.5 - np.hypot(x, y), 0, 1)
    sector = (np.degrees(np.arctan2(y, x)) % 360 // 10).astype(int).ravel()
    excess = np.bincount(sector, (baked[..., 3] / 255 - true_cover).ravel())
    widths = width + excess / (np.radians(10) * (50 + width))
    assert abs(widths - width).max() < (0.25 if width < 20 else 0.6)
    assert (baked[np.hypot(x, y) < 50 + width - 0.9, 3] > 250).all(), "a seam shows"


def test_the_outline_does_not_show_through_glass():
    albedo = np.pad(solid(12, 12, (40, 200, 250, 160)), ((5, 5), (5, 5), (0, 0)))
    baked = bake(albedo, {**UNLIT, "outline": {"width": 3}})
    assert (baked[5:17, 5:17] == albedo[5:17, 5:17]).all() and is_black(baked[10, 3:5]).all()


@pytest.mark.parametrize("shape", ["round", "square"])
def test_the_outline_takes_a_tint_and_skips_dark_art(shape):
    albedo = solid(12, 5, (0, 0, 0, 0))
    albedo[2, 2], albedo[2, 9] = (200, 100, 0, 255), (20, 20, 20, 255)
    baked = bake(albedo, {**HARD, "outline": {"width": 2, "tint": 1, "skip": 0.2, "shape": shape}})
    assert tuple(baked[2, 4]) == (70, 35, 0, 255)
    assert np.count_nonzero(baked[:, 6:, 3]) == 1


def test_what_is_hidden_changes_nothing():
    albedo, normal = ball(32, radius=0.3)
    depth, hidden = 255 - normal[..., 2], albedo[..., 3] == 0
    look = {"extends": "comic", "frames": {"basis": 200}, "shadows": {"cast": True},
            "glow": {"strength": 1, "threshold": 0.2}}
    expected = bake(albedo, look, normal=normal, depth=depth, emission=normal // 4)
    noise = np.random.default_rng(4).integers(0, 256, (hidden.sum(), 3))
    albedo[hidden, :3], normal[hidden], depth[hidden] = noise, noise, noise[:, 0]
    assert (bake(albedo, look, normal=normal, depth=depth, emission=normal // 4) == expected).all()


def lines_of(albedo, line, antialias=False, **maps):
    """The cover of the lines alone."""
    look = {**UNLIT, "antialias": antialias, "lines": [line], "output": {"layer": "lines"}}
    return bake(albedo, look, **maps)[..., 3] / 255


def step_inputs(source, is_past):
    """An albedo and maps with a step of 0.4 where the mask begins."""
    gray = np.where(is_past, 153, 51)
    if source == "luminance":
        return gray, {}
    normal = np.where(is_past[..., None], (153, 128, 255), (102, 128, 255))
    return np.full_like(gray, 255), {source: normal if source == "normal" else gray}


@pytest.mark.parametrize("source", ["luminance", "depth", "normal"])
@pytest.mark.parametrize("operator", [*PEN_OPERATORS, "valley"])
@pytest.mark.parametrize("across_rows", [False, True])
def test_one_threshold_means_one_step_for_every_operator(source, operator, across_rows):
    is_past = np.tile(np.arange(24) < 12, (24, 1))
    albedo, maps = step_inputs(source, is_past)
    if across_rows:
        albedo, maps = albedo.T, {role: pixels.swapaxes(0, 1) for role, pixels in maps.items()}
        if source == "normal":
            maps = {source: 255 - maps[source][..., [1, 0, 2]]}
    for threshold, is_drawn in (0.38, True), (0.42, False):
        line = {"source": source, "operator": operator, "threshold": threshold, "low": threshold}
        cover = lines_of(albedo, line, **maps)
        widths = cover.sum(axis=int(not across_rows))
        widest = 2 if (operator, source) == ("valley", "normal") else 1
        assert ((widths >= 1) & (widths <= widest)).all() if is_drawn else not widths.any()


@pytest.mark.parametrize("operator", PEN_OPERATORS)
def test_a_diagonal_step_gives_one_unbroken_line(operator):
    y, x = np.mgrid[:24, :24]
    for is_past in x > y, x + y > 23:
        line = {"source": "luminance", "operator": operator, "threshold": 0.33, "low": 0.33}
        assert (lines_of(step_inputs("luminance", is_past)[0], line)[3:-3].sum(1) == 1).all()


@pytest.mark.parametrize("operator", PEN_OPERATORS)
@pytest.mark.parametrize("size", [41, 90])
def test_the_line_around_a_disc_is_closed(operator, size):
    albedo = step_inputs("luminance", ball(size)[0][..., 3] > 127)[0]
    cover = lines_of(albedo, {"source": "luminance", "operator": operator, "low": 0.2})
    image = Image.fromarray(cover.astype(np.uint8)).copy()
    ImageDraw.floodfill(image, (size // 2, size // 2), 2)
    assert image.getpixel((0, 0)) == 0 and cover.sum() < 3.3 * size


def test_the_line_around_a_soft_disc_has_no_spurs():
    radius = np.hypot(*(np.mgrid[:100, :100] - 49.5))
    gray = np.rint(128 + 100 * np.tanh((radius - 30) / 5))
    cover = lines_of(gray, {"source": "luminance", "operator": "canny", "threshold": 0.05})
    assert cover.sum() > 150 and abs(radius[cover > 0] - 30).max() < 2.5


@pytest.mark.parametrize("width, antialias", [(1, False), (2, False), (5, False), (1, True),
                                              (2, True), (3.4, True), (0.5, True), (61, True)])
def test_a_line_is_as_wide_as_its_pen(width, antialias):
    albedo, _ = step_inputs("luminance", np.tile(np.arange(100) < 50, (9, 1)))
    cover = lines_of(albedo, {"source": "luminance", "width": width}, antialias)
    assert cover.sum(1) == pytest.approx(width, abs=0.02)


def test_any_change_of_material_is_a_line_and_an_absent_map_is_skipped():
    material = solid(8, 4, (10, 20, 30))
    material[:, 4:, 2] = 31
    line = {"source": "material", "threshold": 0.99}
    assert (lines_of(solid(8, 4, WHITE), line, material=material).sum(1) == 1).all()
    assert not lines_of(solid(8, 4, WHITE), line).any()


@pytest.mark.parametrize("operator", ["sobel", "laplacian"])
def test_depth_keeps_its_sixteen_bits(operator):
    line = {"source": "depth", "operator": operator, "threshold": 50 / 65535}
    step = np.tile(np.repeat([32768, 32868], 4), (4, 1)).astype(np.uint16)
    assert (lines_of(solid(8, 4, WHITE), line, depth=step) == np.eye(8)[4]).all()
    slope = np.tile(np.arange(256) * 4, (4, 1)).astype(np.uint16)
    assert not lines_of(solid(256, 4, WHITE), line, depth=slope).any()


def test_weak_marks_stay_if_they_reach_a_strong_one_within_160_pixels():
    gray = np.full((700, 40), 100)
    gray[:, 10:], gray[:, 30:] = 140, 180
    gray[-30:, :10] = np.linspace(100, 0, 30)[:, None]
    line = {"source": "luminance", "threshold": 0.4, "low": 0.1}
    cover = lines_of(gray, line)
    first_strong = np.flatnonzero(lines_of(gray, {**line, "low": 0.4})[:, 10])[0]
    assert (cover[:, 10] == (np.arange(700) >= first_strong - 160)).all()
    assert not cover[:, 20:].any()


def test_short_runs_are_dropped():
    gray = np.full((40, 40), 200)
    gray[5:8, 5:8] = gray[15:35, 15:35] = 0
    line = {"source": "luminance"}
    everything, long = lines_of(gray, line), lines_of(gray, {**line, "min_length": 10})
    assert everything[:12].any() and not long[:12].any() and (long == everything)[12:].all()


def test_calm_keeps_the_form_and_drops_the_grain():
    gray = np.random.default_rng(5).integers(120, 180, (80, 160))
    gray[:, 80:], gray[:, 130:] = 150, 110
    line = {"source": "luminance", "operator": "valley", "threshold": 0.1, "low": 0.08}
    busy, calm = lines_of(gray, line), lines_of(gray, {**line, "calm": 4})
    assert calm[:, :70].sum() < busy[:, :70].sum() / 5 and calm[:, 130].all()


def test_a_small_frame_gets_no_lines_and_flat_tones():
    albedo, _ = step_inputs("luminance", np.tile(np.arange(24) < 12, (24, 1)))
    assert lines_of(albedo, {"source": "luminance", "min_basis": 24}).any()
    assert not lines_of(albedo, {"source": "luminance", "min_basis": 25}).any()
    assert not lines_of(albedo, {"source": "luminance", "max_basis": 23}).any()
    assert abs(screened([0.25], {"min_basis": 1000}) - 0.25).max() < 0.005
    assert not screened([0.25], {"max_basis": 119}).any()


def screened(shares, screen, antialias=True, side=120):
    """The ink of one screen on a square frame for each share."""
    tones = np.repeat(np.rint(255 * np.array(shares)), side)[:, None] + np.zeros(side)
    look = {**UNLIT, "antialias": antialias, "paper": {"amount": 1},
            "halftone": [{"signal": "luminance", "from": 0, "to": 1, **screen}]}
    return 1 - bake(tones, look, f"--grid={side}x{side}")[..., 0].reshape(-1, side, side) / 255


SHARES = [0, 0.03, 0.1, 0.25, 0.4, 0.5, 0.65, 0.8, 0.9, 0.97, 1]


@pytest.mark.parametrize("pattern", ["dots", "lines", "crosshatch", "squares"])
@pytest.mark.parametrize("size", [2, 2.6, 3, 4, 5.66, 8, 12.5])
@pytest.mark.parametrize("angle", [0, 15, 45, -60])
def test_a_screen_inks_the_share_asked_for(pattern, size, angle):
    ink = screened(SHARES, {"pattern": pattern, "size": size, "angle": angle}, side=200)
    assert ink.mean((1, 2)) == pytest.approx(SHARES, abs=0.02)
    assert not ink[0].any() and (ink[-1] == 1).all()


@pytest.mark.parametrize("screen", [
    {"pattern": "bayer", "size": 4}, {"pattern": "noise"}, {"pattern": "./cloth.png"},
    {"pattern": "lines", "jitter": 1, "size": 4}, {"pattern": "dots", "jitter": 0.7, "size": 5},
    {"pattern": "crosshatch", "jitter": 0.5, "size": 4.5}], ids=str)
def test_other_screens_ink_the_share_asked_for(screen):
    save("cloth.png", np.random.default_rng(6).integers(0, 5, (6, 10)) * 40)
    assert screened(SHARES, screen).mean((1, 2)) == pytest.approx(SHARES, abs=0.02)


@pytest.mark.parametrize("pattern", ["dots", "lines", "crosshatch", "squares", "bayer"])
@pytest.mark.parametrize("size, angle, across, down", [(4, 0, 4, 0), (5.5, 45, 4, -4),
                                                       (4.5, 25, 4, -2)])
def test_a_hard_screen_repeats_one_cell_within_half_a_step(pattern, size, angle, across, down):
    if pattern == "bayer":
        across, down = 4, 0
    ink = screened(SHARES, {"pattern": pattern, "size": size, "angle": angle}, antialias=False)
    assert set(ink.ravel()) == {0, 1}
    assert (ink == np.roll(ink, (down, across), (1, 2))).all()
    assert ink.mean((1, 2)) == pytest.approx(SHARES, abs=0.5 / (across ** 2 + down ** 2) + 0.002)


def test_an_image_pattern_inks_its_darkest_first():
    save("map.png", [[200, 10], [90, 250]])
    ink = screened([0.25, 0.5], {"pattern": "./map.png"}, antialias=False, side=2)
    assert ink.tolist() == [[[0, 1], [0, 0]], [[0, 1], [1, 0]]]


def test_steps_round_the_share():
    ink = screened([0.2, 0.3, 0.7, 0.8], {"steps": 2, "amount": 0.6})
    assert ink.mean((1, 2)) == pytest.approx([0, 0.3, 0.3, 0.6], abs=0.02)


@pytest.mark.parametrize("signal, share", [("cyan", 0), ("magenta", 0.25), ("yellow", 0.75),
                                           ("black", 0.2), ("luminance", 0.614)])
def test_screens_read_the_lit_picture(signal, share):
    look = {**UNLIT, "output": {"layer": "halftone"},
            "halftone": [{"signal": signal, "from": 0, "to": 1, "min_basis": 99}]}
    assert bake(solid(2, 2, (204, 153, 51)), look)[0, 0, 3] / 255 == pytest.approx(share, abs=0.004)


@pytest.mark.parametrize("blend, expected", [("multiply", (100, 30, 10)), ("over", (177, 45, 10)),
                                             ("add", (228, 75, 20))])
def test_screens_blend(blend, expected):
    screen = {"signal": "black", "from": 0, "to": 0, "color": [1, 0.2, 0], "opacity": 0.5}
    baked = bake(solid(2, 2, (100, 50, 20)), {**UNLIT, "halftone": [{**screen, "blend": blend}]})
    assert abs(baked[0, 0, :3] - expected).max() <= 6


def test_without_antialiasing_no_pixel_is_blended():
    albedo, normal = ball(96, WHITE[:3])
    albedo[..., 3] = 255 * (albedo[..., 3] > 127)
    look = {"antialias": False, "bands": [{"level": 0}, {"from": 0.4}],
            "specular": {"strength": 1}, "fresnel": {"strength": 1}, "shadows": {"cast": True},
            "rim": {"thickness": 2.5, "intensity": 1}, "outline": {"width": 2.3, "place": "center"},
            "lines": [{"threshold": 0.2, "width": 2.5}, {"operator": "valley", "source": "depth"}],
            "halftone": [{"size": 5.3}, {"pattern": "crosshatch", "jitter": 1, "from": 0.9}]}
    baked = bake(albedo, look, normal=normal, depth=normal[..., 0] // 64 * 64)
    assert set(baked.ravel()) == {0, 255}


PALETTE = ["#ff00ff", "#000000", "#ffffff", "#ff0000", "#0000ff"]


def test_indexed_output_keeps_the_palettes_order():
    look = {**UNLIT, "palette": {"colors": PALETTE}}
    bake([[(10, 20, 240, 255), (9, 9, 9, 255)]], look)
    image = Image.open("baked.png")
    assert bytes(image.getpalette()).hex() == "".join(PALETTE).replace("#", "")
    assert list(image.getdata()) == [4, 1]
    bake([[(10, 20, 240, 255), (9, 9, 9, 0)]], look)
    assert list(Image.open("baked.png").getdata()) == [4, 5]
    assert bake([[(10, 20, 240, 128)]], look).tolist() == [[[0, 0, 255, 128]]]
    assert Image.open("baked.png").mode == "RGBA"


def test_the_nearest_colour_is_the_nearest_in_oklab():
    look = {**UNLIT, "palette": {"colors": ["#000", "#fff"]}}
    assert list(bake([[98, 100]], look)[0, :, 0]) == [0, 255]  # lightness 0.5 is at 99.1


def test_dither_mixes_two_colours_and_leaves_exact_ones():
    look = {**UNLIT, "palette": {"colors": ["#404040", "#808080", "#f00"], "dither": 1}}
    for gray, share in (64, 0), (80, 0.26), (112, 0.76), (128, 1):
        baked = bake(np.full((16, 16), gray), look)[..., 0]
        assert set(baked.ravel()) <= {64, 128}
        assert (baked == 128).mean() == pytest.approx(share, abs=0.02)


def test_the_albedo_can_be_the_palette():
    albedo, normal = ball()
    albedo[:32, :, :3] = (90, 50, 40)
    baked = bake(albedo, {"palette": {"colors": "albedo"}}, normal=normal)
    assert {tuple(p[:3]) for p in baked[baked[..., 3] > 0]} == {(90, 50, 40), (200, 120, 80)}
    assert "limit of 256" in run("normal-map.png", "-s", "palette.colors=albedo", status=2).stderr


@pytest.mark.parametrize("bleed", [0, 1, 3, 30])
def test_colour_bleeds_as_far_as_asked(bleed):
    mask = np.zeros((70, 70), bool)
    mask[33:36, 30:38] = True
    baked = bake(np.where(mask[..., None], (9, 8, 7, 255), (1, 2, 3, 0)),
                 {**UNLIT, "output": {"bleed": bleed}})
    assert (baked[..., :3] == (distances(mask) < bleed + 0.5)[..., None] * (9, 8, 7)).all()
    assert (baked[..., 3] == 255 * mask).all()


@pytest.mark.parametrize("output, expected", [
    ({"premultiply": True}, [[100, 50, 0, 128], [0, 0, 0, 0]]),
    ({"background": "#00f"}, [[100, 50, 127, 255], [0, 0, 255, 255]]),
    ({"layer": "light"}, [[255, 255, 255, 128], [255, 255, 255, 0]]),
])
def test_output_options(output, expected):
    baked = bake([[(200, 100, 0, 128), (5, 5, 5, 0)]], {**UNLIT, "output": output})
    assert baked[0].tolist() == expected
