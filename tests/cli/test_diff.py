"""celbake diff on two images: what counts as a difference, and how it is told."""
import io
import json
import os
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support import has_cpu_path, load, run, save, solid

CHANGED, TOLERATED, UNMATCHED = (255, 45, 85, 255), (190, 150, 40, 255), (50, 130, 255, 255)


def noise(width, height, seed=1):
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 4))
    pixels[..., 3] |= 1
    return pixels


def save_deep(path, pixels):
    """Write 16-bit RGBA, which PIL cannot."""
    def chunk(kind, body):
        checksum = zlib.crc32(kind + body)
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", checksum)

    height, width = pixels.shape[:2]
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in pixels)
    header = struct.pack(">IIBBBBB", width, height, 16, 6, 0, 0, 0)
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
                           + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
    return path


def diff(*arguments, status=1, **options):
    return json.loads(run("diff", "--json", *arguments, status=status, **options).stdout)


def diff_pixels(expected, actual, *arguments, **options):
    return diff(save("a.png", expected), save("b.png", actual), *arguments, **options)


def changed(pixels, *places, by=10):
    pixels = np.array(pixels, int)
    for x, y in places:
        pixels[y, x, 0] += by if pixels[y, x, 0] < 128 else -by
    return pixels


def marked(path, color):
    return (load(path) == color).all(axis=2)


def test_equal_pixels_pass_in_silence_whatever_the_encoding():
    grey = np.arange(48, dtype=np.uint8).reshape(6, 8) * 5
    save("grey.png", grey)
    save("deep.png", grey.astype(np.uint16) * 257)
    Image.fromarray(grey).convert("RGBA").save("rgba.png", compress_level=0)
    Image.fromarray(grey).convert("P").save("indexed.png")
    for other in "grey.png", "deep.png", "rgba.png", "indexed.png":
        result = run("diff", "grey.png", other)
        assert (result.stdout, result.stderr) == (b"", "")


def test_the_line_gives_count_largest_difference_and_box():
    art = solid(20, 10, (100, 100, 100, 255))
    save("a.png", art), save("b.png", changed(changed(art, (3, 2)), (14, 7), by=40))
    assert run("diff", "a.png", "b.png", status=1).stdout == (
        b"b.png: 2 pixels differ (1.00%), by up to 40, within 12x6 at 3,2\n")
    assert run("diff", "-q", "a.png", "b.png", status=1).stdout == b""


@pytest.mark.parametrize("value", [0, 255])
def test_a_change_in_alpha_alone_is_seen(value):
    art = solid(4, 4, (value, value, value, 255))
    faded = art.copy()
    faded[1, 1, 3] = 128
    found = diff_pixels(art, faded)
    assert (found["status"], found["pixels"], found["largest"]) == ("changed", 1, 127)


def test_what_is_hidden_counts_only_when_exact():
    black, green = solid(3, 2, (0, 0, 0, 0)), solid(3, 2, (0, 255, 0, 0))
    assert diff_pixels(black, green, status=0)["largest"] == 0
    assert diff_pixels(black, green, "--exact")["pixels"] == 6


@pytest.mark.parametrize("cpu", ["baseline", "avx2", "avx512"])
@pytest.mark.parametrize("deep", [False, True])
@pytest.mark.parametrize("width, height", [(1, 1), (67, 5), (701, 300)])
def test_measures_and_picture_agree_with_numpy(cpu, deep, width, height):
    random, step = np.random.default_rng(width), 257 if deep else 1
    if not has_cpu_path(cpu):
        pytest.skip(f"this machine has no {cpu}")
    a = noise(width, height) * step
    a[random.random((height, width)) < 0.2, 3] = 0
    b = a + random.integers(-9 * step, 9 * step, a.shape) * (random.random(a.shape) < 0.02)
    b = b.clip(0, 255 * step)
    a[-1, -1, 3], b[-1, -1, 3] = 0, 9 * step
    gap = abs(a - b).max(axis=2) * ((a[..., 3] > 0) | (b[..., 3] > 0))
    rows, columns = np.nonzero(gap > 4 * step)
    write = save_deep if deep else save
    found = diff(write("a.png", a), write("b.png", b), "--tolerance=4", "-o", "d.png", "-j3",
                 env={"CELBAKE_CPU": cpu})
    assert (found["pixels"], found["largest"]) == (len(rows), pytest.approx(gap.max() / step, 1e-5))
    assert found["box"] == {"x": columns.min(), "y": rows.min(), "width": np.ptp(columns) + 1,
                            "height": np.ptp(rows) + 1}
    assert (marked("d.png", CHANGED) == (gap > 4 * step)).all()
    assert (marked("d.png", TOLERATED) == ((gap > 0) & (gap <= 4 * step))).all()


