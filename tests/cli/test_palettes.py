"""Palettes that are chosen from the picture or kept from the art, and shading along ramps."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from image_support import UNLIT, convert, encoded, noise, smooth, transcode
from support import ball, bake, load, run, save, solid


def colors_of(pixels):
    return {tuple(pixel[:3]) for pixel in pixels.reshape(-1, 4) if pixel[3]}


def reduced(pixels, count, *arguments):
    return convert(encoded(pixels, "PNG"), "-s", f"palette.colors={count}", *arguments)


@pytest.mark.parametrize("count", [2, 16, 256])
def test_a_number_gives_that_many_colours_near_the_pictures(count):
    picture = smooth(300, 200)
    result = reduced(picture, count)
    assert len(colors_of(result)) == count
    median_cut = np.asarray(Image.fromarray(picture).quantize(count).convert("RGB")).astype(int)
    assert abs(result[..., :3] - picture).mean() < 1.1 * abs(median_cut - picture).mean()


def test_colours_that_fit_stay_exact():
    picture = np.arange(768).reshape(16, 16, 3).astype(np.uint8)
    assert (reduced(picture, 256)[..., :3] == picture).all()


def test_flat_areas_stay_exact_and_a_small_accent_survives():
    picture = solid(60, 60, (255, 255, 255))
    picture[30:] = 40 + noise(60, 30, 3) // 16
    picture[0, :9] = 250
    picture[9:11, 9:11] = 255, 0, 0
    assert {(255, 255, 255), (255, 0, 0)} < colors_of(reduced(picture, 4))


def test_a_chosen_palette_is_written_from_dark_to_light():
    picture = np.array([[(255, 255, 0), (0, 0, 0), (200, 0, 0)]], np.uint8)
    Path("o.png").write_bytes(transcode(encoded(picture, "PNG"), "-s", "palette.colors=8"))
    assert np.asarray(Image.open("o.png")).tolist() == [[2, 0, 1]]


def test_the_background_counts_and_nothing_need_be_visible():
    albedo = ball()[0]
    assert (0, 0, 255) in colors_of(reduced(albedo, 2, "-s", "output.background=#00f"))
    assert not reduced(0 * albedo, 2).any()


def test_a_sheet_has_one_palette_whatever_the_threads_and_tiles():
    arguments = save("a.png", noise(600, 400, 3)), *UNLIT, "--cells", "3x2", "-spalette.colors=12"
    run(*arguments, "-j1", "-o", "one.png")
    assert len(colors_of(load("one.png"))) == 12
    other = run(*arguments, "-j4", env={"CELBAKE_TILE": "37x11", "CELBAKE_CPU": "baseline"})
    assert other.stdout == Path("one.png").read_bytes()


def test_an_animation_of_several_files_has_one_palette():
    for number in range(3):
        save(f"in/walk_{number}.png", np.roll(smooth(40, 40), number, axis=2))
    run("in", *UNLIT, "-spalette.colors=5", "-spalette.dither=1", "--zoom", "2", "-o", "o.apng")
    animation, frames = Image.open("o.apng"), []
    for number in range(3):
        animation.seek(number)
        frames.append(np.asarray(animation.convert("RGBA")))
    frames = np.vstack(frames)
    assert len(colors_of(frames)) == 5
    assert (frames[::2, ::2] == frames[1::2, 1::2]).all()


@pytest.mark.parametrize("count", [1, 257, 2.5])
def test_the_number_has_limits(count):
    assert "2 to 256" in run("presets", "-s", f"palette.colors={count}", status=2).stderr


def test_an_indexed_image_keeps_its_indices_and_uses_no_spare_entry():
    indices = np.array([[3, 1, 4, 3]], np.uint8)
    art = Image.frombytes("P", (4, 1), indices.tobytes())
    art.putpalette([100, 100, 100, 0, 0, 0, 9, 9, 9, 200, 200, 200, 200, 200, 200])
    art.save("art.png", transparency=4)
    run("art.png", *UNLIT, "-s", "palette.colors=albedo", "-s", "bands.0.level=0.6", "-o", "o.png")
    assert (np.asarray(Image.open("o.png")) == indices).all()


@pytest.mark.parametrize("name, text", [
    ("a.gpl", "GIMP Palette\nChannels: RGBA\n0 0 0 0 Transparent\n90 90 90 255 Grey\n"),
    ("a.pal", "JASC-PAL\n0100\n2\n0 0 0 0\n90 90 90 255\n"),
])
def test_a_clear_entry_of_a_palette_file_is_no_colour(name, text):
    Path(name).write_text(text)
    assert colors_of(reduced(solid(1, 1, (0, 0, 0)), name)) == {(90, 90, 90)}


SKIN = [(255, 220, 178), (228, 166, 124), (170, 108, 80)]
TUNIC = [(214, 60, 70), (140, 36, 62)]
LEAF, WHITE, INK = (70, 170, 80), (255, 255, 255), (12, 10, 16)
ART = [*SKIN, *TUNIC, LEAF, WHITE, INK]


def relit(level, art=ART, **palette):
    """What becomes of each colour under one even light."""
    look = {"bands": [{"level": level}], "normal": {"missing": "flat"},
            "palette": {"ramps": True, **palette}}
    return [tuple(pixel[:3]) for pixel in bake([art], look)[0]]


def test_full_light_changes_nothing():
    assert relit(1) == ART


@pytest.mark.parametrize("colors", ["albedo", [f"#{bytes(color).hex()}" for color in ART[::-1]]])
def test_a_shadow_goes_down_each_ramp_and_stops_at_its_end(colors):
    assert relit(0.8, colors=colors) == [*SKIN[1:], SKIN[2], TUNIC[1], TUNIC[1], LEAF, WHITE, INK]
    assert relit(0.2, colors=colors) == [SKIN[2]] * 3 + [TUNIC[1]] * 2 + [LEAF, WHITE, INK]


def test_light_goes_up_each_ramp():
    assert relit(1.35, colors="albedo")[1:3] == SKIN[:2]
    assert relit(2, colors="albedo")[3:] == [TUNIC[0], TUNIC[0], LEAF, WHITE, INK]


def test_without_a_palette_a_ramp_gains_one_colour_at_an_end():
    leaf, white, ink = relit(0.8)[-3:]
    assert relit(0.2)[-3:] == [leaf, white, ink]
    assert ink == INK
    assert leaf[1] < 150 and leaf[1] > max(leaf[0], leaf[2]) + 30
    assert 190 < white[0] <= white[1] <= white[2] < 240  # a cool grey
    assert relit(1.3)[-2] == WHITE


def test_flat_art_gains_a_shadow_and_a_highlight_for_each_colour():
    art = [(200, 50, 50), LEAF, (60, 80, 200)]
    dark, light = np.sum(relit(0.7, art), 1), np.sum(relit(1.3, art), 1)
    assert (dark < np.sum(art, 1)).all() and (np.sum(art, 1) < light).all()


@pytest.mark.parametrize("color, other", [
    ((251, 242, 54), (153, 229, 80)), (SKIN[0], (165, 140, 133)), (WHITE, SKIN[0]),
    (SKIN[2], (150, 20, 40)), ((90, 130, 230), (110, 50, 150)),
])
def test_another_material_is_no_shade(color, other):
    assert relit(0.6, [color, other], colors="albedo")[0] == color


def test_the_order_of_the_colours_changes_no_ramp():
    assert relit(0.7, ART[::-1]) == relit(0.7)[::-1]


def test_art_of_too_many_colours_is_lit_as_usual():
    look = {"bands": [{"level": 0.5}]}
    assert (bake(noise(40, 40, 3), {**look, "palette": {"ramps": True}})
            == bake(noise(40, 40, 3), look)).all()


def test_what_glows_keeps_its_light():
    look = {"bands": [{}], "palette": {"ramps": True}}
    result = bake(solid(2, 1, (100, 0, 0)), look, emission=[[(0, 0, 200), (0, 0, 0)]])
    assert result[0, :, :3].tolist() == [[100, 0, 200], [100, 0, 0]]


def test_dither_mixes_two_steps_of_a_ramp():
    art = solid(8, 9, SKIN[0])
    art[8] = SKIN[1]
    look = {"bands": [{"level": 0.88}], "palette": {"ramps": True, "dither": 1}}
    assert colors_of(bake(art, look)[:8]) == set(SKIN[:2])


def lone_pixels(pixels):
    code = np.pad(pixels @ [1 << 24, 1 << 16, 1 << 8, 1] * (pixels[..., 3] > 0), 1)
    alike = sum(np.roll(code, (y, x), (0, 1)) == code for y in (-1, 0, 1) for x in (-1, 0, 1))
    return ((alike == 1) & (code > 0)).sum()


def test_clean_ramps_leave_no_lone_pixel_in_any_tile():
    patches = np.random.default_rng(3).integers(0, 3, (24, 24)).repeat(2, 0).repeat(2, 1)
    art = np.array([SKIN[0], TUNIC[0], LEAF])[patches]
    look = {"antialias": False, "bands": [{"level": 0.6}, {"from": 0.6}],
            "shading": {"clean": True}, "palette": {"ramps": True}}
    result = bake(art, look, normal=ball(48)[1])
    assert len(colors_of(result)) == 6 and lone_pixels(result) == 0
    assert (bake(art, look, normal=ball(48)[1], env={"CELBAKE_TILE": "7x5"}) == result).all()


def test_the_pixel_look_keeps_real_pixel_art_to_few_colours(real):
    for path in real.glob("no_maps/pixel_*"):
        run(path, "-p", "pixel", "-o", "o.png")
        before, after = load(path), load("o.png")
        assert len(colors_of(after)) <= 1.7 * len(colors_of(before)), path.name
        assert lone_pixels(after) - lone_pixels(before) <= 0.004 * (before[..., 3] > 0).sum()


@pytest.mark.parametrize("inked_rows, grows", [(5, False), (2, True)])
def test_art_that_is_mostly_outlined_keeps_its_gaps(inked_rows, grows):
    art = solid(10, 10, (0, 0, 0, 0))
    art[2:8, 2:8] = *LEAF, 255
    art[2:2 + inked_rows, 2:8] = *INK, 255
    result = bake(art, {"outline": {"width": 1, "skip": 0.2, "once": True}})
    assert (result[8, 4, 3] > 0) == grows
