"""What the built-in looks promise, whatever their values are."""
import itertools
import json

import numpy as np
import pytest
from support import ROOT, ball, load, run, save, solid

LOOKS = sorted(path.stem for path in ROOT.glob("presets/*.json"))
TOADSTOOL = ROOT / "samples/toadstool.png"


def baked(art, look, *arguments):
    run(art, "-p", look, *arguments, "-o", "out.png")
    return load("out.png")


def saved_ball(size, color):
    albedo, normal = ball(size, color)
    save("ball_n.png", normal)
    return save("ball.png", albedo)


@pytest.mark.parametrize("look", LOOKS)
def test_every_kind_of_art_has_the_same_lists_and_sun(look):
    """So that `-s lines.2.width=3` or a light's azimuth means the same on any input."""
    def shape(kind):
        preset = json.loads(run("presets", look, "--art", kind).stdout)
        return ([len(preset.get(key, [])) for key in ("lights", "bands", "lines", "halftone")],
                preset["lights"][0].get("azimuth"), preset["outline"].get("color"))
    assert shape("pixel") == shape("scene") == shape("photo") == shape("drawn")


@pytest.mark.parametrize("look", LOOKS)
def test_pixel_art_is_not_blurred(look):
    pixels = baked(TOADSTOOL, look)
    assert set(np.unique(pixels[..., 3])) == {0, 255}
    assert len(np.unique(pixels[pixels[..., 3] > 0], axis=0)) <= 48


@pytest.mark.parametrize("look", LOOKS)
def test_outlined_pixel_art_gets_no_second_outline(look):
    art = solid(24, 24, (0, 0, 0, 0))
    art[4:20, 4:20], art[5:19, 5:19] = (20, 16, 30, 255), (220, 90, 60, 255)
    assert np.array_equal(baked(save("box.png", art), look)[..., 3], art[..., 3])


def test_the_looks_differ_on_a_small_sprite():
    pictures = {look: baked(TOADSTOOL, look) for look in LOOKS}
    for a, b in itertools.combinations(LOOKS, 2):
        both = (pictures[a][..., 3] > 0) & (pictures[b][..., 3] > 0)
        assert (abs(pictures[a] - pictures[b]).max(2)[both] > 12).mean() > 0.15, (a, b)


@pytest.mark.parametrize("look", ["anime", "cel", "comic", "lineart", "manga"])
def test_a_drawing_without_maps_gets_inner_lines(look):
    albedo, _ = ball(160, (230, 80, 70))
    albedo[80:, :, :3] = (60, 170, 200)
    ink = baked(save("art.png", albedo), look, "-s", "output.layer=lines")[..., 3]
    assert (ink[76:84, 50:110].max(0) > 128).all()


def test_yellow_stays_warm_under_the_torch():
    pixels = baked(saved_ball(128, (255, 220, 50)), "torch")
    night = pixels[(ball(128)[0][..., 3] == 255) & (pixels[..., 0] < 160)]
    assert len(night) > 500 and (night[:, 0] > 1.2 * night[:, 1]).mean() > 0.95


def test_a_sketch_keeps_values_apart():
    means = [baked(saved_ball(128, (grey,) * 3), "sketch")[40:70, 40:70, :3].mean()
             for grey in (40, 100, 160, 230)]
    assert (np.diff(means) > 15).all()


@pytest.mark.parametrize("look", ["anime", "cel", "comic"])
def test_a_grey_floor_is_flat_and_grey(look):
    save("floor_n.png", solid(320, 200, (128, 250, 163)))
    floor = baked(save("floor.png", solid(320, 200, (170, 170, 170))), look)[..., :3]
    assert np.ptp(floor, axis=(0, 1)).max() == 0 and 160 < floor.mean() < 200


def test_lineart_keeps_a_thick_ink_stroke_solid_and_dark_paint_white():
    albedo, _ = ball(160, (230, 180, 120))
    albedo[50:64, 40:120, :3], albedo[90:120, 50:110, :3] = (10, 10, 10), (60, 40, 40)
    pixels = baked(save("art.png", albedo), "lineart")[..., :3]
    assert pixels[52:62, 44:116].max() < 40 and pixels[98:112, 60:100].min() > 250


def test_pixel_parts_the_objects_of_a_scene_by_one_pixel():
    depth = solid(320, 200, (200, 200, 200))
    depth[:, 160:, :3] = 60
    save("wall_depth.png", depth)
    save("wall_n.png", solid(320, 200, (128, 128, 255)))
    pixels = baked(save("wall.png", solid(320, 200, (170, 170, 170))), "pixel")
    assert ((pixels[..., 0] < 100).sum(1) == 1).all()
