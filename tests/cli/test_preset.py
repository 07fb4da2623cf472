"""Loading, merging, setting and printing presets."""
import json
import subprocess
from pathlib import Path

import pytest
from preset_support import flat
from support import ROOT, run

BUILT_IN = sorted(path.stem for path in (ROOT / "presets").glob("*.json"))


def write(path, preset):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(preset if isinstance(preset, str) else json.dumps(preset))
    return path


def settings(*arguments, **options):
    return flat(run("presets", *arguments, **options).stdout)


def after(*assignments):
    return settings(*(f"--set={assignment}" for assignment in assignments))


def refusal(*arguments):
    result = run("presets", *arguments, status=2)
    assert result.stdout == b"" and result.stderr.count("\n") == 1
    return result.stderr


def test_the_list_has_each_file_of_presets_with_its_description():
    listed = dict(line.split(None, 1) for line in run("presets").stdout.decode().splitlines())
    assert listed == {name: json.loads((ROOT / f"presets/{name}.json").read_text())["description"]
                      for name in BUILT_IN}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_preset_is_its_file_and_prints_as_itself(name):
    printed = run("presets", name).stdout
    assert run("presets", "-p", ROOT / f"presets/{name}.json").stdout == printed
    assert run("presets", "-p", "noir", "-p", "-", stdin=printed).stdout == printed


def test_objects_merge_and_lists_replace():
    write("a.json", {"outline": {"width": 2, "tint": 0.5}, "lights": [{"energy": 2}, {}]})
    write("b.json", {"outline": {"width": 3}, "lights": [{"azimuth": 10}]})
    got = settings("-p", "a.json", "-p", "b.json")
    assert (got["outline.width"], got["outline.tint"]) == (3, 0.5)
    assert (got["lights.0.azimuth"], got["lights.0.energy"]) == (10, 1)
    assert "lights.1.energy" not in got


def test_set_wins_wherever_it_stands():
    assert settings("-s", "outline.width=7", "-p", "cel")["outline.width"] == 7


@pytest.mark.parametrize("assignments, changes", [
    (["lights.0.azimuth=90"], {"lights.0.azimuth": 90}),
    (["bands.1.from=0.2"], {"bands.1.from": 0.2}),
    (["bands.1.from=.25"], {"bands.1.from": 0.25}),
    (["outline.tint=1", 'outline={"width":2}'], {"outline.tint": 1, "outline.width": 2}),
    (['bands.1={"soft":0.1}'], {"bands.1.soft": 0.1}),
    (["outline.color=#1aF"], {"outline.color": "#11aaff"}),
    (['outline.color="#123456"'], {"outline.color": "#123456"}),
    (["outline.color=[1,0.5,0]"], {"outline.color": [1, 0.5, 0]}),
    (["outline.width=0.4% + 0.8"], {"outline.width": "0.4%+0.8"}),
    (["lights.0.x=-10%-2.5"], {"lights.0.x": "-10%-2.5"}),
    (["outline.width=0%+3"], {"outline.width": 3}),
    (["bands.1.soft=1e-40"], {}),
    (["antialias=false"], {"antialias": False}),
    (["frames.pad=auto", "frames.basis=64"], {"frames.pad": "auto", "frames.basis": 64}),
    (["frames.grid=16X24"], {"frames.grid": "16x24"}),
    (["frames.grid=16x24", "frames.cells=4x1"], {"frames.cells": "4x1"}),
    (["frames.cells=4x1", "frames.grid=8x8", "frames.cells=null"], {"frames.grid": "8x8"}),
    (["shading.ramp=a=b c.png"], {"shading.ramp": "a=b c.png"}),
    (["shading.ramp=[old] é.png"], {"shading.ramp": "[old] é.png"}),
    (["shading.ramp=r.png", "shading.ramp=null"], {}),
    (["output.background=#fff", "output.background=null"], {}),
    (["palette.colors=albedo", "palette.colors=null"], {}),
    (["depth.planes=[1,9]", "depth.planes=null"], {}),
    (['palette.colors=["#f00",[0,0,1]]'], {"palette.colors": ["#ff0000", "#0000ff"]}),
])
def test_set_changes_just_what_it_names(assignments, changes):
    assert after(*assignments) == {**after("antialias=true"), **changes}


def test_an_index_at_the_end_appends_an_entry_of_defaults():
    got = after("lights=[{},{\"energy\":3}]", "lights=[{\"energy\":2}]", "lights.1.azimuth=0")
    assert (got["lights.0.energy"], got["lights.1.energy"], got["lights.1.azimuth"]) == (2, 1, 0)


@pytest.mark.parametrize("line, threshold, low", [
    ({}, 0.3, 0.3),
    ({"source": "depth"}, 0.01, 0.01),
    ({"operator": "canny"}, 0.3, 0.15),
    ({"operator": "valley", "threshold": 0.5}, 0.5, 0.25),
    ({"low": 0.1, "threshold": None}, 0.3, 0.1),
    ({"low": 0.4, "threshold": 0.2}, 0.2, 0.2),
])
def test_the_thresholds_of_lines_follow_the_other_settings(line, threshold, low):
    got = after("lines.0.width=1", *(f"lines.0.{key}={json.dumps(line[key])}" for key in line))
    assert (got["lines.0.threshold"], got["lines.0.low"]) == (threshold, low)


