"""The schema, the parser and the manual all say what the settings table says."""
import json

import jsonschema
import manual_settings
import pytest
from preset_support import flat, nested
from support import ROOT, run


@pytest.fixture(scope="module")
def schema():
    return json.loads(run("schema").stdout)


@pytest.fixture(scope="module")
def rows(schema):
    """Each setting's part of the schema, by its key."""
    found = {}
    for name, top in manual_settings.members(schema).items():
        found |= manual_settings.rows_in(name, top, "0")
    return found


def check(schema, preset, is_valid):
    """Both judges give this verdict. Returns the settings that celbake printed, or its message."""
    assert jsonschema.Draft7Validator(schema).is_valid(preset) == is_valid, preset
    result = run("presets", "-", stdin=json.dumps(preset).encode(), status=0 if is_valid else 2)
    return flat(result.stdout) if is_valid else result.stderr


def right_values(form):
    """Values of one alternative in the schema, as celbake prints them."""
    if "minimum" in form:
        return [form["minimum"], form["maximum"]]
    if "minimum" in form.get("items", {}):
        return [(right_values(form["items"]) * 2)[:form["minItems"]]]
    return form.get("enum") or {
        "boolean": [True, False],
        "null": [],
        "string": ["3x5" if "pattern" in form else "ramp.png"],
        "array": [["#010203", "#fffefd"]],
        "color": ["#0180fe", [0.1, 0.2, 0.3]],
        "share": ["0.35%+0.7", "10000%"],
        "signed_share": ["-12.5%-0.1", "33.3%"],
        "mm": ["0.3mm"],
        "signed_mm": ["-2.5mm"],
        "lpi": ["60lpi"],
        "file": ["in/folder.png"],
    }[form.get("type") or form["$ref"].split("/")[-1]]


def test_it_is_a_schema_that_accepts_our_presets(schema):
    jsonschema.Draft7Validator.check_schema(schema)
    for path in [*(ROOT / "presets").glob("*.json"), ROOT / "tests/golden/format-1.json"]:
        check(schema, json.loads(path.read_text()), True)
        check(schema, json.loads(run("presets", path).stdout), True)


def test_its_defaults_are_the_programs(schema, rows):
    printed = check(schema, {"bands": [{}], "lines": [{}], "halftone": [{}],
                             "materials": [{"bands": [{}]}]}, True)
    dependent = {"format": 1, "lines.0.threshold": 0.3, "lines.0.low": 0.3}
    assert printed == {key: row["default"] for key, row in rows.items()} | dependent


def test_every_value_of_every_row_comes_back_and_changes_no_other(schema, rows):
    base = {"bands": [{}], "lines": [{"threshold": 100, "low": 0}], "halftone": [{}],
            "materials": [{"bands": [{}]}]}
    arguments = ["presets", *(f"--set={key}={json.dumps(base[key])}" for key in base)]
    before = flat(run(*arguments).stdout)
    for key, row in rows.items():
        for value in (value for form in row["anyOf"] for value in right_values(form)):
            jsonschema.Draft7Validator(schema).validate(nested(key, value))
            printed = run(*arguments, "-s", f"{key}={json.dumps(value)}").stdout
            if key == "materials.0.id" and isinstance(value, list):
                value = "#1a334c"  # a map has whole levels
            assert flat(printed) == before | {key: value}


def test_both_refuse_a_number_just_past_either_end(schema, rows):
    for key, row in rows.items():
        for form in (form for form in row["anyOf"] if "minimum" in form):
            step = 1 if form["type"] == "integer" else 0.001
            for value in form["minimum"] - step, form["maximum"] + step:
                assert f" {key}: " in check(schema, nested(key, value), False)


@pytest.mark.parametrize("key, wrong_values", {
    "antialias": [1, "true", None],
    "outlin": [{}],
    "outline": [None, [], 2],
    "outline.widht": [2],
    "outline.width": ["2", "2px", "-1%", "+1%", "1%-2", "1%+", "%", "1%+2+3", "0x1%", "inf%", None],
    "outline.color": ["red", "#12", "#1234", "123456", "#12345g", [1, 1], [1, 1, 2], [1, 1, "1"]],
    "outline.place": ["Inside", "", 0],
    "lights": [{}, [1], [{}] * 17],
    "lights.0.x": ["--1%", "1%--1", "1%+-1"],
    "bands": [[]],
    "materials.0.id": ["", 1.5, True, "x" * 128],
    "fog.steps": [1.5, "4"],
    "depth.range": [[0], [-1, 2], [0, 0.5, 1], None],
    "camera.rotation": [[0, 0], [0, 0, 4000], 90],
    "depth.planes": [[0, 1]],
    "shading.ramp": ["", 1],
    "halftone.0.pattern": ["dot", None],
    "palette.colors": [[], "albedos", ["red"], ["#000"] * 257],
    "frames.grid": ["0x4", "4x0", "4", "4x", "x4", "4x4x4", "4.5x4", "-4x4", [4, 4]],
    "frames.pad": ["Auto", True],
    "format": [0, 2, 1.5, "1"],
    "description": [1],
    "$schema": [None],
    "extends": [1, "", [1], [["cel"]], ["cel"] * 17],
}.items(), ids=lambda argument: argument if isinstance(argument, str) else "")
def test_both_refuse_a_wrong_form(schema, key, wrong_values):
    for value in wrong_values:
        assert f" {key}" in check(schema, nested(key, value), False)


def test_the_manual_has_the_settings_of_the_table(schema):
    page = manual_settings.PAGE.read_text()
    assert manual_settings.updated(page, schema) == page, "run tests/manual_settings.py"


def test_the_help_has_every_setting_within_80_columns(rows):
    lines = run("presets", "--help").stdout.decode().splitlines()
    keys = {line.strip().split("=")[0].replace(".N.", ".0.") for line in lines}
    assert keys >= set(rows)
    assert max(map(len, lines)) <= 80
