"""celbake gallery: which pictures a page holds, and that each command bakes its picture."""
import json
import os
from pathlib import Path

import numpy as np
import pytest

from pages_support import ODD_NAME, embedded_file, embedded_picture, read_page, run_in_shell
from support import ROOT, ball, load, run, save, solid


def hero(name="hero"):
    albedo, normal = ball(40)
    save(f"{name}_n.png", normal)
    return save(f"{name}.png", albedo)


def gallery(*arguments, **options):
    run("gallery", "-o", "page.html", *arguments, **options)
    return read_page("page.html")


def check_commands(page):
    for command, picture in zip(page.commands, page.pictures("baked"), strict=True):
        assert run_in_shell(command).read_bytes() == embedded_file(picture), command


def test_every_preset_is_shown_with_a_command_that_bakes_it():
    save("hero_depth.png", np.tile(np.arange(40) * 6, (40, 1)))
    page = gallery(hero(), "-s", "lights.0.azimuth=20")
    assert sorted(page.headings) == sorted(path.stem for path in ROOT.glob("presets/*.json"))
    assert "celbake hero.png -p cel -s lights.0.azimuth=20 -o hero-cel.png" in page.commands
    check_commands(page)


def test_a_premultiplied_page_is_shown_straight():
    save("a.png", solid(4, 4, (40, 20, 10, 51)))
    Path("a.atlas").write_text("a.png\npma:true\nf\nbounds:0,0,2,4\n")
    page = gallery("a.atlas", "--vary=bands=[{\"level\": 1}]")
    for picture in page.pictures("baked") + page.pictures("original"):
        assert (embedded_picture(picture) == (200, 100, 50, 51)).all()


def test_the_original_is_the_input():
    albedo = np.random.default_rng(1).integers(1, 256, (16, 16, 4))
    page = gallery("-", "--vary=outline.width=1", stdin=Path(save("a.png", albedo)).read_bytes())
    assert (embedded_picture(page.pictures("original")[0]) == albedo).all()


def test_the_original_has_no_emission_and_is_padded_as_each_card_is():
    albedo = np.random.default_rng(1).integers(1, 200, (8, 16, 4))
    save("a_emission.png", solid(16, 8, (50, 50, 50)))
    page = gallery(save("a.png", albedo), "--cells=2x1", "--vary=frames.pad=0,2",
                   "--vary=outline.width=0,1")
    plain, padded = map(embedded_picture, page.pictures("original"))
    assert (plain == albedo).all()
    assert (padded[2:10, 2:10] == albedo[:, :8]).all()
    assert (padded[2:10, 14:22] == albedo[:, 8:]).all()


def test_a_pipe_gets_options_in_place_of_a_command():
    page = gallery("-", "--vary=preset=cel", "--pad=2", stdin=Path(hero()).read_bytes())
    assert page.commands == ["-p cel --pad 2"] and "Copy options" in page.text


@pytest.mark.parametrize("art", [[], ["--art=photo"]])
def test_rules_count_as_in_a_bake(art):
    Path("look.json").write_text(json.dumps({"rules": [
        {"files": "hero*", "outline": {"width": 2}}, {"art": "photo", "extends": "noir"}]}))
    check_commands(gallery(hero(), "--vary=preset=look.json,pixel", *art))


def test_large_pictures_are_reduced_but_for_a_true_detail():
    art = solid(2048, 2048, (200, 100, 0, 255))
    art[::2, ::2, 2] = 240
    levels = ",".join(["1"] * 9)
    page = gallery(save("a.png", art), "-s", "lights=[]", f"--vary=bands.0.level={levels}")
    overview, detail = map(embedded_picture, page.pictures("baked")[:2])
    assert overview.shape == (683, 683, 4) and abs(overview[..., 2].mean() - 60) < 1
    assert (detail == art[640:1408, 640:1408]).all()


@pytest.mark.parametrize("command", [["gallery", "hero.png", "-o"],
                                     ["diff", "hero.png", "hero.png", "--report"],
                                     ["diff", "hero.png", "hero.png", "-o"]])
def test_a_file_of_another_kind_is_replaced_only_by_force(command):
    hero()
    Path("notes").write_text("mine")
    assert "--force" in run(*command, "notes", status=2).stderr
    assert Path("notes").read_text() == "mine"
    run(*command, "notes", "--force")
    run(*command, "notes")


