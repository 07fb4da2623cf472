"""Each allocation and each write of a small run fails in turn.

Of a run with many, a seeded sample is taken, unless CELBAKE_EVERY_FAULT is set."""
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from bench.renders import BALLS, manifest_of
from exr_support import shot, still_life
from image_support import UNLIT, encoded, moving_frames
from project import atlas, files, noisy_pair, pair, sprites
from support import CELBAKE, ROOT, load, save, solid
from tuner_support import Tuner

pytestmark = pytest.mark.skipif(bool(os.environ.get("CELBAKE_SANITIZED")),
                                reason="a sanitizer has its own malloc")

RUNS = {
    "folder": "art -p look.json --base . -j1 -o out/ --depfile out/d",
    "atlas": "s.json --pad 1 -j1 -o out/",
    "packed": "tags.json -j1 -o out/new.xml",
    "interlocked": "tags.json -j1 -o out/",
    "steps": "--files-from list --animate rim.intensity=0..1 --steps 2 -j1 -o out/{step}.jpg",
    "exr": "shot.exr -p look.json -s lines.0.source=material -j1 -o out/",
    "pixel": "a.aseprite -p pixel --shrink 2 --zoom 2 -s palette.colors=4 -j1 -o out/a.png",
    "collected": "art/a.png a.gif b.9.png -s palette.colors=4 -j1 -o out/all.atlas",
    "animation": "art/a.png a.gif -j1 -o out/all.gif",
    "described": "a.gif --pad 1 -j1 -o out/",
    "tag": "tags.json --tag x -j1 -o out/",
    "rules": "art/a.png art/sub/b.jpg -p rules.json -j1 -o out/",
    "threads": "large.png -j3 -o out/",
    "gallery": "gallery pma.atlas --vary preset=look.json -j1 -o out/page.html",
    "diff": "diff before after --update -j1 -o out/pictures --report out/page.html",
}
RULES = """{"extends": "cel", "rules": [{"files": "art/sub/**", "extends": "pixel"},
                                      {"art": "drawn", "bands": {"0": {"level": 0.5}}}]}"""
FAULTS = [("FAIL_ALLOCATION", "memory"), ("FAIL_WRITE", "No space left")]
MOST_TURNS = 120


def turns(count):
    if os.environ.get("CELBAKE_EVERY_FAULT") or count <= MOST_TURNS:
        return range(1, count + 1)
    return sorted(random.Random(count).sample(range(1, count + 1), MOST_TURNS))


def run_with(injector, arguments, stdin=b"", **fault):
    """Return the result, and the injector's counts of allocations, writes and live blocks."""
    Path("report").write_text("")
    result = subprocess.run(
        [CELBAKE, *arguments], input=stdin, capture_output=True, timeout=60,
        env={"LD_PRELOAD": str(injector), "FAULT_REPORT": "report", **fault})
    result.stderr = result.stderr.decode()
    return result, [int(count) for count in Path("report").read_text().split()]


def two_frames(kind):
    first, second = (Image.fromarray(frame[:9, :12, :3]) for frame in moving_frames(2))
    options = {} if kind == "PPM" else {"save_all": True, "append_images": [second]}
    return encoded(first, kind, **options)


@pytest.fixture(scope="session")
def injector(tmp_path_factory):
    library = tmp_path_factory.mktemp("faults") / "inject.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                    ROOT / "tests/faults/inject.c"], check=True)
    return library


def attempt(injector, arguments, old, **fault):
    """Run over the old outputs. Return the result, the outputs, and the injector's counts."""
    shutil.rmtree("out", ignore_errors=True)
    for name in (name for name in old if not name.startswith("../")):
        Path("out", name).parent.mkdir(parents=True, exist_ok=True)
        Path("out", name).write_text("")
    shutil.rmtree("before", ignore_errors=True)
    shutil.copytree("approved", "before")
    result, counts = run_with(injector, [*arguments.split(), "-q"], **fault)
    updated = {f"../before/{path}": data for path, data in files("before").items()}
    return result, files("out") | updated, counts


