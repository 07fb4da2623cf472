"""celbake diff on animations and other formats, under a mask, and through linked folders."""
import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import load, run, save, solid


def frames(count=3):
    return [solid(6, 4, (40 * i, 200, 10, 255)) for i in range(count)]


def animate(path, pictures, durations=100):
    first, *rest = map(Image.fromarray, pictures)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, lossless=True)
    return path


def diff(*arguments, status=1, **options):
    return json.loads(run("diff", "--json", *arguments, status=status, **options).stdout)


def mask(width, height, *places):
    pixels = solid(width, height, (255, 255, 255, 0))
    for x, y in places:
        pixels[y, x, 3] = 255
    return save("mask.png", pixels)


@pytest.mark.parametrize("other", ["b.png", "b.webp"])
def test_one_animation_in_two_formats_is_the_same(other):
    found = diff(animate("a.gif", frames()), animate(other, frames()), status=0)
    assert found["actual_size"] == [6, 4] and found["actual_frames"] == 3


def test_a_changed_pixel_and_a_changed_duration_are_named_by_frame():
    changed = frames()
    changed[2][1, 5] = 255
    pair = animate("a.gif", frames()), animate("b.gif", changed, [100, 50, 100])
    assert diff(*pair)["frames"] == [
        {"index": 1, "name": None, "pixels": 0, "expected_duration": 100, "actual_duration": 50},
        {"index": 2, "name": None, "pixels": 1}]
    assert run("diff", *pair, status=1).stdout.decode().splitlines() == [
        "b.gif: 1 pixel differs (1.39%), by up to 245",
        "  frame 1: 50 ms in place of 100", "  frame 2: 1 pixel"]
    assert diff(*pair, "--max-pixels=100%")["status"] == "changed"


@pytest.mark.parametrize("count", [1, 2, 7])
def test_another_number_of_frames_differs_and_the_shared_ones_line_up(count):
    found = diff(animate("a.gif", frames(4)), animate("b.gif", frames(count)), "--max-pixels=100%")
    assert (found["expected_frames"], found["actual_frames"]) == (4, count)
    assert [frame["index"] for frame in found["frames"]] == list(range(*sorted([4, count])))


def test_an_animation_of_another_size_is_resized():
    found = diff(animate("a.gif", frames()), animate("b.gif", [f[:2] for f in frames()]))
    assert (found["status"], found["actual_size"]) == ("resized", [6, 2])


def test_an_animation_from_a_pipe_updates():
    new = Path(animate("b.gif", frames(), 30)).read_bytes()
    run("diff", animate("a.gif", frames()), "-", "--update", "--report=page.html", stdin=new)
    assert Path("a.gif").read_bytes() == new


def test_a_mask_covers_each_frame():
    changed = frames(5)
    for picture in changed:
        picture[1, 5] = 255
    changed[4][0, 0] = 255
    found = diff(animate("a.gif", frames(5)), animate("b.gif", changed), "--mask",
                 mask(6, 4, (5, 1)))
    assert found["frames"] == [{"index": 4, "name": None, "pixels": 1}]


@pytest.mark.parametrize("depth", [np.uint8, np.uint16])
def test_masked_pixels_are_ignored_and_not_drawn(depth):
    changed = np.zeros((4, 6), depth)
    changed[1, 2], changed[3, 5] = np.iinfo(depth).max, np.iinfo(depth).max // 5
    pair = save("a.png", 0 * changed), save("b.png", changed)
    found = diff(*pair, "--mask", mask(6, 4, (2, 1)), "-o", "d.png")
    assert (found["pixels"], found["largest"]) == (1, 51)
    assert np.argwhere(load("d.png")[..., 0] == 255).tolist() == [[3, 5]]
    diff(*pair, "--mask", mask(6, 4, (2, 1), (5, 3)), status=0)


def test_a_mask_that_cannot_be_meant_is_refused():
    art = save("a.png", solid(6, 4, (1, 2, 3)))
    assert "is 5x4" in run("diff", art, art, "--mask", mask(5, 4), status=2).stderr
    assert "masks everything" in run("diff", art, art, "--mask", art, status=2).stderr
    assert "overwrite" in run("diff", art, art, "--mask", mask(6, 4), "-o", "mask.png",
                              status=2).stderr


def test_in_folders_a_mask_is_for_the_images_of_its_size():
    for folder, grey in ("old", 0), ("new", 9):
        for width in 2, 3:
            pixels = solid(width, 2, (0, 0, 0))
            pixels[0, 0] = grey
            save(f"{folder}/{width}.png", pixels)
    lines = run("diff", "old", "new", "--json", "--mask", mask(2, 2, (0, 0)), status=1).stdout
    assert [json.loads(line)["status"] for line in lines.splitlines()] == ["same", "changed"]


def test_linked_folders_are_compared_without_loops_and_never_pruned():
    for path, grey in {"old/x": 1, "new/x": 1, "old/gone": 1, "far/y": 1, "far/deep/z": 1,
                       "near/y": 2}.items():
        save(f"{path}.png", solid(2, 2, (grey,) * 3))
    for link, target in {"old/chars": "../far", "new/chars": "../near", "old/again": ".",
                         "far/back": "../old"}.items():
        os.symlink(target, link)
    lines = run("diff", "old", "new", "--json", status=1).stdout.splitlines()
    assert {entry["name"]: entry["status"] for entry in map(json.loads, lines)} == {
        "chars/deep/z.png": "missing", "chars/y.png": "changed", "gone.png": "missing",
        "x.png": "same"}
    result = run("diff", "old", "new", "--update", "--prune", status=1)
    assert "linked folder" in result.stderr and b"add --prune" not in result.stdout
    assert Path("far/deep/z.png").exists() and not Path("old/gone.png").exists()
    assert load("far/y.png")[0, 0, 0] == 2
