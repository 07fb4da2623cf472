"""albedo.flatten cuts an uncut sheet at its clear rows, which must change nothing."""
import numpy as np
import pytest

from support import bake

WIDTH = 700


def shelves(rng):
    """Dark, grainy blocks, with gaps on both sides of the least that is cut."""
    rows = []
    for gap in 0, 2, 5, 6, 7, 9, 14, 30, 70:
        block = rng.integers(0, 40, (int(rng.integers(95, 130)), WIDTH, 4))
        block[..., :3] += np.arange(WIDTH)[:, None] // 50 * 9
        block[..., 3] = 255
        block[:, :20] = block[:, -40:] = 0
        rows += [block, np.zeros((gap, WIDTH, 4), int)]
    return np.vstack(rows)


@pytest.mark.parametrize("basis, threads", [(100, 1), (100, 3), (600, 2), (1100, 5)])
def test_shelves_come_out_as_the_whole_does(basis, threads):
    art = shelves(np.random.default_rng(basis))
    look = {"bands": [{}], "normal": {"missing": "flat"}, "albedo": {"flatten": 0.5},
            "frames": {"basis": basis, "edge": "closed"}}
    cut = bake(art, look, f"-j{threads}")
    art[:, -1, 3] = 1  # too faint to be flattened, but it leaves no row clear
    whole = bake(art, look, "-j1")
    assert (cut[:, :-10] == whole[:, :-10]).all()
    assert cut[20:80, 110:140, :3].std(axis=(0, 1)).max() < art[20:80, 110:140, 0].std() / 2
