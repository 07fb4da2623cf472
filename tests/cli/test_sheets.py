"""Each frame of a sheet comes out as it would alone, upright and untrimmed."""
import json
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

import atlases
from atlases import FORMATS, Frame, Page, whole
from support import CELBAKE, bake, load, run, save, solid

# What reaches past a pixel is given in pixels, so that one pad and one reach suit every frame.
EVERY_STAGE = {
    "normal": {"space": "sheet", "green": "up", "smooth": 1, "bevel": 5},
    "lights": [{"azimuth": 120},
               {"type": "point", "x": "80%", "y": "30%", "energy": 0.6, "color": "#fc8"}],
    "rim": {"thickness": 2},
    "specular": {"strength": 0.4},
    "fresnel": {"strength": 0.3},
    "fog": {"strength": 0.3},
    "glow": {"strength": 0.5, "threshold": 0.6, "radius": 3},
    "outline": {"width": 2, "tint": 0.5},
    "lines": [{"source": "normal"}, {"source": "luminance", "operator": "roberts", "width": 2},
              {"source": "depth", "operator": "valley", "threshold": 0.05, "low": 0.05}],
    "halftone": [{"size": 5}, {"signal": "luminance", "from": 0.8, "steps": 2, "size": 3},
                 {"pattern": "lines", "signal": "luminance", "size": 4, "jitter": 0.5}],
    "output": {"compression": "fast"},
}
REACH = 16


def look_with(**groups):
    return {**EVERY_STAGE,
            **{key: {**EVERY_STAGE.get(key, {}), **group} for key, group in groups.items()}}


def preset(look):
    Path("look.json").write_text(json.dumps(look))
    return "--preset=look.json"


def turn_vectors(normal, turn, green):
    """The normals of a picture that is turned anticlockwise `turn` times, its pixels aside."""
    if not turn:
        return normal
    turned = normal.copy()
    red, other = normal[..., 0], normal[..., 1]
    is_positive = (turn == 1) == (green == "up")
    turned[..., 0], turned[..., 1] = (255 - other, red) if is_positive else (other, 255 - red)
    is_black = ~normal[..., :3].any(axis=2)
    turned[is_black] = normal[is_black]
    return turned


@dataclass
class Sheet:
    page: Page
    maps: dict  # arrays by the suffix of their file's name

    def save_frame(self, frame, stem, look):
        for suffix, pixels in self.maps.items():
            pixels = frame.cut(pixels)
            if suffix == "_normal" and look["normal"].get("space") != "sprite":
                pixels = turn_vectors(pixels, -frame.turn, look["normal"]["green"])
            save(f"{stem}{suffix}.png", pixels)
        if self.page.premultiplied:  # only an atlas can say so
            size = (frame.full_width, frame.full_height)
            page = Page(f"{Path(stem).name}.png", size, True, [whole("all", 0, 0, *size)])
            FORMATS["hash"].save(page, stem=stem)


def firsts(page):
    """The indices of the frames that are drawn, by their rectangles."""
    indices = {}
    for index, frame in enumerate(page.frames):
        indices.setdefault(frame.rectangle, index)
    return indices


def save_alone(sheets, look):
    for number, sheet in enumerate(sheets):
        for index in firsts(sheet.page).values():
            sheet.save_frame(sheet.page.frames[index], f"frames/{number}x{index}", look)


def bake_alone(sheets, look):
    cells = [] if sheets[0].page.premultiplied else ["--cells=1x1"]
    # A small part of an odd normal map may not pass for one, and then has to be named.
    lines = subprocess.run([CELBAKE, "frames", preset(look), *cells, "--json", "-o", "alone/"],
                           capture_output=True, check=False).stdout.splitlines()
    for path in [record["input"] for record in map(json.loads, lines) if record["error"]]:
        run(path, "-n", path.replace(".png", "_normal.png"), preset(look), *cells, "-o", "alone/")


def visible(pixels):
    return pixels * (pixels[..., 3:] > 0)


def beyond_reach(frame):
    """Where the untrimmed frame is far from every side that trimming has moved."""
    right, bottom = frame.left + frame.width, frame.top + frame.height
    return np.s_[frame.top + REACH if frame.top > 0 else 0:
                 max(bottom - REACH, 0) if bottom < frame.full_height else None,
                 frame.left + REACH if frame.left > 0 else 0:
                 max(right - REACH, 0) if right < frame.full_width else None]


