"""The tuner in a browser, on the real program."""
import json
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from selenium.webdriver import Keys

from pages_support import ODD_NAME, embedded_picture, run_in_shell
from support import ball, load, run, save, solid
from tuner_support import Tuner

IS_SETTLED = "!!tuner && !tuner.courier.isBusy && tuner.courier.isCalm && !tuner.courier.next()"


def hero(name="hero.png", size=96):
    """It is opaque, so that a canvas holds its pixels exactly."""
    save(name.replace(".png", "_n.png"), ball(size)[1])
    return save(name, solid(size, size, (200, 120, 80, 255)))


@pytest.fixture
def start():
    with ExitStack() as running:
        def open_tuner(tab, *arguments, **window):
            tuner = running.enter_context(Tuner(*arguments))
            tab.open(tuner.address, **window)
            tab.wait(IS_SETTLED)
            return tuner
        yield open_tuner


def shown(tab, selector=".after .baked"):
    tab.wait(IS_SETTLED)
    return embedded_picture(tab.evaluate(f"document.querySelector('{selector}').toDataURL()"))


def baked(*arguments):
    run(*arguments, "-o", "out/check.png")
    return load("out/check.png")


def preset(tab):
    return json.loads(tab.evaluate("tuner.look.text"))


def chord(tab, *keys):
    def press(chain):
        for key in keys:
            chain.key_down(key)
        for key in reversed(keys):
            chain.key_up(key)
        return chain
    tab.act(press)


