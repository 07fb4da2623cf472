"""Many inputs, the names of their outputs, and what is refused beforehand."""
import json
import os
import re
from pathlib import Path

import pytest
from PIL import Image

from project import atlas, files, noisy_pair, pair, records, refusal, shell, sprites
from support import run


def test_pipes_give_what_files_do():
    pair("a")
    expected = run("a.png", "-p", "cel").stdout
    shell("cat a.png | celbake - -n a_n.png -p cel > 1.png; celbake a.png -p cel -o 2.png\n"
          "celbake <(cat a.png) -n - -p cel -o - < a_n.png > 3.png")
    assert [Path(f"{n}.png").read_bytes() for n in (1, 2, 3)] == [expected] * 3


def test_a_folder_keeps_its_tree():
    pair("art/a", "art/deep/er/b", "art/.hidden/c", "art/.d", "elsewhere/e")
    sprites("art/PHOTO.JPG.jpg")
    Path("art/notes.txt").write_text("")
    os.symlink("../elsewhere", "art/link")
    os.symlink("..", "art/deep/loop")
    os.mkfifo("art/pipe.png")
    for _ in range(2):
        run("art", "-o", "art/out/")
        assert list(files("art/out")) == ["PHOTO.JPG.png", "a.png", "deep/er/b.png", "link/e.png"]
    assert files("art/out")["deep/er/b.png"] == run("art/deep/er/b.png").stdout


@pytest.mark.parametrize("output, expected", [
    ("out/{name}_x.jpg", "out/sub/a.b_x.jpg"), ("out/x_{name}.png", "out/sub/x_a.b.png"),
    ("out/{name}/{name}.png", "out/sub/a.b/a.b.png"), ("{name}.png", "sub/a.b.png"),
    ("out/{name}/", "out/sub/a.b/a.b.png")])
def test_name_field(output, expected):
    pair("art/sub/a.b")
    assert records("art/", "-o", output)[0]["output"] == expected
    assert Image.open(expected).size == (16, 16)


def test_a_field_in_an_input_name_is_text():
    pair("{step}%s{name}")
    assert records("{step}%s{name}.png", "-o", "o/")[0]["output"] == "o/{step}%s{name}.png"


@pytest.mark.parametrize("arguments, path, kind", [
    (["-o", "x.JPEG"], "x.JPEG", "JPEG"), (["-o", "x"], "x", "PNG"),
    (["-o", "x.v2"], "x.v2", "PNG"),
    (["-o", "o/", "-s", "output.format=jpeg"], "o/a.jpg", "JPEG"),
    (["-o", "x", "-s", "output.format=jpeg"], "x", "JPEG")])
def test_format(arguments, path, kind):
    pair("a")
    run("a.png", *arguments)
    assert Image.open(path).format == kind


@pytest.mark.parametrize("text, flags", [
    ("a.png\nb é.png\n", []), ("\ufeffa.png \t\r\n\r\n  \r\nb é.png", []),
    ("a.png\0b é.png\0", ["-0"]), ("a.png\0\0b é.png", ["--null"])])
def test_lists(text, flags):
    pair("a", "b é")
    Path("list").write_bytes(text.encode())
    run("--files-from", "list", *flags, "-o", "1/")
    run("--files-from", "-", *flags, "-o", "2/", stdin=text.encode())
    assert list(files("1")) == list(files("2")) == ["a.png", "b é.png"]


def test_an_empty_list_is_no_error():
    assert run("--files-from", "-", "-o", "out/").stderr == "" and files() == {}


def test_base():
    pair("art/x/a", "art/y/a", "artful/b", "common/c")
    os.symlink("../common", "art/linked")
    os.symlink("art", "alias")
    run("./art/x/a.png", Path("art/x/../y").absolute(), "art/linked/c.png", "--base", "art/",
        "-o", "out/")
    assert list(files("out")) == ["linked/c.png", "x/a.png", "y/a.png"]
    assert records("alias/x/a.png", "--base", "art", "-o", "o/")[0]["output"] == "o/x/a.png"
    for outside in ("artful/b.png", "art/../artful/b.png"):
        assert "is not below art" in refusal(outside, "--base", "art", "-o", "out/")


