"""What is Windows' own, under Wine. `make test-windows` runs this, with the command-line tests."""
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from builds.other_build import JOBS, SAMPLES, call, pixels_in
from support import CELBAKE, ball, load, run, save

FOLDER = Path(os.environ.get("CELBAKE_EXE", "")).parent
SYNC = ["art", "-p", "cel", "-o", "out/", "--sync"]
CONTROL_C_EXIT = 0xC000013A & 0xFF


def art(*paths):
    for path in paths:
        save(path, ball(16)[0])


def names(folder):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("[!.]*.*"))


def on_drive(path):
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


@pytest.fixture
def other_drive(tmp_path, worker_id):
    """The letter of a drive whose root is the folder `drive`."""
    letter = chr(ord("E") + int("0" + worker_id.strip("gwmaster")) % 20)
    link = Path(os.environ["WINEPREFIX"], "dosdevices", f"{letter.lower()}:")
    link.unlink(missing_ok=True)
    Path("drive").mkdir()
    link.symlink_to(tmp_path / "drive")
    yield letter
    link.unlink()


@pytest.mark.parametrize("job", JOBS)
def test_same_pixels_as_on_linux(job):
    call([os.environ["CELBAKE_NATIVE"], *JOBS[job], "-o", "usual/"])
    call([CELBAKE, *JOBS[job], "-o", "other/"])
    assert pixels_in("usual") and pixels_in("usual") == pixels_in("other")


def test_the_zip_needs_nothing_installed():
    for program in "celbake.exe", "celbake-tune.exe":
        table = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", FOLDER / program])
        assert set(re.findall(r"dll name: (\w+)", table.decode().lower())) <= {
            "advapi32", "bcrypt", "kernel32", "msvcrt", "shell32", "user32", "ws2_32"}
    assert "DESCRIPTION" in (FOLDER / "manual/celbake.1.html").read_text()
    assert {"celbake", "libmicrohttpd", "openexr", "zlib", "LGPL-2.1"} <= {
        path.stem for path in FOLDER.glob("licences/*")}


def test_names_in_any_script():
    name = "勇者 é Ж 🐸"
    art(f"絵/{name}.png")
    Path("絵/見た目.json").write_text('{"extends": "cel"}')
    line = json.loads(run("絵", "-p", "絵/見た目.json", "-o", "出/", "--json").stdout)
    assert names("出") == [f"{name}.png"] and f"出/{name}.png" in json.dumps(line, ensure_ascii=False)
    assert "無.png: cannot open" in run("無.png", "-o", "a.png", status=2).stderr


def test_paths_past_260_characters():
    deep = "/".join(["a long folder name " + "x" * 40] * 6)
    art(f"{deep}/a.png")
    run(deep, "-o", f"out/{deep}/")
    assert names("out") == [f"{deep}/a.png"]


def test_backslashes_and_drive_letters():
    art("art/deep/a.png")
    Path("looks/base").mkdir(parents=True)
    Path("looks/base/wide.json").write_text('{"outline": {"width": 2}}')
    Path("looks/mine.json").write_text(json.dumps({"extends": "base\\wide.json"}))
    Path("looks/far.json").write_text(json.dumps({"extends": on_drive("looks/mine.json")}))
    Path("list").write_bytes(b"art\\deep\\a.png\r\n")
    expected = run("art/deep/a.png", "-p", "looks/base/wide.json").stdout
    for number, arguments in enumerate([
            ["art\\deep\\a.png", "-p", "looks\\mine.json"],
            [on_drive("art/deep/a.png"), "--preset=" + on_drive("looks/far.json")],
            ["\\\\?\\" + on_drive("art/deep"), "-plooks\\far.json"],
            ["Z:art\\deep\\a.png", "-p", "Z:looks\\mine.json"],
            ["--files-from", "list", "-p", ".\\looks\\mine.json"]]):
        run(*arguments, "-o", on_drive(f"out/{number}") + "\\")
        assert Path(f"out/{number}/a.png").read_bytes() == expected


def test_json_keeps_its_backslashes():
    art("a.png")
    assert (run("a.png", "-p", "cel", "-s", r'outline.color="\u0023f00"').stdout
            == run("a.png", "-p", "cel", "-s", "outline.color=#f00").stdout)


def test_pipes_are_binary():
    save("a.png", np.random.default_rng(1).integers(0, 256, (64, 64, 4)))
    run("a.png", "-o", "out.png")
    piped = run("-", stdin=Path("a.png").read_bytes()).stdout
    assert b"\r\n\x1a\n" in piped and piped == Path("out.png").read_bytes()


@pytest.mark.parametrize("pattern, expected", [
    ("art\\*.png", ["B.png", "a.png", "c[1].png"]), ("art/?.PNG", ["B.png", "a.png"]),
    ("art/c[1]*", ["c[1].png"]), ("a*\\*\\d.png", ["d.png"]), ("art/de*", ["d.png"])])
