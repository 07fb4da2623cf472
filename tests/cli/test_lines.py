"""Lines along gaps, hard edges and colours, and that no ink depends on tiles."""
import numpy as np
import pytest
from PIL import Image, ImageDraw
from project import ROOT
from support import bake, ball, load, run, solid

UNLIT = {"bands": [{"level": 1}], "normal": {"missing": "flat", "green": "up"}}
GRAY = (128, 128, 128, 255)
RED, GREEN = (200, 80, 80, 255), (40, 160, 85, 255)  # of one luminance


def lines_of(albedo, line, look=None, **maps):
    look = {**UNLIT, "lines": [line], "output": {"layer": "lines"}, **(look or {})}
    return bake(albedo, look, **maps)[..., 3] / 255


def runs_in(row):
    return np.count_nonzero(np.diff(np.r_[0, row > 0.5].astype(int)) == 1)


def filled_from(is_ink, x, y):
    image = Image.fromarray(is_ink.astype(np.uint8)).copy()
    ImageDraw.floodfill(image, (x, y), 2)
    return np.array(image) == 2


@pytest.mark.parametrize("operator", ["sobel", "prewitt", "roberts", "laplacian", "canny", "step"])
@pytest.mark.parametrize("turns", [0, 1])
def test_depth_lines_mark_a_gap_in_a_steep_slope_and_not_the_slope(operator, turns):
    depth = 0.02 * np.arange(40) + 0.1 * (np.arange(40) >= 20)
    depth = np.rot90(np.tile(np.rint(65535 * depth), (40, 1)), -turns).astype(np.uint16)
    cover = lines_of(solid(40, 40, GRAY), {"source": "depth", "operator": operator}, depth=depth)
    cover = np.rot90(cover, turns)
    assert (cover[:, 19:22].sum(1) > 0.8).all() and cover[:, :18].max() == cover[:, 23:].max() == 0


@pytest.mark.parametrize("width", [0.5, 1, 1.4, 2, 3.3, 6])
@pytest.mark.parametrize("normals", [(60, 196), (196, 60)], ids=["convex", "concave"])
def test_a_hard_edge_gets_a_line_of_its_width(width, normals):
    normal = solid(40, 12, (normals[0], 128, 235))
    normal[:, 20:, 0] = normals[1]
    cover = lines_of(solid(40, 12, GRAY), {"operator": "step", "width": width}, normal=normal)
    assert cover.sum(1) == pytest.approx(width, abs=0.15)


def test_a_ball_has_no_hard_edge():
    albedo, normal = ball(96)
    assert lines_of(albedo, {"operator": "step", "threshold": 0.4}, normal=normal).max() < 0.1


def test_a_step_line_follows_its_edge_through_a_pixel_without_a_jump():
    gray = np.where(np.arange(20) < 10, 50, 200) + np.zeros((160, 1))
    gray[:, 10] = np.linspace(200, 50, 160)
    cover = lines_of(gray, {"source": "luminance", "operator": "step"})
    assert cover.sum(1) == pytest.approx(1, abs=0.06) and abs(np.diff(cover, axis=0)).max() < 0.06


@pytest.mark.parametrize("operator", ["sobel", "step"])
def test_far_narrows_a_line_and_weight_widens_it(operator):
    gray = np.tile(np.where(np.arange(30) < 15, 50, 200), (2, 1))
    line = {"source": "luminance", "operator": operator, "width": 2.5, "far": 0.2}
    for depth, width in (0, 5), (255, 1), (128, 3):
        cover = lines_of(gray, line, {"ink": {"weight": 2}}, depth=np.full_like(gray, depth))
        assert cover.sum(1) == pytest.approx(width, abs=0.05)


