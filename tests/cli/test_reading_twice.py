"""A large file is read twice where its rows would have to be held. A pipe cannot be."""
import json
import os
import resource
from pathlib import Path

import numpy as np
import pytest

from support import run

WIDTH = 1024
LOOK = ["-s", "outline.width=3", "-s", "normal.missing=flat", "-s", "output.format=pam"]


def column(height, runs_through):
    """Art that touches the left border near the top, which says nothing yet about the edge."""
    art = np.zeros((height, WIDTH, 4), np.uint8)
    art[20:40, :30] = art[100:-100, 400:500] = (200, 120, 80, 255)
    if runs_through:
        art[-60:-30] = (80, 120, 200, 255)
    header = f"P7\nWIDTH {WIDTH}\nHEIGHT {height}\nDEPTH 4\nMAXVAL 255\nENDHDR\n"
    Path("art.pam").write_bytes(header.encode() + art.tobytes())
    return Path("art.pam")


@pytest.mark.parametrize("runs_through, edge", [(False, "closed"), (True, "open")])
def test_the_edge_is_guessed_alike_from_a_file_and_from_a_pipe(runs_through, edge):
    art = column(4400, runs_through)
    record = json.loads(run(art, *LOOK, "--json", "-o", "out.pam").stdout)
    assert record["guesses"]["frames.edge"] == edge
    assert run("-", *LOOK, "-o", "-", stdin=art.read_bytes()).stdout == Path("out.pam").read_bytes()


@pytest.mark.skipif(bool(os.environ.get("CELBAKE_SANITIZED")),
                    reason="a sanitizer reserves terabytes")
def test_an_edge_that_is_in_doubt_to_the_last_row_holds_no_image():
    art = column(12288, runs_through=False)
    limit = art.stat().st_size
    run(art, *LOOK, "-j1", "-o", "out.pam",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)))
