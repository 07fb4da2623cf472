"""Each allocation and each write of a small run fails in turn."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from project import atlas, files, noisy_pair, pair, sprites
from support import CELBAKE, ROOT

pytestmark = pytest.mark.skipif(bool(os.environ.get("CELBAKE_SANITIZED")),
                                reason="a sanitizer has its own malloc")

RUNS = {
    "folder": "art -p look.json --base . -j1 -o out/ --depfile out/d",
    "atlas": "s.json --pad 1 -j1 -o out/",
    "steps": "--files-from list --animate rim.intensity=0..1 --steps 2 -j1 -o out/{step}.jpg",
    "threads": "large.png -j3 -o out/",
}


@pytest.fixture(scope="session")
def injector(tmp_path_factory):
    library = tmp_path_factory.mktemp("faults") / "inject.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", library,
                    ROOT / "tests/faults/inject.c"], check=True)
    return library


def attempt(injector, arguments, old, **fault):
    """Run over the old outputs. Return the result, the outputs, and the injector's counts."""
    shutil.rmtree("out", ignore_errors=True)
    for name in old:
        Path("out", name).parent.mkdir(parents=True, exist_ok=True)
        Path("out", name).write_text("old")
    Path("report").write_text("")
    result = subprocess.run(
        [CELBAKE, "-q", *arguments.split()], capture_output=True, text=True, timeout=60,
        env={"LD_PRELOAD": str(injector), "FAULT_REPORT": "report", **fault})
    return result, files("out"), [int(count) for count in Path("report").read_text().split()]


@pytest.mark.parametrize("variable, cause", [
    ("FAIL_ALLOCATION", "memory"), ("FAIL_WRITE", "No space left")])
@pytest.mark.parametrize("name", RUNS)
def test_each_failure_in_turn(injector, name, variable, cause, record_property):
    pair("art/a")
    sprites("art/a_e.png", "art/sub/b.jpg")
    atlas("s.json", "s0", "s1")
    noisy_pair("large", 400)
    Path("list").write_text("art/a.png\n")
    Path("look.json").write_text('{"outline": {"width": 1}, "lines": [{}], "halftone": [{}]}')
    result, new, (allocations, writes, live_blocks) = attempt(injector, RUNS[name], [])
    assert result.returncode == 0, result.stderr
    old = [path for path in new if "sub/" not in path]
    count = allocations if variable == "FAIL_ALLOCATION" else writes
    record_property("faults", count)
    failures = 0
    for turn in range(1, count + 1):
        result, outputs, counts = attempt(injector, RUNS[name], old, **{variable: str(turn)})
        assert result.returncode in (0, 2), (turn, result.stderr)
        if result.returncode == 0:  # such as a buffer that the C library can do without
            assert outputs == new, turn
        else:
            failures += 1
            assert cause in result.stderr or "start threads" in result.stderr, (turn, result.stderr)
            assert all(data in (b"old", new.get(path)) for path, data in outputs.items()), turn
            assert outputs.keys() >= set(old), turn
        assert name == "threads" or counts[2] <= live_blocks, f"a leak at turn {turn}"
    assert failures > count / 2
