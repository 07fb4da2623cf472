"""PAM, PPM and PGM, which video pipes carry."""
import numpy as np
import pytest

from image_support import convert, encoded, noise, refusal, transcode

TUPLE_TYPES = {1: "GRAYSCALE", 2: "GRAYSCALE_ALPHA", 3: "RGB", 4: "RGB_ALPHA"}


def pam(samples, most=255, comment=""):
    height, width, channels = samples.shape
    return (f"P7\n{comment}WIDTH {width}\nHEIGHT {height}\nDEPTH {channels}\nMAXVAL {most}\n"
            f"TUPLTYPE {TUPLE_TYPES[channels]}\nENDHDR\n").encode() + samples.astype(
                ">u2" if most > 255 else "u1").tobytes()


@pytest.mark.parametrize("channels", TUPLE_TYPES)
@pytest.mark.parametrize("most", [15, 255, 1023, 65535])
def test_pam_of_each_layout(channels, most):
    samples = np.random.default_rng(1).integers(most // 8, most + 1, (19, 37, channels))
    expected = np.rint(samples * 255 / most)
    colors = expected[..., :3] if channels > 2 else expected[..., :1].repeat(3, axis=2)
    baked = convert(pam(samples, most))
    assert np.abs(baked[..., :3] - colors).max() <= (most > 255)
    alpha = 255 if channels % 2 else expected[..., -1]
    assert np.abs(baked[..., 3] - alpha).max() <= (most > 255)


@pytest.mark.parametrize("data, expected", [
    (b"P6 2 1 255\n\n #\t\r9", [[10, 32, 35], [9, 13, 57]]),
    (b"P5\n# made by\n2# a\n 1\n255\n\n\xff", [[10] * 3, [255] * 3]),
    (b"P3\n1 1\n5\n0 1\n5", [[0, 51, 255]]),
    (b"P2\n2 1\n1000\n200 1000\n", [[51] * 3, [255] * 3])])
def test_ppm_and_pgm(data, expected):
    assert convert(data)[0, :, :3].tolist() == expected


@pytest.mark.parametrize("channels", [3, 4])
def test_pam_is_written(channels):
    pixels = noise(67, 70, channels) | 1
    baked = transcode(encoded(pixels, "PNG"), "-s", "output.format=pam")
    assert baked == pam(pixels, comment="# Software: celbake\n")


@pytest.mark.parametrize("data, cause", [
    (b"P6\n2 2\n255\nabc", "truncated"), (b"P7\nWIDTH 2\n", "truncated"),
    (b"P6\n16000 16000\n255\nabc", "truncated"), (b"P6\n0 2\n255\n", "no size"),
    (b"P6\n99999999999999999999 2\n255\n", "65,535"), (b"P6\n-1 2\n255\n", "a number"),
    (b"P5\n1 1\n0\na", "MAXVAL"), (b"P2\n1 1\n5\n6\n", "past MAXVAL"),
    (b"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 5\nMAXVAL 255\nENDHDR\nabcde", "DEPTH"),
    (b"P7\nTUPLTYPE CMYK\n", "CMYK"), (b"P4\n1 1\n\0", "PBM")])
def test_bad_files(data, cause):
    assert cause in refusal(data)
