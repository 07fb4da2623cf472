"""Threads, tiles and CPU paths change no byte, and no setting makes a picture undefined."""
import json
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, bake, has_cpu_path, load, run, save, solid

OPERATORS = ["sobel", "prewitt", "roberts", "laplacian", "canny", "valley", "step", "pixel"]
SOURCES = ["normal", "depth", "luminance", "material", "color"]
PATTERNS = ["dots", "lines", "crosshatch", "squares", "bayer", "noise"]
SIGNALS = ["light", "specular", "fresnel", "luminance", "cyan", "magenta", "yellow", "black"]
RUNS = [(2, "", ""), (7, "61x17", ""), (3, "130x5", "baseline"), (1, "23x200", "")]


def random_look(rng):
    """Every stage is on, with sizes on both sides of where an algorithm changes."""
    def pick(*choices):
        return choices[rng.integers(len(choices))]

    def size():
        return pick(0.6, 1, 2, 3.3, 6.5, 27)

    return {
        "antialias": pick(True, True, False),
        "normal": {"smooth": size(), "relief": 0.5, "bevel": size() * 3,
                   "z": pick("read", "rebuild"), "parts": pick(0, 0.6)},
        "albedo": {"gamma": 1.3, "saturation": 1.2, "flatten": pick(0, 0, 0.5)},
        "lights": [{"azimuth": int(rng.integers(360)), "energy": 0.7},
                   {"type": pick("point", "spot"), "radius": "90%", "color": "#fa6"}],
        "shading": {"combine": pick("each", "sum"), "model": pick("bands", "bands", "godot"),
                    "signal": pick("lights", "lights", "value"), "clean": pick(False, True),
                    "mix": pick("multiply", "perceptual")},
        "materials": pick([], [{"color": "#c04030", "tolerance": 0.2, "lines": 0.5, "halftone": 0,
                                "bands": [{"level": 0.3}, {"from": 0.6}]}]),
        "ink": {"detail": pick(0, size())},
        "drop": {"opacity": pick(0, 0.5), "x": size(), "y": -2, "spread": pick(0, size()),
                 "blur": pick(0, size())},
        "rim": {"thickness": size(), "side": pick("light", "all"), "diagonals": True},
        "specular": {"strength": 0.3}, "fresnel": {"strength": 0.2}, "shadows": {"cast": True},
        "fog": {"strength": 0.3}, "glow": {"strength": 0.4, "threshold": 0.6, "radius": size() * 2},
        "outline": {"width": size(), "place": pick("outside", "center"), "tint": pick(0, 0.6),
                    "shape": pick("round", "square", "diamond"), "skip": pick(0, 0.4),
                    "lit": pick(0, 0.7)},
        "lines": [{"source": source, "operator": pick(*OPERATORS), "width": size(), "opacity": 0.3,
                   "low": 0.008 if source == "depth" else 0.15, "min_length": pick(0, 9),
                   "calm": pick(0, 1), "tint": 0.5, "far": pick(1, 0.5), "stroke": pick(0, size())}
                  for source in SOURCES],
        "halftone": [{"signal": pick(*SIGNALS), "pattern": pick(*PATTERNS), "size": size() + 2,
                      "angle": int(rng.integers(90)), "jitter": pick(0, 0.7), "steps": pick(0, 3),
                      "opacity": 0.3} for _ in range(3)],
        "output": {"bleed": pick(1, 1, 4, 30)},
        **pick({}, {}, {"palette": {"colors": rng.random((40, 3)).tolist(), "dither": 0.8}}),
    }


def assert_same_everywhere(*arguments):
    expected = run(*arguments, "-j1").stdout
    for threads, tile, cpu in RUNS:
        environment = {"CELBAKE_TILE": tile, "CELBAKE_CPU": cpu}
        assert run(*arguments, f"-j{threads}", env=environment).stdout == expected, environment


