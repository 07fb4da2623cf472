"""Palette files in each format, as people save them."""
from pathlib import Path

import numpy as np
import pytest

from image_support import UNLIT, chunks_of, encoded, noise, transcode
from support import run, save, solid

COLORS = bytes([255, 0, 255, 0, 0, 0, 0, 10, 171])
TEXTS = {
    "gpl": "GIMP Palette\nName: Dämmer\nColumns: 3\n#\n255 0 255\tpink\n  0   0   0\n0 10 171 2\n",
    "pal": "JASC-PAL\n0100\n3\n255 0 255\n0 0 0 255\n0 10 171\n",
    "hex": "ff00ff\n#000000\n000aab\n",
}
HABITS = {
    "plain": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "capitals": str.upper,
    "blank lines and spaces": lambda text: "\n" + text.replace("\n", " \t\n\n "),
}


def palette_of(path):
    baked = transcode(encoded(solid(1, 1, (0, 0, 0)), "PNG"), "-s", f"palette.colors={path}")
    return dict(chunks_of(baked))[b"PLTE"]


def refusal(name, data):
    Path(name).write_bytes(data)
    art = save("art.png", solid(1, 1, (0, 0, 0)))
    return run(art, *UNLIT, "-s", f"palette.colors={name}", status=2).stderr


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("habit", HABITS)
def test_text_formats(kind, habit):
    Path(f"colors.{kind}").write_bytes(HABITS[habit](TEXTS[kind]).encode())
    assert palette_of(f"colors.{kind}") == COLORS


def test_image_gives_its_visible_colours_in_order():
    swatches = np.array([[(255, 0, 255, 255), (1, 2, 3, 0)], [(0, 0, 0, 255), (0, 10, 171, 255)]])
    assert palette_of(save("colors.png", swatches.repeat(20, 0).repeat(3, 1))) == COLORS


def test_256_colours_are_the_limit():
    lines = [f"{i:06x}\n" for i in range(257)]
    Path("most.hex").write_text("".join(lines[:256]))
    assert len(palette_of("most.hex")) == 3 * 256
    assert "p.hex: line 257: past the limit of 256" in refusal("p.hex", "".join(lines).encode())
    assert "p.png: past the limit of 256" in refusal("p.png", encoded(noise(20, 20, 3), "PNG"))


@pytest.mark.parametrize("name, data, cause", [
    ("p.hex", b"", "has no colours"),
    ("p.gpl", b"GIMP Palette\n#\n", "has no colours"),
    ("p.hex", b"ff00ff\r\n\r\nff00f\r\n", "line 3: not a colour"),
    ("p.gpl", b"GIMP Palette\n1 2 256\n", "line 2: not a colour"),
    ("p.gpl", b"GIMP Palette\n1 2 0.5\n", "line 2: not a colour"),
    ("p.gpl", b"GIMP Palette\n1 -2 3\n", "line 2: not a colour"),
    ("p.pal", b"JASC-PAL\n0100\n2\n1 2 3\n", "line 3: declares 2 colours, but 1 follow"),
    ("p.pal", b"JASC-PAL\n2\n", "line 2: expected the version"),
    ("p.pal", b"RIFF\x10\4\0\0PAL data", "is a binary RIFF palette"),
    ("p.hex", "ff00ff\n".encode("utf-16"), "is UTF-16"),
    ("p.png", b"version https://git-lfs.github.com/spec/v1\n", "line 1: a Git LFS pointer"),
])
def test_errors_name_the_file_and_the_line(name, data, cause):
    assert f"{name}: {cause}" in refusal(name, data)


def test_real_palettes(real):
    counts = {path.name: len(palette_of(path)) // 3 for path in (real / "palettes").iterdir()}
    hex_count = len((real / "palettes/invaders-birthright.hex").read_text().split())
    assert counts == {"arnev-20-16.pal": 16, "db32.gpl": 32, "endesga-32.png": 32,
                      "invaders-birthright.hex": hex_count}
