"""Each limit from both sides, in a process that has little memory and little time."""
import json
import os
import resource
import zlib
from pathlib import Path

import numpy as np
import pytest

from image_support import HEADER_BYTES, UNLIT, chunk, png
from project import files, sprites
from support import load, run, save, solid

pytestmark = pytest.mark.skipif(bool(os.environ.get("CELBAKE_SANITIZED")),
                                reason="a sanitizer reserves terabytes")


def confined(*arguments, megabytes=256, seconds=30, status=0):
    """The time is the CPU's, and far more than is needed: only a cost of another order ends it."""
    def confine():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)
    return run(*arguments, "-j1", status=status, preexec_fn=confine)


def baked(*arguments, **bounds):
    return json.loads(confined(*arguments, "--json", "-o", "out/", **bounds).stdout)


def refusal(*arguments):
    message = confined(*arguments, "-o", "out/", megabytes=64, seconds=2, status=2).stderr
    assert not Path("out").exists()
    return message


def blank_png(width, height):
    stream = zlib.compress(bytes((1 + (width + 7) // 8) * height), 1)
    Path("a.png").write_bytes(png(width, height, 1, 0, b"")[:HEADER_BYTES] + chunk(b"IDAT", stream))
    return "a.png"


def test_the_most_pixels_stream_through_a_fraction_of_their_size():
    assert "limit of 2^28 pixels" in refusal(blank_png(16384, 16385))
    record = baked(blank_png(16384, 16384), *UNLIT, megabytes=128, seconds=100)
    assert (record["width"], record["height"]) == (16384, 16384)


@pytest.mark.parametrize("size", [(65536, 1), (1, 65536)])
def test_a_longer_side(size):
    assert "limit of 65,535 a side" in refusal(blank_png(*size))


def write_atlas(count, full_side=2):
    frames = {n: {"frame": {"x": n % 400 * 2, "y": n // 400 * 2, "w": 2, "h": 2},
                  "spriteSourceSize": {"x": full_side // 2 - 1, "y": full_side // 2 - 1},
                  "sourceSize": {"w": full_side, "h": full_side}} for n in range(count)}
    Path("sheet.json").write_text(json.dumps({"frames": frames, "meta": {"image": "a.png"}}))


def padded_preset(size):
    Path("p.json").write_text("{}".ljust(size))
    return ["-p", "p.json"]


def padded_atlas(size):
    write_atlas(1)
    Path("sheet.json").write_text(Path("sheet.json").read_text().ljust(size))
    return ["--atlas", "sheet.json"]


def chain_of_presets(length):
    Path("0.json").write_text("{}".ljust(1 << 20))
    for n in range(1, length + 1):
        Path(f"{n}.json").write_text(json.dumps({"extends": f"{n - 1}.json"}).ljust(1 << 16))
    return ["-p", f"{length}.json"]


def palette(count):
    return ["-s", "palette.colors=" + json.dumps([f"#{n:06x}" for n in range(count)])]


def entries(key):
    return lambda count: ["-s", f"{key}=" + json.dumps([{}] * count)]


def length(key, *others):
    return lambda pixels: ["-s", f"{key}={pixels}", *(f"--set={other}" for other in others)]


LIMITS = {
    "preset": (padded_preset, 1 << 20, "limit of 1 MB"),
    "extends": (chain_of_presets, 64, "limit of 64 presets"),
    "atlas": (padded_atlas, 64 << 20, "limit of 64 MB"),
    "palette": (palette, 256, "256"),
    **{key: (entries(key), 16, "limit of 16") for key in ("lights", "bands", "lines", "halftone")},
    **{key: (length(key, "glow.strength=1"), 1024, "1024 pixels") for key in (
        "outline.width", "lines.0.width", "rim.thickness", "glow.radius", "normal.smooth",
        "frames.pad")},
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_is_the_last_value_that_is_taken(name):
    arguments_for, limit, words = LIMITS[name]
    sprites("a.png")
    assert words in refusal("a.png", *arguments_for(limit + 1))
    assert baked("a.png", *arguments_for(limit))["error"] is None


def test_a_share_stops_at_the_limit():
    sprites("a.png")
    assert baked("a.png", "--pad=10000%")["width"] == 16 + 2 * 1024


def test_the_most_steps():
    turn = [save("a.png", solid(1, 1, (9, 9, 9))), "--animate=lights.0.azimuth=0..360"]
    assert "limit of 10000" in refusal(*turn, "--steps=10001")
    baked(*turn, "--steps=10000")
    assert sorted(files("out"))[::9999] == ["a_0000.png", "a_9999.png"]


WIDEST = {
    "outline": {"width": 1024, "place": "center", "tint": 1},
    "normal": {"smooth": 1024, "bevel": 65535},
    "glow": {"strength": 1, "radius": 1024},
    "rim": {"thickness": 1024, "side": "all"},
    "lights": [{"type": "point"}],
    "shadows": {"cast": True, "length": 65535},
    "lines": [{"width": 1024}, {"width": 1024, "operator": "valley", "calm": 1}],
    "halftone": [{"size": 1024}],
    "output": {"bleed": 1024},
}


@pytest.mark.parametrize("size, arguments, frames", [
    ((65535, 1), ["--cells=1x1"], 1), ((1, 65535), ["--cells=1x1"], 1),
    ((400, 250), ["--grid=1x1"], 100000), ((800, 10), ["--atlas=sheet.json", "-z", "none"], 2000)],
    ids=["wide", "tall", "tiny frames", "trimmed frames"])
def test_the_widest_look_costs_what_the_pixels_do(size, arguments, frames):
    pixels = np.random.default_rng(1).integers(0, 256, (size[1], size[0], 4))
    save("a.png", pixels), save("a_depth.png", pixels[..., 0])
    write_atlas(2000, full_side=65000)
    Path("look.json").write_text(json.dumps(WIDEST))
    assert baked("a.png", "-p", "look.json", *arguments)["frames"] == frames
    assert load("out/a.png").shape == pixels.shape
