"""What a file says beside its pixels: orientation, resolution, offset and colour space."""
import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageOps

from image_support import UNLIT, chunk, chunks_of, convert, encoded, noise, transcode, with_chunks
from support import load, run

PLAIN = encoded(noise(12, 8, 4), "PNG")


def exif_of(tags):
    exif = Image.Exif()
    exif.update(tags)
    return exif


@pytest.mark.parametrize("orientation", range(1, 9))
def test_png_is_turned_as_exif_says(orientation):
    data = encoded(noise(37, 21, 3), "PNG", exif=exif_of({0x0112: orientation}), dpi=(100, 200))
    baked = Image.open(io.BytesIO(transcode(data)))
    assert np.array_equal(baked, ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
    assert round(baked.info["dpi"][0]) == (200 if orientation > 4 else 100)
    assert "exif" not in baked.info


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("output", ["png", "jpeg"])
def test_resolution_crosses_formats(kind, output):
    baked = transcode(encoded(noise(4, 4, 3), kind, dpi=(600, 300)), f"-soutput.format={output}")
    assert Image.open(io.BytesIO(baked)).info["dpi"] == pytest.approx((600, 300), abs=0.02)


def test_resolution_may_stand_in_exif():
    exif = exif_of({0x011a: 100.0, 0x011b: 100.0, 0x0128: 3})
    baked = dict(chunks_of(transcode(encoded(noise(4, 4, 3), "JPEG", exif=exif))))
    assert baked[b"pHYs"] == struct.pack(">IIB", 10000, 10000, 1)


@pytest.mark.parametrize("numbers", [(2835, 2835, 1), (3001, 77, 1), (6, 5, 0)])
def test_resolution_is_kept_exactly(numbers):
    body = struct.pack(">IIB", *numbers)
    assert dict(chunks_of(transcode(with_chunks(PLAIN, chunk(b"pHYs", body)))))[b"pHYs"] == body


def test_the_offset_follows_the_art():
    data = with_chunks(PLAIN, chunk(b"grAb", struct.pack(">ii", -7, 30)))
    assert dict(chunks_of(transcode(data, "--pad", 3)))[b"grAb"] == struct.pack(">ii", -4, 33)


@pytest.mark.parametrize("kind, body", [
    (b"gAMA", bytes(4)), (b"gAMA", b"\xff" * 4), (b"sRGB", b"\4"), (b"cICP", b"\1\15\1\1"),
    (b"cICP", b"\0\15\0\1"), (b"cICP", b"\1\15\0\2"), (b"cHRM", bytes(32)),
    (b"pHYs", bytes(8) + b"\1"), (b"grAb", b"\1")])
def test_impossible_values_are_not_copied(kind, body):
    assert kind not in dict(chunks_of(transcode(with_chunks(PLAIN, chunk(kind, body)))))


@pytest.mark.parametrize("kind, body, is_lost", [
    ("gAMA", struct.pack(">I", 100000), True), ("gAMA", struct.pack(">I", 45455), False),
    ("cICP", b"\14\15\0\1", True), ("cICP", b"\1\15\0\1", False)])
def test_a_colour_space_is_not_lost_in_silence(kind, body, is_lost):
    data = with_chunks(PLAIN, chunk(kind.encode(), body))
    assert (kind in run("-", *UNLIT, "-o", "out.jpg", stdin=data).stderr) == is_lost


def test_a_phone_may_leave_the_end_of_a_scan_header_at_zero():
    data = encoded(noise(20, 20, 3), "JPEG")
    zeroed = data.replace(b"\x03\x11\x00\x3f\x00", b"\x03\x11\0\0\0", 1)
    assert zeroed != data and (convert(zeroed) == convert(data)).all()


def test_a_jpeg_of_fewer_bits_is_refused():
    data = encoded(noise(8, 8, 3), "JPEG").replace(b"\xff\xc0\0\x11\x08", b"\xff\xc0\0\x11\x06")
    assert "6-bit JPEG" in run("-", stdin=data, status=2).stderr


@pytest.mark.parametrize("width", [1, 8, 13])
def test_two_colours_take_one_bit(width):
    pixels = (noise(width, 5, 1) // 128 * 255).repeat(3, axis=2)
    baked = transcode(encoded(pixels, "PNG"), "-s", 'palette.colors=["#000000", "#ffffff"]')
    assert dict(chunks_of(baked))[b"IHDR"][8:10] == b"\1\3"
    assert (load(io.BytesIO(baked))[..., :3] == pixels).all()


@pytest.mark.parametrize("option, dpi, offset", [("--zoom", 600, (-16, 60)),
                                                 ("--shrink", 150, (-4, 15))])
def test_scaling_keeps_the_size_on_paper_and_the_origin(option, dpi, offset):
    data = encoded(noise(12, 8, 4), "PNG", dpi=(300, 300))
    baked = transcode(with_chunks(data, chunk(b"grAb", struct.pack(">ii", -8, 30))), option, 2)
    assert round(Image.open(io.BytesIO(baked)).info["dpi"][0]) == dpi
    assert dict(chunks_of(baked))[b"grAb"] == struct.pack(">ii", *offset)
