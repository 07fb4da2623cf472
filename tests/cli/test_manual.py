"""The README and the manual say what the program does."""
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

import aseprite_files as ase
from exr_support import shot, still_life
from project import manual_examples, recipe, shell
from support import ROOT, ball, load, run, save

COMMANDS = ("render", "diff", "presets", "import", "gallery", "tune", "schema")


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
    for number, color in enumerate([(200, 40, 40), (200, 120, 40), (40, 120, 200)], 1):
        for folder in "frames", "renders":
            save(f"{folder}/walk_{number}.png", ball(128, color)[0])
    for name in "tiles", "grass":
        shutil.copy("toadstool.png", f"{name}.png")
    poses = [[ase.cel(0, ball(16, radius=radius)[0])] for radius in (0.3, 0.4, 0.5)]
    poses[0][:0] = ase.layer(), ase.tags(("idle", 0, 0, 0, 0), ("run", 1, 2, 0, 0))
    Path("knight.aseprite").write_bytes(ase.sprite(16, 16, *poses))
    Path("look.json").write_text('{"extends": "cel"}')
    Path("toon.tres").write_text('[gd_resource type="ShaderMaterial" format=2]\n\n[resource]\n'
                                 "shader_param/first_stage = 0.4\n")


def commands_in(blocks):
    """Those that a shell would run. Make, Ninja, parallel, video and the tuner have own tests."""
    lines = re.sub(r"\\\n|(?<=\|)\n", " ", "\n".join(blocks)).splitlines()
    return [re.sub(r"(\./)?build/celbake", "celbake", line.removeprefix("$ ")) for line in lines
            if re.search(r"(^ *|^\$ |\| *|build/|xargs .*)celbake( |$)", line) and "$<" not in line
            and "ffmpeg" not in line and " tune " not in line]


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
        if "-o walk.json" in command:  # it would replace the sample
            continue
        if " diff " in command:  # it needs something to compare
            for folder in re.search(r" diff +(\S+) +(\S+)", command).groups():
                run("hero.png", "-o", folder if folder.endswith(".png") else f"{folder}/")
            command += " || [ $? = 1 ]"
        shell(command)


def test_a_video_passes_through(examples_folder):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg is not installed")
    shell("ffmpeg -v error -f lavfi -i testsrc=size=96x64 -frames 5 in.mp4")
    shell(recipe("ffmpeg"))
    assert shell("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 out.mp4") == "5\n"


def test_from_aseprite_to_godot(examples_folder):
    shell(recipe("knight.tres"))
    resource = Path("game/knight.tres").read_text()
    assert all(word in resource for word in ('"idle"', '"run"', "knight.png"))
    assert Path("game/knight.png").exists()
    assert (Image.open("run.gif").size, Image.open("run.gif").n_frames) == ((64, 64), 2)


def test_frames_become_atlases_and_an_animation(examples_folder):
    os.remove("walk.png")  # the sample is source art, which is not replaced
    shell(recipe("torch.webp"))
    [tag] = json.loads(Path("walk.json").read_text())["meta"]["frameTags"]
    assert (tag["name"], tag["from"], tag["to"]) == ("walk", 0, 2)
    frames = json.loads(Path("sprite.json").read_text())["frames"].values()
    assert [frame["sourceSize"] for frame in frames] == [{"w": 16, "h": 16}] * 3
    page = load("sprite.png")
    assert len({tuple(pixel) for pixel in page[page[..., 3] > 0]}) <= 16
    assert Image.open("torch.webp").n_frames == 24
