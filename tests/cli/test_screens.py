"""Screens on the pixel grid, on tiles that wrap, round small features, and on paper."""
import json

import numpy as np
import pytest
from PIL import Image
from support import bake, load, run, save, solid

PAPER = {"bands": [{"level": 1}], "normal": {"missing": "flat"}, "paper": {"amount": 1}}
BY_TONE = {"signal": "luminance", "from": 1, "to": 0}


def ink_of(gray, screen, *arguments, **look):
    baked = bake(gray, {**PAPER, "halftone": [{**BY_TONE, **screen}], **look}, *arguments)
    return 1 - baked[..., 0] / 255


def spectrum_of(ink):
    """The amplitude of each wave, and its cycles to a pixel."""
    window = np.outer(*(np.hanning(side) for side in ink.shape))
    waves = abs(np.fft.fft2((ink - np.average(ink, weights=window)) * window)) * 2 / window.sum()
    return waves, np.hypot(*np.meshgrid(*(np.fft.fftfreq(side) for side in ink.shape[::-1])))


@pytest.mark.parametrize("pattern", ["dots", "lines", "squares"])
@pytest.mark.parametrize("size, angle", [(2.9, 45), (3.55, 45), (4.1, 0), (3.1, 30), (7.2, 45)])
def test_a_flat_colour_has_no_moire(pattern, size, angle):
    ink = ink_of(np.full((128, 128), 170), {"pattern": pattern, "size": size, "angle": angle})
    for measure in ink, ink ** 2:  # its tone, and its crispness
        waves, cycles = spectrum_of(measure)
        assert waves[cycles < 0.3 / size].max() < 0.002


@pytest.mark.parametrize("antialias", [True, False])
@pytest.mark.parametrize("screen", [
    {"size": 5.3}, {"size": 15, "angle": 20}, {"pattern": "lines", "size": 4.4, "angle": 0},
    {"pattern": "crosshatch", "size": 6.1}], ids=str)
def test_a_screen_meets_itself_in_a_frame_that_wraps(screen, antialias):
    ink = ink_of(np.full((50, 70), 170), screen, frames={"edge": "wrap"}, antialias=antialias)
    energy = np.sort(abs(np.fft.fft2(ink - ink.mean())).ravel() ** 2)
    assert energy[-40:].sum() / energy.sum() > (0.9 if antialias else 0.7)


def test_an_image_pattern_repeats_whole_in_a_frame_that_wraps():
    save("stripes.png", [[0] * 4 + [255] * 4])
    ink = ink_of(np.full((2, 27), 128), {"pattern": "./stripes.png"}, frames={"edge": "wrap"},
                 antialias=False)
    assert ink[0].tolist() == ([1] * 5 + [0] * 4) * 3


def test_detail_keeps_the_pattern_off_an_eye_but_not_off_a_coat():
    gray = np.full((40, 70), 230)
    gray[10:16, 10:16] = gray[:, 35:] = 77
    ink = ink_of(gray, {"size": 4}, ink={"detail": 8})
    assert ink[10:16, 10:16] == pytest.approx(0.7, abs=0.01)
    assert (ink[:, 20:] == ink_of(gray, {"size": 4})[:, 20:]).all()


def test_a_pitch_in_lpi_is_exact_at_the_resolution_that_is_written():
    ink = ink_of(np.full((8, 600), 128), {"pattern": "lines", "angle": 90, "size": "70lpi"},
                 output={"dpi": 300})
    assert abs(np.fft.rfft(ink[0] - ink.mean())).argmax() == 140
    assert Image.open("baked.png").info["dpi"] == pytest.approx((300, 300), abs=0.01)


def test_millimetres_go_by_the_input_and_need_a_resolution():
    square = np.pad(solid(9, 9, (255,) * 4), ((8, 8), (8, 8), (0, 0)))
    art = Image.fromarray(square.astype(np.uint8))
    art.save("print.png", dpi=(254, 254))
    art.save("screen.png")
    run("print.png", "-s", "outline.width=0.3mm", "-o", "out.png")
    assert load("out.png")[12, :8, 3].tolist() == [0] * 5 + [255] * 3
    assert "output.dpi" in run("screen.png", "-s", "outline.width=0.3mm", status=2).stderr


def test_lengths_on_paper_are_printed_as_given_and_checked():
    printed = json.loads(run("presets", "manga", "--art", "drawn", "-s", "outline.width=0.3mm",
                             "-s", "halftone.0.size=60lpi").stdout)
    assert (printed["outline"]["width"], printed["halftone"][0]["size"]) == ("0.3mm", "60lpi")
    for wrong in "outline.width=60lpi", "outline.width=-1mm", "halftone.0.size=0lpi":
        assert wrong.split("=")[0] in run("presets", "manga", "-s", wrong, status=2).stderr
