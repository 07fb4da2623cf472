"""The frames of inputs, written as an animation, a grid or a stream."""
import io
import json
import os
import select
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps, ImageSequence
from project import files, records, refusal
from support import CELBAKE, ball, load, run, save, solid

PLAIN = "-s", 'bands=[{"level":1}]', "-s", "normal.missing=flat"


def gray(level, size=8):
    return solid(size, size, (level, level, level, 255))


def played(path):
    """The grey and the duration of each frame."""
    return [(frame.convert("RGBA").getpixel((4, 4))[0], round(frame.info["duration"]))
            for frame in ImageSequence.Iterator(Image.open(path))]


def animation(path, levels, durations):
    Path(path).parent.mkdir(exist_ok=True)
    first, *rest = [Image.fromarray(gray(level)) for level in levels]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
    return path


def tagged_sheet(direction):
    save("sheet.png", np.hstack([gray(level) for level in (10, 20, 30, 40)]))
    Path("sheet.json").write_text(json.dumps({
        "frames": [{"filename": f"f{i}", "frame": {"x": 8 * i, "y": 0, "w": 8, "h": 8},
                    "duration": 50 + 10 * i} for i in range(4)],
        "meta": {"image": "sheet.png",
                 "frameTags": [{"name": "run", "from": 1, "to": 3, "direction": direction}]}}))
    return "sheet.json"


@pytest.mark.parametrize("extension", ["gif", "apng", "webp"])
def test_files_become_frames_in_natural_order(extension):
    for number in 1, 2, 10:
        save(f"frames/walk_{number}.png", gray(number * 10))
    run("frames", *PLAIN, "--fps", 20, "-o", f"walk.{extension}")
    assert played(f"walk.{extension}") == [(10, 50), (20, 50), (100, 50)]


def test_rounding_of_durations_does_not_add_up():
    run(*(save(f"{number}.png", gray(number)) for number in range(12)), *PLAIN, "-o", "a.apng")
    assert sum(duration for _, duration in played("a.apng")) == 1000


@pytest.mark.parametrize("direction, levels", [
    ("forward", [20, 30, 40]), ("reverse", [40, 30, 20]), ("pingpong", [20, 30, 40, 30])])
def test_a_tag_plays_in_its_direction(direction, levels):
    run(tagged_sheet(direction), *PLAIN, "--tag", "run", "-o", "run.gif")
    assert played("run.gif") == [(level, 40 + level) for level in levels]


def test_a_wrong_tag_lists_the_right_ones():
    assert "one of run" in refusal(tagged_sheet("forward"), "--tag", "rnu", "-qo", "run.gif")


def test_steps_are_frames_where_the_output_has_no_step():
    arguments = save("a.png", gray(200)), *PLAIN, "--animate", "bands.0.level=0..1", "--steps", 3
    run(*arguments, "-o", "a.apng")
    assert [level for level, _ in played("a.apng")] == [0, 100, 200]
    run(*arguments, "-o", "grid.png")
    assert load("grid.png")[4::8, 4::8, 0].tolist() == [[0, 100], [200, 0]]


def test_an_animation_goes_to_a_folder_as_a_sheet_with_its_json():
    run(Path(animation("art/a.gif", [10, 20, 30], [40, 50, 60])).parent, *PLAIN, "--pad", 1,
        "-o", "out/")
    assert list(files("out")) == ["a.json", "a.png"]
    frames = json.loads(Path("out/a.json").read_text())["frames"].values()
    assert [(load("out/a.png")[f["frame"]["y"] + 1, f["frame"]["x"] + 1, 0], f["frame"]["w"],
             f["duration"]) for f in frames] == [(10, 10, 40), (20, 10, 50), (30, 10, 60)]


def test_an_animation_stays_one_in_a_folder_of_that_format():
    animation("art/a.gif", [10, 20], [40, 50])
    run("art", *PLAIN, "-s", "output.format=webp", "-o", "out/")
    assert list(files("out")) == ["a.webp"] and played("out/a.webp") == [(10, 40), (20, 50)]


def test_a_frame_of_an_animation_equals_the_frame_alone():
    for number in range(2):
        save(f"f{number}.png", ball(32, (200, 100 * number, 0), 0.3 + 0.1 * number)[0])
    look = "-p", "comic", "--pad", 3, "--zoom", 2, "-s", "output.bleed=0"
    run("f0.png", "f1.png", *look, "-o", "a.apng")
    for number, frame in enumerate(ImageSequence.Iterator(Image.open("a.apng"))):
        alone = load(io.BytesIO(run(f"f{number}.png", *look).stdout))
        assert (np.asarray(frame.convert("RGBA")) == alone).all()


def test_a_chosen_palette_is_one_for_all_inputs():
    run(*(save(f"{number}.png", ball(32, (200, 60 * number, 90))[0]) for number in range(4)),
        "-s", "palette.colors=5", "-o", "all.json")
    page = load("all.png")
    assert len(np.unique(page[page[..., 3] > 0][:, :3], axis=0)) == 5