def assert_same(ours, alone, name):
    assert ours.shape == alone.shape, name
    wrong = np.argwhere((visible(ours) != visible(alone)).any(axis=2))
    if len(wrong):
        y, x = wrong[0]
        pytest.fail(f"frame {name}: {len(wrong)} pixels differ, the first at ({x}, {y}): "
                    f"{ours[y, x]}, and alone {alone[y, x]}")


def assert_as_alone(number, page, baked_page, baked, is_padded):
    first = firsts(page)
    assert baked.shape[1::-1] == baked_page.size
    assert [frame.name for frame in baked_page.frames] == [frame.name for frame in page.frames]
    for index, (frame, now) in enumerate(zip(page.frames, baked_page.frames)):
        original = first[frame.rectangle]
        if original != index:
            then, first_now = page.frames[original], baked_page.frames[original]
            assert now.rectangle == first_now.rectangle
            assert now.left - first_now.left == frame.left - then.left
            assert now.top - first_now.top == frame.top - then.top
            continue
        part = np.s_[:] if is_padded else beyond_reach(frame)
        alone = load(f"alone/{number}x{index}.png")
        if page.premultiplied:  # it has an atlas, whose page may be rounded up to a power of two
            alone = alone[:now.full_height, :now.full_width]
        assert_same(now.cut(baked)[part], alone[part], frame)


def check_atlas(path, sheets, look):
    save_alone(sheets, look)
    for pad in ("auto", 0):
        # A trimmed frame is closed, and an opaque corner would open it once it is alone.
        # The parts of a figure share a basis, which none has alone.
        look = {**look, "frames": {"pad": pad, "edge": "closed", "basis": "100%"}}
        bake_alone(sheets, look)
        run(path, preset(look), "-o", f"baked-{pad}/")
        pages = atlases.read(f"baked-{pad}/{path.name}")
        assert len(pages) == len(sheets)
        for number, (sheet, page) in enumerate(zip(sheets, pages)):
            assert_as_alone(number, sheet.page, page, load(f"baked-{pad}/{page.image}"), pad != 0)


def check_grid(maps, look, width, height, columns, rows, margin=0, spacing=0):
    # A sheet's frames get one answer for their edges, which need not be what each gets alone.
    look = {**look, "frames": {"grid": f"{width}x{height}", "margin": margin, "spacing": spacing,
                               "edge": "open"}}
    for suffix, pixels in maps.items():
        save(f"sheet{suffix}.png", pixels)
    page = Page("", (), False, atlases.grid(width, height, columns, rows, margin, spacing))
    save_alone([Sheet(page, maps)], look)
    for pad in ("auto", 0):
        bake_alone([Sheet(page, maps)], {**look, "frames": {"pad": pad, "edge": "open"}})
        run("sheet.png", preset(look), f"--pad={pad}", "-o", "baked.png")
        cell_height, cell_width = load("alone/0x0.png").shape[:2]
        assert (cell_width > width) == (pad != 0)
        cells = atlases.grid(cell_width, cell_height, columns, rows, margin, spacing)
        size = (cells[-1].x + cell_width + margin, cells[-1].y + cell_height + margin)
        assert_as_alone(0, page, Page("", size, False, cells), load("baked.png"), True)


@pytest.mark.parametrize("name, normal_map, normal", [
    ("aseprite_hash/16x16Deliveryman.json", None, {}),
    ("aseprite_array/player.json", None, {}),
    ("aseprite_trimmed/paladin.json", None, {}),
    ("tp_hash_rotated/rotated-atlas.json", None, {}),
    ("tp_array_rotated/test-trim-rotation.json", None, {}),
    ("phaser_multi/tp3.json", None, {}),
    ("gdx_old_trimmed/libgdx-packed.atlas", None, {}),
    ("gdx_old_normals/spineboy-old-diffuse.atlas", "spineboy-old-normal.png", {"space": "sprite"}),
    ("gdx_new_normals/raptor.atlas", "raptor-normals.png", {"green": "down"}),
    ("gdx_new_trimmed/spineboy-run.atlas", None, {}),
    ("starling_xml/atlas.xml", None, {}),
])
def test_real_atlas(real, name, normal_map, normal):
    path = real / "atlas" / name
    sheets = []
    for page in atlases.read(path):
        image = path.with_name(page.image)
        maps = {"": load(image if image.exists() else path.with_suffix(".png"))}
        if normal_map:
            maps["_normal"] = load(path.with_name(normal_map))
        sheets.append(Sheet(page, maps))
    check_atlas(path, sheets, look_with(normal=normal))


