"""What an atlas means to its engine stays true of the baked one."""
import json
import re
from pathlib import Path

import numpy as np
import pytest

import atlases
from atlases import FORMATS, Frame, Page, whole
from support import ball, load, run, save, solid

UNLIT = ("--set=normal.missing=flat", '--set=bands=[{"level": 1}]', "--set=output.bleed=0")
LIT = ("--set=outline.width=1", '--set=halftone=[{"size": 4}]', "--set=frames.edge=closed")


@pytest.fixture(autouse=True)
def sheet(in_empty_folder):
    pixels = np.random.default_rng(3).integers(0, 256, (24, 36, 4)) | [0, 0, 0, 255]
    save("sheet.png", pixels)
    return pixels


def rewrite(name, text, *arguments):
    Path(name).write_bytes(text.encode())
    run(name, *UNLIT, *arguments, "-o", "out/")
    return Path("out", name).read_bytes().decode()


def box(x, y, width, height):
    return {"x": x, "y": y, "w": width, "h": height}


def json_atlas(meta=None, **frames):
    return json.dumps({"frames": frames, "meta": {"image": "sheet.png", **(meta or {})}})


def baked_frame(frame, *arguments):
    return json.loads(rewrite("sheet.json", json_atlas(a=frame), *arguments))["frames"]["a"]


def visible(pixels):
    return pixels * (pixels[..., 3:] > 0)


def lopsided(width=20, height=28):
    """Art that no turn or mirror maps onto itself."""
    art = solid(width, height, (0, 0, 0, 0))
    art[3:-5, 3:9] = art[-11:-5, 3:-4] = (210, 130, 70, 255)
    return art


@pytest.mark.parametrize("before, after", [
    (box(3, 0, 4, 8), box(5, 0, 4, 12)), (box(0, 2, 10, 3), box(0, 4, 14, 3)),
    (box(3, 0, 4, 5), box(5, 2, 4, 5))])
def test_phaser_three_slice_stays_one(before, after):
    frame = baked_frame({"frame": box(0, 0, 10, 8), "scale9Borders": before}, "--pad=2")
    assert frame["scale9Borders"] == after


def test_three_slices_of_pixi_and_libgdx_stay_so():
    borders = {"left": 3, "top": 0, "right": 0, "bottom": 0}
    frame = baked_frame({"frame": box(0, 0, 10, 8), "borders": borders}, "--pad=2")
    assert frame["borders"] == {"left": 5, "top": 0, "right": 2, "bottom": 0}
    text = "sheet.png\na\nbounds:0,0,10,8\nsplit:0,0,1,2\n"
    assert "split:0,0,3,4" in rewrite("sheet.atlas", text, "--pad=2")


@pytest.mark.parametrize("key", ["normalMap", "normal_map"])
@pytest.mark.parametrize("pad", [0, 1])
def test_a_map_that_is_not_written_becomes_null(key, pad):
    text = json_atlas({key: "sheet_n.png"}, a={"frame": box(0, 0, 4, 4)})
    assert json.loads(rewrite("sheet.json", text, f"--pad={pad}"))["meta"][key] is None


def related_pair(sheet):
    for name, other in (("a", "b"), ("b", "a")):
        meta = {"image": save(f"{name}.png", sheet), "related_multi_packs": [f"{other}.json"]}
        Path(f"{name}.json").write_text(json_atlas(meta, **{name: {"frame": box(0, 0, 4, 4)}}))


def related(path):
    return json.loads(Path(path).read_text())["meta"]["related_multi_packs"]


def test_related_atlases_follow_their_new_names(sheet):
    related_pair(sheet)
    run("a.json", "b.json", *UNLIT, "-o", "out/{name}-cel.png")
    assert related("out/a-cel.json") + related("out/b-cel.json") == ["b-cel.json", "a-cel.json"]


def test_a_related_atlas_that_is_not_baked_becomes_null(sheet):
    related_pair(sheet)
    assert "b.json" in run("a.json", *UNLIT, "-o", "out/").stderr
    assert related("out/a.json") == [None]


SPARROW = ('<TextureAtlas imagePath="sheet.png"{}>'
           '<SubTexture x="0" y="0" w="4" h="4"/></TextureAtlas>')
LIBGDX = "sheet.png\r\nsize:36,24{}\r\na\r\nbounds:0,0,4,4\r\n"
JSON = '{"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}], "meta": {%s"image": "sheet.png"}}'
PAGES = '{"textures": [{%s"image": "sheet.png", "frames": [{"frame": %s}]}], "meta": {"pma": %s}}'
BOX = json.dumps(box(0, 0, 4, 4))


