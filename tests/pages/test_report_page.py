"""The report of a diff in a browser."""
import json
from pathlib import Path

import numpy as np
import pytest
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
    assert [(entry.get_attribute("data-status"), name.text)
            for entry, name in zip(tab.all(".entry"), tab.all("h2"))] == [
        ("error", "<b>bad.png"), ("changed", ODD_NAME), ("missing", "gone.png"),
        ("resized", "size.png"), ("extra", "x.png")]
    assert tab.all("i, b, u") == [] and tab.all(".places button")[1].text.startswith("<u>")
    heights = tab.evaluate("[...document.images].map(image => image.naturalHeight)")
    assert heights == [8, 8, 8, 8, 8, 4, 8, 8]
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    tab.press("jjjk")
    assert tab.evaluate("document.activeElement.dataset.status") == "changed"


def test_side_by_side_shows_what_an_update_replaced(tab):
    save("a.png", solid(8, 8, GREEN)), save("b.png", solid(8, 8, BLUE))
    open_report(tab, "a.png", "b.png", "--update", status=0)
    for role, color in ("expected", GREEN), ("actual", BLUE), ("difference", CHANGED):
        assert share_of(tab.look_at(f"[data-role={role}] img"), color) == 1


def test_the_wipe_follows_keys_and_mouse(tab):
    open_report(tab, save("a.png", solid(900, 600, GREEN)), save("b.png", solid(900, 600, BLUE)))
    tab.press("w1")
    seen = tab.look_at(".view")
    assert seen[50, 50].tolist() == GREEN and share_of(seen, BLUE) == pytest.approx(0.5, abs=0.02)
    tab.one(".wipe").send_keys(Keys.PAGE_DOWN * 3)
    assert share_of(tab.look_at(".view"), GREEN) == pytest.approx(0.2, abs=0.02)
    width = seen.shape[1]
    tab.act(lambda chain: chain.move_to_element_with_offset(tab.one(".view"), -0.3 * width, 0)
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
    assert tab.one(".summary").text == "0 of 1 file differs" and tab.all(".entry") == []
