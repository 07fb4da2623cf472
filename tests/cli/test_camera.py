"""Finding the camera of a render, and saying so where it cannot be found."""
import numpy as np
import pytest

from bench.renders import BALLS, FLOOR, Camera, Thing
from exr_support import baked, degrees_off, normals_read, shot, still_life
from project import refusal

WALL = Thing("wall", (0.5, 0.5, 0.5), (0, 3, 0), normal=(0, -1, 0))
SIDE_WALL = Thing("side wall", (0.5, 0.5, 0.5), (-2, 0, 0), normal=(1, 0, 0))


def error_of(camera, passes, *arguments, **options):
    """The worst normal's error in degrees, 0.4 of them a PNG's rounding; and the notes."""
    found, notes = normals_read(shot(passes, **options), *arguments)
    return degrees_off(found, passes["Normal"] @ camera.world_to_view().T).max(), notes


@pytest.mark.parametrize("things", [BALLS, (*BALLS, FLOOR)], ids=["alone", "on a floor"])
@pytest.mark.parametrize("camera", [
    Camera(), Camera(scale=6.3), Camera((63, 11.5, -145.8)), Camera((0, 0, 32)),
    Camera((40, 180, 10)), Camera((20, 90, 0)), Camera(lens=13, distance=3),
    Camera(lens=800, distance=130), Camera((88, 0, 12.4), lens=28, shift=(0.12, -0.2)),
], ids=str)
def test_any_camera_is_found(camera, things):
    if camera.world_to_view()[2, 2] < 0.01:
        things = BALLS  # the floor would hide them
    error, notes = error_of(camera, still_life(camera, things, (160, 120)))
    assert error < 0.6 and notes == ""


@pytest.mark.parametrize("things", [(FLOOR, WALL), (FLOOR, WALL, SIDE_WALL)])
def test_flat_walls_are_enough(things):
    camera = Camera((71.2, 0, 33.3), lens=31)
    error, notes = error_of(camera, still_life(camera, things, (72, 128)))
    assert error < 0.6 and notes == ""


@pytest.mark.parametrize("shift", [0, -0.1])
def test_a_level_camera_needs_two_walls_and_says_so_with_one(shift):
    camera = Camera((90, 0, 33.3), lens=31, shift=(0, shift))
    error, notes = error_of(camera, still_life(camera, (FLOOR, WALL, SIDE_WALL)))
    assert error < 0.6 and notes == ""
    passes = still_life(camera, (FLOOR, WALL))
    assert "state camera.rotation" in error_of(camera, passes)[1]
    error, notes = error_of(camera, passes, "-s", "camera.fov=60.28")
    assert error < 0.6 and notes == ""


def test_bumps_in_the_normals_do_not_mislead():
    passes = still_life(size=(200, 150))
    passes["Normal"] += np.random.default_rng(1).normal(0, 0.08, passes["Normal"].shape)
    passes["Normal"] /= np.linalg.norm(passes["Normal"], axis=2, keepdims=True)
    error, notes = error_of(Camera(), passes)
    assert error < 1.6 and notes == ""


@pytest.mark.parametrize("bumps", [0, 0.05])
def test_one_wall_cannot_tell_and_says_so(bumps):
    camera = Camera((80, 0, 35), lens=30)
    passes = still_life(camera, [WALL])
    passes["Normal"] += np.random.default_rng(1).normal(0, bumps, passes["Normal"].shape)
    assert "state camera.rotation" in error_of(camera, passes)[1]
    error, notes = error_of(camera, passes, "-s", "camera.rotation=[80,0,35]")
    assert error < 0.6 and notes == ""
    assert error_of(camera, passes, "-s", "camera.fov=61.93")[0] < 1.6


def test_a_speck_cannot_tell_and_an_empty_frame_need_not():
    speck = Thing("speck", (1, 1, 1), (0, 0, 0), 0.15)
    assert "camera.rotation" in baked(shot(still_life(things=[speck])))[1]
    pixels, notes = baked(shot(still_life(things=[])), "-p", "cel", "-s", "fog.strength=1")
    assert not pixels.any() and notes == ""


def test_passes_that_do_not_belong_together_are_not_lit_in_silence():
    passes = still_life(things=[Thing("ball", (1, 1, 1), (0, 0, 0), 4.5)])
    y, x = np.mgrid[:72, :96]
    passes["Depth"][..., 0] = 9 + 0.3 * np.sin(x / 2) * np.sin(y / 2)
    assert "state camera.rotation" in baked(shot(passes))[1]


def test_a_stated_rotation_wins_but_is_checked():
    stated = Camera((20, 0, 130))
    error, notes = error_of(stated, still_life(), "-s", "camera.rotation=[20,0,130]")
    assert error < 0.6 and "check camera.rotation" in notes


def test_without_depth_the_message_names_the_pass_and_the_setting():
    passes = still_life(without=["Depth"])
    message = refusal(shot(passes), "-o", "a.png")
    assert "Z pass" in message and "camera.rotation" in message
    assert error_of(Camera(), passes, "-s", "camera.rotation=[68.3,0,23.7]")[0] < 0.6
    assert "generated" in baked("shot.exr", "-n", "none")[1]


@pytest.mark.parametrize("forward", [1, -1])
@pytest.mark.parametrize("transposed", [False, True])
def test_a_matrix_in_the_header_is_used(forward, transposed):
    matrix = np.identity(4)
    matrix[:3, :3], matrix[3, 2] = Camera().world_to_view().T, -9
    matrix[:, 2] *= -forward
    error, notes = error_of(Camera(), still_life(without=["Depth"]),
                            attributes={"worldToCamera": matrix.T if transposed else matrix})
    assert error < 0.6 and notes == ""


@pytest.mark.parametrize("camera", [Camera(), Camera((63.559, 0, 46.692), lens=43.3)], ids=str)
def test_what_stands_still_does_not_flicker(camera):
    frames = []
    for step in range(4):
        walker = Thing("walker", (1, 1, 1), (0.4 * step - 0.3, -1.5, -0.6), 0.4)
        passes = still_life(camera, (*BALLS, FLOOR, walker), (160, 120))
        frames.append(baked(shot(passes), "-p", "cel")[0][:55])
    assert np.ptp(frames, axis=0).max() <= 2


def test_a_real_walk_keeps_one_camera(real):
    true = ("-s", "camera.rotation=[75,0,55]")
    for path in sorted(real.glob("renders/walk/*.exr")):
        assert (normals_read(path)[0] == normals_read(path, *true)[0]).all(), path.name
