"""--depfile, as the real Make and Ninja read it."""
import os
import re
import time
from pathlib import Path

import pytest

from project import normals, pair, recipe, refusal, shell, sprites
from support import run


def age(*paths):
    """Make all files older, and then these new, so that nothing hangs on the clock's grain."""
    for path in [Path("."), *Path(".").rglob("*")]:
        if not path.name.startswith(".ninja") and path.parts[:1] != ("baked",):
            os.utime(path, (time.time() - 100,) * 2)
    for path in paths:
        os.utime(path, (time.time() + 100,) * 2)


def rebuilt(tool):
    return sorted(re.findall(r"-o baked/(\w+)\.png", shell(tool)))


@pytest.mark.parametrize("tool, file, word", [
    ("make", "Makefile", "SPRITES"), ("ninja -v", "build.ninja", "rule bake")])
def test_the_recipes_rebuild_just_what_changed(tool, file, word):
    Path(file).write_text(recipe(word))
    pair("art/hero")
    sprites("art/walk.png")
    Path("base.json").write_text('{"extends": "cel"}')
    Path("look.json").write_text('{"extends": "base.json"}')
    for changed, expected in [([], ["hero", "walk"]), ([], []), (["art/hero_n.png"], ["hero"]),
                              (["base.json"], ["hero", "walk"]), (["art"], ["hero", "walk"])]:
        age(*changed)
        assert rebuilt(tool) == expected
    os.remove("art/hero_n.png")
    age()
    assert rebuilt(tool) == ["hero"]


def test_check_and_accept():
    Path("Makefile").write_text(recipe("SPRITES"))
    pair("art/hero", "art/walk")
    Path("look.json").write_text("{}")
    shell("make accept check")
    Path("look.json").write_text('{"extends": "noir"}')
    age("look.json")
    shell("make check", status=2)
    shell("make accept check")


@pytest.mark.parametrize("tool", ["make", "ninja -v"])
@pytest.mark.parametrize("name", ["a b", "a#b", "a$b", "a:b", "é (1)", "a@2x,+!~{}]"])
def test_names_are_escaped(tool, name):
    sprites("a.png")
    normals(f"{name}.png")
    Path("bake").write_text(f"celbake a.png -n '{name}.png' --depfile baked/a.d \"$@\"")
    Path("Makefile").write_text("baked/a.png:\n\tsh bake -o $@\n-include baked/a.d\n")
    Path("build.ninja").write_text("rule r\n  command = sh bake -o $out\n  depfile = baked/a.d\n"
                                   "build baked/a.png: r\n")
    for changed, expected in [([], ["a"]), ([], []), ([f"{name}.png"], ["a"])]:
        age(*changed)
        assert rebuilt(tool) == expected


@pytest.mark.parametrize("name", ["a\nb.png", "a;b.png", "a=b.png", "a*.png", "a\\b.png", "~a.png"])
def test_a_name_that_they_cannot_read_is_refused(name):
    sprites(name)
    assert "would misread" in refusal(name, "-o", "out.png", "--depfile", "out.d")


def rule(*arguments):
    run(*arguments, "--depfile", "deps/out.d")
    targets, sources = Path("deps/out.d").read_text().replace("\\\n", "").split("\n")[0].split(":")
    return targets.split(), sources.split()


def test_what_is_listed():
    sprites("art/a.png", "art/sub/b.png", "ramp.png")
    normals("art/sub/b_n.png", "art/sub/b_id.png")
    assert rule("art/a.png", "-o", "o.png") == (["o.png"], ["art/", "art/a.png"])
    assert rule("art/a.png", "-o", "art/o.jpg") == (["art/o.jpg"], ["art/a.png"])
    os.remove("art/o.jpg")
    assert rule("art/sub/b.png", "-s", "shading.ramp=ramp.png", "-o", "o.png")[1] == [
        "art/sub/", "art/sub/b.png", "art/sub/b_n.png", "ramp.png"]
    assert rule("art", "-o", "out/") == (
        ["out/"], ["art/", "art/a.png", "art/sub/", "art/sub/b.png", "art/sub/b_n.png"])
    assert rule("art", "-o", "out/{name}.png")[0] == ["out/a.png", "out/sub/b.png"]
    assert "needs a target" in refusal("art/a.png", "--depfile", "out.d")


def test_a_failed_run_keeps_the_old_depfile():
    pair("a")
    rule("a.png", "-o", "o.png")
    Path("a_normal.png").write_text("text")
    os.remove("a_n.png")
    assert "a_normal.png" in refusal("a.png", "-o", "o.png", "--depfile", "deps/out.d")


def test_a_run_that_partly_fails_keeps_its_target_out_of_date():
    pair("art/a", "art/b")
    Path("Makefile").write_text("baked/:\n\tcelbake art -o $@ --depfile b.d\n-include b.d\n")
    shell("make")
    Path("art/b.png").write_bytes(Path("art/a.png").read_bytes()[:60])
    for _ in range(2):
        shell("make", status=2)
    pair("art/b")
    shell("make")
    age()
    assert "celbake" not in shell("make")