def test_one_bad_input_writes_no_atlas():
    save("frames/a.png", gray(1))
    Path("frames/b.png").write_text("damaged")
    run("frames", "-o", "walk.json", status=2)
    assert os.listdir() == ["frames"]


def test_each_input_names_the_outputs_that_it_shares():
    lines = records(save("a.png", gray(1)), save("b.png", gray(2)), "-o", "all.json")
    assert [line["outputs"] for line in lines] == [["all.json", "all.png"]] * 2


def encoded(pixels):
    return Path(save("one.png", pixels)).read_bytes()


def test_a_stream_gives_each_image_before_the_next_arrives():
    with subprocess.Popen([CELBAKE, "-", "-p", "cel", "-q"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, bufsize=0) as process:
        for color in (200, 0, 0), (0, 200, 0):
            image = encoded(ball(32, color)[0])
            expected, got = run("-", "-p", "cel", stdin=image).stdout, b""
            process.stdin.write(image)
            while len(got) < len(expected) and select.select([process.stdout], [], [], 60)[0]:
                got += os.read(process.stdout.fileno(), 1 << 16)
            assert got == expected
        process.stdin.close()
    assert process.returncode == 0


def test_a_stream_goes_into_an_animation_but_not_into_one_image():
    stream = encoded(gray(10)) + encoded(gray(20))
    run("-", *PLAIN, "--fps", 10, "-o", "a.gif", stdin=stream)
    assert played("a.gif") == [(10, 100), (20, 100)]
    assert "more than one image" in refusal("-", "-o", "a.png", stdin=stream)


@pytest.mark.parametrize("output, more", [
    ("out/", ()), ("out/", ("--tag", "run")), ("out/", ("-s", "output.format=gif")),
    ("out/all.tres", ()), ("out/{name}.xml", ()), ("out/all.webp", ())])
def test_a_dry_run_names_every_output(output, more):
    inputs = [tagged_sheet("forward")]
    if "--tag" not in more:
        inputs.append(animation("art/a.gif", [10, 20], [40, 50]))
    planned = records(*inputs, *more, "-o", output, "--dry-run")
    assert not Path("out").exists()
    done = records(*inputs, *more, "-o", output)
    assert [line["outputs"] for line in planned] == [line["outputs"] for line in done]
    assert {path for line in done for path in line["outputs"]} == {
        f"out/{name}" for name in files("out")}


def test_a_dry_run_refuses_what_the_run_would():
    assert "one of run" in refusal(tagged_sheet("forward"), "--tag", "x", "-qo", "a.gif",
                                   "--dry-run")
    save("mine.png", gray(1))
    assert "mine.png: exists" in refusal("sheet.json", "-qo", "mine.xml", "--dry-run")


def test_a_shared_output_that_fails_has_a_line_with_the_error():
    lines = records(save("a.png", gray(1)), save("b.png", gray(2)), "--tag", "x", "-o", "all.gif",
                    status=2)
    assert "no named animation" in lines[0]["error"]


def test_a_fast_gif_drops_frames_and_keeps_its_length():
    result = run(*(save(f"{number}.png", gray(number)) for number in range(30)), *PLAIN,
                 "--fps", 60, "-o", "a.gif")
    levels, durations = zip(*played("a.gif"))
    assert durations == (20,) * 25 and "a.gif: a GIF shows" in result.stderr
    assert all(abs(level / 60 - shown / 50) < 0.02 for shown, level in enumerate(levels))


def test_a_long_frame_after_short_ones_is_kept_in_a_gif():
    run(animation("a.webp", [0, 100, 200, 255], [5, 5, 500, 30]), *PLAIN, "-o", "a.gif")
    assert [duration for _, duration in played("a.gif")] == [20, 490, 30]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_webp_is_turned_upright(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    pixels = np.random.default_rng(1).integers(0, 256, (20, 5, 3), np.uint8)
    Image.fromarray(pixels).save("a.webp", lossless=True, exif=exif)
    run("a.webp", *PLAIN, "-o", "out.png")
    assert np.array_equal(load("out.png")[..., :3], ImageOps.exif_transpose(Image.open("a.webp")))


def test_a_map_has_as_many_frames_as_its_animation():
    animation("a.gif", [10, 20, 30, 40], 50)
    save("a_n.png", ball(8)[1])
    assert "a_n.png: has 1 frame, but a.gif has 4" in refusal("a.gif", "-o", "out.gif")
    animation("three.gif", [10, 20, 30], 50)
    assert "has 3 frames" in refusal("a.gif", "--map=normal=three.gif", "-o", "out.gif")
    save("a_n.png", np.tile(ball(8)[1], (2, 2, 1)))
    assert "the grid is not used" in run("a.gif", "--grid=4x4", "-o", "out.gif").stderr


def test_a_format_that_is_not_written_gets_those_that_are():
    assert refusal(save("a.png", gray(1)), "-o", "a.tga").endswith(
        "name it .png, .jpg, .apng, .gif, .webp or .pam")
