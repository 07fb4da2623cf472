"""Aseprite files: flattening, layers as maps, and what is refused."""
import json
import struct
import time
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import aseprite_files as ase
from aseprite_files import GROUP, TILEMAP, cel, layer, sprite
from image_support import UNLIT
from support import ball, bake, load, run, solid

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
PLAIN = [*UNLIT, "-s", "output.bleed=0"]


def dot(color):
    return solid(1, 1, color)


def flat(data, *arguments):
    Path("a.aseprite").write_bytes(data)
    run("a.aseprite", *PLAIN, *arguments, "-o", "a.png")
    return load("a.png")


def colors(data, *arguments):
    return [tuple(pixel) for pixel in flat(data, *arguments).reshape(-1, 4)]


def refusal(data, *arguments):
    Path("a.aseprite").write_bytes(data)
    message = run("a.aseprite", *PLAIN, *arguments, "-o", "a.png", status=2).stderr
    assert "a.aseprite" in message and not Path("a.png").exists()
    return message


def test_frames_equal_aseprites_own_pictures(real):
    pictures = sorted(real.glob("aseprite/expected/*.png"))
    assert pictures
    for picture in pictures:
        name, _, number = picture.stem.partition("_0")
        sheet, expected = flat((real / f"aseprite/{name}.aseprite").read_bytes()), load(picture)
        expected[expected[..., 3] == 0] = 0
        height, width = expected.shape[:2]
        row, column = divmod(int(number or 1) - 1, sheet.shape[1] // width)
        frame = sheet[row * height:, column * width:][:height, :width]
        assert abs(frame - expected).max() <= 1, picture.name


def luminosity(color):
    return (color @ [0.3, 0.59, 0.11])[..., None]


def with_luminosity(color, wanted):
    color = color + wanted - luminosity(color)
    least, most = color.min(-1, keepdims=True), color.max(-1, keepdims=True)
    color = np.where(least < 0, wanted + (color - wanted) * wanted / (wanted - least), color)
    return np.where(most > 1, wanted + (color - wanted) * (1 - wanted) / (most - wanted), color)


def with_saturation_of(color, other):
    spread = np.ptp(other, axis=-1, keepdims=True) / np.ptp(color, axis=-1, keepdims=True)
    return (color - color.min(-1, keepdims=True)) * spread


def hard_light(b, s):
    return np.where(s < 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def quotient(a, b):
    return np.minimum(a / np.maximum(b, 1e-9), 1)


def soft_light(b, s):
    lifted = np.where(b <= 0.25, ((16 * b - 12) * b + 4) * b, np.sqrt(b))
    return b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), lifted - b)


MODES = [
    lambda b, s: s,
    lambda b, s: b * s,
    lambda b, s: b + s - b * s,
    lambda b, s: hard_light(s, b),
    np.minimum,
    np.maximum,
    lambda b, s: quotient(b, 1 - s),
    lambda b, s: 1 - quotient(1 - b, s),
    hard_light,
    soft_light,
    lambda b, s: abs(b - s),
    lambda b, s: b + s - 2 * b * s,
    lambda b, s: with_luminosity(with_saturation_of(s, b), luminosity(b)),
    lambda b, s: with_luminosity(with_saturation_of(b, s), luminosity(b)),
    lambda b, s: with_luminosity(s, luminosity(b)),
    lambda b, s: with_luminosity(b, luminosity(s)),
    lambda b, s: np.minimum(b + s, 1),
    lambda b, s: np.maximum(b - s, 0),
    quotient,
]


@pytest.mark.parametrize("mode", range(len(MODES)))
def test_each_blend_mode_follows_its_formula(mode):
    random = np.random.default_rng(mode)
    levels = random.permuted(np.tile(np.arange(256), (2, 40, 40, 1)), axis=-1)
    below, above = levels[..., :4]
    below[..., 3] = above[..., 3] = 255
    below[0, :, 3] = 0
    result = flat(sprite(40, 40, [layer(), layer(mode=mode), cel(0, below), cel(1, above)]))
    expected = 255 * MODES[mode](below[..., :3] / 255, above[..., :3] / 255)
    assert abs(result[1:, :, :3] - expected[1:]).max() <= 1.01
    assert (result[0] == above[0]).all()


def test_the_opacities_of_cel_and_layer_multiply():
    chunks = [layer(opacity=128), cel(0, dot(RED), opacity=128)]
    assert colors(sprite(1, 1, chunks)) == [(255, 0, 0, 64)]
    assert colors(sprite(1, 1, chunks, flags=0)) == [(255, 0, 0, 128)]


def test_cels_are_placed_and_clipped():
    pixels = [[RED, GREEN], [BLUE, RED]]
    chunks = [layer(), layer(), layer(), cel(0, pixels, x=-1, y=-1, raw=True),
              cel(1, pixels, x=2, y=-1), cel(2, pixels, x=30000)]
    assert colors(sprite(3, 1, chunks)) == [RED, CLEAR, BLUE]


def test_grey_pixels_have_alpha():
    assert colors(sprite(1, 1, [layer(), cel(0, [[[90, 200]]])], bits=16)) == [(90, 90, 90, 200)]


