"""Atlas files and grids: what is read, what is written back, and what is refused."""
import json
import re
from pathlib import Path

import numpy as np
import pytest

import atlases
from atlases import FORMATS, Frame, Page, whole
from support import load, run, save, solid

UNLIT = ("--set=normal.missing=flat", '--set=bands=[{"level": 1}]', "--set=output.bleed=0")


@pytest.fixture(autouse=True)
def sheet(in_empty_folder):
    pixels = np.random.default_rng(3).integers(0, 256, (16, 32, 4)) | [0, 0, 0, 255]
    save("sheet.png", pixels)
    return pixels


def two_frames(form, image="sheet.png"):
    return Page(image, (32, 16), False,
                [Frame("a", 1, 2, 6, 9, form.turn, 1, 2, 8, 14), whole("b", 12, 0, 5, 5)])


def rewrite(name, text, *arguments):
    """The text that an atlas is written back as."""
    Path(name).write_bytes(text.encode())
    run(name, *UNLIT, *arguments, "-o", "out/")
    return Path("out", name).read_bytes().decode()


def refusal(name, text, *arguments):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    message = run(name, *UNLIT, *arguments, "-o", "out/", status=2).stderr
    assert f"{name}: " in message
    assert not list(Path("out").glob("*"))
    return message


def box(x, y, width, height):
    return {"x": x, "y": y, "w": width, "h": height}


def json_atlas(meta=None, **frames):
    return json.dumps({"frames": frames, "meta": {"image": "sheet.png", **(meta or {})}}, indent=1)


def padded_json(pad, meta=None, **frames):
    return json.loads(rewrite("sheet.json", json_atlas(meta, **frames), f"--pad={pad}"))


@pytest.mark.parametrize("name", FORMATS)
def test_unpadded_atlas_comes_back_byte_for_byte(name):
    form = FORMATS[name]
    text = form.text(two_frames(form)).replace("\n", "\r\n")
    assert rewrite("sheet" + form.extension, text) == text


@pytest.mark.parametrize("name, before, after", [
    ("sheet.json",
     r'{ "z": [1.50, 1e2, "\u00e9\\", 12345678901234567890], "frames": [{"x": 3, "frame":'
     '\n\t{"h":4,"w" : 6.0,"x":2,"y":2}}], "meta": {"v": 1, "v": 2, "size": {"w":32,"h":16}}}\n\n',
     r'{ "z": [1.50, 1e2, "\u00e9\\", 12345678901234567890], "frames": [{"x": 3, "frame":'
     '\n\t{"h":6,"w" : 8,"x":2,"y":2}}], "meta": {"v": 1, "v": 2, "size": {"w":16,"h":16}}}\n\n'),
    ("sheet.xml",
     "<!-- x='1' --><TextureAtlas a='\"'>\n<SubTexture name='x=\"&lt;\"' x = '0' y=\"0\" "
     "width='6' height='4' pivotX='2.5' pivotY='4'></SubTexture><More x='1'/></TextureAtlas>",
     "<!-- x='1' --><TextureAtlas a='\"'>\n<SubTexture name='x=\"&lt;\"' x = '0' y=\"0\" "
     "width='8' height='6' pivotX='3.5' pivotY='5'></SubTexture><More x='1'/></TextureAtlas>"),
    ("sheet.atlas",
     "tool: ours\nsheet.png\n size:32 ,16\nwalk:0\n bounds: 0,0,  6,4\n split: 1,2,0,1\n"
     " pad: -1,-1,1,1\n origin: 3,0\n mine: 6,4",
     "tool: ours\nsheet.png\n size:8 ,8\nwalk:0\n bounds: 0,0,  8,6\n split: 2,3,1,2\n"
     " pad: -1,-1,2,2\n origin: 4,1\n mine: 6,4"),
    ("sheet.atlas", "sheet.png\na\n size: 1,1\n bounds: 0,0,6,4\n",
     "sheet.png\na\n size: 8,6\n bounds: 0,0,8,6\n"),
], ids=["JSON", "XML", "libGDX", "repeated size"])
def test_padding_changes_only_what_it_must(name, before, after):
    assert rewrite(name, before, "--pad=1") == after


