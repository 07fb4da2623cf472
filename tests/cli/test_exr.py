"""OpenEXR files: how they are stored, which layer is which map, and what is refused."""
import json
import struct
from pathlib import Path

import numpy as np
import pytest

from bench.renders import (BALLS, DWAA, FLOOR, NONE, NOTHING, ZIPS, Camera, Part, Thing,
                           channels_of, manifest_of, write_exr)
from exr_support import albedo_read, baked, degrees_off, normals_read, shot, srgb, still_life
from project import refusal, shell
from support import ROOT, load, run, save

LOOK = ("-p", "cel", "-s", "fog.strength=0.5", "-s", "shadows.cast=true")
WHITE_FOG = ("-s", 'fog={"strength": 1, "steps": 0, "color": "#ffffff"}')
BLENDER_5 = {"DiffCol": "Diffuse Color", "IndexOB": "Object Index"}


def plain(values, letters="RGBA", kind=np.float32):
    return {letter: plane.astype(kind) for letter, plane in zip(letters, np.moveaxis(values, 2, 0))}


def lines_of(source, *arguments):
    settings = json.dumps([{"source": source, "threshold": 0.04, "width": 1}])
    return baked(*arguments, "-s", f"lines={settings}", "-s", "outline.width=0",
                 "-s", "output.layer=lines")[0][..., 3] > 0


def one_part_a_pass(passes, **options):
    return [Part(channels_of({BLENDER_5.get(name, name): values}),
                 f"ViewLayer.{BLENDER_5.get(name, name)}", **options)
            for name, values in passes.items()]


def bare_parts(passes):
    """Only the parts have names."""
    return [Part(plain(values, "XYZ" if name == "Normal" else "Z" if name == "Depth" else "RGBA"),
                 name) for name, values in passes.items()]


def short_names(passes):
    channels = (plain(passes["Combined"]) | plain(passes["Depth"], "Z") | channels_of(
        {"albedo": passes["DiffCol"], "IndexOB": passes["IndexOB"]}, ""))
    return [Part(channels | {f"N.{k}": v for k, v in plain(passes["Normal"], "xyz").items()})]


@pytest.mark.parametrize("store", [
    lambda passes: [Part(channels_of(passes), compression=NONE)],
    lambda passes: [Part(channels_of(passes), compression=ZIPS, origin=(-7, 1000))],
    lambda passes: [Part(channels_of(passes), tile=(37, 16))],
    lambda passes: [Part(channels_of(passes), tile=(256, 256))],
    lambda passes: [Part({k.upper(): v for k, v in channels_of(passes, "A.b c.").items()})],
    lambda passes: [Part(channels_of(passes, "shot_"))],
    one_part_a_pass,
    lambda passes: one_part_a_pass(passes, tile=(32, 20))[::-1],
    bare_parts,
    short_names,
])
def test_every_way_of_storing_the_passes_gives_one_picture(store):
    passes = still_life(without=["CryptoObject00"])
    expected, notes = baked(shot(passes), *LOOK)
    found, more_notes = baked(write_exr("other.exr", *store(passes)), *LOOK)
    assert (found == expected).all() and notes == more_notes == ""


def test_threads_tiles_the_cpu_and_a_pipe_change_no_byte():
    path = shot(still_life(size=(400, 260)))
    expected = run(path, *LOOK, "-j1", "-o", "-").stdout
    assert run(path, *LOOK, "-j4", "-o", "-", env={"CELBAKE_TILE": "40x24"}).stdout == expected
    assert run(path, *LOOK, "-o", "-", env={"CELBAKE_CPU": "baseline"}).stdout == expected
    assert run("-", *LOOK, "-o", "-", stdin=path.read_bytes()).stdout == expected


def test_a_folder_of_frames_needs_no_option():
    for frame in 1, 2:
        shot(still_life(), f"shot/{frame:04}.exr")
    assert run("shot/", "-p", "anime", "-o", "baked/").stderr == ""
    assert sorted(path.name for path in Path("baked").iterdir()) == ["0001.png", "0002.png"]


