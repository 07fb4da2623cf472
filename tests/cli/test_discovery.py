"""Finding maps and atlas files by their names."""
import json
import os
from pathlib import Path

import numpy as np
import pytest

from project import atlas, files, normals, pair, records, refusal, sprites
from support import load, run, save

USE_EVERY_MAP = ["-s", "specular.strength=1", "-s", "fog.strength=1",
                 "-s", 'lines=[{"source": "material"}]']


def maps_of(path, *arguments):
    [record] = records(path, "--dry-run", *USE_EVERY_MAP, *arguments)
    return record["maps"]


def baked_from(*arguments):
    return [record["input"] for record in records(*arguments, "-o", "out/", "--dry-run")]


@pytest.mark.parametrize("role, suffixes", [
    ("normal", "n nrm norm normal normals normalmap"), ("depth", "depth height"),
    ("emission", "e emission emissive"), ("occlusion", "o ao occlusion"),
    ("specular", "s spec specular"), ("material", "id material")])
def test_every_suffix_separator_and_case(role, suffixes):
    for index, suffix in enumerate(suffixes.split()):
        for name in (f"a_{suffix}.png", f"a-{suffix.upper()}.PNG", f"a.{suffix.title()}.jpeg"):
            folder = f"{index}{name}"
            sprites(f"{folder}/a.png")
            normals(f"{folder}/{name}", *([] if role == "normal" else [f"{folder}/a_n.png"]))
            assert maps_of(f"{folder}/a.png")[role] == f"{folder}/{name}"


@pytest.mark.parametrize("albedo, normal", [
    *[(f"a_{suffix}", "a_n") for suffix in "d diffuse albedo color basecolor base".split()],
    ("orange", "orangeNorm"), ("block", "blockNormalMap"), ("wall", "wallNORM"), ("UI", "UINormal"),
    ("aBaseColor", "aNormal"), ("base", "normal"), ("walk_001", "walk_normal_001"),
    ("walk_diffuse_001", "walk_normal_001"), ("walk_001", "walk_001_n"), ("walk7", "walkNormal7"),
    ("001", "normal_001"), ("a-diffuse", "a-diffuse_normals"), ("Hero", "hero_n"),
    ("Wall Test é", "Wall Test é_n"), ("a.b", "a.b.n")])
def test_names_that_belong_together(albedo, normal):
    sprites(f"{albedo}.png")
    normals(f"{normal}.png")
    assert maps_of(f"{albedo}.png") == {"normal": f"{normal}.png"}
    assert baked_from(".") == [f"./{albedo}.png"]


@pytest.mark.parametrize("first, second", [
    ("ab", "abnormal"), ("AB", "ABNORMAL"), ("a", "aN"), ("a", "aNrm"), ("a_1", "a_n_1"),
    ("a_1", "a_normal_2"), ("a", "b_n"), ("a", "a_normal_x"), ("a", "normal"), ("a_1", "a_n")])
def test_names_that_do_not(first, second):
    sprites(f"{first}.png", f"{second}.png")
    assert maps_of(f"{first}.png") == {}
    assert len(baked_from(".")) == 2


def test_case_tells_families_apart_where_it_has_to():
    pair("a", "A")
    assert [maps_of(f"{stem}.png") for stem in "aA"] == [{"normal": f"{s}_n.png"} for s in "aA"]


def test_a_sprite_whose_name_only_ends_like_an_albedo():
    pair("tower", "tower_base")
    assert maps_of("tower_base.png") == {"normal": "tower_base_n.png"}


def test_two_candidates_are_named():
    pair("a")
    normals("a_normal.jpg")
    assert "both a_n.png and a_normal.jpg" in refusal("a.png", "-o", "out.png")
    assert maps_of("a.png", "-n", "a_n.png") == {"normal": "a_n.png"}


def test_a_map_in_another_format_is_refused_unless_there_is_a_png():
    sprites("a.png")
    normals("a_n.bmp")
    assert "a_n.bmp" in refusal("a.png", "-o", "out.png")
    normals("a_n.png")
    assert maps_of("a.png") == {"normal": "a_n.png"}


def test_a_found_normal_map_has_to_hold_normals():
    sprites("button.png", "button_normal.png")
    assert "button_normal.png" in refusal("button.png", "-o", "out.png")
    run("button.png", "-n", "button_normal.png", "-o", "out/a.png")
    assert len(baked_from(".", "--no-discover")) == 2


@pytest.mark.parametrize("arguments", [["-n", "none"], ["-s", "shading.signal=value"]])
def test_a_sprite_that_is_named_like_an_unused_normal_map_is_baked(arguments):
    sprites("button.png", "button_normal.png")
    pair("hero")
    assert baked_from(".", *arguments) == ["./button.png", "./button_normal.png", "./hero.png"]


def test_discovery_can_be_turned_off():
    pair("a")
    sprites("a_depth.png")
    assert maps_of("a.png", "-n", "none") == {"depth": "a_depth.png"}
    assert maps_of("a.png", "--map", "depth=none") == {"normal": "a_n.png"}
    assert maps_of("a.png", "--no-discover") == {}
    assert maps_of("a.png", "--no-discover", "-z", "a_n.png") == {"depth": "a_n.png"}