def test_padding_keeps_pivots_borders_and_slices_on_the_art():
    key = {"frame": 0, "bounds": box(1, 2, 3, 3), "center": box(1, 1, 1, 1),
           "pivot": {"x": 1, "y": 1}}
    written = padded_json(2, {"slices": [{"name": "hit", "keys": [key]}]}, a={
        "frame": box(0, 0, 4, 4), "spriteSourceSize": box(1, 2, 4, 4),
        "sourceSize": {"w": 6, "h": 16}, "pivot": {"x": 0.5, "y": 1}, "anchor": {"x": 0, "y": 0.25},
        "borders": {"left": 1, "top": 2, "right": 0, "bottom": 3},
        "scale9Borders": box(1, 2, 3, 4)})
    assert written["frames"]["a"] == {
        "frame": box(0, 0, 8, 8), "spriteSourceSize": box(1, 2, 8, 8),
        "sourceSize": {"w": 10, "h": 20}, "pivot": {"x": 0.5, "y": 0.9},
        "anchor": {"x": 0.2, "y": 0.3}, "borders": {"left": 3, "top": 4, "right": 2, "bottom": 5},
        "scale9Borders": box(3, 4, 3, 4)}
    assert written["meta"]["slices"][0]["keys"] == [{**key, "bounds": box(3, 4, 3, 3)}]


@pytest.mark.parametrize("rotated", [False, True])
def test_inner_padding_is_kept_only_within_the_frame(sheet, rotated):
    padded_json(1, {"size": {"w": 32, "h": 16}}, a={
        "frame": box(3, 1, 6, 5), "rotated": rotated, "spriteSourceSize": box(0, 2, 4, 3),
        "sourceSize": {"w": 9, "h": 5}})
    before, after = (atlases.read(path)[0].frames[0] for path in ("sheet.json", "out/sheet.json"))
    assert (after.left, after.top, after.width, after.height) == (0, 1, 5 + 2, 4 + 2)
    assert (after.cut(load("out/sheet.png"))[1:-1, 1:-1] == before.cut(sheet)).all()


def test_art_that_leaves_its_untrimmed_frame_is_not_lost(sheet):
    frame = padded_json(1, a={"frame": box(0, 0, 6, 5), "spriteSourceSize": box(-1, 2, 6, 5),
                              "sourceSize": {"w": 4, "h": 6}})["frames"]["a"]
    assert frame["spriteSourceSize"] == box(-1, 2, 8, 7)
    assert (load("out/sheet.png")[1:6, 1:7] == sheet[:5, :6]).all()


def test_empty_frame_is_kept_in_the_file():
    frames = padded_json(1, blank={"frame": box(30, 9, 0, 0), "sourceSize": {"w": 4, "h": 4}},
                         a={"frame": box(0, 0, 4, 4)})["frames"]
    assert frames == {"blank": {"frame": box(0, 0, 0, 0), "sourceSize": {"w": 6, "h": 6}},
                      "a": {"frame": box(0, 0, 6, 6)}}


@pytest.mark.parametrize("pad", ["0", "auto"])
def test_page_with_only_empty_frames_is_copied(sheet, pad):
    text = json_atlas(blank={"frame": box(3, 3, 0, 0)})
    assert rewrite("sheet.json", text, "--set=outline.width=1", f"--pad={pad}") == text
    assert (load("out/sheet.png") == sheet).all()


def test_grid_stays_a_grid():
    save("sheet.png", solid(32, 14, (9, 9, 9)))
    atlas = FORMATS["array"].save(Page("sheet.png", (32, 14), False,
                                       atlases.grid(6, 5, 4, 2, 1, 2)[-2::-1]))
    run(atlas, *UNLIT, "--pad=3", "-o", "out/")
    page, = atlases.read("out/sheet.json")
    assert page.frames == atlases.grid(12, 11, 4, 2, 1, 2)[-2::-1]
    assert page.size == (56, 26)