@pytest.mark.parametrize("albedo, normal, green, cells", [
    ("scott_pilgrim/scott_pilgrim.png", "scott_pilgrim_NRM.png", "down", (108, 140, 8, 2)),
    ("catacombs/catacombs-background-diffuse.png", "catacombs-background-diffuse_normals.png", "up",
     (24, 24, 64, 64)),
])
def test_real_grid(real, albedo, normal, green, cells):
    path = real / "pairs" / albedo
    maps = {"": load(path), "_normal": load(path.with_name(normal))}
    check_grid(maps, look_with(normal={"green": green}), *cells)


def waves(random, width, height):
    """A smooth field from -1 to 1."""
    y, x = np.mgrid[:height, :width]
    across, down, phase = random.uniform(-0.5, 0.5, 3)
    return np.sin(across * x + down * y + 6 * phase)


def made_up_maps(random, width, height, suffixes):
    """Art with soft edges and holes that touches its sides, and any colour under alpha 0."""
    alpha = np.clip(300 * (waves(random, width, height) + waves(random, width, height) + 1), 0, 255)
    color = [140 + 110 * np.sign(waves(random, width, height)) * random.random() for _ in "rgb"]
    albedo = np.dstack([*color, alpha]).astype(int)
    albedo[albedo[..., 3] == 0, :3] = random.integers(0, 256, 3)
    x, y, depth = (waves(random, width, height) for _ in range(3))
    opaque = np.full_like(x, 255)
    maps = {"": albedo,
            "_normal": np.dstack([128 + 85 * x, 128 + 85 * y, 0.85 * opaque, opaque]),
            "_depth": np.dstack([128 + 120 * depth] * 3 + [opaque])}
    return {suffix: maps[suffix].astype(int) for suffix in suffixes}


def made_up_frames(random, turn, gap):
    frames, x = [], gap
    for index in range(7):
        width, height = random.integers(1, 45, 2).tolist()
        left, top, right, bottom = random.choice([0, 0, 1, 7, 20], 4).tolist()
        frames.append(Frame(f"art {index}", x, gap + int(random.integers(4)), width, height,
                            turn * (index % 2), left, top, left + width + right,
                            top + height + bottom))
        x += frames[-1].rectangle[2] + 2 * gap
    frames.append(replace(frames[1], name="again"))
    frames.append(replace(frames[2], name="moved", left=frames[2].left + 3,
                          full_width=frames[2].full_width + 5))
    return [frames[index] for index in random.permutation(len(frames))], (x - gap, 48 + 2 * gap)


def made_up_sheet(random, image, turn, suffixes, extruded, premultiplied):
    frames, (width, height) = made_up_frames(random, turn, extruded)
    maps = {suffix: np.zeros((height, width, 4), int) for suffix in suffixes}
    for frame in frames:
        x, y, across, down = frame.rectangle
        for suffix, pixels in made_up_maps(random, across, down, suffixes).items():
            maps[suffix][y - extruded:y + down + extruded, x - extruded:x + across + extruded] = \
                np.pad(pixels, [(extruded, extruded)] * 2 + [(0, 0)], "edge")
    if premultiplied:
        maps[""][..., :3] = (maps[""][..., :3] * maps[""][..., 3:] + 127) // 255
    for suffix, pixels in maps.items():
        save(f"{image}{suffix}.png", pixels)
    return Sheet(Page(f"{image}.png", (width, height), premultiplied, frames), maps)


