"""Reading images: every kind that is taken, and a clear word on each that is not."""
import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from image_support import (
    HEADER_BYTES, UNLIT, chunk, convert, encoded, noise, png, refusal, smooth, with_chunks)
from support import load, run, solid


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_png_of_each_mode(mode):
    pixels = noise(70, 45, 4)
    pixels[..., 3] |= 1
    data = encoded(Image.fromarray(pixels).convert(mode), "PNG")
    assert (convert(data) == load(io.BytesIO(data))).all()


def test_interlaced_png():
    rows = b"\0\x0a" + b"\0\x14" + b"\0\x1e\x28"  # passes 1, 6 and 7
    assert convert(png(2, 2, 8, 0, rows, interlace=1))[..., 0].tolist() == [[10, 20], [30, 40]]


def test_content_counts_and_not_the_name():
    Path("photo.png").write_bytes(encoded(solid(8, 8, (128, 128, 128)), "JPEG"))
    run("photo.png", *UNLIT, "-o", "out.png")
    assert (load("out.png") == (128, 128, 128, 255)).all()


def test_large_metadata_is_passed_over():
    pixels = noise(4, 4, 3)
    data = with_chunks(encoded(pixels, "PNG"), chunk(b"iTXt", b"XMP\0\0\0\0\0" + b" " * 9_000_000))
    assert (convert(data)[..., :3] == pixels).all()


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize("tag", [b"", chunk(b"gAMA", struct.pack(">I", 45455)),
                                 chunk(b"gAMA", struct.pack(">I", 100000)), chunk(b"sRGB", b"\0")],
                         ids=["untagged", "gamma", "linear", "srgb"])
def test_gamma_never_bends_normals(depth, tag):
    flat = b"\x80\x80\xff" if depth == 8 else b"\x80\0\x80\0\xff\xff"
    Path("n.png").write_bytes(with_chunks(png(4, 4, depth, 2, (b"\0" + flat * 4) * 4), tag))
    normals = convert(encoded(noise(4, 4, 3), "PNG"), "-n", "n.png", "-s", "output.layer=normal")
    assert np.abs(normals[..., :3] - (127.5, 127.5, 255)).max() <= 0.5


@pytest.mark.parametrize("mode, options", [
    ("RGB", {}), ("RGB", {"progressive": True}), ("L", {}), ("CMYK", {})])
def test_jpeg_of_each_kind(mode, options):
    pixels = np.dstack([smooth(70, 45), np.full((45, 70), 60, np.uint8)])
    image = Image.fromarray(pixels, "CMYK").convert(mode)
    data = encoded(image, "JPEG", **options)
    assert np.abs(convert(data) - load(io.BytesIO(data))).max() <= 1


