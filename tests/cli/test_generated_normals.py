"""Normals for art without a map: from the parts of a drawing, and from depth."""
import numpy as np
import pytest
from support import bake, ball, solid

RED, BLUE, INK = (210, 60, 50), (50, 90, 200), (10, 10, 10)
Y, X = np.mgrid[:128, :128] + 0.5


def tilts(albedo, maps=None, **groups):
    """x and y of the normals."""
    look = {"output": {"layer": "normal"}, **groups}
    return bake(albedo, look, **maps or {})[..., :2] / 127.5 - 1


def disc():
    return ball(128, RED)[0]


def painted(albedo, where, color):
    albedo = albedo.copy()
    albedo[where, :3] = color
    return albedo


def test_each_part_turns_away_at_its_border():
    halves = painted(disc(), X > 64, BLUE)
    whole, half, full = (tilts(halves, normal={"parts": parts})[64, :, 0] for parts in (0, 0.5, 1))
    assert abs(whole[60:68]).max() < 0.1
    assert full[61] > 0.7 and full[66] < -0.7
    assert abs(half - (whole + full) / 2)[16:112].max() < 0.02


def test_with_no_parts_the_drawing_does_not_count():
    none = {"parts": 0}
    assert (tilts(painted(disc(), X > 64, BLUE), normal=none) == tilts(disc(), normal=none)).all()


@pytest.mark.parametrize("where, color", [
    (np.hypot(X - 50, Y - 50) < 5, INK),
    (np.hypot(X - 70, Y - 60) < 4.5, (255, 255, 255)),
    ((abs(Y - 80) < 1.5) & (abs(X - 64) < 25), INK),
], ids=["eye", "button", "mouth"])
def test_paint_leaves_no_dent(where, color):
    assert abs(tilts(painted(disc(), where, color)) - tilts(disc())).max() < 0.02


def test_a_gradient_is_one_part():
    shaded = disc()
    shaded[..., 1] = np.clip(X * 6 - 260, 0, 255)
    assert abs(tilts(shaded) - tilts(disc())).max() < 0.02


@pytest.mark.parametrize("color", [INK, (230, 230, 220)], ids=["ink", "mortar"])
def test_a_line_divides_two_parts_of_one_colour(color):
    across = tilts(painted(disc(), abs(X - 64) < 1, color))[64, :, 0]
    assert across[60] > 0.25 and across[67] < -0.25


def test_a_pinhole_does_not_dent_the_whole():
    pierced = disc()
    pierced[63:65, 63:65] = 0
    ring = abs(np.hypot(X - 64, Y - 64) - 8) < 2
    dents = [abs(tilts(pierced, normal=n) - tilts(disc(), normal=n))[ring].max()
             for n in ({"parts": 0}, {"parts": 0.01})]
    assert dents[0] > 0.3 and dents[1] < 0.03


def test_a_border_fades_in_with_its_contrast():
    def tilt(step):
        return tilts(painted(disc(), X > 64, np.add(RED, step)))[64, 58, 0]
    series = np.array([tilt(-step) for step in range(0, 52, 3)])
    assert series[-1] - series[0] > 0.25
    assert abs(np.diff(series)).max() < 0.15


def test_an_opaque_tile_has_parts_alone_and_can_wrap():
    tile = painted(solid(128, 128, (*RED, 255)), X > 64, BLUE)
    assert abs(tilts(solid(128, 128, RED))).max() < 0.01
    open_row = tilts(tile)[64, :, 0]
    assert open_row[61] > 0.25 and abs(open_row[1]) < 0.02
    wrapped = tilts(tile, frames={"edge": "wrap"})
    copies = tilts(np.tile(tile, (3, 3, 1)), frames={"basis": 128})
    assert wrapped[64, 2, 0] < -0.25
    assert abs(wrapped - copies[128:256, 128:256]).max() < 0.02


@pytest.mark.parametrize("rise", [3, 12, 40])
def test_a_steep_slope_is_followed(rise):
    depth = np.tile(np.arange(24) * 2048, (12, 1)).astype(np.uint16)
    made = tilts(solid(24, 12, RED), {"depth": depth}, depth={"scale": 32 * rise})
    assert abs(made[..., 0] - rise / np.hypot(1, rise)).max() < 0.01


@pytest.mark.parametrize("between", [0, 0.4])
def test_a_gap_is_no_slope_even_if_it_is_antialiased(between):
    depth = np.zeros((12, 24))
    depth[:, 12], depth[:, 13:] = between, 1
    maps = {"depth": (depth * 65535).astype(np.uint16)}
    assert abs(tilts(solid(24, 12, RED), maps, depth={"scale": 50})).max() < 0.01


def test_the_terraces_of_a_coarse_map_make_no_rings():
    y, x = np.mgrid[-96:96, -96:96] + 0.5
    radius, scale = 300, 400
    depth = (radius - np.sqrt(radius ** 2 - x * x - y * y)) / scale
    made = tilts(solid(192, 192, RED), {"depth": np.rint(depth * 255)}, depth={"scale": scale})
    assert abs(made - np.dstack([x, -y]) / radius)[32:-32, 32:-32].max() < 0.05