@pytest.mark.parametrize("extension, before, after", [
    ("xml", SPARROW.format(' pma="false"'), SPARROW.format(' pma="true"')),
    ("xml", SPARROW.format(""), SPARROW.format("").replace(" ", ' premultipliedAlpha="true" ', 1)),
    ("atlas", LIBGDX.format("\r\npma: false"), LIBGDX.format("\r\npma: true")),
    ("atlas", LIBGDX.format(""), LIBGDX.format("\r\npma:true")),
    ("json", JSON % '"pma": false, ', JSON % '"pma": true, '),
    ("json", JSON % "", JSON % '"premultipliedAlpha": true, '),
    ("json", PAGES % ("", BOX, "false"), PAGES % ('"premultipliedAlpha": true, ', BOX, "true")),
], ids=range(7))
def test_the_atlas_says_that_its_page_is_premultiplied(extension, before, after):
    assert rewrite(f"sheet.{extension}", before) == before
    assert rewrite(f"sheet.{extension}", before, "--set=output.premultiply=true") == after
    assert rewrite(f"sheet.{extension}", after, "--set=output.premultiply=true") == after


def test_the_old_libgdx_syntax_gets_no_line_that_its_readers_reject():
    text = "sheet.png\nsize: 36,24\nrepeat: none\na\n  xy: 0, 0\n  size: 4, 4\n"
    assert rewrite("sheet.atlas", text, "--set=output.premultiply=true") == text


@pytest.mark.parametrize("skeleton", ["sheet.json", "sheet.skel", "sheet-pro.skel.bytes"])
@pytest.mark.parametrize("before, after", [
    ("bounds:0,0,10,8", "bounds:0,0,16,14\noffsets:-3,-3,10,8"),
    ("bounds:0,0,10,8\nrotate:90", "bounds:0,0,16,14\nrotate:90\noffsets:-3,-3,10,8"),
    ("bounds:0,0,10,8\noffsets:1,4,20,30", "bounds:0,0,16,14\noffsets:-2,1,20,30"),
    ("xy:0,0\nsize:10,8\norig:11,9\noffset:1,0", "xy:0,0\nsize:16,14\norig:11,9\noffset:-2,-3")])
def test_padding_keeps_a_spine_attachment_in_place(skeleton, before, after):
    Path(skeleton).write_text('{"skeleton": {}, "bones": []}')
    text = "sheet.png\nleg\n%s\n"
    assert rewrite("sheet-pma.atlas", text % before, "--pad=3") == text % after
    assert rewrite("sheet-pma.atlas", text % before) == text % before


def test_other_json_is_no_skeleton():
    Path("sheet.json").write_text('{"extends": "cel"}')
    assert "offsets" not in rewrite("sheet.atlas", "sheet.png\nleg\nbounds:0,0,9,9\n", "--pad=1")


def test_the_parts_of_a_figure_get_one_outline():
    page = solid(140, 100, (0, 0, 0, 0))
    page[20:80, 20:80] = page[12:28, 112:128] = (250, 250, 250, 255)
    save("sheet.png", page)
    text = "sheet.png\nbody\nbounds:0,0,100,100\narm\nbounds:100,0,40,40\n"

    def ink_widths():
        rewrite("sheet.atlas", text, "--set=outline.width=5%")
        alpha = load("out/sheet.png")[..., 3] / 255
        return round(alpha[50, :20].sum()), round(alpha[20, 100:112].sum())
    assert ink_widths() == (5, 2)
    Path("sheet.skel").write_bytes(b"\0")
    assert ink_widths() == (5, 5)