@pytest.mark.parametrize("orientation", range(10))
def test_jpeg_is_turned_as_exif_says(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encoded(smooth(37, 21), "JPEG", exif=exif)
    upright = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
    assert np.array_equal(convert(data)[..., :3], upright)


@pytest.mark.parametrize("kind, options", [
    ("PNG", {}), ("JPEG", {}), ("JPEG", {"progressive": True})])
@pytest.mark.parametrize("share", [0.002, 0.5, 0.99])
def test_truncated_file(kind, options, share):
    data = encoded(noise(120, 200, 3), kind, **options)
    assert "truncated" in refusal(data[:int(len(data) * share)])


def test_jpeg_that_ends_early_is_not_filled_with_grey():
    data = encoded(noise(120, 200, 3), "JPEG")
    assert "corrupt JPEG" in refusal(data[:len(data) // 2] + b"\xff\xd9")


def test_corrupt_png():
    data = bytearray(encoded(noise(120, 200, 3), "PNG"))
    data[len(data) // 2] ^= 1
    assert "corrupt PNG" in refusal(data)


@pytest.mark.parametrize("alphas", [chunk(b"tRNS", b"\0")[:-1] + b"!", chunk(b"tRNS", b"\0\0\0")],
                         ids=["crc", "length"])
def test_broken_transparency_does_not_turn_a_sprite_opaque(alphas):
    data = with_chunks(png(1, 1, 8, 3, b"\0\0"), chunk(b"PLTE", b"abc"), alphas)
    assert "tRNS" in refusal(data)


def test_a_pipe_never_gets_a_whole_image_after_an_error():
    stream = bytearray(zlib.compress(bytes(601 * 900)))
    stream[-1] ^= 1
    data = png(600, 900, 8, 0, b"")[:HEADER_BYTES] + chunk(b"IDAT", bytes(stream))
    result = run("-", *UNLIT, stdin=data, status=2)
    assert "standard input: corrupt PNG" in result.stderr
    with pytest.raises(OSError):
        load(io.BytesIO(result.stdout))


@pytest.mark.parametrize("width, height, cause", [
    (65536, 1, "65,535"), (1, 2**31 - 1, "65,535"), (16385, 16384, "2^28"),
    (16384, 16384, "truncated")])
@pytest.mark.parametrize("interlace", [0, 1])
def test_small_png_that_declares_a_huge_image(width, height, cause, interlace):
    assert cause in refusal(png(width, height, 16, 6, bytes(1000), interlace))


@pytest.mark.parametrize("side, cause", [(65535, "65,500"), (20000, "2^28"), (16384, "corrupt")])
def test_small_jpeg_that_declares_a_huge_image(side, cause):
    data = encoded(noise(8, 8, 3), "JPEG")
    size = data.index(b"\xff\xc0") + 5
    assert cause in refusal(data[:size] + struct.pack(">HH", side, side) + data[size + 4:])


@pytest.mark.parametrize("width, height", [(65535, 1), (1, 65535)])
def test_the_longest_side_is_taken(width, height):
    pixels = noise(width, height, 3)
    assert (convert(encoded(pixels, "PNG"))[..., :3] == pixels).all()


def test_jpeg_with_endless_scans():
    data = encoded(solid(8, 8, (9, 9, 9)), "JPEG", progressive=True)
    start = data.index(b"\xff\xda", data.index(b"\xff\xda") + 2)
    end = data.index(b"\xff\xc4", start)
    scan = bytearray(data[start:end])
    scan[9] = 0  # at full precision, it may be sent again
    assert "100 scans" in refusal(data[:start] + scan * 200 + b"\xff\xd9")


def test_jpeg_with_endless_metadata():
    data = encoded(noise(8, 8, 3), "JPEG")
    assert "metadata segments" in refusal(data[:2] + b"\xff\xe1\0\2" * 500_000 + data[2:])


@pytest.mark.parametrize("kind", ["TIFF", "BMP", "TGA", "DDS"])
def test_other_formats_are_named(kind):
    message = refusal(encoded(noise(4, 4, 3), kind), f"art.{kind.lower()}")
    assert f"is a {kind}" in message and "export it as a PNG" in message


@pytest.mark.parametrize("data, cause", [
    (b"", "is empty"),
    (b"hello\n", "not a PNG, JPEG"),
    (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "git lfs pull"),
    (b"8BPS\0\1", "PSD"),
    (b"\x89PNG\n\x1a\n\0\0\0\x0dIHDR", "text mode"),
])
def test_other_files_are_named(data, cause):
    assert cause in refusal(data)


def test_real_jpegs(real):
    for path in (real / "jpeg").iterdir():
        if path.name == "monkey12.jpg":
            assert "12-bit JPEG" in refusal(path.read_bytes())
        else:
            expected = np.asarray(ImageOps.exif_transpose(Image.open(path)).convert("RGBA"))
            assert np.abs(convert(path.read_bytes()) - expected).max() <= 1, path


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "PPM"])
def test_a_named_pipe_loses_no_image_in_silence(kind):
    data = encoded(noise(4, 4, 3), kind)
    notes = [run("/dev/stdin", *UNLIT, stdin=data * count).stderr for count in (1, 2)]
    assert ["further images" in note for note in notes] == [False, True]