def drag(tab, selector, x, y):
    tab.act(lambda chain: chain.click_and_hold(tab.one(selector)).move_by_offset(x // 2, y // 2)
            .move_by_offset(x - x // 2, y - y // 2).release())


def enter(tab, key, text):
    tab.one(f'.control[data-key="{key}"] [type=text]').click()
    chord(tab, Keys.CONTROL, "a")
    tab.press(text + Keys.ENTER)


def save_look(tab):
    chord(tab, Keys.CONTROL, "s")
    tab.wait(lambda: tab.one(".summary").text == "look.json · saved")
    return json.loads(Path("look.json").read_text())


def test_a_look_is_made_by_hand_and_its_file_bakes_what_the_page_showed(any_tab, start):
    tab = any_tab
    start(tab, hero(), "-o", "look.json")
    assert np.array_equal(shown(tab), baked("hero.png", "-p", "cel"))
    tab.click("[data-preset=comic]")
    tab.wait(IS_SETTLED)
    window = tab.one(".window").rect
    reach = int(0.46 * min(window["width"], window["height"]) / 2)
    tab.act(lambda chain: chain.click_and_hold(tab.one(".lamp"))
            .move_to_element_with_offset(tab.one(".window"), reach, 0).release())
    before = tab.evaluate("tuner.look.value('bands.1.from')")
    drag(tab, ".border", int(tab.one(".strip").rect["width"] / 10), 0)
    tab.one('[data-key="albedo.saturation"] [type=range]').send_keys(Keys.HOME)

    saved = save_look(tab)
    light = saved["lights"]["0"]
    assert set(saved) == {"extends", "lights", "bands", "albedo"} and saved["extends"] == "comic"
    assert light["azimuth"] in (359, 0, 1) and light["elevation"] == pytest.approx(60, abs=1)
    assert saved["bands"] == {"1": {"from": pytest.approx(before + 0.1, abs=0.015)}}
    assert saved["albedo"] == {"saturation": 0} and Path("look.json").read_text().count("\n") == 6
    tab.click("#show-preset")
    assert np.array_equal(load(run_in_shell(tab.one("#command").text) / "hero.png"), shown(tab))


def test_undo_takes_back_a_whole_drag_and_a_dot_one_setting(any_tab, start):
    tab = any_tab
    start(tab, hero(), "-p", "torch")
    first = shown(tab)
    drag(tab, ".lamp", 200, 100)
    moved = preset(tab)
    assert set(moved["lights"]["0"]) == {"x", "y"} and not np.array_equal(shown(tab), first)
    enter(tab, "glow.strength", "0.9")
    assert preset(tab)["glow"] == {"strength": 0.9}
    tab.click('[data-key="glow.strength"] .reset')
    assert preset(tab) == moved
    for _ in range(3):
        chord(tab, Keys.CONTROL, "z")
    assert preset(tab) == {"extends": "torch"} and np.array_equal(shown(tab), first)
    tab.click("#redo")
    assert preset(tab) == moved
    tab.browser.refresh()
    tab.wait(IS_SETTLED)
    assert preset(tab) == moved


def test_it_works_by_keyboard_alone(tab, start):
    start(tab, hero(), "-s", "lights.0.azimuth=90")
    while not tab.evaluate("document.activeElement.matches('.lamp')"):
        tab.press(Keys.TAB)
    tab.press(Keys.ARROW_LEFT * 3)
    assert preset(tab)["lights"]["0"]["azimuth"] == 93
    tab.press("/paper amount" + Keys.TAB)
    while not tab.evaluate("document.activeElement.matches('[type=range]')"):
        tab.press(Keys.TAB)
    tab.press(Keys.END)
    assert preset(tab)["paper"] == {"amount": 1}
    tab.press("]")
    assert list(preset(tab)) == ["extends"] and preset(tab)["extends"] != "cel"


def test_lists_grow_and_shrink_and_lengths_keep_their_form(tab, start):
    start(tab, hero(), "-s", "outline.width=0.5%+1", "-o", "look.json")
    count = len(tab.all(".band"))
    for title in "Split this band", "Add a light":
        tab.click(f"[title='{title}']")
        tab.wait(IS_SETTLED)
    assert len(tab.all(".band")) == count + 1 and len(tab.all(".lamp")) == 2
    tab.click("[title='Remove this band']")
    tab.one('[data-key="outline.width"] [type=range]').send_keys(Keys.END)
    saved = save_look(tab)
    assert len(saved["bands"]) == count and saved["outline"]["width"] == "2.5%+5"
    assert np.array_equal(shown(tab), baked("hero.png", "-p", "look.json"))


def test_every_setting_has_a_control(tab, start):
    start(tab, hero(), "-p", "comic", "-s", 'materials=[{"color": "#c87850", "bands": [{}]}]')
    while tab.all("details:not([open])"):
        tab.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        tab.settle()
    keys = tab.evaluate("[...document.querySelectorAll('#everything .control')]"
                        ".map((control) => control.dataset.key)")

    def leaves(value, key):
        if isinstance(value, dict):
            return [leaf for name in value for leaf in leaves(value[name], f"{key}{name}.")]
        if isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
            return leaves({str(i): entry for i, entry in enumerate(value)}, key)
        return [key[:-1]]

    settings = tab.evaluate("tuner.look.resolved.settings")
    assert set(keys) == set(leaves(settings, "")) - {"format", "description"} and len(keys) > 100
    enter(tab, "materials.0.bands.0.level", "0.5")
    for title in "Add to materials.0.bands", "Add to materials":
        tab.wait(IS_SETTLED)
        tab.click(f"[title='{title}']")
    assert preset(tab)["materials"] == [{"color": "#c87850", "bands": [{"level": 0.5}, {}]}, {}]


def test_bad_input_shows_its_error_over_the_last_picture_until_it_is_mended(tab, start):
    start(tab, hero(ODD_NAME), hero("b.png", 32))
    assert [name.text for name in tab.all(".subject b")] == [ODD_NAME, "b.png"] and not tab.all("i")
    first, error = shown(tab), tab.one(".error")
    enter(tab, "outline.width", "wide")
    tab.wait(lambda: "wide" in error.text)
    tab.click("#undo")
    tab.wait(lambda: not error.is_displayed())
    Path(ODD_NAME).write_bytes(Path(ODD_NAME).read_bytes()[:60])
    tab.wait(lambda: ODD_NAME in error.text)
    assert np.array_equal(shown(tab), first) and not tab.all("i")
    save(ODD_NAME, solid(96, 96, (20, 120, 200, 255)))
    tab.wait(lambda: not error.is_displayed())
    assert np.array_equal(shown(tab), baked(ODD_NAME, "-p", "cel"))


def test_the_file_is_followed_and_a_clash_is_asked_about(tab, start):
    own = {"description": "Mine", "extends": "cel",
           "rules": [{"files": "ui*", "extends": "pixel"}]}
    Path("look.json").write_text(json.dumps(own))
    tuner = start(tab, hero(), "-o", "look.json")
    own["extends"] = "noir"
    Path("look.json").write_text(json.dumps(own))
    tab.wait(lambda: preset(tab) == own)
    enter(tab, "glow.strength", "1")
    assert save_look(tab) == {**own, "glow": {"strength": 1}}

    enter(tab, "glow.strength", "2")
    stamp = tuner.ask("status")["file"]["stamp"]
    assert tuner.ask("save", {"extends": "manga"}, replaces=stamp)["isSaved"]  # a second tab
    tab.click("#save")
    tab.wait(tab.one("#conflict").is_displayed)
    assert "manga" in Path("look.json").read_text()
    tab.click("[value=replace]")
    tab.wait(lambda: json.loads(Path("look.json").read_text()).get("glow") == {"strength": 2})
    tuner.stop()
    tab.wait(lambda: "has stopped" in tab.one("#alert").text)


def test_the_pinned_look_and_the_original_are_there_to_compare_with(tab, start):
    start(tab, hero())
    tab.press("c")
    tab.click("[data-preset=noir]")
    tab.press("1l")
    tab.wait(IS_SETTLED)
    seen = tab.look_at(".after .stage")
    assert np.array_equal(seen[:20, :30], baked("hero.png", "-p", "cel")[:20, :30])
    assert np.array_equal(seen[:20, -30:], baked("hero.png", "-p", "noir")[:20, -30:])
    tab.press("c")
    tab.act(lambda chain: chain.key_down("o"))
    assert np.array_equal(tab.look_at(".after .stage"), load("hero.png"))
    tab.act(lambda chain: chain.key_up("o"))


def test_only_the_newest_change_is_baked(tab, start):
    start(tab, hero())
    tab.browser.execute_script("""
        performance.clearResourceTimings();
        for (let i = 1; i <= 50; i++) tuner.look.set({"lights.0.azimuth": i});
    """)
    assert np.array_equal(shown(tab), baked("hero.png", "-p", "cel", "-s", "lights.0.azimuth=50"))
    assert tab.evaluate("performance.getEntriesByType('resource')"
                        ".filter((entry) => entry.name.includes('picture')).length") == 2


def test_a_large_picture_is_exact_where_it_is_looked_at(tab, start):
    art = solid(2560, 600, (0, 0, 0, 255))
    blocks = np.random.default_rng(1).integers(0, 256, (40, 40, 3))
    art[..., :3] = blocks.repeat(15, 0).repeat(64, 1)
    Path("look.json").write_text("{}")
    start(tab, save("art.png", art), "-o", "look.json")
    enter(tab, "albedo.saturation", "0.5")
    tab.click("h1")
    tab.press("1")
    detail = shown(tab, ".after .detail")
    rect = tab.evaluate("tuner.chosen.stage.pieces[1].rect")
    exact = baked("art.png", "-s", "albedo.saturation=0.5")
    assert rect["x"] > 0 and np.array_equal(detail, exact[:, rect["x"]:rect["x"] + rect["width"]])


def test_a_phone_has_the_picture_and_every_part_in_sight(tab, start):
    start(tab, hero(), width=360, height=700)
    for selector in "#save", ".window", "#search", "[data-preset]":
        box = tab.one(selector).rect
        assert box["x"] + box["width"] <= 360 and box["y"] + box["height"] <= 700
        assert box["height"] >= (200 if selector == ".window" else 40)