def test_packing_is_tight_and_leaves_a_gap():
    sizes = np.random.default_rng(5).integers(1, 40, (400, 2)).tolist()
    frames = [whole(cell.name, cell.x, cell.y, *size)
              for cell, size in zip(atlases.grid(40, 40, 20, 20), sizes)]
    save("sheet.png", solid(800, 800, (9, 9, 9)))
    run(FORMATS["hash"].save(Page("sheet.png", (800, 800), False, frames)), *UNLIT, "--pad=1",
        "-o", "out/")
    page, = atlases.read("out/sheet.json")
    covered = np.zeros((page.size[1] + 2, page.size[0] + 2), int)
    for x, y, width, height in (frame.rectangle for frame in page.frames):
        covered[y:y + height + 2, x:x + width + 2] += 1
    assert covered.max() == 1
    assert covered.sum() == sum((width + 4) * (height + 4) for width, height in sizes)
    assert covered.mean() > 0.9
    assert max(page.size) < 1.5 * min(page.size)


@pytest.mark.parametrize("kept", range(3))
@pytest.mark.parametrize("name", ["textures", "old libgdx"])
def test_one_page_of_several_is_written_alone(sheet, name, kept):
    form = FORMATS[name]
    pages = [Page(save(f"page{n}.png", sheet), (32, 16), False, [whole(f"f{n}", 0, 0, 4, 5)])
             for n in range(3)]
    run(f"page{kept}.png", "--atlas", form.save(*pages), *UNLIT, "--pad=1", "-o", "one.png")
    assert Path("one" + form.extension).read_text() == form.text(
        Page("one.png", (8, 8), False, [whole(f"f{kept}", 0, 0, 6, 7)]))


@pytest.mark.parametrize("name", FORMATS)
def test_page_name_stays_text(name):
    form, stem = FORMATS[name], "a\"b' <&> é"
    run("sheet.png", "--atlas", form.save(two_frames(form)), *UNLIT, "--pad=1", "-o", f"{stem}.png")
    assert atlases.read(stem + form.extension)[0].image == f"{stem}.png"


def test_page_name_that_libgdx_cannot_hold_is_refused():
    form = FORMATS["new libgdx"]
    message = run("sheet.png", "--atlas", form.save(two_frames(form)), *UNLIT, "--pad=1",
                  "-o", "out/a:b.png", status=2).stderr
    assert 'cannot name a page "a:b.png"' in message
    assert not list(Path("out").glob("*"))


AS_PEOPLE_SAVE_IT = [
    lambda text: "\ufeff" + text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: "\n \n" + text.replace("\n", " \t\n\n"),
    lambda text: text.rstrip(),
    lambda text: re.sub(r"rotated?|frameX|sourceSize|bounds|xy|SubTexture|art\.png",
                        lambda word: word[0].upper(), text),
]


@pytest.mark.parametrize("name", FORMATS)
def test_atlas_as_people_save_it(sheet, name):
    form = FORMATS[name]
    save("art.png", sheet[::-1])
    path, text = "sheet" + form.extension, form.text(two_frames(form, "art.png"))
    rewrite(path, text, "--pad=1")
    clean = load("out/art.png")
    for change in AS_PEOPLE_SAVE_IT:
        Path("out/art.png").unlink()
        rewrite(path, change(text), "--pad=1")
        assert np.array_equal(load("out/art.png"), clean)


@pytest.mark.parametrize("name", ["hash", "old libgdx", "sparrow"])
@pytest.mark.parametrize("stated, actual", [
    ("pages\\art.png", "pages/art.png"), ("C:\\Users\\me\\art.png", "art.png"),
    ("/nowhere/art.png", "art.png"), ("ART.PNG", "art.png"), ("gone.png", "sheet.png")])
