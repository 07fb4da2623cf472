"""Atlases that celbake packs itself, in each format, and the animations that they carry."""
import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import atlases
from atlases import FORMATS, Page
from support import load, run, save, solid

UNLIT = ("--set=normal.missing=flat", '--set=bands=[{"level": 1}]', "--set=output.bleed=0")
EXTENSIONS = [".json", ".atlas", ".xml", ".tres"]


def sprite(seed, width=24, height=20):
    """Noise in a random box."""
    random = np.random.default_rng(seed)
    left, top, right, bottom = random.integers(1, 8, 4)
    art = solid(width, height, (0, 0, 0, 0))
    part = art[top:-bottom, left:-right]
    part[:] = random.integers(0, 256, part.shape) | [0, 0, 0, 255]
    return art


def visible(pixels):
    return pixels * (pixels[..., 3:] > 0)


def shown(path):
    """Each (image, frame) that a written atlas lists, in order."""
    if path.endswith(".tres"):
        return [frame["texture"] for animation in atlases.read_godot(path).values()
                for frame in animation["frames"]]
    return [(page.image, frame) for page in atlases.read(path) for frame in page.frames]


def assert_shows(path, pictures):
    for (image, frame), picture in zip(shown(path), pictures, strict=True):
        assert np.array_equal(visible(frame.cut(load(Path(path).parent / image))), picture)


def save_strip(count, form="hash", names=None):
    pictures = [sprite(seed) for seed in range(count)]
    frames = atlases.grid(24, 20, count, 1)
    for number, frame in enumerate(frames):
        frame.name = names[number] if names else str(number)
    path = FORMATS[form].save(Page(save("sheet.png", np.hstack(pictures)), (24 * count, 20), False,
                                   frames))
    return pictures, path


def save_tagged(*tags, durations=(100, 50, 200, 100)):
    pictures, path = save_strip(len(durations))
    atlas = json.loads(path.read_text())
    for frame, duration in zip(atlas["frames"].values(), durations):
        frame["duration"] = duration
    atlas["meta"]["frameTags"] = tags
    path.write_text(json.dumps(atlas))
    return pictures


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_frames_come_back_trimmed_and_equal_ones_are_stored_once(extension):
    pictures = [sprite(1), sprite(2, 30, 41), np.roll(sprite(1), 1, axis=0), solid(9, 7, [0] * 4),
                solid(5, 6, (1, 2, 3, 255))]
    for number, picture in zip((1, 2, 3, 10, 11), pictures):
        save(f"frames/walk_{number}.png", picture)
    run("frames", *UNLIT, "-o", f"out/walk{extension}")
    assert_shows(f"out/walk{extension}", pictures)
    frames = [frame for _, frame in shown(f"out/walk{extension}")]
    assert frames[0].rectangle == frames[2].rectangle
    assert frames[0].width * frames[0].height == np.count_nonzero(pictures[0][..., 3])


def test_filtering_finds_each_frames_own_colours_around_it():
    pictures = {"red": solid(8, 8, (255, 0, 0, 255)), "blue": solid(8, 8, (0, 0, 255, 255)),
                "green": np.pad(solid(8, 8, (0, 255, 0, 255)), ((3, 3), (3, 3), (0, 0)))}
    run(*(save(f"{name}.png", art) for name, art in pictures.items()), *UNLIT[:2],
        "-o", "out/a.json")
    page = load("out/a.png")
    for _, frame in shown("out/a.json"):
        around = page[max(frame.y - 1, 0):frame.y + 9, max(frame.x - 1, 0):frame.x + 9]
        assert (around[..., :3] == page[frame.y, frame.x, :3]).all()
        assert np.count_nonzero(around[..., 3]) == (64 if frame.name.startswith("green")
                                                    else around[..., 3].size)


@pytest.mark.parametrize("extension", [".atlas", ".tres"])
def test_further_pages(extension):
    pictures = [solid(2100, 2050, (n, 0, 0, 255)) for n in range(2)]
    run(*(save(f"big{n}.png", art) for n, art in enumerate(pictures)), *UNLIT,
        "--set=output.compression=fast", "-o", f"out/big{extension}")
    assert len({image for image, _ in shown(f"out/big{extension}")}) == 2
    assert_shows(f"out/big{extension}", pictures)


def test_a_page_of_one_atlas_never_replaces_a_page_of_another():
    save("art/a.png", np.hstack([solid(2100, 2050, (n, 0, 0, 255)) for n in range(2)]))
    save("art/a-1.png", solid(2100, 2050, (9, 0, 0, 255)))
    message = run("art", *UNLIT, "--grid=2100x2050", "--set=output.compression=fast",
                  "-o", "out/{name}.atlas", status=2).stderr
    assert "a-1.png: is also an output of another input" in message


@pytest.mark.parametrize("direction, repeat, order", [
    ("forward", None, [1, 2, 3]), ("reverse", None, [3, 2, 1]), ("pingpong", None, [1, 2, 3, 2]),
    ("pingpong_reverse", None, [3, 2, 1, 2]), ("forward", "2", [1, 2, 3, 1, 2, 3]),
    ("pingpong", "1", [1, 2, 3]), ("pingpong", "3", [1, 2, 3, 2, 1, 2, 3])])
