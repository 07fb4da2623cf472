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


ART = {
    "mapped": lambda: shrunk("hero", ["", "_n", "_depth"], 4),
    "unmapped": lambda: shrunk("hero", [""], 4),
    "scene": lambda: shrunk("island", ["", "_n", "_depth", "_material"], 2,
                            np.s_[200:360, 250:470]),
}


@pytest.mark.parametrize("art", ART)
@pytest.mark.parametrize("preset", PRESETS)
def test_a_look_keeps_its_picture(preset, art):
    recorded = RECORDED / f"{preset}-{art}.png"
    output = recorded if os.environ.get("CELBAKE_RECORD_LOOKS") else "baked.png"
    run(ART[art](), "-p", preset, "-s", "output.compression=best", "-o", output)
    assert np.array_equal(load(output), load(recorded))
