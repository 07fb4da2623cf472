"""The gallery in a browser."""
import json
from pathlib import Path

import numpy as np
import pytest
from selenium.webdriver import Keys

from pages_support import ODD_NAME, embedded_file, embedded_picture, run_in_shell
from support import ball, run, save

FOCUS_IS_IN_SIGHT = """(() => {
  const focus = document.activeElement, box = focus.getBoundingClientRect();
  const corners = [[box.left + 8, box.top + 8], [box.right - 8, box.bottom - 8]];
  return corners.every((corner) => focus.contains(document.elementFromPoint(...corner)));
})()"""
RED = ["-s", 'bands=[{"color":"#f00"}]', "-s", "normal.missing=flat"]


def noise(width, height, seed=1):
    pixels = np.random.default_rng(seed).integers(1, 256, (height, width, 4))
    pixels[..., 3] = 255
    return pixels


def open_gallery(tab, *arguments, **window):
    run("gallery", *arguments, "-o", "page.html")
    tab.open("page.html", **window)


def enlarged(pixels, zoom):
    return pixels.repeat(zoom, axis=0).repeat(zoom, axis=1)


def test_an_odd_name_is_text_and_the_copied_command_bakes_the_picture(tab):
    open_gallery(tab, save(ODD_NAME, ball()[0]))
    assert tab.one("h1").text == ODD_NAME and tab.all("i") == []
    tab.one(".copy").send_keys(Keys.ENTER)
    tab.wait(lambda: tab.one(".copy").text == "Copied")
    command = tab.evaluate("navigator.clipboard.readText()")
    shown = embedded_file(tab.one(".baked").get_attribute("src"))
    assert run_in_shell(command).read_bytes() == shown


@pytest.mark.parametrize("scale, zoom", [(1, 3), (2, 6)])
def test_zoom_is_crisp_and_holding_shows_the_original(tab, scale, zoom):
    art = noise(20, 12)
    open_gallery(tab, save("art.png", art), *RED, "--vary=outline.width=0", scale=scale)
    tab.press("1++")
    assert np.array_equal(tab.look_at(".stage"), enlarged(art * [1, 0, 0, 1], zoom))
    tab.act(lambda chain: chain.key_down("o"))
    assert np.array_equal(tab.look_at(".stage"), enlarged(art, zoom))
    tab.act(lambda chain: chain.key_up("o"))
    assert not tab.look_at(".stage")[..., 1].any()
    tab.act(lambda chain: chain.click_and_hold(tab.one("#hold")))
    assert np.array_equal(tab.look_at(".stage"), enlarged(art, zoom))
    tab.act(lambda chain: chain.release())
    assert not tab.look_at(".stage")[..., 1].any()


def test_backgrounds(tab):
    open_gallery(tab, save("clear.png", np.zeros((60, 60, 4))), "--vary=outline.width=0")
    seen = []
    for _ in range(3):
        seen.append(np.unique(tab.look_at(".stage")[20:-20, 20:-20, 0]).tolist())
        tab.press("b")
    assert len(seen[0]) == 2 and seen[1:] == [[11], [250]]
    assert not tab.one("#play").is_displayed()


def test_all_pictures_pan_together(any_tab):
    tab = any_tab
    open_gallery(tab, save("art.png", noise(900, 900)), "--vary=outline.width=0,1")
    tab.press("1")
    places = "[...document.querySelectorAll('.view')].map(v => [v.scrollLeft, v.scrollTop])"
    x, y = tab.evaluate(places)[0]
    tab.act(lambda chain: chain.drag_and_drop_by_offset(tab.one(".view"), 30, -20))
    assert np.allclose(tab.evaluate(places), [x - 30, y + 20], atol=1)
    tab.press(Keys.ARROW_RIGHT)
    tab.wait(lambda: tab.evaluate(places)[1][0] > x - 25)


def texture_packer(sprite):
    frames = {"first": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}},
              "second": {"frame": {"x": 5, "y": 1, "w": 3, "h": 2}, "rotated": True,
                         "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2},
                         "sourceSize": {"w": 8, "h": 8}}}
    text = json.dumps({"frames": frames, "meta": {"image": "art.png"}})
    return "art.json", text, np.rot90(sprite, -1)


def libgdx(sprite):
    text = "art.png\nfirst\nbounds:0,0,4,4\nsecond\nbounds:5,1,3,2\noffsets:1,4,8,8\nrotate:true\n"
    return "art.atlas", text, np.rot90(sprite, 1)


def turned_back(sprite):
    name, text, _ = libgdx(sprite)
    return name, text.replace("true", "270"), np.rot90(sprite, -1)


