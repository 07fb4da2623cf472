"""Rules, single entries of lists, and printing presets that have them."""
import json
from pathlib import Path

import pytest
from project import refusal, sprites
from support import load, run

LOOK = {"bands": [{"level": 1}], "normal": {"missing": "flat"}}


def preset(path, **members):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(members))
    return path


def level(value):
    return {"bands": {"0": {"level": value}}}


def baked_level(image, *arguments):
    """The sprites' red is 250."""
    sprites(image)
    run(image, *arguments, "-o", "out.png")
    return round(load("out.png")[8, 8, 0] / 250, 1)


def printed(*arguments):
    return json.loads(run("presets", *arguments).stdout)


def test_numbered_keys_change_single_entries():
    before = printed("cel", "--art", "drawn")["bands"]
    after = printed("-p", preset("a.json", extends="cel", bands={"0": {"color": "#406080"}}),
                    "--art", "drawn")["bands"]
    assert after == [{**before[0], "color": "#406080"}, *before[1:]]


def test_an_entry_past_the_end_is_refused():
    assert "has 3 entries" in refusal("presets", "-p", preset("a.json", bands={"4": {}}))


@pytest.mark.parametrize("glob, image, matches", [
    ("boss_*", "art/deep/boss_1.png", True), ("boss_*", "boss_/a.png", False),
    ("ui/**", "art/ui/a/b.png", True), ("ui/", "art/ui/b.png", True), ("ui/**", "ui/b.png", False),
    ("ui/*", "art/ui/a/b.png", False), ("**/icons/?.png", "art/icons/é.png", True),
    ("../other/*.png", "other/a.png", True), (["x", "[a-c].png"], "b.png", True),
    ("[!a-c].png", "b.png", False), ("*a*a*a*a*a*a*a*a*a*a*a*b", "a" * 200 + ".png", False),
])
def test_files_are_matched_from_the_presets_folder(glob, image, matches):
    look = preset("art/look.json", **LOOK, rules=[{"files": glob, **level(0.5)}])
    assert baked_level(image, "-p", look) == (0.5 if matches else 1)


def test_a_folders_name_is_no_glob():
    look = preset("a[1]/look.json", **LOOK, rules=[{"files": "ui/*", **level(0.5)}])
    assert baked_level("a[1]/ui/b.png", "-p", look) == 0.5


def test_files_and_art_must_both_match():
    look = preset("a.json", **LOOK, rules=[{"files": "a*", "art": "photo", **level(0.5)}])
    assert [baked_level(image, "-p", look, "--art", kind) for image, kind in
            [("a.png", "photo"), ("b.png", "photo"), ("a.png", "pixel")]] == [0.5, 1, 1]


def test_what_comes_later_wins_over_a_rule():
    base = preset("base.json", **LOOK, rules=[{"files": "*", **level(0.5)}])
    assert baked_level("a.png", "-p", base, "-s", "bands.0.level=0.8") == 0.8
    assert baked_level("a.png", "-p", preset("child.json", extends=base, **level(0.2))) == 0.2


def test_a_rule_that_extends_starts_afresh():
    preset("plain.json", **LOOK)
    look = preset("a.json", **LOOK, shading={"albedo": 0},
                  rules=[{"files": "a.png", "extends": "plain.json"}])
    sprites("a.png")
    assert run("a.png", "-p", look).stdout == run("a.png", "-p", "plain.json").stdout


@pytest.mark.parametrize("rule, cause", [
    ({"art": "pixel", "frames": {"pad": 1}}, "cannot set frames"), ({"art": "oil"}, "no kind"),
    ({"outline": {}}, '"files" or "art"'), ({"files": 3}, "must be text"), (3, "list of objects"),
    ({"files": "never", "outlin": {}}, "did you mean outline"),
])
def test_a_wrong_rule_is_refused_though_nothing_matches_it(rule, cause):
    assert cause in refusal("presets", "-p", preset("a.json", rules=[rule]))


@pytest.mark.parametrize("how", [[], ["--changes"]])
def test_a_printed_preset_bakes_the_same(how):
    preset("art/ui.json", extends="pixel", rules=[{"files": "*b*", "outline": {"width": 3}}])
    look = preset("art/look.json", extends="cel", outline={"width": 1}, rules=[
        {"files": "ui/**", "extends": "ui.json"},
        {"files": "a*", "outline": {"width": 2, "color": "#f00"}, "lights": [{}, {"azimuth": 0}]},
        {"files": "ab*", "outline": {"width": 1}},
        {"art": ["photo", "drawn"], "bands": {"1": {"color": "#0f0"}}}])
    arguments = "-p", look, "-s", "outline.color=#00f", "-s", "lights.0.azimuth=10"
    Path("printed.json").write_bytes(run("presets", *arguments, *how).stdout)
    for image in "art/a.png", "art/ab.png", "art/c.png", "art/ui/a.png", "art/ui/b.png":
        sprites(image)
        for kind in "pixel", "photo":
            assert (run(image, "--art", kind, "-p", "printed.json").stdout
                    == run(image, "--art", kind, *arguments).stdout), (image, kind)


def test_with_art_no_rule_is_left():
    look = preset("a.json", rules=[{"art": "pixel", "antialias": False}, {"files": "x"}])
    assert "rules" not in printed("-p", look, "--art", "pixel")
    assert [printed("-p", look, "--art", kind)["antialias"] for kind in ("pixel", "drawn")] == [
        False, True]


def test_changes_are_only_what_differs():
    wanted = {"extends": "cel", "lights": {"0": {"azimuth": 7}}}
    assert printed("cel", "-s", "lights.0.azimuth=7", "--changes") == wanted
    Path("whole.json").write_bytes(run("presets", "cel", "-s", "lights.0.azimuth=7").stdout)
    assert printed("cel", "-p", "whole.json", "--changes") == wanted


def test_among_changes_a_rule_names_what_it_extends():
    rules = [{"files": "ui_*", "extends": "pixel", "ink": {"weight": 2}},
             {"art": "photo", "extends": ["noir", "./own.json"]}]
    preset("own.json", rules=[{"art": "photo", "antialias": False}])
    look = preset("a.json", extends="cel", rules=rules)
    assert printed("-p", look, "--changes") == {"extends": "cel", "rules": rules}
    ui, photo = printed("-p", look, "-s", "frames.pad=1", "--changes")["rules"]
    assert ui["frames"] == {"pad": 1} and photo == rules[1]


def test_a_change_that_holds_against_a_rule_is_kept():
    preset("base.json", rules=[{"art": "pixel", "antialias": False}])
    assert printed("-p", preset("a.json", extends="./base.json", antialias=True), "--changes") == {
        "extends": "./base.json", "antialias": True}


@pytest.mark.parametrize("key, meant", [("light.azimuth", "lights.0.azimuth"),
                                        ("light.1.azimut", "lights.1.azimuth"),
                                        ("shadow.color", "shadows")])
def test_a_suggested_key_exists(key, meant):
    assert refusal("presets", "-s", f"{key}=1").endswith(f"did you mean {meant}?")
