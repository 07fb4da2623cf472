"""Reading GIF, APNG and WebP, still and moving. Frames come out as a grid in reading order."""
import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from image_support import (
    chunk, chunks_of, convert, encoded, moving_frames, noise, refusal, transcode, visible)
from support import load

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def cells_of(data, width, height):
    sheet = visible(convert(data))
    return [sheet[y:y + height, x:x + width] for y in range(0, sheet.shape[0], height)
            for x in range(0, sheet.shape[1], width)]


def assert_as_pillow_reads(data):
    image = Image.open(io.BytesIO(data))
    frames = [visible(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)]
    frames = frames[bool(image.info.get("default_image")):]
    cells = cells_of(data, *image.size)
    assert np.abs(np.array(cells[:len(frames)]) - frames).max() <= 1
    assert not np.any(cells[len(frames):])


def animation(kind, **options):
    first, *rest = map(Image.fromarray, moving_frames())
    return encoded(first, kind, save_all=True, append_images=rest, duration=50, **options)


@pytest.mark.parametrize("kind, options", [
    ("GIF", {"disposal": 2}), ("GIF", {"disposal": 1}), ("PNG", {}), ("PNG", {"disposal": 1}),
    ("PNG", {"disposal": 2}), ("WEBP", {"lossless": True}), ("WEBP", {"quality": 50})], ids=str)
def test_frames(kind, options):
    assert_as_pillow_reads(animation(kind, **options))


@pytest.mark.parametrize("kind, channels, options", [
    ("GIF", 3, {"interlace": True}), ("GIF", 3, {"interlace": False}), ("WEBP", 3, {}),
    ("WEBP", 4, {}), ("WEBP", 4, {"lossless": True})], ids=str)
def test_a_still_is_a_plain_image(kind, channels, options):
    data = encoded(noise(37, 21, channels), kind, **options)
    assert_as_pillow_reads(data)
    assert len(Image.open(io.BytesIO(transcode(data))).mode) == channels


def test_real_files(real):
    for path in (real / "animated").iterdir():
        assert_as_pillow_reads(path.read_bytes())


def apng(size, frames, count=None):
    """Each frame is a row of pixels, its x, its disposal and whether it blends."""
    parts = [b"\x89PNG\r\n\x1a\n", chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 6, 0, 0, 0)),
             chunk(b"acTL", struct.pack(">II", count or len(frames), 0))]
    for i, (row, x, disposal, blends) in enumerate(frames):
        control = (max(2 * i - 1, 0), len(row), 1, x, 0, 1, 10, disposal, blends)
        rows = zlib.compress(b"\0" + np.uint8(row).tobytes())
        parts += [chunk(b"fcTL", struct.pack(">IIIIIHHBB", *control)),
                  chunk(b"fdAT", struct.pack(">I", 2 * i) + rows) if i else chunk(b"IDAT", rows)]
    return b"".join(parts) + chunk(b"IEND", b"")


def test_apng_blends_and_disposes():
    half_blue = (0, 0, 255, 102)
    data = apng((2, 1), [([RED, (255, 0, 0, 153)], 0, 0, 0), ([half_blue] * 2, 0, 2, 1),
                         ([half_blue], 1, 1, 0), ([GREEN], 0, 0, 0)])
    expected = [[RED, (255, 0, 0, 153)], [(153, 0, 102, 255), (121, 0, 134, 194)],
                [RED, half_blue], [GREEN, CLEAR]]
    assert np.array_equal(np.array(cells_of(data, 2, 1))[:4, 0], expected)


def gif(size, frames, clear=None):
    """Each frame is one pixel, of red, green or blue: its index, its x and its disposal."""
    parts = [b"GIF89a", struct.pack("<HHBBB", *size, 0x81, 2, 0), bytes(RED[:3] + GREEN[:3]),
             bytes(BLUE[:3]), bytes(3)]
    for index, x, disposal in frames:
        parts += [struct.pack("<3sBHBx", b"!\xf9\4", disposal << 2 | bool(clear), 5, clear or 0),
                  struct.pack("<cHHHHxBBHx", b",", x, 0, 1, 1, 2, 2, 4 | index << 3 | 5 << 6)]
    return b"".join(parts) + b";"


@pytest.mark.parametrize("clear, background", [(None, BLUE), (3, CLEAR)])
def test_a_gifs_background_is_clear_if_it_knows_transparency(clear, background):
    data = gif((2, 1), [(0, 0, 2), (1, 1, 3), (0, 9, 1)], clear)
    expected = [[RED, background], [background, GREEN], [background, background]]
    assert np.array_equal(np.array(cells_of(data, 2, 1))[:3, 0], expected)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
@pytest.mark.parametrize("share", [0.05, 0.5, 0.9])
def test_truncated(kind, share):
    data = animation(kind)
    assert "truncated" in refusal(data[:int(len(data) * share)])


def test_an_apng_that_lacks_a_frame():
    assert "frames are missing" in refusal(apng((1, 1), [([RED], 0, 0, 0)], count=2))


def test_an_apng_frame_outside_the_image():
    assert "outside" in refusal(apng((1, 1), [([RED], 0, 0, 0), ([RED], 1, 0, 0)]))


def test_a_corrupt_apng_frame():
    data = animation("PNG")
    body = dict(chunks_of(data))[b"fdAT"]
    assert "CRC" in refusal(data.replace(body, body[:-1] + bytes([body[-1] ^ 1])))


def test_a_corrupt_webp():
    data = encoded(noise(40, 40, 3), "WEBP", lossless=True)
    assert "corrupt WebP" in refusal(data[:25] + b"\xff" * (len(data) - 25))


def test_small_files_that_declare_huge_animations():
    assert "2^28" in refusal(gif((65535, 65535), [(0, 0, 1)]))
    assert "2^28" in refusal(gif((9000, 9000), [(0, 0, 1)] * 4))
    assert "100,000" in refusal(gif((1, 1), [(0, 0, 1)] * 100_001))
    assert "100,000" in refusal(apng((1, 1), [([RED], 0, 0, 0)], count=2**31))
    webp = animation("WEBP")
    assert "2^28" in refusal(webp[:24] + struct.pack("<I", 16000)[:3] * 2 + webp[30:])
    assert "truncated" in refusal(b"RIFF\xf0\xff\xff\xffWEBPVP8L")


def test_a_map_may_be_any_format():
    normals = np.full((4, 4, 3), (128, 128, 255), np.uint8)
    Path("n.webp").write_bytes(encoded(normals, "WEBP", lossless=True))
    baked = transcode(encoded(noise(4, 4, 3), "GIF"), "-n", "n.webp", "-s", "output.layer=normal")
    assert np.abs(load(io.BytesIO(baked))[..., :3] - normals).max() <= 1