@pytest.mark.parametrize("palette", [
    ase.palette([RED, GREEN, BLUE]),
    ase.old_palette([RED[:3], GREEN[:3], BLUE[:3]]),
    ase.old_palette([(63, 0, 0), (0, 63, 0), (0, 0, 63)], kind=0x11),
])
def test_the_clear_index_is_a_colour_on_the_background(palette):
    def indexed(flags):
        chunks = [palette, layer(flags=flags), cel(0, [[0, 1, 2]])]
        return colors(sprite(3, 1, chunks, bits=8, clear_index=1))
    assert indexed(ase.VISIBLE) == [RED, CLEAR, BLUE]
    assert indexed(ase.VISIBLE | ase.BACKGROUND) == [RED, GREEN, BLUE]


def test_indices_and_the_colour_profile_reach_the_png():
    profile = bytes(16) + b"RGB " + bytes(120)
    chunks = [ase.chunk(0x2007, struct.pack("<H14xI", 2, len(profile)) + profile),
              ase.palette([RED, GREEN, BLUE]), layer(), cel(0, [[2, 1, 0]])]
    flat(sprite(3, 1, chunks, bits=8, clear_index=1), "-s", "palette.colors=albedo")
    assert np.asarray(Image.open("a.png")).tolist() == [[2, 1, 0]]
    assert Image.open("a.png").info["icc_profile"] == profile


def test_a_link_repeats_a_cel_in_its_own_frames_palette():
    first = [ase.palette([CLEAR, RED]), layer(), cel(0, [[1]])]
    frames = first, [ase.link(0, 0)], [], [ase.palette([BLUE], first=1), ase.link(0, 1)]
    assert colors(sprite(1, 1, *frames, bits=8)) == [RED, RED, CLEAR, BLUE]


def test_hidden_and_reference_layers_are_left_out():
    layers = [layer(), layer(flags=0), layer(flags=ase.VISIBLE | ase.REFERENCE),
              layer(flags=0, kind=GROUP), layer(kind=GROUP, level=1), layer(level=2)]
    cels = [cel(0, dot(GREEN))] + [cel(number, dot(RED)) for number in (1, 2, 5)]
    assert colors(sprite(1, 1, layers + cels)) == [GREEN]


@pytest.mark.parametrize("z, top", [((0, 0, 0), BLUE), ((1, 0, 0), BLUE), ((2, 0, 0), RED),
                                    ((0, 0, -1), GREEN), ((2, 1, 0), RED)])
def test_a_z_index_moves_a_cel_among_the_layers(z, top):
    cels = [cel(i, dot(color), z=z[i]) for i, color in enumerate((RED, GREEN, BLUE))]
    assert colors(sprite(1, 1, [layer()] * 3 + cels)) == [top]


def test_a_group_has_an_opacity_and_a_mode_only_where_the_header_says():
    chunks = [layer(), layer(kind=GROUP, mode=16, opacity=51), layer(level=1), layer(level=1),
              cel(0, dot(RED)), cel(2, dot(GREEN)), cel(3, dot(BLUE))]
    assert colors(sprite(1, 1, chunks, flags=3)) == [(255, 0, 51, 255)]
    assert colors(sprite(1, 1, chunks, flags=1)) == [BLUE]


def test_tiles_are_transposed_and_then_flipped():
    tile = np.array([[RED, GREEN], [BLUE, (9, 9, 9, 255)]])
    turned = tile.transpose(1, 0, 2)
    tiles = [[1, 1 | ase.FLIP_X, 1 | ase.FLIP_Y, 1 | ase.TRANSPOSE,
              1 | ase.TRANSPOSE | ase.FLIP_X, 0, 77]]
    chunks = [ase.tileset([tile, tile], number=5), layer(kind=TILEMAP, tileset=5),
              ase.tilemap(0, tiles)]
    expected = [tile, tile[:, ::-1], tile[::-1], turned, turned[:, ::-1], 0 * tile, 0 * tile]
    assert (flat(sprite(14, 2, chunks)) == np.hstack(expected)).all()


@pytest.mark.parametrize("layers, number", [
    ([layer("normal")], 1),
    ([layer("Normal Map", flags=0)], 1),
    ([layer("NORMALS", flags=0, kind=GROUP), layer("body", level=1)], 2),
    ([layer("maps", flags=0, kind=GROUP), layer("normal", level=1)], 2),
])
def test_a_layer_named_for_a_role_is_that_map(layers, number):
    albedo, normal = ball(32)
    opaque = np.dstack([normal, albedo[..., 3] * 0 + 255])
    chunks = [layer(), *layers, cel(0, albedo), cel(number, opaque)]
    Path("a.ase").write_bytes(sprite(32, 32, chunks))
    expected = bake(albedo, {"bands": [{"level": 0.3}, {"from": 0.5}]}, normal=normal)
    assert run("a.ase", "-p", "settings.json", "-o", "a.png").stderr == ""
    assert (load("a.png") == expected).all()


