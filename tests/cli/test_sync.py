"""--sync leaves the output folder as a fresh bake would, and does no more than that takes."""
import json
import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image
from project import atlas, files, normals, pair, records, refusal, sprites
from support import CELBAKE, ball, run, save

SYNC = "art", "-p", "look.json", "--sync", "-o", "out/"


@pytest.fixture(autouse=True)
def look(in_empty_folder):
    Path("look.json").write_text('{"extends": "cel"}')


def baked(*more):
    """The stems that a run bakes."""
    return [Path(line["input"]).stem for line in records(*SYNC, *more)]


def assert_as_fresh(*more):
    shutil.rmtree("fresh", ignore_errors=True)
    run("art", "-p", "look.json", *more, "-o", "fresh/")
    mirrored = files("out")
    del mirrored[".celbake-sync"]
    assert mirrored == files("fresh")


def settle():
    """Until files are older than a tick of the clock, their stamps alone are not trusted."""
    time.sleep(0.03)
    run(*SYNC)


def test_only_what_would_differ_is_baked():
    pair("art/a", "art/sub/b")
    assert baked() == ["a", "b"]
    settle()
    before = os.stat("out/a.png")
    assert baked() == []
    os.utime("art/a.png")
    assert baked() == []
    normals("art/sub/b_n.png", size=32)
    assert baked() == ["b"]
    save("art/sub/b_depth.png", ball(16)[1][..., 0])
    assert baked() == ["b"]
    Path("look.json").write_text(
        '{"extends": "cel", "rules": [{"files": "b*", "outline": {"width": 3}}]}')
    assert baked() == ["b"]
    assert os.stat("out/a.png").st_ctime_ns == before.st_ctime_ns
    assert baked("-s", "outline.color=#f00") == ["a", "b"]


def test_an_older_file_of_the_same_size_is_noticed():
    for name, color in ("art/a.pam", b"\x10"), ("old.pam", b"\xf0"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(b"P6 4 4 255\n" + color * 48)
    run(*SYNC)
    settle()
    was = os.stat("art/a.pam")
    Path("art/a.pam").write_bytes(Path("old.pam").read_bytes())
    os.utime("art/a.pam", ns=(was.st_atime_ns, was.st_mtime_ns))
    assert baked() == ["a"]


@pytest.mark.parametrize("damage", [os.remove, lambda path: Path(path).write_text("edited")])
def test_a_damaged_output_is_baked_again(damage):
    pair("art/a", "art/b")
    settle()
    damage("out/b.png")
    assert baked() == ["b"]
    assert_as_fresh()


def test_it_deletes_its_own_orphans_and_nothing_else():
    pair("art/a", "art/sub/b", "art/c", "other/d")
    sprites("out/mine.png")
    run("other", "--sync", "-o", "out/")
    run(*SYNC)
    sprites("out/c.png")
    shutil.rmtree("art/sub")
    os.remove("art/c.png"), os.remove("art/c_n.png")
    assert "would be deleted" in run(*SYNC, "--dry-run").stderr and Path("out/sub/b.png").exists()
    said = run(*SYNC).stderr
    assert "out/sub/b.png: deleted" in said and "out/c.png: has no input any more, but" in said
    assert sorted(os.listdir("out")) == [".celbake-sync", "a.png", "c.png", "d.png", "mine.png"]


def test_an_input_folder_that_is_not_there_deletes_nothing():
    pair("art/a")
    run(*SYNC)
    os.rename("art", "unmounted")
    run(*SYNC, status=2)
    assert Path("out/a.png").exists()


def test_a_failed_input_keeps_its_output_and_fails_again():
    pair("art/a")
    run(*SYNC)
    Path("art/a.png").write_text("damaged")
    for _ in range(3):
        time.sleep(0.02)
        run(*SYNC, status=2)
    assert Path("out/a.png").exists()


@pytest.mark.parametrize("damage", [lambda data: data[:-20], lambda data: b"",
                                    lambda data: data.replace(b"b.png", b"c.png")])
def test_a_damaged_record_bakes_all_and_deletes_nothing(damage):
    pair("art/a", "art/b")
    run(*SYNC)
    os.remove("art/b.png"), os.remove("art/b_n.png")
    record = Path("out/.celbake-sync")
    record.write_bytes(damage(record.read_bytes()))
    assert baked() == ["a"] and Path("out/b.png").exists()


def test_a_project_that_is_copied_stays_up_to_date():
    pair("art/a")
    run(*SYNC)
    shutil.copytree(".", "../copy")
    os.chdir("../copy")
    assert baked() == []


def test_it_needs_a_folder():
    pair("art/a")
    assert "needs an output folder" in refusal("art/a.png", "--sync", "-o", "a.png")


def edit(rng):
    stem = f"art/{rng.choice(['', 'x/', 'x/y/'])}{rng.choice('abcd')}"
    present = [path for path in sorted(Path("art").rglob("*.*")) if path.stem != "kept"]
    choice = rng.randrange(8)
    if choice == 0 and present:
        os.remove(victim := rng.choice(present))
        if victim.suffix == ".png" and victim.with_suffix(".json").exists():
            os.remove(victim.with_suffix(".json"))
    elif choice == 1 and (plain := [path for path in present if path.suffix == ".gif"]):
        Path(stem).parent.mkdir(parents=True, exist_ok=True)
        os.rename(rng.choice(plain), f"{stem}{stem[-1]}.gif")
    elif choice == 2:
        normals(f"{stem}_n.png", size=rng.choice([16, 32]))
    elif choice == 3:
        atlas(f"{stem}sheet.json", f"{stem[-1]}sheet")
    elif choice == 4:
        Path(stem).parent.mkdir(parents=True, exist_ok=True)
        frames = [Image.fromarray(ball(16, (rng.randrange(256), 0, 0))[0])
                  for _ in range(rng.randrange(1, 4))]
        frames[0].save(f"{stem}.gif", save_all=True, append_images=frames[1:])
    elif choice == 5:
        Path("look.json").write_text(json.dumps({"extends": "cel", "rules": [
            {"files": f"{stem[-1]}*", "outline": {"width": rng.randrange(3)}}]}))
    else:
        save(f"{stem}.png", ball(16, (250, rng.randrange(99), 10))[0])


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_against_a_fresh_bake(seed):
    rng = random.Random(seed)
    sprites("art/kept.png")
    for _ in range(14):
        for _ in range(rng.randrange(1, 4)):
            edit(rng)
        time.sleep(rng.choice([0, 0.02]))
        run(*SYNC)
        assert_as_fresh()


@pytest.mark.parametrize("seed", range(3))
def test_it_survives_being_killed(seed):
    rng = random.Random(seed)
    sprites(*(f"art/{number}.png" for number in range(30)), size=64)
    started = time.monotonic()
    run("art", "-p", "look.json", "-o", "timed/")
    seconds = time.monotonic() - started
    for number in range(5):
        process = subprocess.Popen([CELBAKE, *SYNC, "-q", "-s", f"outline.width={number}"])
        time.sleep(rng.uniform(0, seconds))
        process.send_signal(signal.SIGKILL)
        process.wait()
        os.remove(f"art/{number}.png")
    run(*SYNC)
    assert_as_fresh()


def test_two_at_once_take_turns():
    sprites(*(f"art/{number}.png" for number in range(20)), size=64)
    both = [subprocess.Popen([CELBAKE, *SYNC, "-q", "--json"], stdout=subprocess.PIPE)
            for _ in range(2)]
    assert sorted(process.communicate()[0].count(b"\n") for process in both) == [0, 20]
    assert_as_fresh()