@pytest.mark.parametrize("arguments, cause", [
    ("a.png sub/a.png -o out/", "both a.png and sub/a.png; keep their folders apart with --base"),
    ("a.png a.png -o out/", "would be written for both"),
    ("a.png b.png -o twins/", "would be written for both"),
    ("a.png -o out.png --depfile ./new/../out.png", "would be written for both"),
    ("a.png -o a.png", "would overwrite a.png"),
    ("a.png -o a_n.png", "would overwrite a_n.png"),
    ("a.png -o new/../a.png", "would overwrite a.png"),
    ("a.png -o hard.png", "would overwrite a.png"),
    ("a.png -o soft.png", "would overwrite a.png"),
    ("b.png sub/a.png -o sub", "would overwrite sub/a.png"),
    (". -o .", "would overwrite"),
    ("a.png -z b.png -o b.png", "would overwrite b.png"),
    ("a.png -s shading.ramp=b.png -o b.png", "would overwrite b.png"),
    ("a.png -p look.json -o out.png --depfile base.json", "would overwrite base.json"),
    ("sheet.png --pad 1 -o sheet.jpg", "would overwrite sheet.json"),
    ("a.png b.png -o out.png", "cannot take 2 inputs"),
    ("a.png b.png", "cannot take 2 inputs; put -o before the output"),
    ("sub -o out", "is a folder"),
    ("empty -o out/", "no image in it"),
    ("a.png b.png -n a_n.png -o out/", "single image"),
    ("a.png -o out.tiff", "cannot write .tiff"),
    ("a.png -o page.pdf", "cannot write .pdf"),
    ("a.png -o mine.aseprite", "cannot write .aseprite"),
    ("a.png -o out/{frame}.png", "{frame} is no field"),
    ("a.png -o looks.html", "use celbake gallery"),
    ("a.png -o out.atlas.txt", "has no .atlas.txt atlas"),
    ("a.png -o out.png -s output.format=jpeg", "output.format"),
    ("a.png --json", "standard output"),
    ("- -o out/", "has no name"),
    ("- -n - -o out.png", "only once"),
    ("sheet.png --pad 1", "a new atlas file"),
    ("sheet.json --pad auto -o /dev/null", "a new atlas file"),
    ("sheet.json -o out/{name}/x.png --atlas sheet.json", "is an atlas file itself"),
    ("pages.json -o out.png", "has 2 pages"),
    ("pages.json -o out/{name}/x.png", "beside its page"),
    ("look.json -o out/", "look.json"),
    ("a.png -o {step}.png", "needs --animate"),
    ("a.png --animate outline.alpha=0.5..7 --steps 9 -o out/", "outline.alpha")])
def test_refused_before_anything_is_written(arguments, cause):
    pair("a", "b", "sub/a")
    atlas("sheet.json", "sheet")
    atlas("pages.json", "p0", "p1")
    for folder in ("empty", "twins"):
        os.mkdir(folder)
    os.link("a.png", "hard.png")
    os.symlink("a.png", "soft.png")
    os.symlink("b.png", "twins/a.png")
    Path("base.json").write_text("{}")
    Path("look.json").write_text('{"extends": "base.json"}')
    assert cause in refusal(*arguments.split())


def test_redirections_count_as_files():
    pair("a")
    before = files()
    shell("celbake - -o a.png < a.png", status=2)
    shell("celbake a.png >> a_n.png", status=2)
    assert files() == before


def test_failure_names_the_file_and_spares_the_rest():
    pair("first", "last")
    Path("a.png").write_text("text")
    assert "a.png" in refusal("a.png", "-o", "out.png")
    assert "a.png/out.png" in refusal("first.png", "-o", "a.png/out.png")
    errors = run("first.png", "a.png", "gone.png", "last.png", "-o", "out/", status=2).stderr
    assert [line.split(": ")[1] for line in errors.splitlines()] == ["a.png", "gone.png"]
    assert list(files("out")) == ["first.png", "last.png"]


@pytest.mark.parametrize("threads, env", [
    (2, {}), (7, {}), (61, {}), (7, {"OMP_THREAD_LIMIT": "1"}), (7, {"OMP_DYNAMIC": "true"})])
def test_order_and_bytes_do_not_depend_on_threads(threads, env):
    for index in range(24):
        if index % 11 == 1:
            noisy_pair(f"art/{index:02}", 600, index)
        elif index % 5 == 2:
            Path(f"art/{index:02}.png").write_text("text")
        else:
            sprites(f"art/{index:02}.png", size=8 + index)
    one = run("art", "-o", "out/", "--json", "-j1", status=2)
    os.rename("out", "expected")
    many = run("art", "-o", "out/", "--json", "-j", threads, env=env, status=2)
    assert (many.stdout, many.stderr) == (one.stdout, one.stderr)
    assert [json.loads(line)["input"] for line in many.stdout.splitlines()] == [
        f"art/{index:02}.png" for index in range(24)]
    assert files("out") == files("expected")


def test_json():
    pair('a"\\\n')
    good, bad = records('a"\\\n.png', "gone.png", "--cells", "2x1", "--pad", 1, "-o", "o/",
                        "-s", "height.object=1024", status=2)
    assert good == {
        "input": 'a"\\\n.png', "output": 'o/a"\\\n.png', "outputs": ['o/a"\\\n.png'],
        "maps": {"normal": 'a"\\\n_n.png'}, "atlas": None, "width": 20, "height": 18, "frames": 2,
        "scale": 1.55, "z_index": 1024, "guesses": good["guesses"], "notes": good["notes"],
        "error": None}
    assert bad.keys() == good.keys() and bad["error"].startswith("gone.png: ")


