"""celbake tune, without a browser: its pictures, its file, and the guards on its port."""
import json
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from project import atlas
from support import CELBAKE, ROOT, ball, load, run, save, solid
from tuner_support import Tuner

CEL = {"extends": "cel"}


def hero(name="hero", size=48):
    albedo, normal = ball(size)
    save(f"{name}_n.png", normal)
    return save(f"{name}.png", albedo)


def baked(path, preset, *arguments):
    Path("check.json").write_text(json.dumps(preset))
    run(path, "-p", "check.json", *arguments, "-o", "out/check.png")
    return load("out/check.png")


@pytest.fixture
def tuner():
    with Tuner(hero(), "-o", "look.json") as running:
        yield running


def test_each_look_in_turn_is_the_bake_pixel_for_pixel(tuner):
    save("hero_depth.png", np.tile(np.arange(48) * 5, (48, 1)))
    looks = [{"extends": path.stem} for path in sorted(ROOT.glob("presets/*.json"))]
    looks.remove({"extends": "pixel"})
    looks += [{**CEL, "frames": {"cells": "2x2", "pad": "auto"}},
              {**CEL, "frames": {"shrink": 2}, "output": {"zoom": 3}},
              {**CEL, "rules": [{"files": "hero*", "fog": {"strength": 0.5}}]}, {}]
    for look in looks:
        picture = tuner.picture(look)
        expected = baked("hero.png", look)
        assert np.array_equal(picture["parts"][0], expected), look
        assert (picture["sheet"]["height"], picture["sheet"]["width"]) == expected.shape[:2]


def test_the_table_has_every_setting_of_a_preset(tuner):
    table = tuner.ask("start")["table"]["members"]
    settings = tuner.picture(CEL)["settings"]
    names = set(json.loads(run("presets", "--art=drawn").stdout)) - {"format"}
    assert {row["name"] for row in table} == names <= set(settings)


def test_a_large_picture_comes_reduced_with_a_true_detail_or_as_a_draft():
    with Tuner(hero(size=1280)) as tuner:
        exact = baked("hero.png", CEL)
        whole, detail = tuner.picture(CEL, side=640, detail="256,512,2048,256,1")["parts"]
        assert np.array_equal(detail, exact[512:768, 256:])
        means = exact.reshape(640, 2, 640, 2, 4).mean(axis=(1, 3))
        opaque = means[..., 3] == 255
        assert np.abs(whole - means)[opaque].max() <= 0.51
        draft = tuner.picture({**CEL, "description": "moved"}, side=640, draft=1)
        assert draft["isDraft"] and np.abs(draft["parts"][0] - means)[opaque].mean() < 2


def test_the_picture_follows_the_disk():
    Path("base.json").write_text("{}")
    with Tuner(save("hero.png", ball(48)[0]), "-p", "base.json") as tuner:
        look, revisions = {"extends": "base.json"}, []
        for change in [lambda: None, hero, lambda: save("hero.png", ball(48, (9, 9, 200))[0]),
                       lambda: Path("base.json").write_text('{"extends": "noir"}'),
                       lambda: os.remove("hero_n.png")]:
            change()
            revisions.append(tuner.ask("status")["revision"])
            assert np.array_equal(tuner.pixels(look), baked("hero.png", look))
            os.remove("check.json")
        assert len(set(revisions)) == len(revisions)
        assert tuner.ask("status")["revision"] == revisions[-1]


def test_a_half_written_input_is_an_error_until_it_is_whole(tuner):
    whole, before = Path("hero.png").read_bytes(), tuner.pixels(CEL)
    for length in 0, 20, len(whole) // 2:
        Path("hero.png").write_bytes(whole[:length])
        tuner.ask("status")
        assert "hero.png" in tuner.refusal("picture", CEL)
    Path("hero.png").write_bytes(whole)
    assert np.array_equal(tuner.pixels(CEL), before)


def test_a_folder_stands_for_its_sprites():
    for i in range(13):
        hero(f"art/hero{i:02}", 8)
    with Tuner("art") as tuner:
        start = tuner.ask("start")
    assert [one["path"] for one in start["inputs"]] == [f"art/hero{i:02}.png" for i in range(12)]
    assert start["command"] == "celbake art -p look.json -o baked/" and "first 12" in tuner.messages