def test_paths_start_at_the_file_that_names_them():
    write("looks/base/ink.json", {"shading": {"ramp": "r.png"}, "palette": {"colors": "/p.gpl"}})
    write("looks/hé ro.JSON", {"extends": "base/ink.json", "halftone": [{"pattern": "../t.png"}]})
    printed = run("presets", "looks/hé ro.JSON", "-s", "halftone.1.pattern=u.png").stdout
    keys = "shading.ramp", "palette.colors", "halftone.0.pattern", "halftone.1.pattern"
    assert [flat(printed)[key] for key in keys] == [
        "looks/base/r.png", "/p.gpl", "looks/../t.png", "u.png"]
    assert run("presets", write("again.json", printed.decode())).stdout == printed


def test_paths_in_a_pipe_start_at_the_working_folder():
    piped = b'{"shading": {"ramp": "r.png"}}'
    assert settings("/dev/stdin", stdin=piped)["shading.ramp"] == "r.png"


def test_parents_load_in_order_and_first_wherever_extends_stands():
    write("base.json", {"fog": {"steps": 9}})
    write("a.json", {"extends": "base.json", "outline": {"width": 1, "tint": 1}})
    write("b.json", {"extends": "./base.json", "outline": {"width": 2, "skip": 1}})
    got = settings(write("c.json", {"outline": {"skip": 0.5},
                                    "extends": ["pixel", "a.json", "b.json"]}))
    keys = "antialias", "fog.steps", "outline.width", "outline.tint", "outline.skip"
    assert [got[key] for key in keys] == [False, 9, 2, 1, 0.5]
    assert "description" not in got


@pytest.mark.parametrize("assignment, message", [
    ("outline.widht=2", "outline.widht: unknown setting; did you mean outline.width?"),
    ("outlin.width=2", "did you mean outline.width?"),
    ("Outline.width=2", "did you mean outline.width?"),
    ("outline.colour=#000", "did you mean outline.color?"),
    ("azimuth=90", "did you mean lights.0.azimuth?"),
    ("lights.azimuth=90", "did you mean lights.0.azimuth?"),
    ("lights[0].azimuth=90", "did you mean lights.0.azimuth?"),
    ("bands.2.form=1", "did you mean bands.2.from?"),
    ("qqq=1", "qqq: unknown setting; celbake-preset(5)"),
    ("depth.range.0=1", "set depth.range as a whole"),
    ("lights.2.x=1", "lights.2.x: lights has 1 entry, counted from 0; use lights.1"),
    ("lights.99999999999999999999.x=1", "lights has 1 entry"),
    ("lights.0.type=piont", 'lights.0.type: "piont" is not allowed; did you mean "point"?'),
    ("halftone.0.pattern=dot", 'did you mean "dots"?'),
    ("palette.colors=Albedo", 'did you mean "albedo"?'),
    ("antialias=True", "did you mean true?"),
    ("shading.model=x", "give bands or godot"),
    ("shading.wrap=0,5", '"0,5" is not allowed; give a number from 0 to 1'),
    ("shading.wrap=nan", "is not allowed"),
    ("shading.wrap=0x1", "is not allowed"),
    ("shading.wrap=", "is not allowed"),
    ("shading.wrap=null", "null is not allowed"),
    ("fog.steps=1.5", "give a whole number"),
    ("outline.width=1025", "1025 is outside the limits; give a length: 0 to 1024 pixels"),
    ("outline.width=1%+1025", "outside the limits"),
    ("outline.width=10001%", "outside the limits"),
    ("halftone.0.size=0%", "outside the limits"),
    ("frames.grid=65536x1", "from 1 to 65535"),
    ("depth.range=[0.5,0.5]", "two rising numbers"),
    ("bands=[]", "a list of 1 to 16 objects"),
    ("lights.0=3", "lights.0: 3 is not allowed; give an object"),
    ('outline={"width":2,}', "outline: line 1, column 11: JSON allows no trailing comma"),
    ("palette.colors=[#000,#fff]", "column 2: this text needs double quotes"),
    ("outline.width", "needs the form KEY=VALUE"),
])
def test_a_wrong_assignment_says_what_to_do(assignment, message):
    assert message in refusal("-s", assignment)


