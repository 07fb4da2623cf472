"""format-1.json must open, and mean the same, in every release. Never edit it to pass."""
from pathlib import Path

from preset_support import flat
from support import run

STORED = Path(__file__).parent / "format-1.json"


def test_format_1_keeps_its_meaning():
    stored = flat(STORED.read_bytes())
    printed = flat(run("presets", "-p", "-", stdin=STORED.read_bytes()).stdout)
    assert len(stored) > 200
    assert {key: printed.get(key) for key in stored} == stored