@pytest.mark.parametrize("kind", [np.float16, np.float32])
def test_colours_are_divided_by_alpha_and_encoded_as_srgb(kind):
    rng = np.random.default_rng(1)
    color, alpha = rng.random((20, 33, 3)) ** 4 * 1.2, rng.uniform(0.1, 1, (20, 33, 1))
    write_exr("a.exr", Part(plain(np.dstack([color * alpha, alpha]), kind=kind)))
    assert abs(albedo_read("a.exr") - np.dstack([srgb(color), 255 * alpha])).max() < 0.8


@pytest.mark.parametrize("attributes", [
    {"colorInteropID": "lin_ap1_scene"},
    {"chromaticities": np.array([0.713, 0.293, 0.165, 0.83, 0.128, 0.044, 0.32168, 0.33767])}])
def test_acescg_becomes_srgb(attributes):
    color = np.random.default_rng(1).uniform(0.02, 1, (8, 8, 3))
    to_aces = [[0.6131, 0.3395, 0.0474], [0.0702, 0.9164, 0.0135], [0.0206, 0.1096, 0.8698]]
    write_exr("a.exr", Part(plain(color @ np.transpose(to_aces)), attributes=attributes))
    assert abs(albedo_read("a.exr")[..., :3] - srgb(color)).max() < 0.8


def test_luminance_alone_is_grey():
    write_exr("a.exr", Part({"Y": np.full((4, 4), 0.5, np.float16)}))
    assert (albedo_read("a.exr") == (188, 188, 188, 255)).all()


@pytest.mark.parametrize("tile", [None, (5, 7)])
def test_the_picture_is_the_display_window(tile):
    color = np.dstack([np.random.default_rng(1).random((40, 30, 3)), np.ones((40, 30))])
    write_exr("a.exr", Part(plain(color), origin=(-4, 10), tile=tile), display=(2, 5, 41, 34))
    found = albedo_read("a.exr")
    assert found.shape == (30, 40, 4) and (found[:5, :, 3] == 0).all()
    assert (found[:, 24:, 3] == 0).all() and abs(found[5:, :24] - srgb(color[:25, 6:])).max() < 0.6


