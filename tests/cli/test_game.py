"""The asset build in samples/game, under the real make and ninja."""
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from support import CELBAKE, ROOT

SPRITES = {"hero", "walk", "toadstool", "island"}


class Game:
    def __init__(self, tool):
        self.tool = tool

    def run(self, *targets):
        """Runs the build tool, free of the flags of a make that runs the tests."""
        env = {name: value for name, value in os.environ.items() if "MAKE" not in name}
        env["PATH"] = f"{CELBAKE.parent}:{env['PATH']}"
        return subprocess.run([self.tool, *targets], cwd="game", env=env, text=True, timeout=300,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def build(self):
        """Builds, and returns the names of the sprites that were written."""
        before = self.times()
        result = self.run()
        assert result.returncode == 0, result.stdout
        return {name for name, time in self.times().items() if before.get(name) != time}

    def edit(self, path):
        """Changes a file, and makes it newer than every sprite, however coarse the clock is."""
        if "styles" in str(path):
            key = "max_scale" if "base" in str(path) else "min_scale"
            Path(path).write_text(json.dumps({**json.loads(Path(path).read_text()),
                                              "height": {key: 3}}))
        else:
            Path(path).write_bytes(Path(path).read_bytes() + b"\n")
        while Path(path).stat().st_mtime_ns <= max(self.times().values()):
            Path(path).touch()

    @staticmethod
    def times():
        return {path.stem: path.stat().st_mtime_ns for path in Path("game/build").glob("*.png")}


@pytest.fixture(params=["make", "ninja"])
def game(request):
    shutil.copytree(ROOT / "samples", ".", dirs_exist_ok=True, copy_function=shutil.copyfile,
                    ignore=shutil.ignore_patterns("build", "expected", "generator", "pictures"))
    game = Game(request.param)
    assert game.build() == SPRITES
    return game


def test_only_what_uses_a_changed_file_is_baked_again(game):
    assert game.build() == set()
    for changed, users in [("hero_n.png", {"hero"}),
                           ("island_depth.png", {"island"}),
                           ("walk.json", {"walk"}),
                           ("game/styles/toadstool.json", {"toadstool"}),
                           ("game/styles/hero.json", {"hero", "walk"}),
                           ("game/styles/base.json", SPRITES)]:
        game.edit(changed)
        assert game.build() == users, changed
    assert game.build() == set()


def test_a_deleted_map_does_not_stop_the_build(game):
    Path("toadstool_n.png").unlink()
    assert "toadstool" in game.build()
    assert game.build() == set()


def test_a_changed_preset_fails_check_until_it_is_accepted(game):
    assert game.run("accept").returncode == 0
    assert game.run("check").returncode == 0

    style = Path("game/styles/toadstool.json")
    style.write_text(style.read_text().replace("diamond", "square"))
    game.edit(style)
    failed = game.run("check")
    assert failed.returncode != 0
    assert "toadstool.png" in Path("game/build/report.html").read_text()
    assert "hero.png" not in failed.stdout

    assert game.run("accept").returncode == 0
    assert game.run("check").returncode == 0
