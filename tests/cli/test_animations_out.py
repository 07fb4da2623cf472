"""Writing GIF, APNG and WebP, as Pillow reads them."""
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageSequence

from image_support import UNLIT, encoded, moving_frames, noise, smooth, transcode, visible
from support import load, run, save, solid

KINDS = ["gif", "apng", "webp"]


def written(kind, pixels, *arguments, **options):
    data = encoded(pixels, "PNG", **options)
    return Image.open(io.BytesIO(transcode(data, "-s", f"output.format={kind}", *arguments)))


def animate(frames, output, durations=50, plays=0):
    """Return the result of the run, and the frames and durations of its output."""
    first, *rest = map(Image.fromarray, frames)
    first.save("in.png", save_all=True, append_images=rest, duration=durations, loop=plays)
    result = run("in.png", *UNLIT, "-o", output)
    shown = [(visible(frame.convert("RGBA")), frame.info["duration"])
             for frame in ImageSequence.Iterator(Image.open(output))]
    return result, *zip(*shown)


@pytest.mark.parametrize("kind", KINDS)
def test_a_still_is_exact(kind):
    pixels = moving_frames()[0]
    image = written(kind, pixels)
    assert image.n_frames == 1 and np.array_equal(visible(image.convert("RGBA")), pixels)


@pytest.mark.parametrize("colors, has_clear", [(1, False), (255, True), (256, False)])
def test_a_gif_keeps_colours_that_differ_by_one_level(colors, has_clear):
    pixels = solid(colors + has_clear, 3, (0, 1, 0, 255))
    pixels[:, :colors, 0] = range(colors)
    pixels[:, colors:] = 0
    assert np.array_equal(visible(written("gif", pixels).convert("RGBA")), pixels)


def test_a_gif_of_many_colours_is_close():
    pixels = smooth(200, 150)
    assert np.abs(np.asarray(written("gif", pixels).convert("RGB"), int) - pixels).mean() < 9


def test_a_gif_may_be_wholly_clear():
    assert not visible(written("gif", solid(3, 3, (0, 0, 0, 0))).convert("RGBA")).any()


def test_a_gif_makes_soft_edges_hard_and_says_so():
    result = run(save("art.png", [[(9, 9, 9, 127), (9, 9, 9, 128)]]), *UNLIT, "-o", "out.gif")
    assert load("out.gif")[0, :, 3].tolist() == [0, 255] and "soft edges" in result.stderr


def test_a_gif_keeps_the_order_of_a_palette():
    image = written("gif", solid(2, 2, (0, 0, 250)), "-s", 'palette.colors=["#ff0000", "#0000ff"]')
    assert image.getpalette()[:6] == [255, 0, 0, 0, 0, 255] and image.getpixel((0, 0)) == 1


def test_a_webp_keeps_the_bleed():
    pixels = moving_frames()[0]
    bled = np.asarray(written("png", pixels, "-s", "output.bleed=2"))
    assert bled[bled[..., 3] == 0].any()
    assert np.array_equal(written("webp", pixels, "-s", "output.bleed=2"), bled)


def test_a_lossy_webp_follows_the_quality_and_keeps_alpha():
    pixels = np.dstack([smooth(80, 60), noise(80, 60, 1) | 1])
    errors = [np.abs(np.asarray(written("webp", pixels, "-s", "output.lossless=false", "-s",
                                        f"output.quality={quality}"), int) - pixels)
              for quality in (5, 95)]
    assert errors[0].mean() > errors[1].mean() > 0 and not errors[0][..., 3].any()


def test_a_profile_passes_through_webp():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = encoded(noise(4, 4, 3), "WEBP", icc_profile=profile)
    image = Image.open(io.BytesIO(transcode(data, "-s", "output.format=webp")))
    assert image.info["icc_profile"] == profile and image.getexif()[0x0131] == "celbake"


def test_webp_has_a_limit_of_its_own():
    result = run(save("art.png", solid(16384, 1, (0, 0, 0))), *UNLIT, "-o", "out.webp", status=2)
    assert "16,383 a side" in result.stderr and not Path("out.webp").exists()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("is_opaque", [False, True])
def test_frames_durations_and_plays(kind, is_opaque):
    frames = moving_frames()
    frames[..., 3] |= 255 * is_opaque
    _, shown, durations = animate(frames, f"out.{kind}", [20, 500, 70, 40, 100], plays=3)
    assert np.array_equal(shown, frames) and durations == (20, 500, 70, 40, 100)
    assert Image.open(f"out.{kind}").info["loop"] == (2 if kind == "gif" else 3)


def test_a_gif_does_not_shimmer():
    frames = np.array([smooth(90, 70)] * 4)
    for i, frame in enumerate(frames):
        frame[:30] = np.roll(noise(90, 30, 3), i, axis=2) // (1 + i)
    _, shown, _ = animate(frames, "out.gif")
    assert all(np.array_equal(frame[30:], shown[0][30:]) for frame in shown)
    assert len(np.unique(np.reshape(shown, (-1, 4)), axis=0)) <= 255


def test_a_gif_has_no_delay_that_a_browser_would_lengthen():
    result, _, durations = animate(moving_frames(), "out.gif", 10)
    assert durations == (20,) * 3 and "2 of 5 are left out" in result.stderr


@pytest.mark.parametrize("output", ["out.apng", "out.webp", "out.json"])
def test_frames_keep_their_profile(output):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for i, frame in enumerate(moving_frames(2)):
        Image.fromarray(frame).save(f"walk{i}.png", icc_profile=profile)
    run("walk0.png", "walk1.png", *UNLIT, "-o", output)
    assert Image.open(output.replace("json", "png")).info["icc_profile"] == profile


@pytest.mark.parametrize("output", ["out.apng", "out.gif", "out.json"])
def test_frames_keep_the_order_of_a_palette(output):
    names = [save(f"walk{i}.png", frame) for i, frame in enumerate(moving_frames(3))]
    palette = ["-s", 'palette.colors=["#ffffff", "#123456", "#ff0000", "#00ff00"]']
    run(*names, *UNLIT, *palette, "-o", output)
    image = Image.open(output.replace("json", "png"))
    assert bytes(image.getpalette()[:12]).hex() == "ffffff123456ff000000ff00"
    if image.n_frames > 1:
        image.seek(2)
        run(names[2], *UNLIT, *palette, "-o", "alone.png")
        assert np.array_equal(visible(image.convert("RGBA")), visible(load("alone.png")))