def test_wildcards(pattern, expected):
    art("art/a.png", "art/B.png", "art/c[1].png", "art/.hidden.png", "art/deep/d.png")
    run(pattern, "-o", "out/")
    assert names("out") == expected


def test_a_wildcard_that_matches_nothing_is_named():
    assert "*.png: cannot open: No such file" in run("*.png", "-o", "out/", status=2).stderr


@pytest.mark.parametrize("output", ["a.png:stream.png", "out/nul.png", "a|b.png"])
def test_names_that_windows_takes_for_something_else(output):
    art("a.png")
    assert "Windows allows no such name" in run("a.png", "-o", output, status=2).stderr
    assert names(".") == ["a.png"]


def test_the_null_device():
    art("a.png")
    run("a.png", "-o", "NUL")
    assert os.listdir() == ["a.png"]


@pytest.mark.parametrize("spelling", ["A.PNG", ".\\x\\..\\a.png", "hard.png"])
def test_an_input_is_known_by_any_of_its_names(spelling):
    art("a.png")
    os.link("a.png", "hard.png")
    assert "which this run reads" in run("a.png", "-o", spelling, status=2).stderr


@pytest.mark.parametrize("first, second", [("hero", "Hero"), ("é", "É")])
def test_outputs_that_differ_only_in_case(first, second):
    art(f"one/{first}.png", f"two/{second}.png")
    message = run(f"one/{first}.png", f"two/{second}.png", "-o", "out/new/", status=2).stderr
    assert "ignores letter case" in message and sorted(os.listdir()) == ["one", "two"]


def test_sync_keeps_the_output_of_an_input_whose_case_has_changed():
    art("art/hero.png")
    run(*SYNC)
    os.rename("art/hero.png", "art/Hero.png")
    run(*SYNC)
    assert [name.lower() for name in names("out")] == ["hero.png"]


def test_sync_from_another_drive(other_drive):
    art("drive/art/a.png", "drive/art/b.png")
    command = [f"{other_drive}:\\art", *SYNC[1:]]
    run(*command)
    before = Path("out/a.png").stat().st_ino
    os.remove("drive/art/b.png")
    run(*command)
    assert names("out") == ["a.png"] and Path("out/a.png").stat().st_ino == before


def test_the_root_of_a_drive(other_drive):
    art("drive/a.png")
    run(f"{other_drive}:\\", "-o", f"{other_drive}:\\out\\")
    assert names("drive") == ["a.png", "out/a.png"]


def stalled_run():
    """A run that has begun out.png, and waits for the rest of its input."""
    pixels = np.random.default_rng(1).integers(0, 256, (600, 600, 4))
    data = Path(save("a.png", pixels)).read_bytes()
    process = subprocess.Popen([CELBAKE, "-", "-n", "a.png", "-o", "out.png", "-q"],
                               stdin=subprocess.PIPE)
    process.stdin.write(data[:-5000])
    process.stdin.flush()
    while not list(Path().glob(".celbake-*")):
        assert process.poll() is None
        time.sleep(0.01)
    return process


def test_ctrl_c_leaves_the_old_file_and_nothing_else():
    Path("out.png").write_text("old")
    with stalled_run() as process:
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == CONTROL_C_EXIT
    assert Path("out.png").read_text() == "old" and not list(Path().glob(".*"))


def test_a_file_that_another_program_has_open_is_left_whole():
    shutil.copy(SAMPLES / "hero.png", "b.png")
    with stalled_run() as process:
        assert "Another program has it open" in run("b.png", "-o", "a.png", status=2).stderr
        process.send_signal(signal.SIGINT)
        process.wait(60)
    assert load("a.png").shape == (600, 600, 4) and not list(Path().glob(".*"))


def test_the_tuner_gets_its_words_and_gives_its_status():
    word = r'outline.color="a \"b\" \\ é"'
    art("a b.png")
    through, direct = (subprocess.run(["wine", *start, "a b.png", "--no-open", "-s", word],
                                      capture_output=True, timeout=60)
                       for start in ([FOLDER / "celbake.exe", "tune"],
                                     [FOLDER / "celbake-tune.exe"]))
    assert (through.returncode, through.stderr) == (2, direct.stderr)
    assert "é".encode() in direct.stderr


@pytest.mark.parametrize("words", ["a.png >> a.png", "- -o a.png < a.png"])
def test_a_redirection_counts_as_its_file(words):
    art("a.png")
    before = Path("a.png").read_bytes()
    line = f"{on_drive(FOLDER / 'celbake.exe')} {words}"
    result = subprocess.run(["wine", "cmd", "/c", line], capture_output=True, timeout=60)
    assert b"which this run reads" in result.stderr and Path("a.png").read_bytes() == before