@pytest.mark.parametrize("variable, cause", FAULTS)
@pytest.mark.parametrize("name", RUNS)
def test_each_failure_in_turn(injector, name, variable, cause, record_property):
    pair("art/a")
    shutil.copy(ROOT / "tests/fuzz/corpus/aseprite/tiles.aseprite", "a.aseprite")
    sprites("art/a_e.png", "art/sub/b.jpg", "b.9.png")
    Path("a.gif").write_bytes(two_frames("GIF"))
    Path("rules.json").write_text(RULES)
    atlas("s.json", "s0", "s1")
    noisy_pair("large", 400)
    shot(still_life(size=(32, 24)), attributes=manifest_of(BALLS))
    Path("pma.atlas").write_text("S0.PNG\npma:true\nf\nbounds:0,0,16,16\n")
    Path("tags.json").write_text(
        '{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 17, "h": 16}}, "b": {"frame": {"x": 15, '
        '"y": 0, "w": 17, "h": 16}}}, "animations": {"x": ["b", "b"]}, '
        '"meta": {"image": "s0.png", "related_multi_packs": ["s.json"]}}')
    atlas("approved/s.json", "s")
    shutil.copytree("approved", "after")
    save("after/s.png", solid(32, 16, (1, 2, 3)))
    sprites("after/new.png")
    Path("after/s.json").write_text(Path("approved/s.json").read_text().replace(",", ",\n"))
    Path("list").write_text("art/a.png\n")
    Path("look.json").write_text('{"outline": {"width": 1}, "lines": [{}], "halftone": [{}]}')
    result, new, (allocations, writes, live_blocks) = attempt(injector, RUNS[name], [])
    assert result.returncode == 0, result.stderr
    before = {f"../before/{path}": data for path, data in files("approved").items()}
    old = [path for path in new if "sub/" not in path and path != "../before/new.png"]
    count = allocations if variable == "FAIL_ALLOCATION" else writes
    record_property("faults", len(turns(count)))
    failures = 0
    for turn in turns(count):
        result, outputs, counts = attempt(injector, RUNS[name], old, **{variable: str(turn)})
        assert result.returncode in (0, 2), (turn, result.stderr)
        if result.returncode == 0:  # such as a buffer that the C library can do without
            assert outputs == new, turn
        else:
            failures += 1
            assert cause in result.stderr or "start threads" in result.stderr, (turn, result.stderr)
            if name == "diff" and outputs["page.html"].endswith(b"</html>\n"):
                outputs["page.html"] = new["page.html"]  # a whole report, which tells of the error
            if b".celbake-run-failed" in outputs.get("d", b""):
                outputs["d"] = new["d"]  # a whole depfile, which keeps the target out of date
            assert all(data in (before.get(path, b""), new.get(path))
                       for path, data in outputs.items()), turn
            assert outputs.keys() >= set(old), turn
        assert name == "threads" or counts[2] <= live_blocks, f"a leak at turn {turn}"
    assert failures > len(turns(count)) / 2


@pytest.mark.parametrize("kind, output", [
    ("GIF", "out.gif"), ("PNG", "out.apng"), ("WEBP", "out.png"), ("PPM", "out.webp")])
def test_each_allocation_of_a_format_in_turn(injector, kind, output):
    """The WebP is lossy and opaque: when the lossless decoder of Debian's libwebp 1.2.4 cannot
    allocate a further Huffman table, it crashes in its own clean-up."""
    Path("art").write_bytes(two_frames(kind))

    def bake(**fault):
        return run_with(injector, ["art", *UNLIT, "-q", "-j1", "-o", output], **fault)

    _, (allocations, _, live_blocks) = bake()
    expected = load(output)
    os.remove(output)
    for turn in turns(allocations):
        result, counts = bake(FAIL_ALLOCATION=str(turn))
        if result.returncode == 0:
            assert (load(output) == expected).all(), turn
            os.remove(output)
        else:
            assert result.returncode == 2 and "memory" in result.stderr, (turn, result.stderr)
            assert not Path(output).exists(), turn
        assert counts[2] <= live_blocks, f"a leak at turn {turn}"


