"""--shrink, before the shading, and --zoom, after it."""
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import aseprite_files as ase
from image_support import UNLIT, noise
from support import ball, bake, load, run, save, solid

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
PLAIN = {"bands": [{}], "normal": {"missing": "flat"}, "output": {"bleed": 0}}
HARD = {**PLAIN, "antialias": False}


def enlarged(pixels, factor):
    return np.asarray(pixels).repeat(factor, 0).repeat(factor, 1)


def test_shrinking_blends_by_alpha():
    art = [[RED, BLUE, RED, CLEAR], [BLUE, BLUE, (0, 255, 0, 0), CLEAR]]
    assert bake(art, PLAIN, "--shrink", 2).tolist() == [[[64, 0, 191, 255], [255, 0, 0, 64]]]


def test_without_antialiasing_the_commonest_colour_wins_and_alpha_is_hard():
    art = [[RED, BLUE, RED, CLEAR, RED, CLEAR], [BLUE, BLUE, CLEAR, CLEAR, RED, CLEAR]]
    assert bake(art, HARD, "--shrink", 2).tolist() == [[list(BLUE), list(CLEAR), list(RED)]]


def test_a_gradient_gives_its_middle_colour():
    art = np.arange(9).reshape(3, 3, 1).repeat(3, 2) * 10
    assert bake(art, HARD, "--shrink", 3).tolist() == [[[40, 40, 40, 255]]]


def test_a_remainder_makes_a_last_pixel_that_is_as_opaque():
    assert (bake(solid(7, 130, RED), PLAIN, "--shrink", 3) == solid(3, 44, RED)).all()


def test_a_normal_comes_from_the_pixels_that_show():
    left, right = (37, 128, 218), (218, 128, 218)
    look = {"antialias": False, "normal": {"green": "up"}, "output": {"layer": "normal"}}
    for other in CLEAR, BLUE:
        result = bake([[RED, RED], [RED, other]], look, "--shrink", 2,
                      normal=[[left, left], [left, right]])
        assert abs(result[0, 0, :3] - left).max() <= 1


