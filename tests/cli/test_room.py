"""The notes for art that leaves an outline no room."""
import numpy as np

from support import ball, run, save

LOOK = ["-s", "outline.width=2", "-s", "normal.missing=flat", "-o", "out.png"]
TIGHT, ROOMY = ball(32, radius=0.5)[0], ball(32, radius=0.3)[0]


def test_a_tight_image_may_be_a_sheet():
    assert "--pad auto, or --grid if it is a sheet" in run(save("a.png", TIGHT), *LOOK).stderr


def test_tight_frames_are_counted_until_they_are_padded():
    sheet = [save("a.png", np.hstack([TIGHT, ROOMY, TIGHT])), "--grid", "32x32"]
    assert "2 frames are cropped too tightly" in run(*sheet, *LOOK).stderr
    assert "tightly" not in run(*sheet, "--pad", "auto", *LOOK).stderr