@pytest.mark.parametrize("text, message", [
    ('{"outline": {"widht": 1}}', "outline.widht: unknown setting; did you mean outline.width?"),
    ('{"outline.width": 1}', "outline.width: a preset has no dots in its keys"),
    ('{"extend": "cel"}', "extend: unknown setting; did you mean extends?"),
    ('{"rim": {"side": "all", "side": "all"}}', "rim.side: is given twice"),
    ('{"extends": "cel", "extends": "cel"}', "extends: is given twice"),
    ('{"bands": [{}, {"level": 1e999}]}', "bands.1.level: inf is outside the limits"),
    ('{"frames": {"grid": "8x8", "cells": "2x2"}}', "frames: has both grid and cells"),
    ('{"sparkle": 1, "format": 2}', "format: 2 is newer than this celbake"),
    ('{"format": "1"}', "format: must be 1"),
    ('{"extends": "cell"}', "extends: cell: no such built-in preset; did you mean cel?"),
    ('{"extends": "gone.json"}', "extends: gone.json: cannot open: No such file"),
    ('{"extends": "./x.json"}', "extends: ./x.json would extend itself"),
    ("[]", "is not a preset"),
    (" \n", "line 2, column 1: it is empty"),
    ('{\n  // why\n}', "line 2, column 3: JSON allows no comment"),
    ('{} # why', "line 1, column 4: JSON allows no comment"),
    ('{\r\n "antialias": true,\r\n}', "line 2, column 19: JSON allows no trailing comma"),
    ('{"lights": [{},]}', "line 1, column 15: JSON allows no trailing comma"),
    ('{"description": "é//" "a": 1}', "line 1, column 23: a comma or a colon is missing"),
    ("{'a': 1}", "line 1, column 2: JSON needs straight double quotes"),
    ("{“a”: 1}", "line 1, column 2: JSON needs straight double quotes"),
    ("{a: 1}", "line 1, column 2: this text needs double quotes"),
    ('{"a": .5}', "line 1, column 7: a number must start with a digit"),
    ('{"a": "C:\\art"}', "line 1, column 10: a backslash starts no escape"),
    ('{"a": "b}', "line 1, column 7: this string has no closing quote"),
    ('{"a": {}\n', "line 2, column 1: the JSON ends too soon"),
    ("{}}", "line 1, column 3: more text follows"),
    pytest.param("[" * 2000, "line 1, column 1001: brackets are nested too deeply", id="deep"),
])
def test_a_wrong_preset_names_file_place_and_cause(text, message):
    assert refusal(write("x.json", text)).startswith(f"celbake: x.json: {message}")


def test_a_wrong_name_lists_the_right_ones():
    message = refusal("qqq")
    assert all(name in message for name in BUILT_IN)


def test_a_circle_through_a_link_is_refused():
    write("a.json", {"extends": "b.json"})
    write("b.json", {"extends": "link.json"})
    Path("link.json").symlink_to("a.json")
    assert "b.json: extends: link.json would extend itself" in refusal("a.json")


def test_the_limit_on_loads():
    write("0.json", {"fog": {"steps": 9}})
    for i in range(1, 66):
        write(f"{i}.json", {"extends": f"{i - 1}.json"})
    assert settings("64.json")["fog.steps"] == 9
    assert "limit of 64" in refusal("65.json")
    for i in range(1, 30):
        write(f"{i}.json", {"extends": [f"{i - 1}.json"] * 16})
    assert "limit of 64" in refusal("29.json")


def test_the_limit_on_size():
    assert settings(write("x.json", '{"antialias": false}'.ljust(1 << 20)))["antialias"] is False
    assert "limit of 1 MB" in refusal(write("x.json", "{}".ljust((1 << 20) + 1)))


@pytest.mark.parametrize("key", ["lights", "bands", "lines", "halftone"])
def test_the_limit_on_entries(key):
    full = f"{key}={json.dumps([{}] * 16)}"
    assert f"{key}.15.color" in after(full)
    assert "limit of 16" in refusal("-s", full, "-s", f"{key}.16.color=#000")
    assert "limit of 16" in refusal(write("x.json", {key: [{}] * 17}))


def test_the_limit_on_palette_colours():
    colors = [f"#{i:06x}" for i in range(257)]
    assert after(f"palette.colors={json.dumps(colors[:256])}")["palette.colors"] == colors[:256]
    assert "1 to 256 colours" in refusal(write("x.json", {"palette": {"colors": colors}}))


@pytest.mark.parametrize("saved", [
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.strip().encode(),
    lambda text: ("\n\n" + text.replace("\n", " \t\n\n")).encode(),
], ids=["bom", "crlf", "no last newline", "blanks"])
def test_a_preset_as_people_save_it(saved):
    Path("x.json").write_bytes(saved((ROOT / "presets/comic.json").read_text()))
    assert settings("x.json") == settings("comic")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(encoding):
    Path("x.json").write_bytes("{}".encode(encoding))
    assert "x.json: is UTF-16" in refusal("x.json")


def test_a_german_locale_changes_nothing(tmp_path):
    if not Path("/usr/share/i18n/locales/de_DE").exists():
        pytest.skip("needs the package locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    german = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["locale", "decimal_point"], env=german) == b",\n"
    arguments = "presets", "comic", "-s", "outline.width=0.5%+1.5", "-s", "shading.wrap=0.25"
    assert run(*arguments, env=german).stdout == run(*arguments).stdout
