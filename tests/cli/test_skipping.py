"""What is clear, smooth or out of reach is skipped, and nothing that shows is skipped with it."""
import numpy as np
import pytest
from support import bake, ball, solid

UNLIT = {"bands": [{"level": 1}], "normal": {"missing": "flat", "green": "up"},
         "frames": {"edge": "closed"}, "output": {"bleed": 0}}
LINES_ALONE = {**UNLIT, "output": {"layer": "lines"}}
LENGTHS = {"round": np.hypot, "square": np.maximum, "diamond": np.add}


def distances_to(is_seed, shape="round", shift=0):
    """By trying every seed, each moved `shift` pixels along both axes."""
    y, x = np.indices(is_seed.shape)
    return np.min([LENGTHS[shape](abs(y - row - shift), abs(x - column - shift))
                   for row, column in np.argwhere(is_seed)], axis=0)


def specks(seed, width, height, count, margin):
    rng = np.random.default_rng(seed)
    is_art = np.zeros((height, width), bool)
    for _ in range(count):
        y, x = rng.integers(margin, height - margin - 3), rng.integers(margin, width - margin - 3)
        is_art[y:y + rng.integers(1, 4), x:x + rng.integers(1, 4)] = True
    return is_art


@pytest.mark.parametrize("shape", LENGTHS)
@pytest.mark.parametrize("width", [1, 3, 4, 11, 24, 25])
def test_each_speck_on_a_wide_sheet_gets_its_whole_outline(shape, width):
    is_art = specks(width, 700, 150, 30, margin=width)
    look = {**UNLIT, "antialias": False, "outline": {"width": width, "shape": shape}}
    baked = bake(solid(700, 150, (200, 100, 40, 255)) * is_art[..., None], look)
    assert ((baked[..., 3] == 255) == (distances_to(is_art, shape) <= width)).all()


def test_a_faint_speck_is_not_taken_for_clear():
    is_art = specks(1, 700, 150, 60, margin=0)
    baked = bake(solid(700, 150, (200, 100, 40, 1)) * is_art[..., None], UNLIT)
    assert (baked[..., 3] == is_art).all()


@pytest.mark.parametrize("width", [2, 4, 6])
def test_a_pen_between_two_lines_takes_the_nearer(width):
    gray = np.full((60, 60), 200)
    for top, bottom in (8, 12), (20, 26), (34, 42):
        gray[top:bottom, 10:50] = 0
    look = {**LINES_ALONE, "antialias": False, "frames": {"edge": "open"}}
    traced, inked = (bake(gray, {**look, "lines": [{"source": "luminance", "width": pen}]})[..., 3]
                     for pen in (1, width))
    assert ((inked > 0) == (distances_to(traced, shift=-0.5) <= width / 2)).all()


@pytest.mark.parametrize("operator", ["sobel", "prewitt", "roberts", "laplacian", "step", "pixel"])
def test_a_lone_step_just_over_the_threshold_is_found_in_a_smooth_picture(operator):
    gray = np.full((200, 300), 100)
    gray[97:131, 127:170] = 126

    def inked(threshold):
        line = {"source": "luminance", "operator": operator, "threshold": threshold}
        return bake(gray, {**LINES_ALONE, "antialias": False, "lines": [line]})[..., 3] > 0

    found = inked(24 / 255)
    assert found[100:128, 125:129].any(1).all() and found[100:128, 168:172].any(1).all()
    assert found[95:99, 130:167].any(0).all() and found[129:133, 130:167].any(0).all()
    assert not inked(60 / 255).any()


@pytest.mark.parametrize("start", [0, 0.002, 0.3, 0.9])
def test_a_glint_ends_where_its_formula_passes_the_threshold(start):
    albedo, normal = ball(200)[:2]
    look = {**UNLIT, "bands": [{"level": 0}], "antialias": False,
            "lights": [{"elevation": 90}],
            "specular": {"strength": 1, "smoothness": 0.2, "from": start}}
    x, y = (normal[..., :2].astype(float) / 127.5 - 1).transpose(2, 0, 1)
    glint = np.sqrt(np.maximum(1 - x * x - y * y, 0)) ** (2 ** (1 + 10 * 0.2) + 1)
    is_sure = (albedo[..., 3] == 255) & (abs(glint - start) > 1e-4)
    shines = bake(albedo, look, normal=normal)[..., 0] == 255
    assert shines.any() and (shines == (glint > start))[is_sure].all()


@pytest.mark.parametrize("layer", ["lines", "light", "normal", "shadow", "highlight"])
def test_a_layer_without_screens_does_not_read_around_for_them(layer):
    art = np.random.default_rng(2).integers(0, 256, (500, 1100, 3))
    look = {"normal": {"missing": "flat"}, "output": {"layer": layer}}
    screened = {**look, "halftone": [{"size": 6}], "ink": {"detail": 200}}
    assert (bake(art, screened) == bake(art, look)).all()