def test_page_is_found(sheet, name, stated, actual):
    form = FORMATS[name]
    save(actual, sheet[::-1])
    run(form.save(two_frames(form, stated)), *UNLIT, "-o", "out/")
    page, = atlases.read(f"out/sheet{form.extension}")
    assert (load(Path("out", page.image)) == sheet[::-1]).all()


@pytest.mark.parametrize("name", ["hash", "new libgdx", "sparrow"])
@pytest.mark.parametrize("stated", ["../up.png", "..\\up.png", "{here}/up.png", "in/../../up.png"])
def test_name_in_an_atlas_leads_no_write_outside_the_folder(sheet, name, stated):
    form = FORMATS[name]
    Path("art/in").mkdir(parents=True)
    save("up.png", sheet)
    atlas = form.save(two_frames(form, stated.format(here=Path.cwd())), stem="art/sheet")

    def outside():
        return {path: path.read_bytes() for path in Path().rglob("*")
                if path.is_file() and path.parts[:2] != ("build", "out")}

    before = outside()
    run(atlas, *UNLIT, "--pad=1", "-o", "build/out/")
    assert outside() == before
    assert atlases.read(f"build/out/{atlas.name}")[0].image == "up.png"
    assert Path("build/out/up.png").exists()


def libgdx(lines):
    return "sheet.png\nsize: 32,16\nfilter: Linear,Linear\nhero\n" + lines


def sparrow(attributes):
    return f'<TextureAtlas>\n<SubTexture name="hero" {attributes}/>\n</TextureAtlas>'


MULTIPLYING = ('<!DOCTYPE TextureAtlas [<!ENTITY e0 "ha">'
               + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12)) + "]>")
FAULTS = [
    ("json", json_atlas(hero={"frame": box(30, 1, 4, 5)}), "4x5 at (30, 1) lies outside the 32x16"),
    ("json", json_atlas(hero={"frame": box(0, 0, 20, 4), "rotated": True}), "4x20 at (0, 0)"),
    ("json", json_atlas(a={"frame": box(0, 0, 4, 5)}, b={"frame": box(3, 4, 6, 7)}),
     '"a" (4x5 at (0, 0)) and "b" (6x7 at (3, 4)) overlap'),
    ("json", json_atlas(a={"frame": box(2, 2, 1, 1)}, b={"frame": box(0, 0, 9, 9)}), "overlap"),
    ("json", json_atlas(hero={"frame": box(0, 0, "4", 4)}),
     'line 7: frame "hero": frame.w is not a number'),
    ("json", json_atlas(hero={"frame": box(0, 0, 4.5, 4)}), "frame.w is 4.5, but must be a whole"),
    ("json", json_atlas(hero={"frame": box(-1, 0, 4, 4)}), "frame.x is -1"),
    ("json", json_atlas(hero={"frame": box(0, 0, 4, 1e30)}), "limit of 65535"),
    ("json", json_atlas(hero={"frame": {"x": 0, "y": 0}}), 'frame "hero": has no rectangle'),
    ("json", json_atlas(hero={"frame": [0, 0, 4, 4]}), "frame must be an object"),
    ("json", json_atlas(hero={"frame": box(0, 0, 4, 4), "rotated": "yes"}), "true or false"),
    ("json", json_atlas({"image": 3}, hero={"frame": box(0, 0, 4, 4)}), "image must be"),
    ("json", json_atlas(), "lists no frames"),
    ("json", json_atlas(hero={"frame": box(0, 0, 4, 4)})[:-9], "line 13"),
    ("json", json_atlas(hero={"frame": box(0, 0, 4, 4)}).encode("utf-16"), "UTF-16"),
    ("json", '{"frames": {"pad": 2}}', "not an atlas"),
    ("json", '{"textures": [{"image": "gone.png", "frames": [{"frame": {"x": 0, "y": 0, "w": 1, '
     '"h": 1}}]}, {"image": "sheet.png", "frames": []}]}', "gone.png"),
    ("atlas", libgdx("  bounds: 0, 0, 4\n"), 'line 5: frame "hero": bounds needs 4 numbers'),
    ("atlas", libgdx("  xy: 0, 0, 1\n"), "xy needs 2 numbers"),
    ("atlas", libgdx("  xy: 0,\n4\n"), "xy is not a number"),
    ("atlas", libgdx("  size: 0, 0x1\n"), "size is not a number"),
    ("atlas", libgdx("  index: 3\n  size: 4, 4\n"), 'line 4: frame "hero[3]": has no rectangle'),
    ("atlas", libgdx("  bounds: 0,0,4,4\n  rotate: 45\n"), 'line 6: frame "hero": rotate is "45"'),
    ("atlas", "hero\n  bounds: 0,0,4,4\n", "before any page"),
    ("xml", sparrow('x="0" y="0" width="4"'), 'line 2: frame "hero": has no rectangle'),
    ("xml", sparrow('x="0" y="nan" width="4" height="4"'), "y is not a number"),
    ("xml", sparrow('x="0" y="0" width="4" height="4" rotated="left"'), "true or false"),
    ("xml", sparrow('x=0'), "line 2: bad XML"),
    ("xml", MULTIPLYING + sparrow('x="&e12;"'), "entities"),
    ("xml", "<svg/>", "not an atlas"),
]