def test_sixteen_bits_are_compared_in_full():
    save("a.png", np.full((2, 2), 128, np.uint8))
    save("b.png", np.full((2, 2), 128 * 257 + 1, np.uint16))
    assert diff("a.png", "b.png")["largest"] == pytest.approx(1 / 257, 1e-4)
    assert diff("a.png", "b.png", "--tolerance=1", status=0)["pixels"] == 0


@pytest.mark.parametrize("option, status", [
    ("--tolerance=10", 0), ("--tolerance=9", 1), ("--max-pixels=7", 0), ("--max-pixels=6", 1),
    ("--max-pixels=0.7%", 0), ("--max-pixels=0.69%", 1)])
def test_allowances_include_their_limit(option, status):
    art = noise(100, 10)
    found = diff_pixels(art, changed(art, *[(x, 1) for x in range(7)]), option, status=status)
    assert found["status"] == ["same", "changed"][status]


@pytest.mark.parametrize("text", ["", "-1", "1.5", "nan", "1e3", "101%", "%", "5%%", "0x10"])
def test_a_wrong_allowance_is_refused(text):
    save("a.png", noise(2, 2))
    assert "--max-pixels" in run("diff", "a.png", "a.png", "--max-pixels", text, status=2).stderr


@pytest.mark.parametrize("flip", [1, -1])
def test_another_size_is_a_difference_that_no_allowance_covers(flip):
    art = noise(300, 400)
    found = diff_pixels(*[art[:50], art[:, :200]][::flip], "--max-pixels=100%", "-o", "d.png")
    assert [found["expected_size"], found["actual_size"]][::flip] == [[300, 50], [200, 400]]
    assert (found["status"], found["pixels"]) == ("resized", None)
    assert marked("d.png", UNMATCHED).sum() == 100 * 50 + 200 * 350
    assert not marked("d.png", CHANGED).any()


def test_one_pixel_of_a_large_sheet_is_easy_to_find():
    art = solid(1024, 64, (90, 90, 90, 255))
    diff_pixels(art, changed(art, (500, 20)), "-o", "d.png")
    picture = load("d.png")
    assert np.argwhere(marked("d.png", CHANGED)).tolist() == [[20, 500]]
    assert (picture[..., 0] > picture[..., 1] + 40).sum() == 16 * 16
    diff_pixels(art, changed(art, *[(x, 20) for x in range(1024)]), "-o", "d.png")
    assert (load("d.png")[..., 0] > load("d.png")[..., 1] + 40).sum() == 1024


def test_the_picture_of_an_earlier_run_does_not_stay():
    art = noise(8, 8)
    diff_pixels(art, changed(art, (1, 1)), "-o", "d.png")
    diff_pixels(art, art, "-o", "d.png", status=0)
    assert not marked("d.png", CHANGED).any()


def test_pipes_in_and_out():
    art = noise(9, 9)
    piped = Path(save("b.png", changed(art, (4, 5)))).read_bytes()
    result = run("diff", save("a.png", art), "-", "-o", "-", stdin=piped, status=1)
    assert np.argwhere(marked(io.BytesIO(result.stdout), CHANGED)).tolist() == [[5, 4]]
    assert result.stderr.startswith("standard input: 1 pixel differs")
    run("diff", "a.png", "-", "--update", "--report=page.html", stdin=piped)
    assert Path("a.png").read_bytes() == piped