VARIANTS = {
    "sheet space": (["", "_normal"], {}),
    "green down": (["", "_normal", "_depth"], {"normal": {"green": "down"}}),
    "sprite space": (["", "_normal", "_depth"], {"normal": {"space": "sprite"}}),
    "inflated": ([""], {"normal": {"relief": 0.5}}),
    "from depth": (["", "_depth"], {}),
    "cast shadows": (["", "_normal", "_depth"], {"shadows": {"cast": True}}),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", FORMATS)
def test_made_up_atlas(name, variant):
    row, column = list(FORMATS).index(name), list(VARIANTS).index(variant)
    random = np.random.default_rng([row, column])
    form, (suffixes, groups) = FORMATS[name], VARIANTS[variant]
    sheets = [made_up_sheet(random, f"page{number}x", form.turn, suffixes,
                            extruded=(row + column) % 3, premultiplied=(row + column) % 4 == 0)
              for number in range(min(form.max_pages, 2))]
    check_atlas(form.save(*(sheet.page for sheet in sheets)), sheets, look_with(**groups))


@pytest.mark.parametrize("variant", VARIANTS)
def test_made_up_grid(variant):
    number = list(VARIANTS).index(variant)
    margin, spacing = number % 2 * 3, number % 3
    suffixes, groups = VARIANTS[variant]
    maps = made_up_maps(np.random.default_rng(number), 3 * 21 + 2 * spacing + 2 * margin,
                        2 * 17 + spacing + 2 * margin, suffixes)
    check_grid(maps, look_with(**groups), 21, 17, 3, 2, margin, spacing)


RED, INK = (200, 40, 40, 255), (0, 0, 255, 255)
UNLIT = {"antialias": False, "normal": {"missing": "flat"}, "bands": [{"level": 1}]}
OUTLINED = {**UNLIT, "outline": {"width": 2, "color": "#00f"}}


def test_outline_stays_out_of_the_next_frame():
    sheet = solid(16, 8, (0, 0, 0, 0))
    sheet[2:6, 4:8] = RED
    baked = bake(sheet, OUTLINED, "--grid=8x8")
    assert not baked[:, 8:, 3].any()
    assert (baked[3, 2] == INK).all()
    assert (baked[:, :8] == bake(sheet[:, :8], OUTLINED, "--cells=1x1")).all()


def test_pad_makes_room_for_the_outline():
    baked = bake(solid(8, 8, RED), OUTLINED, "--pad=auto")
    assert baked.shape == (12, 12, 4)
    assert (baked[2:10, 2:10] == RED).all()
    assert (baked[[6, 6, 0, 11], [0, 11, 6, 6]] == INK).all()


def test_outline_without_room_moves_inwards():
    expected = solid(32, 32, INK)
    expected[2:30, 2:30] = RED
    assert (bake(solid(32, 32, RED), OUTLINED, "--set=frames.edge=closed") == expected).all()


@pytest.mark.parametrize("stored, declared, is_lit", [
    ((218, 128, 218), "sprite", True), ((128, 37, 218), "sheet", True),
    ((218, 128, 218), "sheet", False), ((128, 37, 218), "sprite", False)])
def test_rotated_frame_is_lit_from_the_same_side(stored, declared, is_lit):
    frames = [whole("upright", 0, 0, 4, 2), whole("turned", 4, 0, 4, 2, atlases.CLOCKWISE)]
    atlas = FORMATS["hash"].save(Page("art.png", (6, 4), False, frames))
    normal = solid(6, 4, (218, 128, 218))
    normal[:, 4:] = stored
    bands = [{"level": 0}, {"from": 0.48, "level": 0.4}, {"from": 0.52, "level": 0.6},
             {"from": 0.98, "level": 1}]
    look = {"normal": {"green": "up", "space": declared}, "bands": bands,
            "lights": [{"azimuth": 0, "elevation": 45}]}
    baked = bake(solid(6, 4, (255, 255, 255)), look, f"--atlas={atlas}", normal=normal)
    assert (frames[0].cut(baked)[..., :3] == 255).all()
    assert (frames[1].cut(baked)[..., :3] == (255 if is_lit else 102)).all()


def test_screen_is_anchored_to_the_untrimmed_frame():
    look = {**UNLIT, "halftone": [{"signal": "luminance", "from": 1, "size": 4, "angle": 0}]}
    sheet = solid(20, 10, (128, 128, 128))
    baked = bake(sheet, look, "--cells=2x1")
    assert len(np.unique(baked[..., 0])) == 2
    assert (baked[:, :10] == baked[:, 10:]).all()
    frames = [whole("0", 0, 0, 10, 10), Frame("1", 10, 0, 9, 7, 0, 1, 3, 10, 10)]
    atlas = FORMATS["hash"].save(Page("art.png", (20, 10), False, frames))
    baked = bake(sheet, look, f"--atlas={atlas}")
    assert (baked[:7, 10:19] == baked[3:, 1:10]).all()


@pytest.mark.parametrize("name, stored, text", [
    ("sheet.json", [[40, 10], [50, 20], [60, 30]],
     '{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true,'
     '"spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 8, "h": 8}}},'
     '"meta": {"image": "sheet.png", "size": {"w": 2, "h": 3}}}'),
    ("sheet.xml", [[40, 10], [50, 20], [60, 30]],
     '<TextureAtlas imagePath="sheet.png" width="2" height="3"><SubTexture name="a" x="0" y="0" '
     'width="2" height="3" frameX="-1" frameY="-2" frameWidth="8" frameHeight="8" rotated="true"/>'
     '</TextureAtlas>'),
    ("sheet.atlas", [[30, 60], [20, 50], [10, 40]],
     "sheet.png\nsize: 2,3\na\n rotate: true\n xy: 0,0\n size: 3,2\n orig: 8,8\n offset: 1,4\n"),
], ids=["TexturePacker", "Starling", "libGDX"])
def test_rotated_frame_is_restored(name, stored, text):
    sheet, upright = solid(2, 3, RED), solid(8, 8, (0, 0, 0, 0))
    sheet[..., 0] = stored
    upright[2:4, 1:4] = RED
    upright[2:4, 1:4, 0] = [[10, 20, 30], [40, 50, 60]]
    save("sheet.png", sheet)
    Path(name).write_text(text)
    # Only a lamp shows where the program takes each pixel to lie.
    lamp = {**UNLIT, "bands": [{"level": 0}], "shading": {"blend": 1},
            "lights": [{"type": "point", "x": 0, "y": 1, "height": 3}]}
    for look, expected in ((UNLIT, upright), (lamp, bake(upright, lamp, "--cells=1x1"))):
        run(name, preset(look), "--pad=1", "-o", "out/")
        frame, = atlases.read(f"out/{name}")[0].frames
        assert_same(frame.cut(load("out/sheet.png"))[1:-1, 1:-1], expected, name)


def test_extruded_border_follows_the_new_pixels_and_the_rest_is_copied():
    sheet = solid(16, 10, (1, 2, 3, 255))
    art = np.random.default_rng(1).integers(100, 256, (6, 6, 4)) | [0, 0, 0, 255]
    sheet[1:9, 1:9] = np.pad(art, [(1, 1), (1, 1), (0, 0)], "edge")
    atlas = FORMATS["hash"].save(Page("art.png", (16, 10), False, [whole("a", 2, 2, 6, 6)]))
    baked = bake(sheet, {**UNLIT, "bands": [{"level": 0.5}]}, f"--atlas={atlas}")
    assert abs(baked[2:8, 2:8, :3] - art[..., :3] / 2).max() <= 0.5
    sheet[1:9, 1:9] = np.pad(baked[2:8, 2:8], [(1, 1), (1, 1), (0, 0)], "edge")
    assert (baked == sheet).all()


@pytest.mark.parametrize("name", FORMATS)
def test_premultiplied_page_is_read_and_written_so(name):
    atlas = FORMATS[name].save(Page("art.png", (2, 2), True, [whole("a", 0, 0, 2, 2)]))
    look = {**UNLIT, "bands": [{"level": 2}]}
    baked = bake(solid(2, 2, (100, 20, 0, 128)), look, f"--atlas={atlas}")
    assert (baked == (128, 40, 0, 128)).all()  # red stops at white, which is 128 here


@pytest.mark.parametrize("tile, threads", [("16x8", 1), ("64x3", 3)])
@pytest.mark.parametrize("place", ["outside", "center"])
def test_tiles_and_threads_change_nothing(tile, threads, place):
    sheet = made_up_sheet(np.random.default_rng(7), "art", -1, ["", "_normal", "_depth"], 1, False)
    atlas = FORMATS["hash"].save(sheet.page)
    look = preset(look_with(outline={"place": place}))
    for pad in ("--pad=0", "--pad=auto"):
        run(atlas, look, pad, "-o", "usual/")
        run(atlas, look, pad, "-j", threads, "-o", "other/", env={"CELBAKE_TILE": tile})
        assert (load("usual/art.png") == load("other/art.png")).all()
