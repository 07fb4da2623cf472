"""Image files byte by byte, and a bake that changes no pixel, for the tests of the codecs."""
import io
import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from support import load, run

UNLIT = ["--no-discover", "-s", "normal.missing=flat", "-s", 'bands=[{"level": 1}]']
HEADER_BYTES = 33  # the signature and IHDR


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width, height, depth, color_type, rows, interlace=0):
    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlace)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows))
            + chunk(b"IEND", b""))


def with_chunks(data, *chunks):
    return data[:HEADER_BYTES] + b"".join(chunks) + data[HEADER_BYTES:]


def chunks_of(data):
    """A PNG's chunks, as pairs of type and data."""
    at = 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        yield kind, data[at + 8:at + 8 + size]
        at += 12 + size


def encoded(image, kind, **options):
    stream = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(
        stream, kind, **options)
    return stream.getvalue()


def noise(width, height, channels):
    return np.random.default_rng(1).integers(0, 256, (height, width, channels), np.uint8)


def smooth(width, height):
    y, x = np.mgrid[:height, :width]
    return np.dstack([255 * x / width, 255 * y / height, 128 + 100 * np.sin((x + y) / 30)]).astype(
        np.uint8)


def moving_frames(count=5):
    """A block of few colours that moves over a clear ground, past one that stands still."""
    frames = np.zeros((count, 21, 38, 4), np.uint8)
    frames[:, 15:, 3:20] = noise(17, 6, 4) // 128 * 200 | (0, 0, 0, 255)
    for i, frame in enumerate(frames):
        frame[1 + i:8 + i, 1 + 5 * i:10 + 5 * i] = (250, 40 * i, 20, 255)
    return frames


def visible(pixels):
    """Without the colours of clear pixels."""
    pixels = np.asarray(pixels).astype(int)
    return pixels * (pixels[..., 3:] > 0)


def refusal(data, name="bad.png"):
    Path(name).write_bytes(data)
    Path("out.png").write_bytes(b"old")
    message = run(name, *UNLIT, "-o", "out.png", status=2).stderr
    assert message.startswith(f"celbake: {name}: ") and message.count("\n") == 1
    assert Path("out.png").read_bytes() == b"old"
    return message


def transcode(data, *arguments):
    return run("-", *UNLIT, *arguments, stdin=data).stdout


def convert(data, *arguments):
    return load(io.BytesIO(transcode(data, *arguments)))
