"""What is told from the pixels, through the whole program."""
import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from project import normals, pair, records, refusal, sprites
from support import CELBAKE, ROOT, bake, ball, load, run, save, solid

INK = ["-s", "outline.width=2"]
MAGENTA = (255, 0, 255)


def baked(*arguments, **options):
    return run(*arguments, **options).stdout


def flipped(normal):
    return np.dstack([normal[..., 0], 255 - normal[..., 1], normal[..., 2:]])


def baked_names(folder):
    return [Path(record["input"]).stem for record in records(folder, "-o", "out/")]


@pytest.mark.parametrize("name, green", [
    ("pairs/godot/godot", "down"), ("pairs/scott_pilgrim/scott_pilgrim", "down"),
    ("pairs/swirl/swirl", "down"), ("depth/water/base", "down"), ("pairs/block/block", "up"),
    ("atlas/gdx_new_normals/raptor", "down"), ("atlas/gdx_old_normals/spineboy-old-diffuse", "up"),
    ("pairs/machine/machine", "up"), ("pairs/bopz/bopz_walk_diffuse_001", "up"),
    ("renders/png/street_small", "up"), ("renders/png/barbarian", "up")])
def test_real_maps_hold_normals_and_show_their_green(real, name, green):
    result = run(real / f"{name}.png", "-o", "out.png")
    assert "generated" not in result.stderr
    assert ("green points down" in result.stderr) == (green == "down")


def test_a_picture_with_a_blue_cast_holds_no_normals():
    save("a.png", load(ROOT / "samples/hero.png"))
    save("a_normal.png", load("a.png"))
    assert "does not hold normals" in refusal("a.png", "-o", "out.png")


@pytest.mark.parametrize("suffix", ["n", "normal"])
def test_normals_in_world_space_are_called_so(suffix):
    albedo, normal = ball()
    save("a.png", albedo)
    save(f"a_{suffix}.png", np.dstack([normal[..., 0], 255 - normal[..., 2], normal[..., 1],
                                       albedo[..., 3]]))
    assert "world space" in refusal("a.png", "-o", "out.png")


@pytest.mark.parametrize("albedo, normal", [
    ("Rock_2K_Color", "Rock_2K_NormalGL"), ("rock_diff_4k", "rock_nor_gl_4k"),
    ("Rock_COL_1K", "Rock_NRM_1K"), ("box_BaseColor", "box_Normal_OpenGL"),
    ("hero@2x", "hero_n@2x"), ("hero@1.5x", "hero_n@1.5x"), ("hero@2x", "hero@2x_n"),
    ("walk_07@3x", "walk_normal_07@3x"), ("panel.9", "panel_n.9")])
def test_a_name_may_go_on_after_the_role(albedo, normal):
    sprites(f"art/{albedo}.png")
    normals(f"art/{normal}.png")
    [record] = records("art", "-o", "out/")
    assert record["maps"] == {"normal": f"art/{normal}.png"}


def test_each_size_has_its_own_map():
    pair("art/hero")
    sprites("art/hero@2x.png", "art/hero@3x.png")
    normals("art/hero_n@2x.png")
    assert [record["maps"].get("normal") for record in records("art", "-o", "out/")] == [
        "art/hero_n.png", "art/hero_n@2x.png", None]


@pytest.mark.parametrize("word, green", [("DX", "down"), ("_DirectX", "down"), ("GL", "up")])
def test_a_name_states_green_whatever_the_pixels_say(word, green):
    albedo, normal = ball()
    save("a.png", albedo)
    save(f"a_Normal{word}.png", normal if green == "down" else flipped(normal))
    other = "up" if green == "down" else "down"
    assert baked("a.png") == baked("a.png", "-s", f"normal.green={green}")
    assert baked("a.png") != baked("a.png", "-s", f"normal.green={other}")