@pytest.mark.parametrize("extension, text, cause", FAULTS, ids=[fault[2] for fault in FAULTS])
def test_fault_is_named(extension, text, cause):
    assert cause in refusal(f"sheet.{extension}", text)


def test_a_page_at_another_scale_is_refused_and_a_cropped_one_is_not():
    def stating(width, height):
        return json_atlas({"size": {"w": width, "h": height}}, a={"frame": box(0, 0, 4, 4)})
    assert "as 16x8, but the image is 32x16" in refusal("sheet.json", stating(16, 8))
    assert rewrite("sheet.json", stating(32, 32)) == stating(32, 32)


def test_a_piped_atlas_is_written_with_the_extension_of_its_format():
    text = json_atlas(a={"frame": box(0, 0, 4, 4)}).encode()
    assert "with --atlas" in run("-", "-o", "baked.png", stdin=text, status=2).stderr
    run("sheet.png", "--atlas=-", "--pad=1", "-o", "out/", stdin=text)
    assert json.loads(Path("out/sheet.json").read_text())["frames"]["a"]["frame"]["w"] == 6


def test_two_byte_order_marks_move_no_field():
    text = json_atlas(a={"frame": box(0, 0, 4, 4)})
    assert rewrite("sheet.json", "\ufeff" * 2 + text, "--pad=1") == rewrite(
        "sheet.json", text, "--pad=1")


def test_polygon_mesh_is_baked_but_not_padded():
    text = json_atlas(hero={"frame": box(0, 0, 4, 4), "vertices": [[0, 0], [4, 0], [0, 4]]})
    assert 'frame "hero" is a polygon mesh' in refusal("sheet.json", text, "--pad=1")
    assert rewrite("sheet.json", text) == text


def frame_count(*arguments):
    return json.loads(run(*arguments, *UNLIT, "--json", "-o", "baked.png").stdout)["frames"]


@pytest.mark.parametrize("name, text", [
    ("sheet.json", '{"frames": {"grid": "4x4"}}'), ("sheet.json", '{"textures": [{"source": 0}]}'),
    ("sheet.json", "{ // notes"), ("sheet.json", "[]"), ("sheet.xml", "<map><frame/></map>"),
    ("sheet.atlas", 'images {\n  image: "/sheet.png"\n}\nmargin: 0\n'), ("sheet.atlas", "")])
def test_other_file_beside_an_image_is_passed_over(name, text):
    Path(name).write_text(text)
    assert frame_count("sheet.png") == 1


