"""Writing PNG and JPEG, and what an image says about its colours."""
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms, JpegImagePlugin

from image_support import (
    UNLIT, chunk, chunks_of, convert, encoded, noise, smooth, transcode, with_chunks)
from support import load, run, save, solid

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
AS_JPEG = ["-s", "output.format=jpeg"]
TAGS = {
    b"cICP": bytes([12, 13, 0, 1]),
    b"sRGB": b"\0",
    b"gAMA": struct.pack(">I", 100000),
    b"cHRM": struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000),
}


def ancillary_chunks(data):
    return {kind: body for kind, body in chunks_of(data)
            if kind[:1].islower() and body != b"Software\0celbake"}


def profile_for(space):
    return PROFILE[:16] + space + PROFILE[20:]


@pytest.mark.parametrize("kinds", [[kind] for kind in TAGS] + [list(TAGS)], ids=str)
def test_colour_chunks_pass_and_no_others(kinds):
    tags = {kind: TAGS[kind] for kind in kinds}
    others = [chunk(b"tIME", b"\7\xe8\1\1\0\0\0"), chunk(b"tEXt", b"Creation Time\0today")]
    data = with_chunks(encoded(noise(4, 4, 3), "PNG"), *map(chunk, tags, tags.values()), *others)
    assert ancillary_chunks(transcode(data)) == tags


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("arguments", [[], AS_JPEG], ids=["png", "jpeg"])
def test_rgb_profile_passes(kind, arguments):
    baked = transcode(encoded(noise(4, 4, 3), kind, icc_profile=PROFILE), *arguments)
    assert Image.open(io.BytesIO(baked)).info["icc_profile"] == PROFILE


def test_a_profile_wins_over_srgb():
    data = with_chunks(encoded(noise(4, 4, 3), "PNG", icc_profile=PROFILE), chunk(b"sRGB", b"\0"))
    assert list(ancillary_chunks(transcode(data))) == [b"iCCP"]


@pytest.mark.parametrize("kind, mode, space", [
    ("PNG", "L", b"GRAY"), ("PNG", "RGB", b"GRAY"), ("JPEG", "L", b"GRAY"),
    ("JPEG", "CMYK", b"CMYK")])
def test_other_profiles_stay_off_an_rgb_output(kind, mode, space):
    image = Image.fromarray(noise(4, 4, 3)).convert(mode)
    assert ancillary_chunks(transcode(encoded(image, kind, icc_profile=profile_for(space)))) == {}


@pytest.mark.parametrize("channels, mode", [(3, "RGB"), (4, "RGBA")])
def test_alpha_is_written_only_if_there_can_be_some(channels, mode):
    assert Image.open(io.BytesIO(transcode(encoded(noise(4, 4, channels), "PNG")))).mode == mode


def test_compression_changes_the_size_alone():
    pixels = smooth(700, 600) + noise(700, 600, 3) // 128
    sizes = []
    for effort in ("fast", "default", "best"):
        baked = transcode(encoded(pixels, "PNG"), "-s", f"output.compression={effort}")
        assert (load(io.BytesIO(baked))[..., :3] == pixels).all()
        sizes.append(len(baked))
    assert sizes[0] > sizes[1] > sizes[2]


def test_gradients_are_filtered_and_few_colours_are_not():
    few_colours = noise(8, 1, 3)[0][noise(600, 200, 1)[..., 0] % 8]
    data = transcode(encoded(np.vstack([smooth(600, 500), few_colours]), "PNG"))
    rows = zlib.decompress(b"".join(body for kind, body in chunks_of(data) if kind == b"IDAT"))
    filters = rows[::1 + 3 * 600]
    assert filters[100] != 0 and filters[-1] == 0


def test_jpeg_keeps_colour_at_full_size():
    stripes = solid(64, 70, (255, 0, 0))
    stripes[:, ::2] = (0, 0, 255)
    run(save("art.png", stripes), *UNLIT, "-o", "out.JPG")
    assert JpegImagePlugin.get_sampling(Image.open("out.JPG")) == 0
    assert np.abs(load("out.JPG")[..., :3] - stripes).max() < 16


def test_jpeg_quality():
    pixels = noise(40, 40, 3)
    errors = [np.abs(convert(encoded(pixels, "PNG"), *AS_JPEG, "-s", f"output.quality={quality}")
                     [..., :3] - pixels).mean() for quality in (1, 50, 100)]
    assert errors[0] > errors[1] > 1 > errors[2]


def test_jpeg_has_a_limit_of_its_own():
    result = run(save("art.png", solid(65501, 1, (0, 0, 0))), *UNLIT, "-o", "out.jpg", status=2)
    assert "out.jpg: 65501x1 is past the limit of 65,500" in result.stderr
