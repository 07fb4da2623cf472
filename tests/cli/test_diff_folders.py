"""celbake diff on two folders: pairing, atlas files, --update and --prune."""
import json
import os
from pathlib import Path

import pytest

from support import run, save, solid

RED, BLUE = solid(4, 4, (255, 0, 0, 255)), solid(4, 4, (0, 0, 255, 255))
ATLAS = {"frames": {"one": {"frame": {"x": 0, "y": 0, "w": 2, "h": 4}}},
         "meta": {"image": "same.png"}}


@pytest.fixture(autouse=True)
def folders(in_empty_folder):
    for path in "old/same.png", "new/same.png", "old/sub/changed.png", "old/gone.png":
        save(path, RED)
    for path in "new/sub/changed.png", "new/deep/er/fresh.PNG":
        save(path, BLUE)
    Path("old/notes.txt").write_text("kept")
    Path("old/preset.json").write_text('{"outline": {"width": 1}}')


def statuses(*arguments, status=1, folders=("old", "new")):
    lines = run("diff", *folders, "--json", *arguments, status=status).stdout.splitlines()
    return {line["name"]: line["status"] for line in map(json.loads, lines)}


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in Path(folder).rglob("*") if path.is_file()}


def test_each_kind_of_difference_is_named():
    assert run("diff", "old", "new/", status=1).stdout.decode().splitlines() == [
        "new/deep/er/fresh.PNG: extra: there is no old/deep/er/fresh.PNG",
        "old/gone.png: missing: there is no new/gone.png",
        "new/sub/changed.png: 16 pixels differ (100.00%), by up to 255, within 4x4 at 0,0",
        "3 of 4 files differ"]
    assert run("diff", "old", "old").stdout == b""


def test_the_order_does_not_depend_on_the_threads():
    for number in range(40):
        save(f"old/{number}.png", RED)
        save(f"new/{number}.png", solid(300 - 7 * number, 99, (1, 2, 3)))
    names = list(statuses("-j7"))
    assert names == sorted(names) == list(statuses("-j1")) and len(names) == 44


def test_pictures_keep_the_tree_and_are_drawn_for_changes_only():
    save("old/photo.jpg", RED[..., :3]), save("new/photo.jpg", BLUE[..., :3])
    statuses("-o", "pictures")
    assert sorted(contents("pictures")) == ["photo.jpg.png", "sub/changed.png"]


def test_one_corrupt_file_stops_neither_the_others_nor_replaces_a_good_one():
    for name in "same.png", "broken.png":
        Path("new", name).write_bytes(Path("old/same.png").read_bytes()[:-20])
    before = contents("old")
    found = statuses("--update", "--prune", status=2)
    assert (found["same.png"], found["broken.png"]) == ("error", "error")
    fresh = {name: contents("new")[name] for name in ("sub/changed.png", "deep/er/fresh.PNG")}
    assert contents("old") == {**before, **fresh}


def test_update_copies_and_prune_deletes():
    assert b"add --prune" in run("diff", "old", "new", "--update", status=1).stdout
    assert contents("new").items() <= contents("old").items()
    assert run("diff", "old", "new", "--update", "--prune").stdout == b"old/gone.png: deleted\n"
    assert set(contents("old")) - set(contents("new")) == {"notes.txt", "preset.json"}
    run("diff", "old", "new")


def test_update_creates_expected_and_leaves_what_is_tolerated():
    run("diff", "first/time", "new", "--update")
    assert contents("first/time") == contents("new")
    before = contents("first/time")
    save("new/same.png", RED - [1, 0, 0, 0])
    run("diff", "first/time", "new", "--update", "--tolerance=1")
    assert contents("first/time") == before


def test_prune_deletes_nothing_outside_expected():
    save("outside/kept.png", RED)
    os.symlink("../outside", "old/linked")
    os.symlink("../outside/kept.png", "old/link.png")
    run("diff", "old", "new", "--update", "--prune", status=1)
    assert list(contents("outside")) == ["kept.png"] and not os.path.lexists("old/link.png")


