"""No file of the user's is replaced by accident, and none is baked by accident."""
import os
from pathlib import Path

import pytest
from project import atlas, files, pair, refusal, sprites
from support import run


@pytest.mark.parametrize("arguments, victim, content", [
    ("sheet.png --pad 1 -o comic.png", "comic.json", '{"extends": "comic"}'),
    ("a.png -o look.json", "look.json", '{"extends": "cel"}'),
    ("a.png -o b.tres", "b.tres", '[gd_resource type="ShaderMaterial" format=3]'),
    ("a.png -o notes", "notes", "to do"),
    ("a.png -o out/", "out/a.png", "not an image"),
    ("a.png -o o.png --depfile Makefile", "Makefile", "all: a\n\tcc a.c\n"),
    ("a.png -o o.png --depfile look.json", "look.json", '{"extends": "cel"}'),
    ("a.png -o mine.json", "mine.png", None),
    ("sheet.json -o mine.json", "mine.png", None),
    ("a.png -s output.layer=normal -o a_depth.png", "a_depth.png", None),
    ("art -o art/ui/", "art/ui/icon.png", None),
])
def test_what_is_not_of_the_outputs_kind_stays(arguments, victim, content):
    pair("a")
    atlas("sheet.json", "sheet")
    sprites("art/icon.png")
    Path(victim).parent.mkdir(exist_ok=True)
    Path(victim).write_text(content) if content else sprites(victim)
    before = Path(victim).read_bytes()
    assert f"{victim}: exists" in refusal(*arguments.split())
    run(*arguments.split(), "--force")
    assert Path(victim).read_bytes() != before
    run(*arguments.split())  # its own output is fair game


def test_what_the_user_names_as_an_image_is_replaced():
    pair("a")
    Path("named.png").write_text("damaged")
    Path("empty").write_text("")
    sprites("out/a.png")
    for output in "named.png", "empty", "out/":
        run("a.png", "-o", output)
    assert len({Path(name).read_bytes() for name in ("named.png", "empty", "out/a.png")}) == 1


def test_force_spares_what_the_run_reads():
    pair("a")
    assert "would overwrite" in refusal("a.png", "-o", "a_n.png", "--force")


def test_two_outputs_inside_one_input_folder_do_not_bake_each_other():
    pair("art/a")
    for _ in range(2):
        for look in "cel", "noir":
            run("art", "-p", look, "-o", f"art/{look}/")
    assert list(files("art")) == ["a.png", "a_n.png", "cel/a.png", "noir/a.png"]
    run("art/cel", "-o", "again/")
    assert list(files("again")) == ["a.png"]


def test_the_metadata_of_macos_is_no_input():
    pair("a")
    Path("._a.png").write_bytes(b"\0\5\x16\7\0\2\0\0Mac OS X")
    run("--files-from", "-", "-o", "out/", stdin=b"._a.png\na.png\n")
    assert os.listdir("out") == ["a.png"]


def test_a_folder_run_writes_each_atlas_beside_its_pages():
    atlas("art/pack.json", "pack0", "pack1")
    run("art", "--pad", 4, "-o", "out/")
    run("art", "-o", "out/")
    assert list(files("out")) == ["pack.json", "pack0.png", "pack1.png"]
    assert Path("out/pack.json").read_text() == Path("art/pack.json").read_text()


def test_a_png_wins_over_another_format_of_its_stem():
    sprites("art/a.png", "art/a.gif", "art/b.gif")
    assert "a.gif: skipped" in run("art", "-o", "out/", "--dry-run").stdout.decode()
    run("art", "-o", "out/")
    assert list(files("out")) == ["a.png", "b.png"]