@pytest.mark.parametrize("arguments", [
    "- -p rules.json -j1 -q", "- -s output.format=gif -j1 -q", "presets -p rules.json",
    "presets -p rules.json -s ink.weight=2 --changes", "a.gif -j1 -q --dry-run --json -o a.tres"])
def test_each_allocation_for_standard_output_in_turn(injector, arguments):
    Path("rules.json").write_text(RULES)
    Path("a.gif").write_bytes(two_frames("GIF"))
    sprites("first.png")
    stream = Path("first.png").read_bytes() + two_frames("PPM")
    whole, (allocations, _, live_blocks) = run_with(injector, arguments.split(), stream)
    assert whole.returncode == 0 and whole.stdout, whole.stderr
    for turn in turns(allocations):
        result, counts = run_with(injector, arguments.split(), stream, FAIL_ALLOCATION=str(turn))
        if result.returncode == 0:
            assert result.stdout == whole.stdout, turn
        else:
            assert result.returncode == 2 and "memory" in result.stderr, (turn, result.stderr)
        assert counts[2] <= live_blocks, f"a leak at turn {turn}"


@pytest.mark.parametrize("variable, cause", FAULTS)
def test_a_sync_after_a_failed_one_mirrors_the_inputs(injector, variable, cause):
    def sync(**fault):
        return run_with(injector, "art --sync -j1 -q -o out/".split(), **fault)

    def start_over():
        shutil.rmtree("out")
        shutil.copytree("earlier", "out")

    def outputs():
        return {path: data for path, data in files("out").items() if path != ".celbake-sync"}

    sprites("art/same.png", "art/changed.png", "art/sub/gone.png")
    sync()
    shutil.copytree("out", "earlier")
    shutil.rmtree("art/sub")
    sprites("art/changed.png", size=8)
    Path("art/new.gif").write_bytes(two_frames("GIF"))
    start_over()
    _, (allocations, writes, live_blocks) = sync()
    mirror = outputs()
    assert list(mirror) == ["changed.png", "new.json", "new.png", "same.png"]
    for turn in turns(allocations if variable == "FAIL_ALLOCATION" else writes):
        start_over()
        result, counts = sync(**{variable: str(turn)})
        assert counts[2] <= live_blocks, f"a leak at turn {turn}"
        if result.returncode != 0:
            assert result.returncode == 2 and cause in result.stderr, (turn, result.stderr)
            assert outputs()["same.png"] == mirror["same.png"], turn
            result, _ = sync()
        assert result.returncode == 0 and outputs() == mirror, (turn, result.stderr)


def tune_and_save(injector, **fault):
    """Returns the injector's count of allocations. Whatever fails, the next try works."""
    look = '{"extends": "../base.json", "outline": {"width": 1}}'
    Path("out/look.json").unlink(missing_ok=True)
    env = {"LD_PRELOAD": str(injector), "FAULT_REPORT": "report", **fault}
    with Tuner("art/a.png", "-p", "base.json", "-o", "out/look.json", "-j1", env=env) as tuner:
        for route in "start", "picture", "status", "save":
            try:
                status, _ = tuner.request("POST", tuner.root + route, look)
            except ConnectionError:
                status = tuner.connection.close()
            if status != 200:
                tuner.post(route, look)
    assert files("out") == {"look.json": look.encode()}
    return int(Path("report").read_text().split()[0])


def test_the_tuner_outlives_a_failed_allocation(injector):
    pair("art/a")
    Path("out").mkdir()
    Path("base.json").write_text("{}")
    count = tune_and_save(injector)
    for turn in range(count, count // 8, -37):
        tune_and_save(injector, FAIL_ALLOCATION=str(turn))
