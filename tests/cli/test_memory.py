"""What a stage keeps for a whole frame is given back once that frame is painted."""
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support import CELBAKE, save

TIME = "/usr/bin/time"  # a child of Python itself would count Python's memory too
SIDE, COLUMNS, ROWS = 128, 4, 60


def peak_bytes(*settings):
    command = [TIME, "--format=%M", CELBAKE, "sheet.ppm", f"--grid={SIDE}x{SIDE}", "-j1", "-o", "-",
               *(f"--set={setting}" for setting in settings)]
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return int(result.stderr.split()[-1]) * 1024


@pytest.mark.skipif("CELBAKE_SANITIZED" in os.environ, reason="sanitizers keep what is freed")
@pytest.mark.skipif(not Path(TIME).exists(), reason="needs GNU time")
@pytest.mark.parametrize("setting", ["normal.missing=generate", "albedo.flatten=0.5"])
def test_frames_that_are_painted_take_no_memory(setting):
    save("sheet.ppm", np.full((ROWS * SIDE, COLUMNS * SIDE, 3), 200))
    extra = peak_bytes("normal.missing=flat", setting) - peak_bytes("normal.missing=flat")
    all_frames = ROWS * COLUMNS * SIDE * SIDE * 4
    assert extra < all_frames / 2