def test_dry_run_writes_nothing():
    atlas("s.json", "s")
    before = files()
    text = run("s.png", "--pad", 1, "-o", "o/", "--depfile", "d", "--dry-run").stdout.decode()
    assert re.fullmatch(r"s.png\n  normal +s_n.png\n  atlas +s.json\n  frames +2, on \d+x\d+\n"
                        r"(  guess +.*\n)*  guess +normal.green: up\n(  guess +.*\n)*"
                        r"  output +o/s.png\n  output +o/s.json\n", text)
    assert files() == before and not Path("o").exists()


def test_notes_quiet_and_verbose():
    sprites("art/a.png", "art/b.bmp")
    result = run("art", "-o", "out/", "--json")
    [note] = json.loads(result.stdout)["notes"]
    assert result.stderr.splitlines() == [
        "celbake: art: skipped images in formats that are not read: 1, starting with b.bmp",
        f"celbake: art/a.png: {note}"]
    assert run("art", "-o", "out/", "-q").stderr == ""
    verbose = run("art", "-o", "out/", "-qv").stderr
    assert "  output    out/a.png\n1 image in " in verbose and verbose.count(" ms\n") >= 2


def pages_in(path):
    return {page["image"]: page["frames"][0]["frame"]["w"]
            for page in json.loads(Path(path).read_text())["textures"]}


@pytest.mark.parametrize("arguments, expected", [
    ("art/s.json -o out/", {"s.json": {"s0.png": 16, "s1.png": 16}}),
    ("art/s.json art/s1.png art/s1_n.png -o out/", {"s.json": {"s0.png": 16, "s1.png": 16}}),
    ("art/s.json --pad 2 -o out/{name}_x.jpg", {"s_x.json": {"s0_x.jpg": 20, "s1_x.jpg": 20}}),
    ("art/s.json -o out/t.json", {"t.json": {"t-0.png": 16, "t-1.png": 16}}),
    ("art --pad 2 -o out/", {"s.json": {"s0.png": 20, "s1.png": 20}}),
    ("art/s1.png art/s0.png --pad 2 -o out/", {"s.json": {"s0.png": 20, "s1.png": 20}}),
    ("art/s1.png --pad 2 -o out/x.png", {"x.json": {"x.png": 20}}),
    ("art/s1.png --animate frames.pad=0..2 --steps 2 -o out/{step}.png",
     {"0000.json": {"0000.png": 16}, "0001.json": {"0001.png": 20}})])
def test_atlas_files_are_written_beside_their_pages(arguments, expected):
    atlas("art/s.json", "s0", "s1")
    run(*arguments.split())
    assert {name: pages_in(f"out/{name}") for name in expected} == expected
    assert set(files("out")) == set(expected).union(*expected.values())


def test_pages_padded_in_separate_runs_keep_their_layouts():
    atlas("s.json", "s0", "s1")
    for page in ("s0", "s1"):
        assert "this page alone" in run(f"{page}.png", "--pad", 2, "-o", "out/").stderr
    assert [pages_in(f"out/{page}.json") for page in ("s0", "s1")] == [
        {"s0.png": 20}, {"s1.png": 20}]


def test_an_atlas_appears_whole_or_not_at_all():
    atlas("s.json", "s0", "s1")
    run("s.json", "-o", "out/")
    Path("s1.png").write_bytes(Path("s1.png").read_bytes()[:-40])
    assert "s1.png" in refusal("s.json", "--pad", 2, "-o", "out/")


def test_a_page_name_cannot_lead_out_of_the_output_folder():
    atlas("art/in/s.json", "../up")
    run("art/in/s.json", "-o", "out/deep/")
    assert list(files("out")) == ["deep/s.json", "deep/up.png"]


def test_steps_equal_single_runs_and_read_a_pipe_once():
    pair("a", "b")
    animation = ["--animate", "lights.0.azimuth=0..180", "--animate", "outline.width=0..2",
                 "--steps", 3]
    run("-", "-n", "a_n.png", *animation, "-o", "one/{step}.png", stdin=Path("a.png").read_bytes())
    expected = [run("a.png", "-s", f"lights.0.azimuth={90 * step}", "-s",
                    f"outline.width={step}").stdout for step in range(3)]
    assert files("one") == {f"000{step}.png": expected[step] for step in range(3)}
    run("a.png", "b.png", *animation, "-o", "two/")
    assert files("two") == {f"{stem}_000{step}.png": expected[step]
                            for stem in "ab" for step in range(3)}


def test_a_note_that_many_files_get_is_counted():
    sprites(*(f"art/{number}.png" for number in range(9)))
    lines = run("art", "-o", "out/").stderr.splitlines()
    assert len(lines) == 4 and lines[-1].startswith("celbake: and 6 more, which -v lists: has no")
    assert run("art", "-o", "out/", "-v").stderr.count("has no normal map") == 9
