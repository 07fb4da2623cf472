"""The report of a diff in a browser."""
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

from pages_support import ODD_NAME
from support import run, save, solid

GREEN, BLUE, CHANGED = [0, 200, 0, 255], [0, 0, 200, 255], [255, 45, 85, 255]


def open_report(tab, *arguments, status=1, **window):
    run("diff", *arguments, "--report", "page.html", status=status)
    tab.open("page.html", **window)


def share_of(pixels, color):
    return (pixels == color).all(axis=2).mean()


@pytest.mark.parametrize("width", [1280, 340])
def test_every_kind_of_entry_with_names_as_text(tab, width):
    art = solid(8, 8, GREEN)
    for path in f"old/{ODD_NAME}", "old/gone.png", "old/size.png", "old/same.png", "new/same.png":
        save(path, art)
    save(f"new/{ODD_NAME}", solid(8, 8, BLUE))
    save("new/size.png", art[:4]), save("new/x.png", art)
    Path("new/<b>bad.png").write_text("text")
    frames = {"<u>": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}
    Path("frames.json").write_text(json.dumps({"frames": frames, "meta": {"image": ODD_NAME}}))
    open_report(tab, "old", "new", "--atlas=frames.json", status=2, width=width)
    seen = []
    for _ in range(5):
        heights = tab.evaluate("[...document.images].map(image => image.naturalHeight)")
        seen.append((tab.one(".status").text.lower(), tab.one(".heading h2").text, heights))
        assert tab.all("i, b, u") == []
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        tab.press("j")
    assert seen == [("error", "<b>bad.png", []), ("changed", ODD_NAME, [8, 8, 8]),
                    ("missing", "gone.png", [8]), ("resized", "size.png", [8, 4, 8]),
                    ("extra", "x.png", [8])]
    tab.press("kkk")
    assert tab.all(".places button")[1].text.startswith("<u>")


def test_many_files_are_counted_filtered_and_listed(any_tab):
    tab = any_tab
    green, blue = (Path(save("a.png", solid(2, 2, color))).read_bytes() for color in (GREEN, BLUE))
    Path("old").mkdir(), Path("new").mkdir()
    for i in range(600):
        Path(f"old/{i:03}.png").write_bytes(green)
        if i % 3:
            Path(f"new/{i:03}.png").write_bytes(blue)
    open_report(tab, "old", "new")
    assert [button.text for button in tab.all("#counts button")] == ["400 changed", "200 missing"]
    assert len(tab.all("[role=option]")) < 50 and len(tab.all("img")) == 1
    tab.click("#counts [data-status=missing]")
    tab.press("/59")
    assert [row.text for row in tab.all("[role=option]")] == [
        f"{i}.png" for i in (159, 459, 591, 594, 597)]
    tab.press(Keys.ENTER + Keys.ARROW_DOWN + "j")
    assert tab.one(".heading h2").text == tab.one("[aria-selected=true]").text == "591.png"


def test_the_zoom_is_that_of_the_chosen_file(tab):
    for name, side in ("a.png", 8), ("b.png", 1600):
        save(f"old/{name}", solid(side, side, GREEN)), save(f"new/{name}", solid(side, side, BLUE))
    open_report(tab, "old", "new")
    tab.click(".places button")
    tab.press("j")
    assert int(tab.one("#zoom").text.rstrip("%")) < 25
    tab.press("+")
    assert tab.one("#zoom").text == "25%"
    assert share_of(tab.look_at("[data-role=actual] .view"), BLUE) > 0.4


def test_two_animations_play_in_step(tab):
    for name, last in ("a.gif", GREEN), ("b.gif", BLUE):
        first, *rest = (Image.fromarray(solid(8, 8, color)) for color in (CHANGED, last))
        first.save(name, save_all=True, append_images=rest, duration=100)
    open_report(tab, "a.gif", "b.gif")
    tab.press(".")
    for role, color in ("expected", GREEN), ("actual", BLUE), ("difference", CHANGED):
        assert share_of(tab.look_at(f"[data-role={role}] .stage"), color) == 1


def test_side_by_side_shows_what_an_update_replaced(tab):
    save("a.png", solid(8, 8, GREEN)), save("b.png", solid(8, 8, BLUE))
    open_report(tab, "a.png", "b.png", "--update", status=0)
    for role, color in ("expected", GREEN), ("actual", BLUE), ("difference", CHANGED):
        assert share_of(tab.look_at(f"[data-role={role}] img"), color) == 1


def test_the_wipe_follows_keys_and_mouse(any_tab):
    tab = any_tab
    open_report(tab, save("a.png", solid(900, 900, GREEN)), save("b.png", solid(900, 900, BLUE)))
    tab.press("w1")
    seen = tab.look_at(".view")
    assert seen[50, 50].tolist() == GREEN and share_of(seen, BLUE) == pytest.approx(0.5, abs=0.02)
    tab.one(".wipe").send_keys(Keys.PAGE_DOWN * 3)
    assert share_of(tab.look_at(".view"), GREEN) == pytest.approx(0.2, abs=0.02)
    width = seen.shape[1]
    tab.act(lambda chain: chain.move_to_element_with_offset(tab.one(".view"), -width * 3 // 10, 0)
            .click_and_hold().move_by_offset(width // 2, 0).release())
    assert share_of(tab.look_at(".view"), GREEN) == pytest.approx(0.7, abs=0.02)


def test_a_click_zooms_to_one_changed_pixel(tab):
    art = solid(1500, 1000, GREEN)
    save("a.png", art)
    art[900, 1300] = BLUE
    open_report(tab, "a.png", save("b.png", art))
    tab.click(".places button")
    zoom = int(tab.one("#zoom").text.rstrip("%")) // 100
    for role, color in ("actual", BLUE), ("difference", CHANGED):
        found = (tab.look_at(f"[data-role={role}] .view") == color).all(axis=2)
        assert zoom > 8 and np.count_nonzero(found) == zoom * zoom


def test_a_report_of_no_change_says_so(tab):
    open_report(tab, save("a.png", solid(8, 8, GREEN)), "a.png", status=0)
    tab.press("+wj")
    assert tab.one(".summary").text == "0 of 1 file differs"
    assert tab.one("main").text == "Nothing differs."