def test_gl_wins_over_dx():
    sprites("art/a.png")
    normals("art/a_NormalDX.png", "art/a_NormalGL.png")
    [record] = records("art", "-o", "out/")
    assert record["maps"] == {"normal": "art/a_NormalGL.png"}


def test_an_alphabet_keeps_its_letters():
    names = ["font"] + [f"font_{letter}" for letter in "abdenosw"]
    sprites(*(f"art/{name}.png" for name in names))
    assert baked_names("art") == names


@pytest.mark.parametrize("suffix, is_baked", [("n", True), ("e", True), ("id", False)])
def test_a_short_suffix_in_doubt_is_named(suffix, is_baked):
    sprites("art/a.png", f"art/a_{suffix}.png")
    assert f"a_{suffix}.png " in run("art", "-o", "out/").stderr
    assert Path(f"out/a_{suffix}.png").exists() == is_baked


def test_beside_a_normal_map_there_is_no_doubt():
    pair("art/a")
    sprites("art/a_e.png", "art/a_id.png")
    assert run("art", "-o", "out/").stderr == ""
    assert baked_names("art") == ["a"]


def test_a_map_has_no_maps():
    sprites("art/sea.png", "art/sea_depth.png", "art/sea_depth_height.png")
    assert baked_names("art") == ["sea", "sea_depth_height"]


def test_a_large_folder_loses_nothing_either():
    pair(*(f"art/{number}" for number in range(256)), size=4)
    sprites("art/walk.png", "art/walk_n.png", "art/walk_s.png", "art/pin.png", "art/pin_n.png")
    assert "pin_n.png" in run("art", "-o", "out/", status=2).stderr
    assert Path("out/walk_n.png").exists()


def cells(kinds, size=32):
    """A column of cells: a floor runs through, a post only meets the top, a slab is opaque."""
    parts = {"floor": np.s_[20:], "post": np.s_[:12, 10:20], "slab": np.s_[:], "none": np.s_[:0]}
    sheet = np.zeros((len(kinds), size, size, 4), np.uint8)
    for cell, kind in zip(sheet, kinds):
        cell[parts[kind]] = (220, 160, 90, 255)
    return save("cells.png", np.vstack(sheet))


@pytest.mark.parametrize("kinds, edge", [
    (["post"] * 4 + ["floor"], "open"), (["post"] * 5 + ["floor"], "closed"),
    (["post"] + ["none"] * 20 + ["floor"], "open"), (["post"] * 70 + ["floor"] * 30, "closed"),
    (["floor"] * 10 + ["post"] * 90, "closed"), (["post", "floor"] * 50, "open")])
@pytest.mark.parametrize("missing", ["flat", "generate"])
def test_the_frames_of_a_sheet_get_one_answer(kinds, edge, missing):
    arguments = [cells(kinds), "--grid=32x32", *INK, "-s", f"normal.missing={missing}"]
    expected = baked(*arguments, "-s", f"frames.edge={edge}")
    assert baked(*arguments, "-j1") == baked(*arguments, "-j5") == expected


def test_an_opaque_frame_among_sprites_is_open_alone():
    arguments = [cells(["post"] * 6 + ["slab"]), "--grid=32x32", *INK]
    for edge in "auto", "closed", "open":
        run(*arguments, "-s", f"frames.edge={edge}", "-o", f"{edge}.png")
    expected = np.vstack([load("closed.png")[:192], load("open.png")[192:]])
    assert (load("auto.png") == expected).all() and (expected != load("closed.png")).any()


def test_a_cropped_sprite_is_told_of_the_pad():
    save("tight.png", ball(radius=0.51)[0])
    save("roomy.png", ball()[0])
    assert "--pad auto" in run("tight.png", *INK).stderr
    for arguments in (["tight.png"], ["tight.png", *INK, "--pad=auto"], ["roomy.png", *INK]):
        assert "give --pad" not in run(*arguments).stderr