def test_an_atlas_stands_for_its_pages():
    atlas("pack.json", "first", "second")
    save("second.png", solid(32, 16, (0, 200, 0)))
    run("pack.json", "-p", "cel", "-o", "out/")
    with Tuner("pack.json") as tuner:
        for index, name in enumerate(["first", "second"]):
            assert np.array_equal(tuner.pixels(CEL, input=index), load(f"out/{name}.png"))
        atlas("pack.json", "first")
        tuner.ask("status")
        assert "no page 2" in tuner.refusal("picture", CEL, input=1)


def test_paths_of_the_command_line_start_from_the_saved_file():
    Path("styles").mkdir()
    Path("base.json").write_text('{"extends": "cel"}')
    save("ramp.png", solid(4, 1, (255, 0, 0)))
    with Tuner(hero(), "-p", "base.json", "-s", "shading.ramp=ramp.png", "--pad=2",
               "-o", "styles/look.json") as tuner:
        layers = tuner.ask("start")["layers"]
        assert layers == [{"extends": "../base.json"}, {"shading": {"ramp": "../ramp.png"}},
                          {"frames": {"pad": 2}}]
        look = {**layers[0], **layers[1], **layers[2]}
        shown = tuner.picture(look)
        assert shown["settings"]["shading"]["ramp"] == "../ramp.png"
        assert tuner.ask("save", look)["isSaved"]
    run("hero.png", "-p", "styles/look.json", "-o", "out.png")
    assert np.array_equal(load("out.png"), shown["parts"][0])


def test_save_asks_before_it_replaces_what_it_has_not_seen(tuner):
    first = tuner.ask("save", CEL)
    assert first["isSaved"] and json.loads(Path("look.json").read_text()) == CEL
    Path("look.json").write_text('{"extends": "noir"}')
    second = tuner.ask("save", {}, replaces=first["file"]["stamp"])
    assert not second["isSaved"] and second["file"]["preset"] == {"extends": "noir"}
    assert "widht" in tuner.refusal("save", {"outline": {"widht": 1}},
                                    replaces=second["file"]["stamp"])
    assert "noir" in Path("look.json").read_text()
    assert tuner.ask("save", {}, replaces=second["file"]["stamp"])["isSaved"]
    assert sorted(os.listdir()) == ["hero.png", "hero_n.png", "look.json"]


@pytest.mark.parametrize("route", ["picture", "save"])
def test_the_page_can_name_no_file_of_its_own(tuner, route):
    Path("other.json").write_text("{}")
    save("other.png", solid(2, 2, (0, 0, 0)))
    for look in [{"extends": "other.json"}, {"extends": ["cel", "./other.json"]},
                 {"shading": {"ramp": "other.png"}}, {"palette": {"colors": "other.png"}},
                 {"halftone": [{"pattern": "other.png"}]},
                 {"halftone": {"0": {"pattern": "other.png"}}},
                 {"rules": [{"files": "*", "rules": [{"art": "photo", "extends": "other.json"}]}]}]:
        assert "only the files that it was given" in tuner.refusal(route, look)
    assert not Path("look.json").exists()


def test_only_its_own_page_is_answered(tuner):
    root, own = tuner.root, f"localhost:{tuner.port}"
    wrong_token = root[:-2] + ("0" if root[-2] != "0" else "1") + "/"
    assert len(root) == 34
    assert tuner.request("GET", root, Host=own, Origin=f"http://{own}")[0] == 200
    for path in "/", root[:-1], wrong_token, "/hero.png":
        assert tuner.request("GET", path)[0] == 403
    for headers in [{"Host": f"example.test:{tuner.port}"}, {"Host": "127.0.0.1"},
                    {"Origin": "http://example.test"}, {"Origin": "null"}]:
        assert tuner.request("POST", f"{root}save", "{}", **headers)[0] == 403
    for path in "hero.png", "../hero.png", "%2e%2e/look.json":
        assert tuner.request("GET", root + path)[0] == 404
    assert tuner.request("GET", f"{root}save")[0] == 405
    assert not Path("look.json").exists()
    listening = f"0100007F:{tuner.port:04X} 00000000:0000 0A"
    assert listening in Path("/proc/net/tcp").read_text()


