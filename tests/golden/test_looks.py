"""Each built-in preset keeps its picture. After a wanted change, `make looks` records it anew."""
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import ROOT, load, run, save

RECORDED = Path(__file__).parent / "looks"
PRESETS = sorted(path.stem for path in ROOT.glob("presets/*.json"))


def shrunk(name, suffixes, every, window=np.s_[:, :]):
    """Every few pixels of a sample and its maps, so that no resampler has a say."""
    for suffix in suffixes:
        pixels = read(ROOT / f"samples/{name}{suffix}.png")
        save(f"art{suffix}.png", pixels[window][::every, ::every])
    return "art.png"


def read(path):
    pixels = np.asarray(Image.open(path))
    return pixels.astype(np.uint16) if pixels.ndim == 2 else pixels


def scene():
    return shrunk("island", ["", "_n", "_depth", "_material"], 2, np.s_[200:360, 250:470])


def photograph():
    """The scene on a sky, lit smoothly and with grain, and without its maps."""
    window = np.s_[170:370:2, 200:440:2]
    albedo, normal = (load(ROOT / f"samples/island{suffix}.png")[window] for suffix in ("", "_n"))
    lit = albedo[..., :3] * (255 - normal[..., :1] + normal[..., 1:2] + 130) // 512
    alpha = albedo[..., 3:]
    grain = np.random.RandomState(1).randint(-6, 7, lit.shape)
    picture = (lit * alpha + np.array([150, 190, 230]) * (255 - alpha)) // 255 + grain
    return save("art.png", picture.clip(0, 255))


ART = {
    "mapped": lambda: shrunk("hero", ["", "_n", "_depth"], 4),
    "unmapped": lambda: shrunk("hero", [""], 4),
    "scene": scene,
    "pixel": lambda: shrunk("toadstool", [""], 1),
    "photo": photograph,
}


@pytest.mark.parametrize("art", ART)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_look_keeps_its_picture(preset, art):
    recorded = RECORDED / f"{preset}-{art}.png"
    output = recorded if os.environ.get("CELBAKE_RECORD_LOOKS") else "baked.png"
    kind = "drawn" if art.endswith("mapped") else art
    run(ART[art](), "--art", kind, "-p", preset, "-s", "output.compression=best", "-o", output)
    assert np.array_equal(load(output), load(recorded))