@pytest.mark.parametrize("operator", ["sobel", "canny", "step", "pixel"])
def test_hues_of_one_brightness_have_closed_borders(operator):
    y, x = np.mgrid[:60, :60]
    art = solid(60, 60, RED)
    art[x + 0.4 * y > 40] = GREEN
    art[np.hypot(x - 30, y - 22) < 14] = (110, 100, 230, 255)
    assert not lines_of(art, {"source": "luminance", "threshold": 0.05}).any()
    is_ink = lines_of(art, {"source": "color", "operator": operator}) > 0.3
    areas = [filled_from(is_ink, *at) for at in ((2, 30), (57, 30), (30, 22))]
    assert sum(area.astype(int) for area in areas).max() == 1 and is_ink.mean() < 0.1


@pytest.mark.parametrize("operator", ["sobel", "canny", "step"])
@pytest.mark.parametrize("color, width", [((20, 10, 10), 1), ((20, 10, 10), 3), ((20, 10, 10), 9),
                                          ((110, 60, 40), 3), ((255, 255, 255), 2)])
def test_a_painted_stroke_gives_one_solid_line(operator, color, width):
    art = solid(50, 40, (220, 170, 90, 255))
    art[:, 20:20 + width, :3] = color
    row = lines_of(art, {"source": "color", "operator": operator, "stroke": 12})[20]
    assert runs_in(row) == 1 and (row[20:20 + width] > 0.9).all() and row.sum() <= width + 2


def test_a_dark_area_that_is_wider_than_a_stroke_stays_open():
    art = solid(60, 40, RED)
    art[:, 15:45, :3] = 10
    assert runs_in(lines_of(art, {"source": "color", "stroke": 12})[20]) == 2


def test_the_pixel_operator_marks_the_darker_side():
    art = solid(9, 9, (240, 220, 90, 255))
    art[2:7, 2:7] = RED
    ring = np.pad(np.pad(np.zeros((3, 3)), 1, constant_values=1), 2)
    line = {"source": "color", "operator": "pixel"}
    assert (lines_of(art, line, {"antialias": False}) == ring).all()


def test_a_flood_fill_stays_within_each_colour_of_the_witch():
    hero = ROOT / "samples/hero.png"
    run(hero, "-n", "none", "-z", "none", "-p", "lineart", "-o", "lines.png")
    art, is_ink = load(hero).astype(int), load("lines.png")[..., 0] < 128
    for x, y in (225, 80), (190, 145), (235, 160), (255, 280), (290, 340), (270, 365), (420, 250):
        area = filled_from(is_ink, x, y)
        assert area.sum() > 100
        assert (abs(art[area] - art[y, x]).max(1) > 70).mean() < 0.05, (x, y)


BUSY = {
    "ink": {"detail": 7}, "drop": {"opacity": 0.5, "spread": 2.5, "blur": 5, "x": -4},
    "outline": {"width": 3.5, "skip": 0.25, "lit": 0.8, "place": "center"},
    "halftone": [{"size": 3.4, "signal": "luminance", "from": 1}],
    "lines": [{"source": "color", "operator": "canny", "calm": 0.5, "min_length": 9},
              {"source": "color", "operator": "step", "calm": 1, "width": 2.6, "far": 0.4},
              {"source": "color", "operator": "pixel", "threshold": 0.3},
              {"source": "depth", "operator": "step"}, {"source": "depth", "opacity": 0.5},
              {"source": "luminance", "operator": "valley", "threshold": 0.1, "calm": 1}]}


@pytest.mark.parametrize("edge", ["closed", "open", "wrap"])
@pytest.mark.parametrize("antialias", [True, False])
def test_no_ink_depends_on_tiles_or_the_cpu(edge, antialias):
    crop = np.s_[190:330, 110:260]
    albedo = load(ROOT / "samples/hero.png")[crop]
    depth = np.array(Image.open(ROOT / "samples/hero_depth.png")).astype(np.uint16)[crop]
    look = {**UNLIT, **BUSY, "antialias": antialias, "frames": {"edge": edge}}
    whole = bake(albedo, look, depth=depth)
    env = {"CELBAKE_TILE": "37x23", "CELBAKE_CPU": "baseline"}
    assert (bake(albedo, look, depth=depth, env=env) == whole).all()
