"""Stored presets must open, and mean the same, in every release. Never edit one to pass.

Those in stored/ are what `celbake presets NAME` printed in 1.0.0.
"""
from pathlib import Path

import pytest
from preset_support import flat
from support import run

HERE = Path(__file__).parent
STORED = [HERE / "format-1.json", *sorted(HERE.glob("stored/*.json"))]


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_a_stored_preset_keeps_its_meaning(path):
    stored = flat(path.read_bytes())
    printed = flat(run("presets", "-p", "-", stdin=path.read_bytes()).stdout)
    assert len(stored) > 100
    assert {key: printed.get(key) for key in stored} == stored