def art_with_every_stage_on(seed):
    rng = np.random.default_rng(seed)
    Path("look.json").write_text(json.dumps(random_look(rng)))
    # Cut off at the left, so that the art meets a border.
    albedo, normal, depth = (load(ROOT / f"samples/hero{role}.png")[60:460, 150:420]
                             for role in ("", "_n", "_depth"))
    maps = {"normal": normal, "depth": normal[..., 1], "material": albedo // 64 * 64,
            "emission": albedo[..., :3] // 8, "occlusion": normal[..., 2],
            "specular": depth[..., 0]}
    for role in [(), ("normal",), ("normal", "depth")][seed % 3]:
        del maps[role]
    flags = [f"--map={role}={save(f'{role}.png', pixels)}" for role, pixels in maps.items()]
    return save("art.png", albedo), "--no-discover", *flags, "-p", "look.json"


@pytest.mark.parametrize("seed", [*range(12), 25, 70])
def test_with_every_stage_on(seed):
    assert_same_everywhere(*art_with_every_stage_on(seed))


@pytest.mark.parametrize("cpu", ["avx2", "avx512"])
@pytest.mark.parametrize("seed", range(3))
def test_each_cpu_path_equals_the_baseline(seed, cpu):
    if not has_cpu_path(cpu):
        pytest.skip(f"this machine has no {cpu}")
    arguments = art_with_every_stage_on(seed)
    assert (run(*arguments, env={"CELBAKE_CPU": cpu}).stdout
            == run(*arguments, env={"CELBAKE_CPU": "baseline"}).stdout)


@pytest.mark.parametrize("preset", sorted(path.stem for path in ROOT.glob("presets/*.json")))
def test_with_each_preset(preset):
    assert_same_everywhere(ROOT / "samples/walk.png", "-p", preset)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("width, height", [(1, 1), (1, 9), (9, 1), (3, 2)])
def test_tiny_images_stay_opaque_with_every_stage_on(seed, width, height):
    rng = np.random.default_rng(seed)
    pixels = rng.integers(0, 256, (height, width, 3))
    maps = {"normal": pixels, "depth": pixels[..., 0]} if seed % 2 else {}
    assert (bake(pixels, random_look(rng), **maps)[..., 3] == 255).all()


@pytest.mark.parametrize("look, gray", [
    ({"lights": [{"type": "point", "x": 0.5, "y": 0.5, "height": 0}]}, 115),
    ({"lights": [{"type": "spot", "x": 0.5, "y": 0.5, "height": 0, "aim_x": 0.5, "aim_y": 0.5,
                  "soft": 0}], "rim": {"thickness": 1}, "specular": {"strength": 1}}, 115),
    ({"lights": [{"elevation": -90}], "specular": {"strength": 1}}, 115),
    ({"lights": [{"energy": 0}], "shading": {"combine": "sum"}}, 115),
    ({"halftone": [{"from": 0.9, "to": 0.9}]}, 255),
    ({"halftone": [{"from": 0.1, "to": 0.1}]}, 0),
    ({"fog": {"strength": 1, "near": 0.2, "far": 0.2, "color": "#000"}}, 0),
    ({"glow": {"strength": 1, "threshold": 1, "radius": 0}}, 255),
    ({"depth": {"scale": 0}, "shadows": {"cast": True, "length": 0, "bias": 0}}, 255),
], ids=str)
def test_settings_at_their_ends_give_a_defined_picture(look, gray):
    baked = bake(solid(1, 1, (255,) * 3), look, normal=solid(1, 1, (128, 128, 255)), depth=[[128]])
    assert baked[0, 0].tolist() == [gray, gray, gray, 255]


@pytest.mark.parametrize("left", [42, 70, 200])
def test_a_glow_waits_to_learn_whether_its_frame_is_open(left):
    albedo = solid(1100, 400, (0, 0, 0, 0))
    albedo[60:120, left:left + 60] = albedo[-4:] = 255
    look = {"normal": {"missing": "flat"}, "glow": {"strength": 2, "radius": 40, "threshold": 0}}
    expected = bake(albedo, {**look, "frames": {"edge": "open"}})
    for threads in 1, 7:
        assert (bake(albedo, look, f"-j{threads}") == expected).all()