def test_godot_plays_a_tag_as_aseprite_does(direction, repeat, order):
    pictures = save_tagged({"name": "run", "from": 1, "to": 3, "direction": direction,
                            "repeat": repeat})
    run("sheet.json", *UNLIT, "-o", "out/hero.tres")
    assert_shows("out/hero.tres", [pictures[n] for n in [*order, 0]])
    animations = atlases.read_godot("out/hero.tres")
    assert list(animations) == ["run", "default"]
    played = animations["run"]
    assert played["loop"] == (repeat is None)
    assert [1000 * frame["duration"] / played["speed"] for frame in played["frames"]] == [
        (100, 50, 200, 100)[n] for n in order]


@pytest.mark.parametrize("extension", [".atlas", ".xml"])
def test_animations_and_durations_survive_a_format_without_tags(extension):
    pictures = save_tagged({"name": "hit2", "from": 0, "to": 0},
                           {"name": "run", "from": 1, "to": 3, "direction": "pingpong"})
    run("sheet.json", *UNLIT, "-o", f"out/hero{extension}")
    run(f"out/hero{extension}", *UNLIT, "--tag=run", "-o", "back/hero.json")
    assert_shows("back/hero.json", [pictures[n] for n in (1, 2, 3, 2)])
    atlas = json.loads(Path("back/hero.json").read_text())
    assert [frame["duration"] for frame in atlas["frames"].values()] == [50, 200, 100, 200]
    assert atlas["animations"] == {"run": list(atlas["frames"])}


def test_pixi_animations_may_share_and_reorder_frames():
    pictures, path = save_strip(4, names="abcd")
    path.write_text(json.dumps({**json.loads(path.read_text()),
                                "animations": {"x": ["c", "gone", "a"], "y": ["a", "a", "b"]}}))
    run(path, *UNLIT, "-o", "out/hero.tres")
    assert list(atlases.read_godot("out/hero.tres")) == ["x", "y", "d"]
    assert_shows("out/hero.tres", [pictures[n] for n in (2, 0, 0, 0, 1, 3)])


def test_libgdx_index_orders_an_animation_across_pages():
    pictures = [sprite(seed) for seed in range(3)]
    Path("hero.atlas").write_text("\n".join(
        f"{save(f'p{n}.png', pictures[n])}\nsize:24,20\nrun\nindex:{index}\nbounds:0,0,24,20\n"
        for n, index in enumerate((10, 0, 9))))
    run("hero.atlas", *UNLIT, "--fps=25", "-o", "out/hero.tres")
    assert_shows("out/hero.tres", [pictures[n] for n in (1, 2, 0)])
    assert atlases.read_godot("out/hero.tres")["run"]["speed"] == 25


ODD_NAMES = ['a"\\<&>', "x:y", "x_y", "two\nlines", " edge ", "", "same", "same", "same~2",
             "__proto__", "\ufffe\x01", "é☃"]


@pytest.mark.parametrize("extension", EXTENSIONS[1:])
def test_names_stay_text_and_unique(extension):
    pictures, path = save_strip(len(ODD_NAMES), "array", ODD_NAMES)
    run(path, *UNLIT, "-o", f"out/a&b{extension}")
    out = f"out/a&b{extension}"
    names = (list(atlases.read_godot(out)) if extension == ".tres"
             else [frame.name for _, frame in shown(out)])
    assert len(set(names)) == len(ODD_NAMES)
    assert {ODD_NAMES[0], "same", "é☃"} <= set(names)
    assert len(shown(out)) == len(pictures)


def test_json_names_are_unique_and_break_no_engine():
    names = ["__proto__", "hasOwnProperty", "same", "same"]
    pictures, path = save_strip(4, "sparrow", names)
    run(path, *UNLIT, "-o", "out/a.json")
    assert_shows("out/a.json", pictures)
    assert not {frame.name for _, frame in shown("out/a.json")} & set(names[:2])


def test_premultiplied_pages_say_so():
    save("a.png", sprite(1))
    for extension in EXTENSIONS[:3]:
        run("a.png", *UNLIT, "--set=output.premultiply=true", "-o", f"{extension[1:]}/b{extension}")
    assert atlases.read("json/b.json")[0].premultiplied
    assert atlases.read("atlas/b.atlas")[0].premultiplied
    assert ElementTree.parse("xml/b.xml").getroot().get("premultipliedAlpha") == "true"


def test_a_small_file_cannot_ask_for_endless_animations():
    save_tagged(*[{"name": "a", "from": 0, "to": 3, "repeat": "65535"}] * 9)
    assert "limit" in run("sheet.json", *UNLIT, "-o", "out/a.tres", status=2).stderr
    assert not list(Path("out").glob("*"))


def test_slices_stay_on_the_art():
    save_tagged({"name": "all", "from": 0, "to": 3})
    atlas = json.loads(Path("sheet.json").read_text())
    first = {"frame": 0, "bounds": dict(x=1, y=2, w=6, h=5), "center": dict(x=1, y=1, w=2, h=2),
             "pivot": dict(x=3, y=4)}
    later = {"frame": 2, "bounds": dict(x=4, y=4, w=1, h=1)}
    atlas["meta"]["slices"] = [{"name": "hit", "keys": [first, later]},
                               {"name": "hit", "keys": [first]}]
    Path("sheet.json").write_text(json.dumps(atlas))
    run("sheet.json", *UNLIT, "--tag=all", "--pad=2", "-o", "out/a.json")
    first["bounds"].update(x=3, y=4), later["bounds"].update(x=6, y=6)
    assert json.loads(Path("out/a.json").read_text())["meta"]["slices"] == atlas["meta"]["slices"]
