"""More inputs, made from the three workloads: other encodings, sizes and counts."""
import shutil
import struct
import subprocess
import tempfile
import zlib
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


def as_aseprite(image: Image.Image) -> bytes:
    """One frame, with one layer and its compressed cel."""
    layer = struct.pack("<6HB3xH", 1, 0, 0, 0, 0, 0, 255, 3) + b"art"
    cel = struct.pack("<HhhBH7x2H", 0, 0, 0, 255, 2, *image.size) + zlib.compress(image.tobytes())
    chunks = b"".join(struct.pack("<IH", 6 + len(data), kind) + data
                      for kind, data in ((0x2004, layer), (0x2005, cel)))
    frame = struct.pack("<I3H2xI", 16 + len(chunks), 0xF1FA, 2, 100, 2) + chunks
    header = struct.pack("<I5HI", 128 + len(frame), 0xA5E0, 1, *image.size, 32, 1)
    return header.ljust(128, b"\0") + frame


def as_pam(image: Image.Image) -> bytes:
    return (f"P7\nWIDTH {image.width}\nHEIGHT {image.height}\nDEPTH 4\nMAXVAL 255\n"
            "TUPLTYPE RGB_ALPHA\nENDHDR\n").encode() + image.tobytes()


def converted(inputs: Path, stem: str, name: str) -> Path:
    """An RGBA PNG of the inputs, in the format of this name."""
    target = inputs / f"{stem}.{name.lower()}"
    if not target.exists():
        image = Image.open(inputs / f"{stem}.png")
        if encode := {"Aseprite": as_aseprite, "PAM": as_pam}.get(name):
            target.write_bytes(encode(image))
        else:
            image.save(target, lossless=True)
    return target


def make_sizes(inputs: Path) -> None:
    """One 64x64 sprite, a strip of the sheet, and ten of them stacked."""
    for suffix in ".png", "_n.png":
        Image.open(inputs / f"sprites/s0000{suffix}").reduce(2).save(inputs / f"icon{suffix}")
        strip = np.asarray(Image.open(inputs / f"sheet{suffix}"))[:1024, :2048]
        Image.fromarray(strip).save(inputs / f"short{suffix}")
        Image.fromarray(np.tile(strip, (10, 1, 1))).save(inputs / f"tall{suffix}")


def copy_sprites(inputs: Path, folder: str, copies: int) -> None:
    if (inputs / folder).exists():
        return
    draft = Path(tempfile.mkdtemp(dir=inputs))
    for copy in range(copies):
        for path in (inputs / "sprites").iterdir():
            shutil.copyfile(path, draft / f"c{copy}{path.name}")
    draft.rename(inputs / folder)


def video_frames(inputs: Path, folder: str, size: tuple[int, int], count: int,
                 extension: str) -> list[Path]:
    """A pan across the frame, with the grain that makes it a photograph."""
    paths = [inputs / folder / f"{number:03}.{extension}" for number in range(count)]
    if not paths[-1].exists():
        paths[0].parent.mkdir(exist_ok=True)
        width, height = size
        scene = np.asarray(Image.open(inputs / "frame.png").resize((width + 2 * count, height)))
        rng = np.random.default_rng(count)
        for number, path in enumerate(paths):
            view = scene[:, 2 * number:2 * number + width] + rng.normal(0, 1.5, (height, width, 1))
            Image.fromarray(view.clip(0, 255).astype(np.uint8)).save(path)
    return paths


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