def test_the_map_of_a_hidden_part_gives_way_to_a_visible_parts():
    chunks = [layer(), layer("emission", flags=0), layer("hat", flags=0, kind=GROUP),
              layer("emission", level=1), cel(0, dot((0, 0, 0, 255))), cel(1, dot(GREEN)),
              cel(3, dot(RED))]
    assert colors(sprite(1, 1, chunks)) == [GREEN]


def test_only_a_whole_name_is_a_roles_and_never_the_only_layers():
    assert colors(sprite(1, 1, [layer(), layer("eyes normal"), cel(1, dot(RED))])) == [RED]
    assert colors(sprite(1, 1, [layer("normal"), cel(0, dot(RED))])) == [RED]


PARTS = sprite(1, 1, [layer("head", kind=GROUP), layer("eyes", flags=0, level=1), layer("body"),
                      cel(1, dot(BLUE)), cel(2, dot(RED))])


def test_a_layer_is_picked_by_its_name_or_its_path():
    assert colors(PARTS, "--layer", "albedo=eyes") == [BLUE]
    assert colors(PARTS, "--layer", "albedo=head/eyes") == [BLUE]
    assert colors(PARTS, "--layer", "emission=eyes") == [(255, 0, 255, 255)]


def test_an_unknown_layer_lists_those_that_there_are():
    assert '"body", "eyes", "head"' in refusal(PARTS, "--layer", "albedo=body/eyes")


def test_one_frame_can_be_cut_by_a_grid():
    data = sprite(4, 2, [layer(), cel(0, solid(4, 2, RED))])
    assert flat(data, "--grid", "2x2", "--pad", "1").shape == (4, 8, 4)


def test_durations_tags_and_slices_reach_the_atlas():
    first = [layer(), cel(0, solid(8, 8, RED)), ase.tags(("run", 1, 9, 2, 0), ("gone", 7, 9, 0, 0)),
             ase.slice_of("box", (1, 1, 2, 5, 6, 1, 1, 3, 4, 2, 6))]
    data = sprite(8, 8, first, [], [ase.link(0, 0)], durations=[30, 0, 250])
    Path("a.aseprite").write_bytes(data)
    run("a.aseprite", *PLAIN, "-o", "sheet.json")
    atlas = json.loads(Path("sheet.json").read_text())
    assert [frame["duration"] for frame in atlas["frames"].values()] == [30, 70, 250]
    assert [(tag["name"], tag["from"], tag["to"], tag["direction"])
            for tag in atlas["meta"]["frameTags"]] == [("run", 1, 2, "pingpong")]
    assert atlas["meta"]["slices"][0]["keys"] == [{
        "frame": 1, "bounds": {"x": 1, "y": 2, "w": 5, "h": 6},
        "center": {"x": 1, "y": 1, "w": 3, "h": 4}, "pivot": {"x": 2, "y": 6}}]


def test_a_file_that_is_cut_anywhere_is_refused():
    for size in range(6, len(PARTS), 17):
        assert "truncated" in refusal(PARTS[:size])


def many_links():
    size = struct.pack("<HH", 4096, 4096) + zlib.compress(bytes(1 << 24), 1)
    return sprite(1, 1, [layer(), ase.cel_of(0, 2, size)], *[[ase.link(0, 0)]] * 200, bits=8)


@pytest.mark.parametrize("make, cause", [
    (lambda: sprite(65535, 65535, [layer()]), "limit"),
    (lambda: sprite(4096, 4096, *[[]] * 17), "2^28"),
    (lambda: sprite(1, 1, [layer()] * 4097), "4,096"),
    (many_links, "2^31"),
    (lambda: sprite(0, 1, []), "no pixels"),
    (lambda: sprite(1, 1, [], bits=24), "colour mode"),
    (lambda: sprite(1, 1, [layer(mode=19)]), "blend mode (19)"),
    (lambda: sprite(1, 1, [layer(), layer(level=1)]), "inside no group"),
    (lambda: sprite(1, 1, [cel(0, dot(RED))]), "on no layer"),
    (lambda: sprite(1, 1, [layer(), ase.link(0, 0)]), "linked to none"),
    (lambda: sprite(1, 1, [layer(), cel(0, dot(RED)), cel(0, dot(RED))]), "two cels"),
    (lambda: sprite(1, 1, [layer(), ase.cel_of(0, 2, b"\0\x40\0\x40xx")]), "larger than its data"),
    (lambda: sprite(1, 1, [layer(), ase.cel_of(0, 2, b"\1\0\1\0xx")]), "compressed"),
    (lambda: sprite(1, 1, [ase.chunk(0x2018, b"\xff\xff")]), "too short"),
    (lambda: sprite(1, 1, [b"\2\0\0\0\0\0"]), "does not fit"),
    (lambda: sprite(1, 1, [layer(kind=TILEMAP), ase.tilemap(0, [[1]])]), "no tileset"),
    (lambda: sprite(1, 1, [ase.tileset([dot(RED)], flags=1), layer(kind=TILEMAP),
                           ase.tilemap(0, [[1]])]), "another file"),
])
def test_a_bad_file_is_refused_at_once_by_its_cause(make, cause):
    data, start = make(), time.monotonic()
    assert cause in refusal(data)
    assert time.monotonic() - start < 5
