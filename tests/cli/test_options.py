"""The parser, help, messages, the progress bar and completions."""
import contextlib
import os
import pty
import re
import select
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from project import files, pair, refusal, shell
from support import CELBAKE, run


def test_spellings():
    pair("a", "-b")
    expected = run("a.png", "-p", "noir", "-s", "outline.width=3").stdout
    assert expected != run("a.png", "-p", "noir").stdout
    for arguments in ("render --preset=noir --set outline.width=3 a.png",
                      "-soutline.width=3 a.png -qpnoir -j1",
                      "-p noir --set=outline.width=3 -- -b.png"):
        assert run(*arguments.split()).stdout == expected


def test_only_the_first_argument_is_a_command():
    pair("a")
    shutil.copy("a.png", "diff")
    assert run("-n", "a_n.png", "diff").stdout == run("a.png").stdout
    assert "EXPECTED ACTUAL" in refusal("diff")


@pytest.mark.parametrize("arguments, advice", [
    ("a.png --presett cel", "did you mean --preset?"),
    ("a.png --out x.png", "--out: no such option"),
    ("a.png -preset cel", "write --preset"),
    ("a.png -x", "-x: no such option"),
    ("a.png --tolerance 3", "is an option of diff, not of render"),
    ("a.png -o", "--output: needs a value"),
    ("a.png --output=", "--output: needs a value"),
    ("a.png --json=yes", "takes no value"),
    ("a.png -j 0", "from 1 to"), ("a.png -j 2x", "whole number"),
    ("a.png --steps 10001", "limit of 10000"),
    ("a.png --steps 3", "add --animate"), ("a.png --animate rim.intensity=0..1", "add --steps"),
    ("a.png -0", "add --files-from"),
    ("a.png --map emision=a.png", "did you mean emission?"),
    ("a.png --map a.png", "ROLE=FILE"),
    ("a.png --grid 8x8 --cells 2x2", "give one of them"),
    ("a.png -p comik", "comic"), ("a.png -s outline.widht=1", "outline.width"),
    ("galery a.png", "did you mean gallery?"), ("help", "did you mean --help?"),
    ("-q presets", "a command has to come first"), ("-p cel", "no input"),
    ("schema x", "too many"), ("--completions csh", "bash, zsh or fish")])
def test_mistakes_get_advice(arguments, advice):
    pair("a")
    assert advice in refusal(*arguments.split())


@pytest.mark.parametrize("variable", ["CELBAKE_CPU", "CELBAKE_TILE"])
def test_a_bad_environment_is_named(variable):
    pair("a")
    assert variable in refusal("a.png", env={variable: "7"})


def test_a_name_cannot_break_the_line():
    assert refusal("a\nb\033[2J.png").startswith("celbake: a\\x0ab\\x1b[2J.png: cannot open")


def test_help_and_version():
    assert run(status=2).stdout.count(b"\n  celbake ") >= 3
    for command in ("render", "diff", "presets", "import", "gallery", "schema"):
        text = run(command, "--help").stdout.decode()
        assert command in text.splitlines()[0] and max(map(len, text.splitlines())) <= 80
        assert ("--tolerance" in text) == (command == "diff")
    assert "outline.width" in run("presets", "--help").stdout.decode()
    version = run("--version", env={"CELBAKE_CPU": "baseline"}).stdout.decode()
    assert re.match(r"celbake \d+\.\d+\.\d+\n", version)
    assert "libpng" in version and "CPU path: baseline" in version


@contextlib.contextmanager
def terminal(command, **env):
    """Run a command on a terminal. Gives one function to type, and one to read up to a pattern."""
    ours, theirs = pty.openpty()
    env = {**os.environ, "NO_COLOR": "", "TERM": "xterm", "HOME": os.getcwd(), **env}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env,
                               start_new_session=True)
    os.close(theirs)

    def read(until="(?!)"):
        text = ""
        with contextlib.suppress(OSError):
            while not re.search(until, text) and select.select([ours], [], [], 60)[0]:
                text += os.read(ours, 4096).decode()
        return text
    try:
        yield lambda keys: os.write(ours, keys.encode()), read
    finally:
        process.kill()
        process.wait()
        os.close(ours)