@pytest.mark.parametrize("flaw", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("name", ["Combined", "DiffCol", "Normal", "Depth", "IndexOB"])
def test_what_is_no_number_leaves_no_mark(name, flaw):
    passes = still_life(without=["CryptoObject00"])
    expected = baked(shot(passes), *LOOK, "-s", "glow.strength=1")[0]
    passes[name] = passes[name].astype(float)
    passes[name][66, 40] = passes[name][60, 0] = flaw
    assert abs(baked(shot(passes), *LOOK, "-s", "glow.strength=1")[0] - expected).max() <= 1


@pytest.mark.parametrize("light", [0.7, 20])
def test_the_lit_picture_stands_in_for_metal_but_not_for_dark_paint(light):
    gold, noise = np.array([0.9, 0.6, 0.15]), np.random.default_rng(1).normal(1, 0.2, (40, 200, 1))
    diffuse = np.repeat([[(0.5, 0.5, 0.5), (0, 0, 0), gold / 20, (0.02, 0.02, 0.03), (0, 0, 0)]],
                        40, axis=0).repeat(40, axis=1)
    lit = diffuse + 0.02
    lit[:, 40:120], lit[10:14, 130:134] = gold, 1
    lit *= light * noise
    found = albedo_read(shot({"DiffCol": diffuse, "Combined": np.dstack([lit, noise * 0 + 1]),
                              "GlossCol": diffuse * 0 + 1}))[..., :3]
    is_paint = np.isin(np.arange(200) // 40, (0, 3))[:, None]
    assert abs(found - srgb(np.where(is_paint, diffuse, lit))).max() < 0.6


def test_the_sky_is_as_it_was_rendered():
    passes = still_life(things=BALLS)
    is_sky = passes["Depth"][..., 0] == NOTHING
    passes["Combined"][is_sky] = (0.2, 0.4, 0.8, 1)
    assert abs(albedo_read(shot(passes))[is_sky] - srgb([0.2, 0.4, 0.8, 1])).max() < 0.6


def test_without_a_diffuse_pass_a_note_says_that_it_is_lit_twice():
    assert "Diffuse Color" in baked(shot(still_life(without=["DiffCol"])))[1]


def test_emission_and_occlusion_are_maps():
    passes = still_life(things=BALLS)
    look = ("-s", "glow.strength=1", "-s", "glow.threshold=1")
    expected = baked(shot(passes), *look)[0]
    for name, value, sign in ("Emit", 0.5, 1), ("Ambient Occlusion", 0.1, -1):
        found = baked(shot(passes | {name: passes["Combined"][..., [3] * 3] * value}), *look)[0]
        assert sign * (found - expected)[expected[..., 3] == 255].mean() > 3, name


def test_noise_in_the_occlusion_makes_no_speckles_and_a_gap_stays_sharp():
    passes = still_life(size=(160, 120))
    occlusion = np.where(passes["IndexOB"] == 3, 0.4, 0.9)
    light = ("-s", "output.layer=light", "-s", "antialias=false")
    expected = baked(shot(passes | {"AO": occlusion}), *light)[0]
    grainy = np.random.default_rng(1).binomial(16, occlusion) / 16
    assert (baked(shot(passes | {"AO": grainy}), *light)[0] != expected).any(axis=2).mean() < 0.03


def two_view_layers():
    first, second = still_life(), still_life(Camera((50, 0, 100)), BALLS)
    write_exr("two.exr", Part(channels_of(first) | channels_of(second, "Actors.") |
                              channels_of({"Combined": first["Combined"] / 2}, "Composite.")))
    return shot(first, "first.exr"), shot(second, "second.exr")


def test_one_view_layer_is_taken_and_named():
    first, _ = two_view_layers()
    found, notes = baked("two.exr", *LOOK)
    assert (found == baked(first, *LOOK)[0]).all() and '"ViewLayer"' in notes and "--layer" in notes


@pytest.mark.parametrize("name", ["Actors", "actors.diffcol"])
def test_the_albedos_view_layer_gives_all_maps(name):
    _, second = two_view_layers()
    found, notes = baked("two.exr", *LOOK, "--layer", f"albedo={name}")
    assert (found == baked(second, *LOOK)[0]).all() and notes == ""


def test_view_layers_lend_each_other_no_pass():
    write_exr("a.exr", Part(channels_of(still_life(without=["Depth"])) |
                            channels_of({"Depth": still_life()["Depth"]}, "Other.")))
    assert "Z pass" in refusal("a.exr", "-o", "a.png")


def test_a_layer_is_picked_by_its_pass_or_refused_with_the_choices():
    passes = still_life()
    found = albedo_read(shot(passes), "--layer", "albedo=Combined")
    assert abs(found - srgb(passes["Combined"])).max() < 0.6
    for choice in "albedo=Paint", "normal=Depth":
        assert "ViewLayer.DiffCol" in refusal("shot.exr", "--layer", choice, "-o", "a.png")


def test_a_file_with_no_colour_is_no_picture():
    assert "--layer albedo=" in refusal(shot({"Depth": still_life()["Depth"]}), "-o", "a.png")


def test_materials_come_from_a_cryptomatte_or_from_indices_that_differ():
    passes = still_life()
    expected = lines_of("material", shot(passes))
    assert 100 < expected.sum() < 600
    del passes["CryptoObject00"]
    assert (lines_of("material", shot(passes | {"IndexMA": 0 * passes["Depth"]})) == expected).all()
    halves = 0 * passes["Depth"] + (np.arange(96) > 9)[:, None]
    assert not lines_of("material", shot(passes | {"IndexMA": halves}))[:, 12:].any()


@pytest.mark.parametrize("without, picked", [("IndexOB", "red*"), ("CryptoObject00", 1)])
def test_a_material_is_picked_by_its_name_or_index(without, picked):
    path = shot(still_life(without=[without]), attributes=manifest_of([*BALLS, FLOOR]))
    black = json.dumps([{"id": picked, "bands": [{"level": 0}]}])
    changed = (baked(path, "-s", f"materials={black}")[0] != baked(path)[0]).any(axis=2)
    assert (changed != (still_life()["IndexOB"][..., 0] == 1)).sum() < 10


@pytest.mark.parametrize("manifest", ['{"a": "12', "[1]", ""])
def test_a_corrupt_manifest_costs_only_the_names(manifest):
    attributes = manifest_of(BALLS) | {"cryptomatte/542cafa/manifest": manifest}
    found, notes = baked(shot(still_life(), attributes=attributes), *LOOK)
    assert (found == baked(shot(still_life()), *LOOK)[0]).all() and "manifest" in notes


def test_the_fringe_that_the_unfiltered_passes_missed_gets_no_lines():
    passes = still_life(things=BALLS[:1], without=["CryptoObject00"])
    inside = passes["Combined"][..., 3] > 0
    fringe = ~inside & (np.roll(inside, 1, 0) | np.roll(inside, -1, 1))
    passes["Combined"][fringe] = passes["DiffCol"][fringe, :1] = 0.3
    assert not lines_of("material", shot(passes)).any()
    assert not (baked("shot.exr", "-s", "fog.strength=1", "-s", "fog.color=#00ff00", "-s",
                      "depth.range=[20,30]")[0] != baked("shot.exr")[0]).any()


def test_depth_lines_stay_when_something_enters_the_frame():
    cards = [Thing("wall", (1, 1, 1), (0, 0.5, 0), normal=(0, -1, 0)),
             Thing("button", (1, 1, 1), (-1, 0, 0), 0.5), BALLS[1]]
    visitor = Thing("visitor", (1, 1, 1), (0.18, -8.4, 0.12), 0.04)
    before, after = (lines_of("depth", shot(still_life(Camera((90, 0, 0)), things)))
                     for things in (cards, [*cards, visitor]))
    assert before[:, :48].sum() > 30 and after[:20].any() and (before[24:] == after[24:]).all()


def test_a_range_in_scene_units_pins_the_fog():
    passes = still_life()
    passes["DiffCol"][:] = passes["Combined"][..., :3] = 0
    found = albedo_read(shot(passes), "-s", "depth.range=[7,12]", *WHITE_FOG)
    assert abs(found[..., 0] - 255 * np.clip((passes["Depth"][..., 0] - 7) / 5, 0, 1)).max() < 1


@pytest.mark.parametrize("camera", [Camera(distance=5), Camera(scale=4)])
def test_the_depths_scale_follows_from_the_camera(camera):
    """Normals that are generated from the depth have the true slopes only at the true scale."""
    passes = still_life(camera, [Thing("ball", (1, 1, 1), (0, 0, 0), 1)])
    whole, true = shot(passes), passes["Normal"] @ camera.world_to_view().T
    true[true[..., 2] < 0.8] = 0
    found = normals_read(whole, "-n", "none")[0]
    assert np.median(degrees_off(found, true)) < (1 if camera.scale else 6)
    passes = still_life(camera, [Thing("ball", (1, 1, 1), (0, 0, 0.2), 0.5), FLOOR])
    shadows = ("-s", "shadows.cast=true", "-s", "output.layer=light")
    expected = baked(shot(passes), *shadows)[0]
    assert (expected != baked("shot.exr", "-s", "output.layer=light")[0]).any()
    passes["Depth"] = np.minimum(passes["Depth"] * 100, NOTHING)
    found = baked(shot(passes), *shadows, "-s", "depth.scale=1")[0]
    assert (abs(found - expected) > 4).mean() < 0.01


def png_albedo(passes):
    return save("art.png", np.dstack([srgb(passes["DiffCol"]), 255 * passes["Combined"][..., 3]]))


@pytest.mark.parametrize("letters", ["RGB", "V", "Z", "Y"])
@pytest.mark.parametrize("background", [NOTHING, 1000, np.inf, 0])
def test_a_depth_pass_beside_a_png_runs_from_its_nearest_to_its_farthest(letters, background):
    depth = np.full((8, 40), float(background))
    depth[:, 4:25] = np.linspace(3, 5, 21)
    save("art.png", np.zeros((8, 40, 3)))
    write_exr("art_depth.exr", Part({letter: depth.astype(np.float32) for letter in letters}))
    fog = albedo_read("art.png", *WHITE_FOG)[4, :, 0]
    assert abs(fog[4:25] - np.linspace(0, 255, 21)).max() < 1 and (fog[30:] == 255).all()


def test_a_depth_map_from_0_to_1_is_taken_as_it_is():
    depth = np.linspace(0, 0.5, 32)[None, :, None].repeat(4, axis=0)
    save("art.png", np.zeros((4, 32, 3)))
    write_exr("art_depth.exr", Part(plain(depth[..., [0] * 3])))
    fog = albedo_read("art.png", *WHITE_FOG)
    assert abs(fog[..., :1] - 255 * depth).max() < 1


def test_a_depth_pass_of_another_size_is_resampled():
    png_albedo(still_life())
    pictures = []
    for size in (96, 72), (192, 144):
        write_exr("art_depth.exr", Part(plain(still_life(size=size)["Depth"], "Z")))
        pictures.append(albedo_read("art.png", "-s", 'fog={"strength": 1, "steps": 0}'))
    assert np.median(abs(pictures[0] - pictures[1])) <= 2 and pictures[0][..., 0].ptp() > 50


def test_normals_beside_a_png():
    passes = still_life()
    art, true = png_albedo(passes), passes["Normal"] @ Camera().world_to_view().T

    write_exr("art_normal.exr", Part(plain(true / 2 + 0.5, kind=np.float16)))
    found, notes = normals_read(art)
    assert degrees_off(found, true).max() < 1 and notes == ""

    write_exr("art_normal.exr", Part(plain(true)))
    found, notes = normals_read(art)
    assert degrees_off(found, true).max() < 1 and "camera.rotation" in notes

    write_exr("art_normal.exr", Part(plain(passes["Normal"], "XYZ")))
    write_exr("art_depth.exr", Part(plain(passes["Depth"], "V")))
    for look in (), ("-p", "cel"):
        found, notes = normals_read(art, *look, "-s", "normal.smooth=0")
        assert degrees_off(found, true).max() < 1 and notes == ""

    found, notes = normals_read(art, "--no-discover", "-n", shot(passes))
    assert degrees_off(found, true).max() < 1 and notes == ""


def test_a_file_that_is_cut_anywhere_is_truncated():
    whole = write_exr("a.exr", *one_part_a_pass(still_life(size=(24, 20)))).read_bytes()
    table = whole.rindex(b"chunkCount") + 25
    for size in 4, 7, 8, 30, 400, table - 1, table + 5, len(whole) * 3 // 4, len(whole) - 1:
        Path("a.exr").write_bytes(whole[:size])
        assert "a.exr: truncated" in refusal("a.exr", "-o", "a.png"), size


@pytest.mark.parametrize("tile", [None, (24, 16)])
@pytest.mark.parametrize("names", ["a", "ab"])
def test_a_file_that_is_cut_in_its_last_chunks_leader_is_truncated(names, tile):
    parts = [Part(plain(still_life(size=(24, 20))["Combined"]), name, tile=tile) for name in names]
    whole = write_exr("a.exr", *parts).read_bytes()
    data = len(whole) - len(parts[-1].pack(slice(16, 20), slice(None)))
    for size in data - 5, data - 1, data:
        Path("a.exr").write_bytes(whole[:size])
        assert "a.exr: truncated" in refusal("a.exr", "-o", "a.png"), size


@pytest.mark.parametrize("damage", [
    lambda data: data[:-40] + bytes(20) + data[-20:],
    lambda data: data.replace(b"screenWindowCenter\0v2f\0\x08\0\0\0" + bytes(8),
                              b"multiView\0stringvector\0" + struct.pack("<3i", 8, 2 ** 30, 0)),
    lambda data: data.replace(b"dataWindow", b"dataWindox"),
    lambda data: data.replace(struct.pack("<2i", 95, 71), struct.pack("<2i", 99, 71)),
    lambda data: data.replace(struct.pack("<2i", 95, 71), struct.pack("<2i", -5, 71)),
])
def test_corruption_is_an_error(damage):
    path = shot(still_life())
    path.write_bytes(damage(path.read_bytes()))
    assert "shot.exr: corrupt EXR" in refusal(path, "-o", "a.png")


def test_a_compression_that_the_library_lacks_is_named():
    path = shot(still_life(), compression=DWAA)
    message = refusal(path, "-o", "a.png")
    assert "DWAA" in message or "corrupt" in message  # a newer library finds our ZIP data in it
    path.write_bytes(path.read_bytes().replace(b"\0\1\0\0\0\x08", b"\0\1\0\0\0\x63"))
    assert "save it with ZIP" in refusal(path, "-o", "a.png")


def test_a_layer_in_dwa_has_its_colour_or_is_refused():
    path = ROOT / "tests/fuzz/corpus/exr/dwaa.exr"
    if "compressed with DWAA" not in shell(f"celbake '{path}' -o a.png 2>&1 || true"):
        assert abs(albedo_read(path)[..., :3] - srgb([0.2, 0.4, 0.8])).max() < 1.5


def test_the_limits():
    pixel = np.ones((1, 1), np.float16)
    channels = {f"extra{number}.X": pixel for number in range(4095)} | {"Y": pixel}
    assert (albedo_read(write_exr("a.exr", Part(channels))) == 255).all()
    write_exr("a.exr", Part(channels, "a"), Part({"R": pixel}, "b"))
    assert "4,096" in refusal("a.exr", "-o", "a.png")
    write_exr("a.exr", Part({"Y": pixel}), display=(0, 0, 20000, 20000))
    assert "2^28" in refusal("a.exr", "-o", "a.png")


def test_openexrs_own_images_bake_or_are_refused_by_name(real):
    for name, size in (("t02", (300, 400)), ("t07", (371, 481)), ("ColorCodedLevels", (512, 512)),
                       ("BrightRingsNanInf", (800, 800))):
        assert albedo_read(real / f"exr/{name}.exr").shape[:2] == size
    assert "deep data" in refusal(real / "exr/Trunks.exr", "-o", "a.png")
    assert "chroma" in refusal(real / "exr/Rec709_YC.exr", "-o", "a.png")


@pytest.mark.parametrize("name", ["barbarian", "knight", "mage", "street_small"])
def test_real_renders_have_their_true_albedo_and_normals(real, name):
    path, true = real / f"renders/exr/{name}.exr", load(real / f"renders/png/{name}.png")
    is_sky = (true[..., :3] == 0).all(axis=2) & (true[..., 3] == 255)
    by_sky = sum(np.roll(is_sky, (y, x), (0, 1)) for y in range(-2, 3) for x in range(-2, 3)) > 0
    assert abs(albedo_read(path) - true)[~by_sky & (true[..., 3] > 0)].max() <= 1
    found, notes = normals_read(path)
    normals = load(real / f"renders/png/{name}_normal.png")[..., :3] / 127.5 - 1
    normals[is_sky | (true[..., 3] < 255)] = 0
    assert np.median(degrees_off(found, normals)) < 0.5 and notes == ""


def test_a_real_depth_pass_beside_a_png(real):
    folder = real / "depth/car_exr"
    art = (folder / "render_C_00_00.png", "--map", f"depth={folder}/render_Z_00_000144.exr")
    fog = albedo_read(*art, "-s", 'fog={"strength": 1, "steps": 0, "color": "#ff00ff"}')
    clear = albedo_read(*art)
    share = 1 - (fog[..., 1] / np.maximum(clear[..., 1], 1))[(clear[..., [1, 3]] > 40).all(axis=2)]
    assert share.min() < 0.1 and 0.2 < np.median(share) < 0.8 and (share > 0.99).mean() < 0.01