def test_a_map_that_is_not_used_is_not_opened():
    pair("a")
    for name in ("a_depth.png", "a_height.png", "a_id.png", "a_spec.png"):
        Path(name).write_text("not an image")
    assert records("a.png", "-o", "out.png")[0]["maps"] == {"normal": "a_n.png"}
    assert "typo.png" in refusal("a.png", "-z", "typo.png", "-o", "out.png")


def test_white_is_near_in_a_height_map():
    pair("a", "b")
    ramp = np.tile(np.arange(16) * 17, (16, 1))
    save("a_depth.png", ramp)
    save("b_height.png", 255 - ramp)
    run("a.png", "b.png", "-s", "fog.strength=1", "-s", "fog.steps=0", "-o", "out/")
    assert np.abs(load("out/a.png") - load("out/b.png")).max() <= 1


@pytest.mark.parametrize("together", [True, False])
def test_compass_points_however_the_list_is_split(together):
    walks = ["walk.png", "walk_e.png", "walk_n.png", "walk_s.png", "walk_w.png"]
    sprites(*walks, "lamp_e.png", "lamp_s.png", "run_n.png", "run_s.png")
    pair("lamp")
    normals("walk_n_n.png")
    names = sorted(files())
    found = {}
    for group in [names] if together else [[name] for name in names]:
        for record in records(*group, *USE_EVERY_MAP, "-o", "out/"):
            found[record["input"]] = record["maps"]
    assert found == {
        **{name: {} for name in [*walks, "run_n.png", "run_s.png"]},
        "walk_n.png": {"normal": "walk_n_n.png"},
        "lamp.png": {"normal": "lamp_n.png", "emission": "lamp_e.png", "specular": "lamp_s.png"}}
    assert sorted(files("out")) == sorted(found)


def test_a_map_is_baked_when_the_output_is_a_file():
    pair("a")
    assert records("a_n.png", "-o", "out.png")[0]["output"] == "out.png"
    assert run("a_n.png", "-o", "out/", "--dry-run").stdout == (
        b"a_n.png: skipped, as a map of a.png\n")


def test_an_atlas_beside_the_image_gives_its_frames():
    atlas("tp.json", "tp-0", "tp-1", "other")
    pair("tp-2")
    Path("t.json").write_text('{"antialias": false}')

    def frames(*arguments):
        return records(*arguments, "--dry-run")[0]["frames"]
    assert [frames(f"{stem}.png") for stem in ("tp-0", "tp-1", "tp-2", "other")] == [2, 2, 1, 1]
    assert frames("other.png", "--atlas", "tp.json") == 2
    assert frames("tp-0.png", "--atlas", "none") == frames("tp-0.png", "--no-discover") == 1
    assert frames("tp-0.png", "--grid", "8x8") == 8
    assert "none of the 3 pages" in refusal("tp-2.png", "--atlas", "tp.json", "-o", "out.png")
    atlas("tp-.json", "tp-0")
    assert "both tp-.json and tp.json" in refusal("tp-0.png", "-o", "out.png")


@pytest.mark.parametrize("damage", [lambda text: text[:-9], lambda text: "// walk\n" + text])
def test_a_broken_atlas_is_not_passed_over(damage):
    atlas("s.json", "s")
    Path("s.json").write_text(damage(Path("s.json").read_text()))
    assert "--atlas none" in refusal("s.png", "-o", "out.png")
    assert records("s.png", "--atlas", "none", "-o", "out.png")[0]["frames"] == 1


def test_real_pairs_are_found_with_no_flag(real):
    folders = [real / "pairs", real / "depth/cheese", real / "depth/cube", real / "depth/water",
               real / "atlas/gdx_new_normals", real / "atlas/gdx_old_normals"]
    found = records(*folders, "-s", "fog.strength=1", "-o", "out/")
    assert len(found) == len(os.listdir(real / "pairs")) + 6
    assert all("normal" in record["maps"] for record in found)
    assert [("depth" in record["maps"], bool(record["atlas"])) for record in found[-5:]] == (
        [(True, False)] * 3 + [(False, True)] * 2)


INKS = {"rim": {"thickness": 2}, "outline": {"width": 2}, "lines": [{"threshold": 0.02}],
        "halftone": [{"from": 0.9}]}


@pytest.mark.parametrize("folder", [
    "pairs/block", "pairs/bopz", "pairs/catacombs", "pairs/cinderskull", "pairs/godot",
    "pairs/machine", "pairs/orange", "pairs/rock", "pairs/scott_pilgrim", "pairs/suzanne",
    "pairs/swirl", "pairs/tombs", "pairs/wall", "depth/cheese", "depth/cube", "depth/water"])
def test_each_stage_shows_on_a_real_pair(real, folder):
    look = ["-s", "frames.edge=closed"]
    [record, *_] = records(real / folder, *look, "-o", "out/")
    pictures = [load(record["input"]), load(record["output"])]
    for stage, settings in INKS.items():
        look += ["-s", f"{stage}={json.dumps(settings)}"]
        run(record["input"], *look, "-o", "stage.png")
        pictures.append(load("stage.png"))
    for stage, before, after in zip(["light", *INKS], pictures, pictures[1:]):
        assert (before != after)[after[..., 3] > 0].any(), stage