@pytest.mark.parametrize("env, is_colored", [
    ({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_no_image_goes_to_a_terminal(env, is_colored):
    pair("a")
    with terminal([CELBAKE, "a.png"], **env) as (_, read):
        text = read()
    assert "is a terminal" in text and ("\033[" in text) == is_colored


@pytest.mark.parametrize("flags, has_bar", [([], True), (["-q"], False)])
def test_progress_on_a_terminal(flags, has_bar):
    pair("a", "b", "c")
    os.mkfifo("slow.png")
    os.rename("b_n.png", "slow_n.png")
    with terminal([CELBAKE, "a.png", "slow.png", "c.png", "-j1", "-o", "o/", *flags]) as (_, read):
        with open("slow.png", "wb") as pipe:
            time.sleep(0.15)
            pipe.write(Path("b.png").read_bytes())
        text = read()
    assert len(files("o")) == 3
    if has_bar:
        assert re.search(r"\[#+\.+\] 2/3  [\d.]+/s  \d+:\d\d left", text)
        assert text.endswith("\r\033[K") and "\n" not in text
    else:
        assert text == ""


COMPLETIONS = [
    ("--map normal=uniq", "normal=unique.png"),
    ("gall", "gallery"), ("--dry", "--dry-run"), ("diff --tol", "--tolerance"),
    ("x -p newsp", "newsprint"), ("x --preset=newsp", "--preset=newsprint"),
    ("presets newsp", "newsprint"), ("x -s outline.pl", "outline.place="),
    ("x -s outline.place=ins", "outline.place=inside"), ("gallery --vary fog.ste", "fog.steps="),
    ("x --map occ", "occlusion="), ("x -n uniq", "unique.png"), ("uniq", "unique.png")]


@pytest.mark.parametrize("command, setup", [
    (["bash", "--norc", "-i"], "source _celbake"),
    (["zsh", "-fi"], "autoload compinit; compinit -uD; source ./_celbake"),
    (["zsh", "-fi"], "fpath=($PWD $fpath); autoload compinit; compinit -uD")])
def test_completions_at_the_prompt(command, setup):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    Path("_celbake").write_bytes(run("--completions", command[0]).stdout)
    Path("unique.png").write_text("")
    with terminal(command) as (press, read):
        press(f'celbake() {{ for last; do :; done; echo "<$last""|>"; }}; {setup}; celbake\n')
        read(r"<\|>")
        for typed, expected in COMPLETIONS:
            press(f"celbake {typed}\t\n")
            assert f"<{expected}|>" in read(r"\|>"), typed


def test_completions_in_fish():
    if not shutil.which("fish"):
        pytest.skip("fish is not installed")
    Path("unique.png").write_text("")
    script = "celbake --completions fish | source\n" + "".join(
        f"complete -C 'celbake {typed}' | head -1 | cut -f1\n" for typed, _ in COMPLETIONS)
    Path("script").write_text(script)
    assert shell("fish script", HOME=os.getcwd()).split() == [word for _, word in COMPLETIONS]


@pytest.mark.parametrize("arguments, note", [
    ("-s lights.0.type=point -s lights.0.azimuth=9", "lights.0.type is point"),
    ("--animate rim.intensity=0..1 --steps 2", "rim.thickness is 0"),
    ("--animate rim.intensity=0..1 --animate rim.thickness=0..2 --steps 2", None),
    ("-s fog.strength=1 -s output.layer=light", None)])
def test_a_key_without_effect_is_named(arguments, note):
    pair("a")
    said = run("a.png", *arguments.split(), "-o", "out/").stderr
    assert f"has no effect while {note}" in said if note else said == ""


def test_no_c1_control_reaches_the_terminal():
    assert "a\\xc2\\x9b31m.png" in refusal("a\x9b31m.png", "-o", "o.png")
