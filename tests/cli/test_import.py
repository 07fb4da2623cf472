"""Godot materials as presets."""
import pytest
from preset_support import flat
from support import ROOT, run

MATERIALS = ROOT / "tests/golden/godot/materials"
HEADING = '[gd_resource type="ShaderMaterial" format=2]\n\n[resource]\n'


def imported(text, *arguments):
    return flat(run("import", "-", *arguments, stdin=text.encode()).stdout)


def material(**uniforms):
    return HEADING + "".join(f"shader_param/{name} = {value}\n" for name, value in uniforms.items())


def test_a_material_that_godot_saved():
    assert flat(run("import", MATERIALS / "hero.tres").stdout) == {
        "format": 1, "shading.model": "godot", "shading.blend": 0, "normal.green": "down",
        "frames.edge": "open", "lights.0.type": "point", "bands.0.level": 0.2,
        "bands.1.from": 0.3, "bands.1.soft": 0, "bands.1.level": 0.5, "bands.1.shrink": 0,
        "bands.2.from": 0.7, "bands.2.soft": 5e-05, "bands.2.level": 1, "bands.2.shrink": 0,
        "ambient.color": "#ffffff", "ambient.tint": [0.4, 0.45, 0.7], "ambient.mode": "add",
        "height.object": -120, "height.threshold": 0, "height.fade": 600,
        "height.min_scale": 0.2, "height.max_scale": 2,
        "rim.thickness": 2, "rim.intensity": 1, "rim.side": "all", "rim.diagonals": False}


def test_a_scene_with_two_materials_needs_an_id():
    scene = MATERIALS / "level.tscn"
    assert "choose with --material one of: 1, 4" in run("import", scene, status=2).stderr
    for foreign in 2, 3:
        assert "one of: 1, 4" in run("import", scene, "--material", foreign, status=2).stderr
    for number, start, level in (1, 0.25, 1), (4, 0.6, 0.8):
        got = flat(run("import", scene, "--material", number).stdout)
        assert (got["bands.1.from"], got["bands.1.level"]) == (start, level)
        assert "bands.2.from" not in got


def test_a_scene_in_the_syntax_of_godot_4():
    scene = ('[gd_scene format=3 uid="uid://b"]\n'
             '[sub_resource type="ShaderMaterial" id="ShaderMaterial_blank"]\n'
             '[sub_resource type="ShaderMaterial" id="ShaderMaterial_x1"]\n'
             'metadata/points = [\n[1, "]\\\\"],\n[2]\n]\n'
             'shader_parameter/before_light_modulate = Color(1, 0.5, 0, 0.5)\n')
    assert imported(scene)["ambient.tint"] == [0.5, 0.25, 0]
    assert imported(scene, "--material", "ShaderMaterial_x1") == imported(scene)
    assert imported(scene, "--material", "ShaderMaterial_blank") == imported(HEADING)


GUARDED = dict(rim_thickness=3, obj_height=9, light_change_thresh=8, light_fade_end=7,
               second_stage=0.8, first_shrink_speed=6, second_shrink_speed=5)


@pytest.mark.parametrize("switches, values", [
    ("", [0, 0, 0, 0, 0, 0]),
    ("rim_light light_fade fake_spot_light", [3, 0, 0, 0, 0, 0]),
    ("fake_light_depth", [0, 9, 8, 0, 0, 0]),
    ("fake_light_depth light_fade", [0, 9, 8, 7, 0, 0]),
    ("fake_light_depth fake_spot_light", [0, 9, 8, 0, 6, 5]),
])
def test_a_switch_that_is_off_zeroes_what_it_guards(switches, values):
    got = imported(material(**GUARDED, **dict.fromkeys(switches.split(), "true")))
    assert [got[key] for key in ("rim.thickness", "height.object", "height.threshold",
                                 "height.fade", "bands.1.shrink", "bands.2.shrink")] == values


def test_what_is_left_out_or_null_has_the_shaders_default():
    got = imported(material(first_stage="null", rim_light="true", fake_light_depth="true",
                            light_fade="true"))
    keys = "bands.0.level", "bands.1.from", "bands.1.level", "rim.thickness", "height.fade"
    assert [got[key] for key in keys] == [0, 0.5, 1, 5, 1]


@pytest.mark.parametrize("saved", [
    lambda text: "\ufeff" + text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.strip(),
    lambda text: text.replace(" = ", "=").replace("\n", " \t\n\n  "),
    lambda text: text.replace("\n", ' ; a "comment é\n'),
    lambda text: text[text.index("shader_param"):],
], ids=["bom", "crlf", "no last newline", "blanks", "comments", "only the parameters"])
def test_a_material_as_people_save_it(saved):
    text = (MATERIALS / "hero.tres").read_text()
    assert imported(saved(text)) == imported(text)


def test_a_parameter_of_another_name_is_pointed_out():
    result = run("import", "-", stdin=material(min_light=0.1, First_Stage=0.2).encode())
    assert "First_Stage is not a parameter" in result.stderr and "is first_stage" in result.stderr


@pytest.mark.parametrize("text, message", [
    ("", "has no material of the 2D Cel / Toon Shader"),
    (material(speed=2), "has no material"),
    ('[gd_resource type="Theme" format=2]\n[resource]\n', "has no material"),
    ("shader_type canvas_item;", "line 1: neither [a heading] nor NAME = VALUE"),
    (material(first_stage="0,5"), "line 4: first_stage must be a number"),
    (material(first_stage="inf"), "line 4: first_stage must be a number"),
    (material(rim_light="True"), "line 4: rim_light must be true or false"),
    (material(before_light_modulate="Color( 1, 1 )"), "line 4: before_light_modulate must be"),
    (material(before_light_modulate="Color( 1, 1"), "line 4: a quote or bracket is never closed"),
    (material(first_stage=-1), "bands.1.from: -1 is outside the limits"),
    (material(min_light=0).encode("utf-16"), "is UTF-16"),
])
def test_what_is_not_a_toon_material_is_refused(text, message):
    result = run("import", "-", stdin=text if isinstance(text, bytes) else text.encode(), status=2)
    assert result.stdout == b""
    assert result.stderr.startswith(f"celbake: standard input: {message}")


def test_the_limit_on_size(tmp_path):
    with open(tmp_path / "huge.tscn", "wb") as file:
        file.truncate((64 << 20) + 1)
    assert "limit of 64 MB" in run("import", "huge.tscn", status=2).stderr