@pytest.mark.parametrize("variation, headings", [
    ("outline.width=1, 2%+1 ,3", ["outline.width=1", "outline.width=2%+1", "outline.width=3"]),
    ("ambient.color=[1, 0, 0],#00f", ["ambient.color=[1, 0, 0]", "ambient.color=#00f"]),
    ('lines=[],[{"width":2,"threshold":0.1}]', ["lines=[]", 'lines=[{"width":2,"threshold":0.1}]']),
    ("output.format=png,jpeg", ["output.format=png", "output.format=jpeg"]),
    ("output.layer=normal,light", ["output.layer=normal", "output.layer=light"]),
    ("frames.pad=0,3", ["frames.pad=0", "frames.pad=3"]),
    ("preset=noir,./my look.json", ["noir", "./my look.json"]),
])
def test_values_are_split_at_their_own_commas(variation, headings):
    Path("my look.json").write_text('{"outline": {"width": 3}}')
    page = gallery(hero(), "--vary", variation)
    assert page.headings == headings
    assert len(set(page.pictures("baked"))) == len(headings)
    check_commands(page)


def test_two_keys_make_a_table_and_win_over_set():
    page = gallery(hero(), "-p", "cel", "-s", "outline.width=9", "--cells=2x1", "--pad=auto",
                   "-n", "none", "--vary=outline.width=1,2", "--vary=lights.0.azimuth=0,90,180")
    assert page.text.count("<tr>") == 3 and len(set(page.pictures("baked"))) == 6
    assert page.headings[1] == "outline.width=1\nlights.0.azimuth=90"
    check_commands(page)


@pytest.mark.parametrize("pad", ["0", "2"])
@pytest.mark.parametrize("given", ["hero.json", "hero.png"])
def test_commands_for_an_atlas_run(given, pad):
    frames = [{"filename": str(x), "frame": {"x": x, "y": 0, "w": 20, "h": 40}} for x in (0, 20)]
    Path("hero.json").write_text(json.dumps({"frames": frames, "meta": {"image": hero()}}))
    check_commands(gallery(given, "--vary=preset=cel,noir", "--pad", pad))


@pytest.mark.parametrize("name", [
    ODD_NAME, "-rf.png", "diff", "{name} {{title}}.png", "a\nb\r\t\\.png", "héro ☃.png",
    os.fsdecode(b"latin\xe9.png"), "<script><!--&amp;.png"])
def test_any_name_stays_text_and_its_command_runs(name):
    os.rename(hero(), name)
    page = gallery("--vary=preset=cel", "--", name)
    assert page.title == os.fsencode(name).decode(errors="replace")
    check_commands(page)


def test_the_page_is_the_same_each_time_and_on_standard_output():
    gallery(hero(), "-j1")
    assert run("gallery", "hero.png", "-j3").stdout == Path("page.html").read_bytes()


@pytest.mark.parametrize("arguments, words", [
    (["--vary=outline.width"], "not KEY=A,B,C"),
    (["--vary=outline.width=1,,2"], "a value is empty"),
    (["--vary=outline.widht=1"], "width"),
    (["--vary=outline.width=1,wide"], "wide"),
    (["--vary=outline.width=1", "--vary=outline.width=2"], "varied already"),
    (["--vary=a=1", "--vary=b=1", "--vary=c=1"], "two keys"),
    (["--vary=a=" + ",".join("1" * 101), "--vary=b=" + ",".join("1" * 100)], "limit is 10000"),
    (["--vary=frames.grid=20x20,99x99"], "99x99"),
    (["-o", "link.html"], "would overwrite"),
    (["-o", "out.png"], "end its name in .html"),
])
def test_a_mistake_leaves_the_old_page(arguments, words):
    hero()
    Path("page.html").write_text("<!DOCTYPE html>old")
    os.symlink("hero_n.png", "link.html")
    output = [] if "-o" in arguments else ["-o", "page.html"]
    assert words in run("gallery", "hero.png", *output, *arguments, status=2).stderr
    assert Path("page.html").read_text().endswith("old")
    assert load("hero_n.png").shape == (40, 40, 4)
    assert sorted(os.listdir()) == ["hero.png", "hero_n.png", "link.html", "page.html"]