@pytest.mark.parametrize("antialias", [False, True])
def test_enlarged_art_shrinks_to_the_bake_of_the_original(antialias):
    albedo, normal = ball(50)
    albedo[..., 3] = 255 * (albedo[..., 3] > 127)
    maps = {"normal": normal, "depth": 255 - normal[..., 2], "material": normal // 128 * 99}
    look = {"antialias": antialias, "outline": {"width": 1}, "fog": {"strength": 0.5},
            "lines": [{"source": "material"}]}
    expected = bake(albedo, look, **maps)
    large = {role: enlarged(pixels, 5) for role, pixels in maps.items()}
    assert (bake(enlarged(albedo, 5), look, "--shrink", 5, **large) == expected).all()


def test_a_key_colour_is_clear_before_it_can_blend():
    art = solid(6, 6, (255, 0, 255))
    art[1:5, 1:5] = RED[:3]
    assert bake(art, PLAIN, "--shrink", 2)[0, 0].tolist() == [255, 0, 0, 64]


@pytest.mark.parametrize("pad", [0, 2])
def test_a_grid_stays_a_grid_of_frames_that_shrank_alone(pad):
    cells, sheet = noise(10, 60, 4).reshape(6, 10, 10, 4), solid(42, 27, CLEAR)
    for i, cell in enumerate(cells):
        sheet[1 + i // 3 * 15:, 1 + i % 3 * 15:][:10, :10] = cell
    result = bake(sheet, PLAIN, "--shrink", 4, "--grid", "10x10", "--pad", pad,
                  "-s", "frames.margin=1", "-s", "frames.spacing=5")
    side = 3 + 2 * pad
    assert result.shape == (2 * side + 4, 3 * side + 6, 4)
    for i, cell in enumerate(cells):
        frame = result[1 + i // 3 * (side + 2):, 1 + i % 3 * (side + 2):][:side, :side]
        assert (frame == bake(cell, PLAIN, "--shrink", 4, "--pad", pad)).all()


def untrimmed_frames(path):
    atlas = json.loads(Path(path).read_text())
    page = load(Path(path).parent / atlas["meta"]["image"])
    for entry in atlas["frames"].values():
        at, trim, size = entry["frame"], entry["spriteSourceSize"], entry["sourceSize"]
        stored, width, height = page[at["y"]:, at["x"]:], at["w"], at["h"]
        art = np.rot90(stored[:width, :height]) if entry["rotated"] else stored[:height, :width]
        frame = np.zeros((size["h"], size["w"], 4), int)
        frame[trim["y"]:, trim["x"]:][:height, :width] = art
        yield frame


@pytest.mark.parametrize("look", [PLAIN, HARD])
def test_trimmed_and_turned_frames_of_an_atlas_equal_the_frames_alone(look):
    random, frames, x = np.random.default_rng(5), {}, 0
    for number in range(6):
        width, height, left, top = map(int, random.integers(1, 70, 4))
        frames[str(number)] = {
            "frame": {"x": x, "y": number, "w": width, "h": height}, "rotated": number % 2 == 1,
            "trimmed": True, "spriteSourceSize": {"x": left, "y": top, "w": width, "h": height},
            "sourceSize": {"w": left + width + number, "h": 140}}
        x += height if number % 2 else width
    save("in/a.png", noise(x, 80, 4) | 127)
    meta = {"image": "a.png", "size": {"w": x, "h": 80}}
    Path("in/a.json").write_text(json.dumps({"frames": frames, "meta": meta}))
    scaling = "--shrink", 3, "--zoom", 2
    alone = [bake(frame, look, *scaling) for frame in untrimmed_frames("in/a.json")]
    run("in/a.png", "-p", "settings.json", *scaling, "-o", "b.json")
    for frame, expected in zip(untrimmed_frames("b.json"), alone, strict=True):
        assert (frame == expected).all()


@pytest.mark.parametrize("factor, extension", [(2, "png"), (3, "png"), (7, "pam"), (5, "gif")])
def test_zoom_repeats_each_finished_pixel(factor, extension):
    art = save("art.png", noise(211, 157, 3) // 64 * 64)
    look = art, "-s", "palette.colors=albedo"
    run(*look, "-o", "small.png")
    run(*look, "--zoom", factor, "-j3", "-o", f"large.{extension}")
    run(f"large.{extension}", *UNLIT, "-o", "again.png")
    assert (load("again.png") == enlarged(load("small.png"), factor)).all()


def test_the_size_on_paper_stays():
    Image.new("RGB", (8, 8)).save("art.png", dpi=(300, 300))
    run("art.png", "--shrink", 4, "--zoom", 2, "-o", "o.png")
    assert round(Image.open("o.png").info["dpi"][0]) == 150


def test_a_zoom_past_the_limit_is_refused():
    art = save("art.png", solid(1100, 1, RED))
    assert "limit" in run(art, "--zoom", 64, "-o", "o.png", status=2).stderr
    assert not Path("o.png").exists()


@pytest.mark.parametrize("option", ["--shrink", "--zoom"])
def test_a_nine_patch_keeps_its_size(option):
    art = solid(10, 10, CLEAR)
    art[1:9, 1:9] = RED
    art[0, 4] = art[4, 0] = 0, 0, 0, 255
    assert "nine-patch" in run(save("a.9.png", art), option, 2, "-o", "o.9.png", status=2).stderr


def test_slices_are_scaled_with_their_frames():
    chunks = [ase.layer(), ase.cel(0, solid(16, 16, RED)),
              ase.slice_of("box", (0, 4, 5, 12, 8, 4, 3, 4, 4, 9, 3))]
    Path("a.aseprite").write_bytes(ase.sprite(16, 16, chunks))
    run("a.aseprite", *UNLIT, "--shrink", 4, "--zoom", 3, "-o", "o.json")
    assert json.loads(Path("o.json").read_text())["meta"]["slices"][0]["keys"] == [{
        "frame": 0, "bounds": {"x": 3, "y": 3, "w": 9, "h": 9},
        "center": {"x": 3, "y": 3, "w": 3, "h": 3}, "pivot": {"x": 6, "y": 3}}]
