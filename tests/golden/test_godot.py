"""The Godot model against Godot's own renders, through `celbake import`."""
import json
from pathlib import Path

import numpy as np
import pytest
from support import load, run

GODOT = Path(__file__).parent / "godot"
CASES = json.loads((GODOT / "cases.json").read_text())


def as_godot(value):
    return f"Color( {json.dumps(value)[1:-1]} )" if isinstance(value, list) else json.dumps(value)


def material(uniforms):
    return "\n".join([
        '[gd_resource type="ShaderMaterial" load_steps=2 format=2]',
        '[ext_resource path="res://toon.shader" type="Shader" id=1]',
        "[resource]",
        "shader = ExtResource( 1 )",
        *(f"shader_param/{name} = {as_godot(value)}" for name, value in uniforms.items())])


def scene(case):
    lights = [{**light, "type": "point", "radius": light["radius"] or 0}
              for light in case["lights"]]
    return {"lights": lights, "ambient": {"color": case["ambient"] or "#fff"}}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_matches_godot(case):
    Path("toon.tres").write_text(material(case["uniforms"]))
    Path("toon.json").write_bytes(run("import", "toon.tres").stdout)
    Path("scene.json").write_text(json.dumps(scene(case)))
    run(GODOT / case["albedo"], "-n", GODOT / case["normal"], "-p", "toon.json", "-p", "scene.json",
        "-o", "baked.png")
    baked = load("baked.png")
    over_black = np.rint(baked[..., :3] * baked[..., 3:] / 255)
    error = np.abs(over_black - load(GODOT / case["expected"])[..., :3]).max(axis=2)
    assert (error <= 2).mean() >= 0.999, f"off by up to {error.max()}"