def texture(size, has_holes):
    y, x = np.mgrid[:size, :size] * 2 * np.pi / size
    height = np.sin(2 * x + 1) * np.cos(y + 2) + 0.5 * np.sin(x + 3 * y)
    albedo = np.where((height > 0.4)[..., None], (240, 220, 120, 255), (90, 110, 200, 255))
    albedo[..., 3] = 255 * (height > -0.7 if has_holes else 1)
    return albedo, 128 - 80 * np.round(height * 2) / 2


@pytest.mark.parametrize("look", [
    {"outline": {"width": 3}, "rim": {"thickness": 2}, "normal": {"missing": "flat"}},
    {"glow": {"strength": 1, "threshold": 0.3, "radius": 6}, "output": {"bleed": 2}},
    {"normal": {"smooth": 3}, "fog": {"strength": 0.5}},
    {"lines": [{"source": "depth", "width": 3}, {"source": "luminance"}]},
    {"lines": [{"source": "depth", "operator": "canny", "threshold": 0.05, "low": 0.02,
                "min_length": 12}]},
    {"halftone": [{"size": 8, "angle": 0, "from": 0.9}]},
    {"shadows": {"cast": True}, "lights": [{"elevation": 30}]},
], ids=lambda look: next(iter(look)))
@pytest.mark.parametrize("has_holes", [False, True])
def test_a_wrapped_frame_is_the_middle_of_nine_copies(look, has_holes):
    albedo, depth = texture(64, has_holes)
    nine = bake(np.tile(albedo, (3, 3, 1)), {**look, "frames": {"basis": 64}},
                depth=np.tile(depth, (3, 3)))
    look = {**look, "frames": {"edge": "wrap"}}
    one = bake(albedo, look, depth=depth)
    assert np.abs(one - nine[64:128, 64:128]).max() <= 1
    assert (bake(albedo, look, "-j3", depth=depth, env={"CELBAKE_TILE": "17x9"}) == one).all()


def test_each_cell_of_a_grid_wraps_by_itself():
    albedo, _ = texture(32, True)
    look = {"outline": {"width": 2}, "frames": {"edge": "wrap"}}
    alone = bake(albedo, look)
    assert (bake(np.hstack([albedo[::-1], albedo]), look, "--grid=32x32")[:, 32:] == alone).all()


def test_the_parts_of_a_spine_figure_share_a_basis():
    page = np.zeros((64, 96, 4), np.uint8)
    page[:, :64], page[:32, 64:] = ball(64)[0], ball(32)[0]
    save("p.png", page)
    Path("p.atlas").write_text(
        "p.png\nsize:96,64\nbody\nbounds:0,0,64,64\narm\nbounds:64,0,32,32\n")
    look = ["p.png", "-s", "outline.width=5%"]
    apart, shared = baked(*look), baked(*look, "-s", "frames.basis=64")
    Path("p.json").write_text(json.dumps({"skeleton": {"spine": "4.2"}, "bones": []}))
    assert baked(*look) == shared != apart


def on_color(color, size=64):
    albedo = ball(size)[0]
    albedo[..., 3] = 255 * (albedo[..., 3] > 127)
    return albedo, np.where(albedo[..., 3:] > 0, albedo[..., :3], color)


def test_a_key_counts_as_clear():
    look = {"outline": {"width": 2}}
    clear, on_magenta = on_color(MAGENTA)
    expected = bake(clear, look)
    assert (bake(on_magenta, look) == expected).all()
    assert "albedo.key" in run("art.png").stderr
    assert (bake(clear, look, "--shrink=3") == bake(on_magenta, look, "--shrink=3")).all()
    assert bake(on_magenta, look, "-s", "albedo.key=none")[..., 3].min() == 255
    on_green = on_color((0, 255, 0))[1]
    assert bake(on_green, look)[..., 3].min() == 255
    assert (bake(on_green, look, "-s", "albedo.key=#00ff00") == expected).all()


