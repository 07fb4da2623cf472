"""What an atlas says of its frames, on its way into another format."""
import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from image_support import UNLIT
from project import records
from support import run, save, solid

FRAME = {"frame": {"x": 0, "y": 0, "w": 20, "h": 16}}
BORDERS = {"left": 2, "right": 4, "top": 6, "bottom": 8}


def sheet(name, text):
    art = solid(20, 16, (0, 0, 0, 0))
    art[2:-2, 2:-2] = 255
    save("s.png", art)
    Path(name).write_text(text if isinstance(text, str) else json.dumps(
        {"frames": {"f": FRAME | text}, "meta": {"image": "s.png"}}))
    return name


def convert(source, output, *arguments):
    result = run(source, *UNLIT, *arguments, "-o", output)
    return Path(output).read_text(), result.stderr


def only_frame(text):
    [frame] = json.loads(text)["frames"].values()
    return frame


@pytest.mark.parametrize("name, text", [
    ("s.json", {"pivot": {"x": 0.2, "y": 0.75}}), ("s.json", {"anchor": {"x": 0.2, "y": 0.75}}),
    ("s.atlas", "s.png\nsize:20,16\nf\nbounds:0,0,20,16\norigin:4,4\n"),
    ("s.xml", '<TextureAtlas imagePath="s.png"><SubTexture name="f" x="0" y="0" width="20" '
              'height="16" pivotX="4" pivotY="12"/></TextureAtlas>')])
@pytest.mark.parametrize("scale, x, y, width, height", [
    ((), 4, 12, 20, 16), (("--shrink=2", "--pad=1", "--zoom=3"), 9, 21, 36, 30)])
def test_a_pivot_stays_on_its_art(name, text, scale, x, y, width, height):
    source = sheet(name, text)
    if name != "s.json":
        frame = only_frame(convert(source, "o.json", *scale)[0])
        assert frame["pivot"] == frame["anchor"] == pytest.approx({"x": x / width, "y": y / height})
    if name != "s.atlas":
        assert f"origin:{x},{height - y}\n" in convert(source, "o.atlas", *scale)[0]
    if name != "s.xml":
        [texture] = ElementTree.fromstring(convert(source, "o.xml", *scale)[0])
        assert (texture.get("pivotX"), texture.get("pivotY")) == (str(x), str(y))
    assert "no place for its pivots" in convert(source, "o.tres", *scale)[1]


@pytest.mark.parametrize("stated, split", [
    ({"borders": BORDERS}, "3,5,7,9"),
    ({"scale9Borders": {"x": 2, "y": 6, "w": 14, "h": 2}}, "3,5,7,9"),
    ({"scale9Borders": {"x": 2, "y": 0, "w": 14, "h": 16}}, "3,5,0,0")])
def test_a_nine_patch_keeps_its_borders_and_is_not_trimmed(stated, split):
    text, _ = convert(sheet("s.json", stated), "o.atlas", "--pad=1")
    assert text.endswith(f"f\nbounds:0,0,22,18\nsplit:{split}\n")
    assert "no place for its nine-patch borders" in convert("s.json", "o.xml")[1]


def test_a_split_suits_phaser_and_pixi():
    source = sheet("s.atlas", "s.png\nsize:20,16\nf\nbounds:0,0,20,16\nsplit:2,4,6,8\n")
    frame = only_frame(convert(source, "o.json")[0])
    assert frame["borders"] == BORDERS and not frame["trimmed"]
    assert frame["scale9Borders"] == {"x": 2, "y": 6, "w": 14, "h": 2}


def test_the_guides_of_a_nine_patch_become_borders():
    image = solid(12, 10, (0, 0, 0, 0))
    image[1:-1, 1:-1] = 200
    image[0, 3:8, 3] = image[2:6, 0, 3] = image[-1, 2:10, 3] = 255
    text, _ = convert(save("button.9.png", image), "o.atlas")
    assert text.endswith("\nbutton\nbounds:0,0,10,8\nsplit:2,3,1,3\npad:1,1,-1,-1\n")


def test_frames_of_several_pages_keep_their_own_trim_when_zoomed():
    def frame(name, left):
        return {"filename": name, "frame": {"x": 0, "y": 0, "w": 4, "h": 4},
                "spriteSourceSize": {"x": left, "y": 0}, "sourceSize": {"w": 10, "h": 4}}

    Path("s.json").write_text(json.dumps({"textures": [
        {"image": save(f"{page}.png", solid(4, 4, (9, 9, 9, 255))),
         "frames": [frame(f"{page}l", 0), frame(f"{page}r", 6)]} for page in "ab"]}))
    textures = ElementTree.fromstring(convert("s.json", "o.xml", "--zoom=2")[0])
    assert [texture.get("frameX") for texture in textures] == ["0", "-12"] * 2


@pytest.mark.parametrize("names, basis", [
    ("head front-arm lowerLeg Eyes gun", "40"), ("header alarm legend eyelet head", None),
    ("head arm leg eye a b c d e", None), ("head1 head2 arm1 arm2 leg", None)])
def test_the_parts_of_a_body_are_one_figure(names, basis):
    save("s.png", np.tile(solid(10, 40, (9, 9, 9, 255)), (1, 9, 1)))
    Path("s.atlas").write_text("s.png\nsize:90,40\n" + "".join(
        f"{name}\nbounds:{10 * i},0,9,{9 if i else 40}\n" for i, name in enumerate(names.split())))
    [line] = records("s.atlas", "-s", "outline.width=5%", "-o", "out/")
    assert line["guesses"].get("frames.basis") == basis


def test_diff_takes_rectangles_that_overlap():
    for folder, level in ("a", 0), ("b", 9):
        page = solid(30, 10, (0, 0, 0, 255))
        page[5, 25, 0] = level
        save(f"{folder}/s.png", page)
    Path("s.atlas").write_text("s.png\nsize:30,10\none\nbounds:0,0,20,10\ntwo\nbounds:10,0,20,10\n")
    output = run("diff", "a/s.png", "b/s.png", "--atlas", "s.atlas", status=1).stdout.decode()
    assert "two" in output and "one" not in output