def test_overlap_is_found_exactly_when_there_is_one():
    random = np.random.default_rng(11)
    names, overlapping = [], set()
    for number in range(150):
        boxes = set(map(tuple, random.integers([0, 0, 1, 1], [26, 12, 7, 5], (5, 4)).tolist()))
        covered = np.zeros((16, 32), int)
        for x, y, width, height in boxes:
            covered[y:y + height, x:x + width] += 1
        Path(f"{number}.png").write_bytes(Path("sheet.png").read_bytes())
        page = Page(f"{number}.png", (32, 16), False, [whole("f", *row) for row in boxes])
        names.append(FORMATS["array"].save(page, stem=str(number)).name)
        if covered.max() > 1:
            overlapping.add(names[-1])
    message = run(*names, *UNLIT, "-o", "out/", status=2).stderr
    assert set(re.findall(r"(\d+\.json): frames .* overlap", message)) == overlapping
    assert 20 < len(overlapping) < 130


@pytest.mark.parametrize("arguments, count", [
    (["--grid=8x4"], 16), (["--cells=2x1"], 2), (["--cells=3x1", "--set=frames.spacing=1"], 3),
    (["--grid=6x6", "--set=frames.margin=1", "--set=frames.spacing=2"], 8),
    (["--grid=7x7", "--set=frames.spacing=1"], 8)])
def test_grid_fits(arguments, count):
    assert frame_count("sheet.png", *arguments) == count


@pytest.mark.parametrize("arguments, sizes", [
    (["--grid=5x4"], "5x4"), (["--grid=64x16"], "64x16"), (["--cells=3x1"], "3x1"),
    (["--cells=64x1"], "64x1"), (["--cells=1x1", "--set=frames.margin=8"], "margin 8"),
    (["--grid=8x8", "--set=frames.spacing=3"], "spacing 3")])
def test_grid_that_does_not_fit_is_refused(arguments, sizes):
    message = run("sheet.png", *arguments, "-o", "baked.png", status=2).stderr
    assert "sheet.png: " in message and sizes in message and "32x16" in message


def test_limit_on_cells():
    assert frame_count(save("under.png", solid(400, 250, (9, 9, 9))), "--grid=1x1") == 100000
    save("over.png", solid(9091, 11, (9, 9, 9)))
    assert "limit of 100000" in run("over.png", "--grid=1x1", "-o", "baked.png", status=2).stderr


def test_limit_on_frames():
    save("sheet.png", solid(800, 250, (9, 9, 9)))
    text = "sheet.png\nsize:800,250\n" + "".join(
        f"f\nbounds:{n % 400 * 2},{n // 400},{1 + n % 2},1\n" for n in range(100000))
    assert "limit of 100000" in refusal("sheet.atlas", text + "more\nbounds:0,0,1,1\n")
    written = rewrite("sheet.atlas", text, "--pad=1")
    assert len(set(re.findall(r"bounds:\d+,\d+,[34],3", written))) == 100000


def test_limit_on_bytes():
    text = sparrow('x="0" y="0" width="4" height="4"').ljust(64 << 20)
    assert "limit of 64 MB" in refusal("sheet.xml", text + " ")
    Path("sheet.xml").write_text(text)
    assert frame_count("sheet.png", "--atlas=sheet.xml") == 1
    Path("sheet.xml").unlink()


def test_limit_on_the_padded_sheet():
    save("sheet.png", solid(65533, 1, (9, 9, 9)))
    text = json_atlas(a={"frame": box(0, 0, 65533, 1)})
    assert "65537x5, past the limit" in refusal("sheet.json", text, "--pad=2")
    assert json.loads(rewrite("sheet.json", text, "--pad=1"))["frames"]["a"]["frame"]["w"] == 65535
    message = run("sheet.png", "--atlas=none", "--pad=2", "-o", "baked.png", status=2).stderr
    assert "65537x5, past the limit" in message


def test_frame_costs_its_rectangle_and_not_its_untrimmed_size():
    frame = {"frame": box(0, 0, 9, 9), "spriteSourceSize": box(60000, 60000, 9, 9),
             "sourceSize": {"w": 65000, "h": 65000}}
    Path("sheet.json").write_text(json_atlas(a=frame))
    run("sheet.json", "--set=outline.width=2", "--pad=auto", "-o", "out/")
    assert load("out/sheet.png").shape == (16, 16, 4)