@pytest.mark.parametrize("pack, pad", [(texture_packer, 0), (libgdx, 2), (turned_back, 0)])
def test_frames_play_upright_and_untrimmed(tab, pack, pad):
    sprite, sheet = noise(3, 2), noise(8, 5, seed=2)
    name, text, sheet[1:4, 5:7] = pack(sprite)
    Path(name).write_text(text)
    open_gallery(tab, save("art.png", sheet), *RED, f"--vary=frames.pad={pad}")
    whole = np.zeros((8 + 2 * pad, 8 + 2 * pad, 4), int)
    whole[pad + 2:pad + 4, pad + 1:pad + 4] = sprite

    def drawn():
        return embedded_picture(tab.evaluate("document.querySelector('canvas').toDataURL()"))

    tab.press(".")
    assert tab.one("#frame-number").text == "2 / 2" and tab.one("canvas").is_displayed()
    assert np.array_equal(drawn(), whole * [1, 0, 0, 1])
    tab.act(lambda chain: chain.key_down("o"))
    assert np.array_equal(drawn(), whole)
    tab.act(lambda chain: chain.key_up("o"))
    tab.press("p")
    tab.wait(lambda: tab.one("#frame-number").text == "1 / 2")


def test_a_repeated_rectangle_plays_in_its_own_place_and_an_empty_one_is_blank(tab):
    sprite = noise(2, 2)
    Path("art.atlas").write_text("art.png\n" + "".join(
        f"f\nbounds:0,0,{side},{side}\noffsets:{left},0,4,2\n"
        for side, left in [(2, 0), (2, 2), (0, 0)]))
    open_gallery(tab, save("art.png", sprite), *RED, "--vary=frames.pad=1")
    moved = np.zeros((4, 6, 4), int)
    moved[1:3, 3:5] = sprite * [1, 0, 0, 1]
    for number, expected in [("2 / 3", moved), ("3 / 3", 0 * moved)]:
        tab.press(".")
        drawn = embedded_picture(tab.evaluate("document.querySelector('canvas').toDataURL()"))
        assert tab.one("#frame-number").text == number and np.array_equal(drawn, expected)


@pytest.mark.parametrize("vary", [[], ["--vary=outline.width=1,2", "--vary=rim.thickness=0,1,2"]])
def test_a_narrow_window_does_not_scroll_sideways(tab, vary):
    open_gallery(tab, save("long" * 40 + ".png", ball()[0]), "--cells=2x2", *vary, width=340)
    assert tab.evaluate("document.documentElement.scrollWidth") <= 340
    assert min(button.rect["height"] for button in tab.all("button") if button.is_displayed()) >= 40
    for _ in range(18):
        tab.press(Keys.TAB)
        assert tab.evaluate(FOCUS_IS_IN_SIGHT), tab.evaluate("document.activeElement.outerHTML")


def animated_sheet(durations, tags):
    frames = [{"filename": f"f{i}", "frame": {"x": 4 * i, "y": 0, "w": 4, "h": 4}, "duration": time}
              for i, time in enumerate(durations)]
    Path("art.json").write_text(json.dumps(
        {"frames": frames, "meta": {"image": "art.png", "frameTags": tags}}))
    sheet = np.full((4, 4 * len(durations), 4), 255)
    sheet[..., 0] = np.arange(len(durations)).repeat(4)
    return save("art.png", sheet)


SHOWN_FRAME = "document.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1).data[0]"


def test_an_animation_is_chosen_and_runs_in_its_direction(any_tab):
    tab = any_tab
    tags = [{"name": "<b>", "from": 1, "to": 3, "direction": "pingpong"},
            {"name": "back", "from": 0, "to": 2, "direction": "reverse"}]
    open_gallery(tab, animated_sheet([100] * 4, tags), *RED, "--vary=outline.width=0")
    for option, expected in zip(tab.all("#animation option")[1:], [[1, 2, 3, 2, 1], [2, 1, 0, 2]]):
        option.click()
        tab.click("h1")
        for frame in expected:
            assert tab.evaluate(SHOWN_FRAME) == frame
            tab.press(".")


def test_frames_last_as_long_as_they_say(tab):
    open_gallery(tab, animated_sheet([100, 300, 50], []), *RED, "--vary=outline.width=0")
    tab.browser.execute_script("window.now = 0; performance.now = () => now")
    tab.press("p")
    for now, frame in (99, 0), (101, 1), (399, 1), (401, 2), (451, 0):
        tab.evaluate(f"now = {now}")
        tab.settle()
        assert tab.evaluate(SHOWN_FRAME) == frame