def test_art_that_is_baked_again_can_change_its_key():
    save("a.png", np.hstack([solid(4, 4, (0, 0, 0)), solid(4, 4, (255, 255, 255))]))
    run("a.png", "--animate", "albedo.key=#000000..#ffffff", "--steps", 2, "-o", "{step}.png")
    first, second = (load(path)[0, ::4, 3].tolist() for path in sorted(Path().glob("[0-9]*.png")))
    assert (first, second) == ([0, 255], [255, 0])


@pytest.mark.parametrize("pad", [0, 3])
def test_a_nine_patch_keeps_its_guides(pad):
    art = ball(32, radius=0.5)[0]
    patch = np.pad(art, ((1, 1), (1, 1), (0, 0)))
    patch[0, 12:20] = patch[9:14, 0] = patch[-1, 1:-1] = patch[5:29, -1] = (0, 0, 0, 255)
    run(save("a.9.png", patch), save("a.png", art), *INK, f"--pad={pad}", "-o", "out/")
    expected = np.pad(load("out/a.png"), ((1, 1), (1, 1), (0, 0)))
    for side in 0, -1:
        expected[side, 1 + pad:33 + pad] = patch[side, 1:-1]
        expected[1 + pad:33 + pad, side] = patch[1:-1, side]
    assert (load("out/a.9.png") == expected).all()


def test_a_large_file_is_guessed_as_a_pipe_is():
    """The file is read twice, where the pipe is held. All that tells lies in the last rows."""
    albedo, normal = solid(2100, 2100, MAGENTA), solid(2100, 2100, (128, 128, 255))
    for x in range(0, 2000, 100):
        albedo[-80:-16, x:x + 64] = on_color(MAGENTA)[1]
        normal[-80:-16, x:x + 64] = flipped(ball()[1])
    arguments = ["-n", save("n.png", normal), "-s", "outline.width=3%"]
    from_file = run(save("a.png", albedo), *arguments)
    assert all(word in from_file.stderr for word in ("magenta", "like a sheet", "points down"))
    piped = subprocess.run([CELBAKE, "-", *arguments], input=Path("a.png").read_bytes(),
                           capture_output=True, check=True)
    assert piped.stdout == from_file.stdout


def kinds_of(*arguments):
    Path("kinds.json").write_text('{"rules": [{"art": "pixel", "antialias": false}]}')
    return [record["guesses"]["art"]
            for record in records(*arguments, "-p", "kinds.json", "--dry-run", "-o", "out/")]


@pytest.mark.parametrize("kind, names", [
    ("pixel", "no_maps/pixel_cowboy.png no_maps/pixel_wizard.png tiles/platform.png "
              "atlas/aseprite_trimmed/paladin.png pairs/scott_pilgrim/scott_pilgrim.png"),
    ("drawn", "no_maps/vector_creep.png no_maps/painted_alien.png pairs/orange/orange.png "
              "renders/png/knight.png"),
    ("scene", "renders/png/street.png renders/png/barbarian.png pairs/rock/rock.png"),
    ("photo", "jpeg/testorig.jpg jpeg/hopper_gray.jpg")])
def test_real_kinds_of_art(real, kind, names):
    assert kinds_of(*(real / name for name in names.split())) == [kind] * len(names.split())


def test_a_dry_run_guesses_as_a_bake_does():
    albedo, normal = on_color(MAGENTA)[1], flipped(ball()[1])
    save("a.png", np.tile(albedo, (2, 2, 1)))
    save("a_n.png", np.tile(normal, (2, 2, 1)))
    arguments = ["a.png", "-s", "outline.width=3%", "-o", "out.png"]
    [dry], [real] = records(*arguments, "--dry-run"), records(*arguments)
    assert dry["guesses"] == real["guesses"]
    assert [real["guesses"][name] for name in ("normal.green", "frames.edge", "albedo.key")] == [
        "down", "closed", "#ff00ff"]
