"""More inputs, made from the three workloads: other encodings, sizes and counts."""
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

# Each name's extension, and how `vips` saves it.
ENCODINGS = {
    "JPEG": ("jpg", "[Q=92]"),
    "indexed PNG": ("png", "[palette,effort=1,dither=0]"),
    "16-bit PNG": ("png", "[bitdepth=16]"),
    "interlaced PNG": ("png", "[interlace]"),
}


def encoded(inputs: Path, encoding: str, stem: str) -> Path:
    extension, options = ENCODINGS[encoding]
    return make_with_vips(inputs / f"{stem}.png",
                          inputs / f"{encoding.split()[0]}-{stem}.{extension}", options)


def make_with_vips(source: Path, target: Path, options: str) -> Path:
    if not target.exists():
        space = "rgb16" if "16" in options else "srgb"
        subprocess.check_call(["vips", "colourspace", source, f"{target}{options}", space])
    return target


def make_sizes(inputs: Path) -> None:
    """One 64x64 sprite, a strip of the sheet, ten of them stacked, and 10,000 sprites."""
    for suffix in ".png", "_n.png":
        Image.open(inputs / f"sprites/s0000{suffix}").reduce(2).save(inputs / f"icon{suffix}")
        strip = np.asarray(Image.open(inputs / f"sheet{suffix}"))[:1024, :2048]
        Image.fromarray(strip).save(inputs / f"short{suffix}")
        Image.fromarray(np.tile(strip, (10, 1, 1))).save(inputs / f"tall{suffix}")
    (inputs / "many").mkdir(exist_ok=True)
    for copy in range(10):
        for path in (inputs / "sprites").iterdir():
            shutil.copyfile(path, inputs / f"many/c{copy}{path.name}")


def make_differences(inputs: Path) -> None:
    """The sheet with a changed patch, and saved another way; the sprites, every tenth changed."""
    sheet = Image.open(inputs / "sheet.png")
    sheet.save(inputs / "resaved.png", compress_level=3)
    sheet.paste((255, 0, 0, 255), (1000, 1000, 1100, 1100))
    sheet.save(inputs / "changed.png")
    for folder in "expected", "actual":
        (inputs / folder).mkdir(exist_ok=True)
    for number, path in enumerate(sorted(inputs.glob("sprites/s????.png"))):
        shutil.copyfile(path, inputs / "expected" / path.name)
        sprite = Image.open(path)
        if number % 10 == 0:
            sprite.paste((255, 0, 0, 255), (60, 60, 68, 68))
        sprite.save(inputs / "actual" / path.name, compress_level=3)
