"""The outline goes round shapes, and the drop shadow lies behind them."""
import numpy as np
import pytest
from support import bake, ball, solid

UNLIT = {"bands": [{"level": 1}], "normal": {"missing": "flat"}, "frames": {"edge": "closed"},
         "output": {"bleed": 0}}
HARD = {**UNLIT, "antialias": False}
ORANGE = (200, 100, 40, 255)


def square(side=20, margin=12, color=ORANGE):
    return np.pad(solid(side, side, color), ((margin, margin), (margin, margin), (0, 0)))


def is_ink(pixels):
    return (pixels[..., :3].max(-1) < 16) & (pixels[..., 3] > 240)


def test_a_glow_gets_no_outline():
    radius = np.hypot(*(np.mgrid[:120, :120] - 59.5))
    art = solid(120, 120, ORANGE)
    grain = np.random.default_rng(1).integers(-12, 13, radius.shape)
    art[..., 3] = np.clip(230 - 4 * radius + grain, 0, 255)
    assert (bake(art, {**UNLIT, "outline": {"width": 5}})[..., 3] == art[..., 3]).all()


def test_a_soft_edge_still_gets_one():
    radius = np.hypot(*(np.mgrid[:80, :80] - 39.5))
    art = solid(80, 80, ORANGE)
    art[..., 3] = 255 * np.clip(0.5 + (24 - radius) / 7, 0, 1)
    baked = bake(art, {**UNLIT, "outline": {"width": 5}})
    assert (baked[radius < 27.5, 3] > 245).all()


def test_a_ground_shadow_keeps_its_alpha_beside_the_body():
    art = solid(50, 50, (0, 0, 0, 0))
    art[30:42, 5:45] = (0, 0, 30, 150)
    art[8:36, 18:32] = ORANGE
    baked = bake(art, {**UNLIT, "outline": {"width": 3}})
    assert (baked[32:42, 5:45, 3] == art[32:42, 5:45, 3]).all()


@pytest.mark.parametrize("look", [UNLIT, HARD])
@pytest.mark.parametrize("hole, is_outlined", [(1, False), (3, False), (8, True)])
def test_a_pinhole_does_not_swell(look, hole, is_outlined):
    art = square(40, 4)
    art[20:20 + hole, 20:20 + hole] = 0
    baked = bake(art, {**look, "outline": {"width": 4, "place": "inside"}})
    assert is_ink(baked[10:38, 10:38]).any() == is_outlined


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("thickness, height, inked", [(9, 60, 3), (30, 60, 6), (12, 12, 4)])
def test_moving_inwards_covers_a_third_at_most(turns, thickness, height, inked):
    art = solid(100, height, (0, 0, 0, 0))
    art[:thickness] = ORANGE
    baked = np.rot90(bake(np.rot90(art, turns), {**HARD, "outline": {"width": 6}}), -turns)
    assert is_ink(baked[:thickness, 50]).sum() == inked


@pytest.mark.parametrize("own, added", [(0, 4), (1, 3), (3, 1), (5, 0)])
def test_skip_makes_up_the_width_that_the_art_lacks(own, added):
    art = square(30, 10, (0, 0, 0, 255))
    art[10 + own:40 - own, 10 + own:40 - own] = ORANGE
    baked = bake(art, {**UNLIT, "outline": {"width": 4, "skip": 0.2}})
    assert baked[25, :10, 3].sum() / 255 == pytest.approx(added, abs=0.1)


def test_skip_outlines_dark_art_that_is_no_stroke():
    art = square(40, 10, (20, 20, 30, 255))
    art[10:50:13, 10:50] = ORANGE
    baked = bake(art, {**UNLIT, "outline": {"width": 3, "skip": 0.2}})
    assert is_ink(baked[16:50, 7:10]).all()


def test_weight_scales_the_outline_and_opacity_fades_it():
    look = {**UNLIT, "ink": {"weight": 2.5}, "outline": {"width": "0%+2", "opacity": 0.4}}
    assert bake(square(), look)[22, :13, 3].tolist() == [0] * 7 + [102] * 5 + [255]


@pytest.mark.parametrize("light", [{"azimuth": 180}, {"type": "point", "x": -50, "y": "50%"}])
@pytest.mark.parametrize("lit, left", [(0, (0, 0, 0, 255)), (0.5, (70, 35, 14, 255)),
                                       (1, (0, 0, 0, 0))])
@pytest.mark.parametrize("look", [UNLIT, HARD])
def test_the_outline_gives_way_to_the_light(look, light, lit, left):
    baked = bake(square(), {**look, "lights": [light], "outline": {"width": 2, "lit": lit}})
    assert tuple(baked[22, 11]) == left and is_ink(baked[22, 32:34]).all()


def test_a_drop_shadow_is_the_outlined_silhouette_moved():
    look = {**HARD, "outline": {"width": 2}}
    plain = bake(square(), look)
    baked = bake(square(), {**look, "drop": {"opacity": 0.6, "x": 5, "y": -3, "color": "#00f"}})
    shadow = np.roll(plain[..., 3] > 0, (-3, 5), (0, 1)) & (plain[..., 3] == 0)
    assert (baked == np.where(shadow[..., None], (0, 0, 255, 153), plain)).all()


def test_a_sticker_has_a_round_border_with_no_seam():
    drop = {"opacity": 1, "x": 0, "y": 0, "spread": 6, "color": "#fff"}
    alpha = bake(ball(60, radius=0.25)[0], {**UNLIT, "drop": drop})[..., 3]
    assert alpha.sum() / 255 == pytest.approx(np.pi * 21 ** 2, rel=0.02)
    assert (alpha[np.hypot(*(np.mgrid[:60, :60] - 29.5)) < 20] == 255).all()


def test_the_pad_makes_room_for_a_soft_drop():
    art = solid(20, 20, ORANGE)
    baked = bake(art, {**UNLIT, "drop": {"opacity": 1, "x": 4, "y": 2, "blur": 6}}, "--pad=auto")
    assert baked.shape[:2] == (40, 40) and baked[:, -1, 3].max() <= 2
    assert int(baked[22, 33, 3]) + int(baked[22, 34, 3]) == pytest.approx(255, abs=3)