def test_a_file_behind_a_linked_folder_is_not_missing():
    os.rename("new/sub", "elsewhere")
    os.symlink("../elsewhere", "new/sub")
    assert statuses("--update", "--prune", status=0)["sub/changed.png"] == "changed"
    assert contents("old/sub") == contents("elsewhere")


def test_a_folder_within_the_other_is_not_compared_with_itself():
    os.rename("old", "new/old")
    assert sorted(statuses(folders=("new/old", "new"))) == [
        "deep/er/fresh.PNG", "gone.png", "same.png", "sub/changed.png"]


@pytest.mark.parametrize("arguments, words", [
    (["old", "empty", "--update", "--prune"], "empty: holds no image"),
    (["empty", "empty"], "empty: holds no image"),
    (["none", "new"], "none: does not exist"),
    ([".", "new", "--update", "--prune"], "--prune could delete"),
    (["old", "new", "-o", "new"], "choose a folder outside"),
    (["old", "new", "-o", "old/pictures/"], "choose a folder outside"),
    (["old", "new", "-o", "-"], "give -o a folder"),
    (["old", "new", "--report", "old/gone.png"], "would overwrite"),
    (["old", "new", "--update", "--report", "old/notes.txt/page.html"], "cannot write"),
    (["old", "new", "--atlas", "none.json"], "none.json"),
])
def test_refusals_leave_every_file_as_it_was(arguments, words):
    Path("empty").mkdir()
    Path("empty/notes.json").write_text("{}")
    before = contents(".")
    assert words in run("diff", *arguments, status=2).stderr
    assert contents(".") == before


def test_an_empty_actual_is_a_difference():
    Path("empty").mkdir()
    assert set(statuses(folders=("old", "empty")).values()) == {"missing"}


def test_a_grid_that_misses_one_image_costs_only_its_frame_names():
    result = run("diff", "old", "new", "--grid=9x9", status=1)
    assert "new/sub/changed.png: its frames are not named" in result.stderr
    assert b"16 pixels differ" in result.stdout and "same.png" not in result.stderr


@pytest.mark.parametrize("name, text, saved", [
    ("same.json", json.dumps(ATLAS), "\ufeff" + json.dumps(ATLAS, indent=2)),
    ("same.atlas", "same.png\nsize:4,4\none\nbounds:0,0,2,4\n",
     "\ufeff\r\nsame.png\r\nsize:4,4 \r\none\r\nbounds:0,0,2,4")])
def test_atlas_files_are_compared_however_they_were_saved(name, text, saved):
    Path("old", name).write_text(text)
    assert statuses()[name] == "missing"
    Path("new", name).write_text(saved)
    assert statuses()[name] == "same"
    Path("new", name).write_text(saved.replace("one", "two"))
    assert statuses()[name] == "changed"
    alone = run("diff", f"old/{name}", f"new/{name}", status=1)
    assert b"the atlas differs, first on line" in alone.stdout
    run("diff", "old", "new", "--update", "--prune")
    assert Path("old", name).read_bytes() == Path("new", name).read_bytes()


@pytest.mark.parametrize("text", ["", "{}", json.dumps(ATLAS)[:40]])
def test_a_broken_atlas_is_never_accepted(text):
    Path("old/same.json").write_text(json.dumps(ATLAS))
    Path("new/same.json").write_text(text)
    assert statuses("--update", status=2)["same.json"] == "error"
    assert json.loads(Path("old/same.json").read_text()) == ATLAS


def test_a_piped_atlas_is_refused_and_empties_nothing():
    Path("a.json").write_text(json.dumps(ATLAS))
    run("diff", "a.json", "-", "--update", stdin=json.dumps(ATLAS).encode(), status=2)
    assert json.loads(Path("a.json").read_text()) == ATLAS


def test_names_stay_text():
    save('new/a"\n\x1b.png', RED)
    assert statuses()['a"\n\x1b.png'] == "extra"
    assert b'new/a"\\x0a\\x1b.png: extra' in run("diff", "old", "new", status=1).stdout