def test_bad_requests_and_closed_tabs_end_well(tuner):
    head = f"POST {tuner.root}picture HTTP/1.1\r\nHost: 127.0.0.1:{tuner.port}\r\n".encode()
    chunks = (b"10000\r\n" + b" " * 0x10000 + b"\r\n") * 17
    for message, answer in [
            (head + b"Content-Length: 2000000\r\n\r\n", b"413"),
            (head + b"Transfer-Encoding: chunked\r\n\r\n" + chunks, b""),
            (head + b"X: " + b"x" * 100000, b""), (b"nonsense\r\n\r\n", b""),
            (b"\x00\xff\r\n\r\n", None),
            (head + b"Content-Length: 50\r\n\r\n{", None),
            (head + b"Content-Length: 2\r\n\r\n{}", None)]:
        with socket.create_connection(("127.0.0.1", tuner.port), 30) as connection:
            try:
                connection.sendall(message)
                reply = b"" if answer is None else connection.recv(20)
            except ConnectionError:
                reply = b""
            assert (answer or b"") in reply and b"200" not in reply
    for body in "", "{", "[]", b"{}\0", "[" * 5000, '{"rules": [1], "lights": 7}':
        tuner.refusal("picture", body)
    for query in {"input": 1}, {"input": -1}, {"side": "x"}, {"detail": "1,2"}, {"side": 10**30}:
        tuner.refusal("picture", CEL, **query)
    for detail in "0,0,0,0,0", "131070,131070,131070,131070,131070", "0,0,99999,99999,1":
        assert tuner.pixels(CEL, side=0, detail=detail).shape == (1, 1, 4)


def resident_kilobytes(process):
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmRSS:")[1].split()[0])


def test_many_changes_leak_nothing():
    """A picture or a preset that was kept each time would make 10 MB, far past the allocator's own
    drift. The sanitizers' build finds a single byte, and the benchmark makes 10,000 changes."""
    with Tuner(hero(size=96), "-j1") as tuner:
        sizes = []
        for step in range(500):
            tuner.post("picture", {**CEL, "lights": {"0": {"azimuth": step}}})
            if step % 100 == 99:
                tuner.refusal("picture", {**CEL, "frames": {"grid": "99x99"}})
                sizes.append(resident_kilobytes(tuner.process))
        assert sizes[-1] - sizes[1] < 4096 or os.environ.get("CELBAKE_SANITIZED")


def test_a_port_is_taken_only_while_its_tuner_runs(tuner):
    tuner.ask("status")
    assert "is taken" in run("tune", "hero.png", "--no-open", "--port", tuner.port, status=2).stderr
    tuner.stop()
    with Tuner("hero.png", "--port", tuner.port) as again:
        assert again.port == tuner.port and again.root != tuner.root


def test_the_browser_is_given_the_address():
    Path("browser").write_text('#!/bin/sh\necho "$1" > part && mv part opened\n')
    os.chmod("browser", 0o755)
    with Tuner(hero(), env={"BROWSER": "./browser"}, opens=True) as tuner:
        deadline = time.monotonic() + 30
        while not Path("opened").exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        assert Path("opened").read_text().strip() == tuner.address


@pytest.mark.parametrize("arguments, words", [
    (["gone.png"], "gone.png"), (["-"], "give the tuner a file"),
    (["hero.png", "-o", "out.png"], "end its name in .json"),
    (["hero.png", "-o", "atlas.json"], "atlas.json"),
    (["hero.png", "-s", "outline.widht=1"], "width"), (["hero.png", "-p", "cell"], "cell"),
    (["hero.png", "-p", "child.json", "-o", "base.json"], "cannot extend"),
    (["hero.png", "hero.png", "-n", "hero_n.png"], "only one input"),
])
def test_a_mistake_is_told_in_the_terminal(arguments, words):
    hero()
    Path("atlas.json").write_text('{"frames": [], "meta": {}}')
    Path("base.json").write_text("{}"), Path("child.json").write_text('{"extends": "base.json"}')
    assert words in run("tune", "--no-open", *arguments, status=2).stderr


def test_only_the_tuner_loads_the_server_library():
    assert b"microhttpd" not in CELBAKE.read_bytes()
    result = subprocess.run([shutil.copy(CELBAKE, "./celbake"), "tune", hero()], text=True,
                            capture_output=True, env={**os.environ, "PATH": os.getcwd()})
    assert result.returncode == 2 and "celbake-tune: cannot be run" in result.stderr