@pytest.mark.parametrize("grid", [["--grid=10x8"], ["--cells=3x2"], ["-p", "grid.json"]])
def test_grid_frames_are_named(grid):
    Path("grid.json").write_text('{"frames": {"grid": "10x8"}}')
    art = noise(30, 16)
    found = diff_pixels(art, changed(art, (9, 7), (10, 7), (19, 0), (29, 15)), *grid)
    assert [(frame["index"], frame["pixels"]) for frame in found["frames"]] == [
        (0, 1), (1, 2), (5, 1)]
    assert b"  frame 1: 2 pixels\n" in run("diff", "a.png", "b.png", *grid, status=1).stdout


def test_a_long_list_of_frames_is_cut_short():
    art = noise(13, 1)
    save("a.png", art), save("b.png", changed(art, *[(x, 0) for x in range(13)]))
    lines = run("diff", "a.png", "b.png", "--grid=1x1", status=1).stdout.decode().splitlines()
    assert lines[10:] == ["  frame 9: 1 pixel", "  and 3 more; --json lists every frame"]


def test_many_frames_are_each_counted():
    art = noise(600, 500)
    mask = np.random.default_rng(2).random((500, 600)) < 0.01
    found = diff_pixels(art, changed(art, *np.argwhere(mask)[:, ::-1]), "--grid=2x2")
    counts = mask.reshape(250, 2, 300, 2).sum(axis=(1, 3)).ravel()
    assert {frame["index"]: frame["pixels"] for frame in found["frames"]} == {
        index: counts[index] for index in np.flatnonzero(counts)}


def test_atlas_frames_are_named_from_the_file_given_or_the_one_beside():
    frames = {"low": {"frame": {"x": 0, "y": 6, "w": 4, "h": 4}},
              "turned": {"frame": {"x": 5, "y": 0, "w": 9, "h": 2}, "rotated": True}}
    Path("b.json").write_text(json.dumps({"frames": frames, "meta": {"image": "b.png"}}))
    art = noise(16, 10)
    after = changed(art, (6, 8), (12, 1))
    for options in [], ["--atlas=b.json"]:
        found = diff_pixels(art, after, *options)
        assert found["pixels"] == 2
        assert found["frames"] == [{"index": 1, "name": "turned", "pixels": 1}]
    assert diff_pixels(art, after, "--atlas=none")["frames"] == []


def test_a_grid_that_does_not_fit_is_an_error():
    save("a.png", noise(10, 10))
    assert "10x10" in run("diff", "a.png", "a.png", "--grid=30x30", status=2).stderr


@pytest.mark.parametrize("names", [
    ("bad", "good"), ("good", "bad"), ("bad", "twin"), ("bad", "small")])
def test_a_corrupt_image_is_an_error_even_beside_its_twin(names):
    whole = Path(save("good.png", noise(200, 200))).read_bytes()
    save("small.png", noise(2, 2))
    for name in "bad.png", "twin.png":
        Path(name).write_bytes(whole[:-2000])
    result = run("diff", *(f"{name}.png" for name in names), "-o", "d.png", status=2)
    assert "bad.png: truncated" in result.stderr
    assert not Path("d.png").exists()


@pytest.mark.parametrize("arguments, words", [
    (["a.png", "b.png", "-o", "a.png"], "a.png: would overwrite"),
    (["a.png", "b.png", "-o", "."], "b.png: would overwrite"),
    (["a.png", "b.png", "--report", "link.html"], "link.html: would overwrite"),
    (["a.png", "b.png", "-o", "x", "--report", "./x"], "both --report and -o; rename one"),
    (["new.png", "b.png", "--update", "-o", "new.png"], "written for both"),
    (["a.png", "b.png", "-o", "d.jpg"], "end its name in .png"),
    (["a.png", "b.png", "-o", "-", "--json"], "standard output"),
    (["a.png", "b.png", "--prune"], "add --update"),
    (["-", "b.png", "--update"], "cannot be updated"),
    (["-", "-"], "standard input"),
    (["a.png", "."], "two files or two folders"),
    (["none.png", "b.png"], "none.png: does not exist; check the path, or create it with --update"),
    (["a.png", "none.png", "--update"], "none.png: cannot open"),
])
def test_refusals_leave_every_file_as_it_was(arguments, words):
    save("a.png", noise(4, 4)), save("b.png", noise(4, 4, seed=2))
    os.symlink("b.png", "link.html")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert words in run("diff", *arguments, status=2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
