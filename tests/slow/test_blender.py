"""The manual's recipe for Blender, on scenes that Blender renders."""
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from exr_support import albedo_read, baked, degrees_off, normals_read
from project import recipe, shell
from support import ROOT, load

SCENES = Path(__file__).with_name("blender_scenes.py")
BALL, CUBE, FLOOR = (203, 124, 63), (89, 149, 203), (170, 170, 170)


def render(case):
    """With the boxes ticked that the manual lists."""
    boxes = re.findall(r"^\.It (\w+ > .*) Ta ", (ROOT / "man/celbake.1").read_text(), re.M)
    shell(f"blender -b -t 1 --python-exit-code 1 -P '{SCENES}' -- {case}",
          BOXES=",".join(boxes), HOME=str(Path.cwd()), TMPDIR=str(Path.cwd()))
    return f"{case}.exr"


def camera_error(stem):
    """In degrees: from the world's normals turned by the true camera, to those that are read."""
    world = normals_read(f"{stem}.exr", "-s", "camera.rotation=[0,0,0]")[0]
    world[load("baked.png")[..., 3] < 255] = 0
    found, notes = normals_read(f"{stem}.exr")
    true = world @ np.array(json.loads(Path(f"{stem}.json").read_text())).T
    return np.median(degrees_off(found, true)), notes


def share_of(pixels, color):
    return (abs(pixels[..., :3] - color).max(axis=2) <= 1).mean()


def test_the_recipe_bakes_a_turning_camera():
    render("turning")
    Path("shot").mkdir()
    for frame in range(4):
        error, notes = camera_error(f"turning_{frame}")
        assert error < 0.7 and notes == ""
        shutil.move(f"turning_{frame}.exr", "shot")
    shell(recipe("shot/ -p anime"))
    assert len(list(Path("baked").glob("turning_?.png"))) == 4
    albedo = albedo_read("shot/turning_0.exr")
    assert albedo[0, 0, 3] == 0 and min(share_of(albedo, BALL), share_of(albedo, CUBE)) > 0.05


@pytest.mark.parametrize("case, most", [
    ("rolled", 0.5), ("orthographic", 0.5), ("shifted", 0.5), ("long_lens", 0.5),
    ("wide_lens", 0.5), ("from_above", 0.5), ("bumpy", 1.2), ("eevee", 1.5)])
def test_the_camera_is_found(case, most):
    try:
        render(case)
    except AssertionError as failure:
        if case == "eevee" and re.search("EGL|OpenGL|display", str(failure)):
            pytest.skip("Eevee cannot draw here")
        raise
    error, notes = camera_error(case)
    assert error < most and notes == ""


@pytest.mark.parametrize("case", ["wall", "wall_head_on", "panorama"])
def test_a_camera_that_cannot_be_told_is_not_passed_over(case):
    assert "camera.rotation" in baked(render(case))[1]


def test_black_paint_gold_and_glass():
    albedo = albedo_read(render("surfaces"))
    black, gold, nearly, glass = (albedo[80:100, x - 10:x + 10, :3] for x in (37, 92, 147, 202))
    assert np.median(black) < 70 and np.median(glass) > 170
    for metal in gold, nearly:
        red, green, blue = np.median(metal, axis=(0, 1))
        assert red > 170 and red > green + 15 > blue + 60 and metal[..., 0].std() < 25


def test_a_sky_keeps_its_colour():
    albedo = albedo_read(render("sky"))
    assert share_of(albedo[:40, :40], (124, 170, 231)) == share_of(albedo[-10:], FLOOR) == 1


def test_view_layers():
    assert '"ViewLayer"' in baked(render("layers"))[1]
    assert share_of(albedo_read("layers.exr"), BALL) > 0.05
    assert share_of(albedo_read("layers.exr", "--layer", "albedo=Grey"), FLOOR) > 0.9


def test_sampling_noise_and_a_passing_ball_leave_the_camera_alone():
    render("passing")
    for frame in range(4):
        path = f"passing_{frame}.exr"
        true = normals_read(path, "-s", "camera.rotation=[68.3,0,23.7]")[0]
        assert (normals_read(path)[0] == true).all()


def test_every_compression_is_read_or_named():
    expected = baked(render("codecs"), "-p", "cel")[0]
    exact = baked("NONE.exr", "-p", "cel")[0]
    for codec in "RLE", "ZIPS", "ZIP", "PIZ":
        assert (baked(f"{codec}.exr", "-p", "cel")[0] == exact).all(), codec
    for codec in "NONE", "PXR24", "B44", "B44A":
        assert abs(baked(f"{codec}.exr", "-p", "cel")[0] - expected).mean() < 1, codec
    outcome = shell("celbake DWAA.exr -p cel -o dwaa.png 2>&1 || true")
    assert "DWAA," in outcome or abs(load("dwaa.png") - expected).mean() < 3
