"""The README and the manual say what the program does."""
import os
import re
import shutil
from pathlib import Path

import pytest

from exr_support import shot, still_life
from project import files, manual_examples, recipe, shell
from support import ROOT, run

COMMANDS = ("render", "diff", "presets", "import", "gallery", "schema")


def test_the_manual_has_the_options_of_the_table():
    helped = set()
    for command in COMMANDS:
        helped |= set(re.findall(r"^  (?:-(\w), |    )--([\w-]+)",
                                 run(command, "--help").stdout.decode(), re.M))
    manual = (ROOT / "man/celbake.1").read_text()
    assert set(re.findall(r"^\.It (?:Fl (\w) , )?Fl -([\w-]+)", manual, re.M)) == helped
    assert set(re.findall(r"^\.It Cm (\w+)$", manual, re.M)) >= set(COMMANDS)


@pytest.fixture
def examples_folder():
    """The files that the examples speak of."""
    for folder in ("samples", "art"):
        os.mkdir(folder)
    for path in (ROOT / "samples").iterdir():
        if path.suffix in (".png", ".json"):
            for folder in (".", "samples", *["art"] * path.name.startswith(("hero", "walk"))):
                shutil.copy(path, folder)
    shot(still_life(), "shot/0001.exr")
    Path("look.json").write_text('{"extends": "cel"}')
    Path("toon.tres").write_text('[gd_resource type="ShaderMaterial" format=2]\n\n[resource]\n'
                                 "shader_param/first_stage = 0.4\n")


def commands_in(blocks):
    """Those that a shell would run. Those for Make, Ninja and parallel have their own tests."""
    lines = re.sub(r"\\\n|(?<=\|)\n", " ", "\n".join(blocks)).splitlines()
    return [re.sub(r"(\./)?build/celbake", "celbake", line.removeprefix("$ ")) for line in lines
            if re.search(r"(^ *|^\$ |\| *|build/|xargs .*)celbake( |$)", line) and "$<" not in line]


def readme_examples():
    text = (ROOT / "README.md").read_text()
    return (re.findall(r"^```\w*\n(.*?)^```", text, re.M | re.S)
            + re.findall(r"^    (.*)", re.sub(r"^```.*?^```", "", text, flags=re.M | re.S), re.M))


@pytest.mark.parametrize("document", ["README.md", "celbake.1", "celbake-preset.5"])
def test_every_command_that_is_shown_runs(examples_folder, document):
    commands = commands_in(
        readme_examples() if document == "README.md" else manual_examples(document))
    assert commands
    for command in commands:
        if " diff " in command:  # it needs something to compare
            for folder in re.search(r" diff +(\S+) +(\S+)", command).groups():
                run("hero.png", "-o", folder if folder.endswith(".png") else f"{folder}/")
            command += " || [ $? = 1 ]"
        shell(command)


def test_the_steps_make_a_video(examples_folder):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed")
    shell(recipe("ffmpeg"))
    assert len(set(files("turn").values())) == 24
    assert shell("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 turn.mp4") == "24\n"