@pytest.mark.parametrize("count", [1, 4, 23])
def test_a_power_of_two_stays_one(count):
    save("sheet.png", solid(256, 128, (9, 9, 9)))
    frames = [whole(f"f{n}", n % 8 * 32, n // 8 * 32, 30 - n, 9 + n) for n in range(count)]
    run(FORMATS["hash"].save(Page("sheet.png", (256, 128), False, frames)), *UNLIT, "--pad=3",
        "-o", "out/")
    width, height = atlases.read("out/sheet.json")[0].size
    assert load("out/sheet.png").shape == (height, width, 4)
    assert width.bit_count() == height.bit_count() == 1
    assert width * height < 4 * sum((f.width + 8) * (f.height + 8) for f in frames)


@pytest.mark.parametrize("rotated", [False, True])
@pytest.mark.parametrize("flip_x, flip_y", [(True, False), (False, True), (True, True)])
def test_a_mirrored_frame_is_lit_as_it_is_shown(rotated, flip_x, flip_y):
    shown = np.pad(lopsided(), ((1, 6), (5, 2), (0, 0)))
    mirror = np.s_[::-1 if flip_y else 1, ::-1 if flip_x else 1]
    left, top = 2 if flip_x else 5, 6 if flip_y else 1
    stored = np.rot90(lopsided()[mirror], -rotated)
    save("sheet.png", stored)
    Path("sheet.xml").write_text(
        f'<TextureAtlas imagePath="sheet.png" width="{stored.shape[1]}" height="{len(stored)}">'
        f'<SubTexture x="0" y="0" width="{stored.shape[1]}" height="{len(stored)}" '
        f'frameX="{-left}" frameY="{-top}" frameWidth="27" frameHeight="35" ' + " ".join(
            f'{key}="{json.dumps(value)}"' for key, value in
            dict(rotated=rotated, flipX=flip_x, flipY=flip_y).items()) + "/></TextureAtlas>")
    run("sheet.xml", *LIT, "--pad=2", "-o", "out/")
    run(save("alone.png", shown), *LIT, "--pad=2", "-o", "out/")
    frame, = atlases.read("out/sheet.xml")[0].frames
    assert (visible(frame.cut(load("out/sheet.png"))[mirror])
            == visible(load("out/alone.png"))).all()


def test_a_half_turn_is_undone_in_the_normals_too():
    albedo, normal = ball(32)
    turned = normal[::-1, ::-1].copy()
    turned[..., :2] = 255 - turned[..., :2]
    save("sheet.png", albedo[::-1, ::-1]), save("sheet_normal.png", turned)
    save("alone.png", albedo), save("alone_normal.png", normal)
    Path("sheet.atlas").write_text("sheet.png\nball\nbounds:0,0,32,32\nrotate:180\n")
    run("sheet.atlas", "alone.png", *LIT, "-o", "out/")
    assert (visible(load("out/sheet.png"))[::-1, ::-1] == visible(load("out/alone.png"))).all()


def test_adobe_spritemap():
    art = lopsided()
    page = solid(50, 28, (0, 0, 0, 0))
    page[:, :20], page[:20, 22:] = art, np.rot90(art, -1)
    save("sheet.png", page)
    sprites = [{"SPRITE": {"name": "0000", **box(0, 0, 20, 28), "rotated": False}},
               {"SPRITE": {"name": "0001", **box(22, 0, 28, 20), "rotated": True}}]
    text = json.dumps({"ATLAS": {"SPRITES": sprites}, "meta": {"image": "sheet.png"}})
    Path("spritemap1.json").write_text("\ufeff" + text)
    run("spritemap1.json", save("alone.png", art), *LIT, "-o", "out/")
    baked, alone = visible(load("out/sheet.png")), visible(load("out/alone.png"))
    assert (baked[:, :20] == alone).all() and (np.rot90(baked[:20, 22:]) == alone).all()
    assert Path("out/spritemap1.json").read_text() == text
    assert "leave out --pad" in run("spritemap1.json", "--pad=1", "-o", "out/", status=2).stderr


def test_flash_declares_an_encoding_that_it_does_not_write():
    text = '<?xml version="1.0" encoding="UTF-16"?>\n' + SPARROW.format(' note="é"')
    assert rewrite("sheet.xml", text) == text


def test_pack_is_an_atlas_unless_it_is_an_archive():
    assert rewrite("sheet.pack", LIBGDX.format("")) == LIBGDX.format("")
    Path("sheet.pack").write_bytes(b"PACK\0\0\0\2")
    assert json.loads(run("sheet.png", "--json", "-o", "baked.png").stdout)["frames"] == 1


def interlocking(gap):
    """Two triangles in 40x40 boxes 10 pixels apart, each alone, and their page."""
    y, x = np.mgrid[:40, :40]
    inside = (np.minimum(x, y) >= 2) & (np.maximum(x, y) < 38)
    first = solid(40, 40, (220, 90, 60, 255)) * (inside & (x + y < 44 - gap))[..., None]
    second = solid(40, 40, (60, 120, 220, 255)) * (inside & (x + y >= 34 + gap))[..., None]
    page = np.pad(first, ((0, 0), (0, 10), (0, 0))) + np.pad(second, ((0, 0), (10, 0), (0, 0)))
    save("sheet.png", page), save("first.png", first), save("second.png", second)
    run("first.png", "second.png", *LIT, "--cells=1x1", "-o", "alone/")
    return [(first[..., 3] > 0, load("alone/first.png")),
            (second[..., 3] > 0, load("alone/second.png"))]


def mesh(x, points):
    return {"frame": box(x, 0, 40, 40), "vertices": points, "triangles": [[0, 1, 2], [0, 2, 3]],
            "verticesUV": [[x + u, v] for u, v in points]}


MESHES = json_atlas(first=mesh(0, [[0, 0], [40, 0], [40, 4.5], [0, 44.5]]),
                    second=mesh(10, [[40, 40], [0, 40], [0, 34.5], [40, -5.5]]))


@pytest.mark.parametrize("name, text, gap", [
    ("sheet.json", MESHES, 0),
    ("sheet.atlas", "sheet.png\nfirst\nbounds:0,0,40,40\nsecond\nbounds:10,0,40,40\n", 3)],
    ids=["meshes that touch", "no meshes"])
def test_frames_may_interlock(name, text, gap):
    frames = interlocking(gap)
    Path(name).write_text(text)
    run(name, *LIT, "-o", "out/")
    assert Path("out", name).read_text() == text
    baked = load("out/sheet.png")
    assert baked.shape == (40, 50, 4)
    for x, (art, alone) in zip((0, 10), frames):
        assert (baked[:, x:x + 40][art] == alone[art]).all()
    assert (baked[:2, :20] == frames[0][1][:2, :20])[..., 3].all() and baked[1, :, 3].any()


def test_interlocking_frames_come_apart_when_padded():
    frames = interlocking(3)
    Path("sheet.atlas").write_text(
        "sheet.png\nsize:50,40\nfirst\nbounds:0,0,40,40\nsecond\nbounds:10,0,40,40\n")
    run("sheet.atlas", *LIT, "--pad=1", "-o", "out/")
    run("first.png", "second.png", *LIT, "--cells=1x1", "--pad=1", "-o", "alone/")
    for frame, _ in zip(atlases.read("out/sheet.atlas")[0].frames, frames, strict=True):
        assert (visible(frame.cut(load("out/sheet.png")))
                == visible(load(f"alone/{frame.name}.png"))).all()


def test_art_in_two_rectangles_is_shared_unless_spine_packed_it():
    page = solid(30, 30, (200, 200, 200, 255))
    page[4:26, 4:26] = 0
    page[12:18, 12:18] = (200, 0, 0, 255)
    save("sheet.png", page)
    Path("sheet.atlas").write_text("sheet.png\nring\nbounds:0,0,30,30\ndot\nbounds:10,10,10,10\n")
    assert "overlap" in run("sheet.atlas", *UNLIT, "-o", "out/", status=2).stderr
    Path("sheet.skel").write_bytes(b"\0")
    run("sheet.atlas", *UNLIT, "-o", "out/")
    assert (visible(load("out/sheet.png")) == page).all()


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("scale", [
    ("--zoom=3",), ("--shrink=3",), ("--shrink=2", "--pad=1", "--zoom=2")])
def test_a_scaled_atlas_shows_each_frame_as_it_is_alone(sheet, name, scale):
    form = FORMATS[name]
    frames = [Frame("a", 1, 2, 7, 10, form.turn, 4, 5, 14, 17), whole("b", 20, 3, 11, 8)]
    run(form.save(Page("sheet.png", (36, 24), False, frames)), *UNLIT, *scale, "-o", "out/")
    page, = atlases.read("out/sheet" + form.extension)
    baked = load("out/sheet.png")
    assert baked.shape[1::-1] == page.size
    for before, after in zip(frames, page.frames, strict=True):
        run(save("alone.png", before.cut(sheet)), *UNLIT, *scale, "-o", "out/")
        assert np.array_equal(visible(after.cut(baked)), visible(load("out/alone.png")))


def test_zoom_scales_all_that_is_in_pixels():
    frame = {**mesh(0, [[0, 0], [4, 0], [4, 2.5], [0, 4]]), "frame": box(0, 0, 6, 8),
             "pivot": {"x": 0.25, "y": 1}, "scale9Borders": box(1, 2, 3, 4)}
    baked = baked_frame(frame, "--zoom=2")
    assert baked["vertices"] == baked["verticesUV"] == [[0, 0], [8, 0], [8, 5], [0, 8]]
    assert (baked["pivot"], baked["scale9Borders"]) == (frame["pivot"], box(2, 4, 6, 8))


@pytest.mark.parametrize("fill", [(0, 0, 0, 0), (20, 90, 200, 255)])
def test_a_grid_may_leave_a_plain_remainder(sheet, fill):
    spare = solid(41, 31, fill)
    spare[:24, :36] = sheet
    run("sheet.png", save("spare.png", spare), "--grid=12x12", *LIT, "-o", "out/")
    baked = load("out/spare.png")
    assert (baked[:24, :36] == load("out/sheet.png")).all()
    assert (baked[24:] == fill).all() and (baked[:, 36:] == fill).all()
    for y, x in ((3, 36), (24, 3), (30, 40)):
        stray = spare.copy()
        stray[y, x] = (1, 2, 3, 255)
        message = run(save("stray.png", stray), "--grid=12x12", "-o", "out/", status=2).stderr
        assert "does not fit" in message


def test_padding_says_the_new_size_of_a_cell():
    message = run("sheet.png", "--cells=3x4", *UNLIT, "--pad=2", "-o", "out/").stderr
    assert re.search(r"cells are now 16x10\b", message)
