"""Real browsers for the tests of the pages: Chromium, and Firefox too where `any_tab` is used."""
import io
import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from marionette import Marionette
from support import load

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
         "--disable-smooth-scrolling", "--force-color-profile=srgb"]


@pytest.fixture(scope="session")
def chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        pytest.fail("chromium and chromedriver must be on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    with webdriver.Chrome(service=Service(driver), options=options) as browser:
        browser.execute_cdp_cmd("Browser.grantPermissions", {
            "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        yield browser


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.fail("firefox-esr must be on PATH")
    with Marionette(program, tmp_path_factory.mktemp("firefox")) as connection:
        yield webdriver.Remote(connection, options=webdriver.FirefoxOptions(), file_detector=None)


class Tab:
    """A page in the browser. Each action waits until the page has been drawn again."""

    def __init__(self, browser):
        self.browser = browser

    def open(self, place, width=1280, height=900, scale=1):
        if isinstance(self.browser, webdriver.Chrome):
            self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
                "width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})
        else:
            self.browser.set_window_size(width, height)
        self.browser.get(place if "://" in place else Path(place).resolve().as_uri())
        self.browser.execute_script("""
            window.errors = [];
            for (const type of ["error", "unhandledrejection"])
              addEventListener(type, (event) => errors.push(String(event.message ?? event.reason)));
        """)
        self.settle()

    def wait(self, condition):
        """Until a function, or an expression in the page, is true."""
        check = condition if callable(condition) else lambda: self.evaluate(condition)
        WebDriverWait(self.browser, 30, 0.02).until(lambda _: check())

    def settle(self):
        self.browser.execute_async_script(
            "const next = () => new Promise((go) => requestAnimationFrame(go));"
            "next().then(next).then(next).then(arguments[0])")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def evaluate(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def act(self, build):
        build(webdriver.ActionChains(self.browser, duration=0)).perform()
        self.settle()

    def press(self, keys):
        self.act(lambda chain: chain.send_keys(keys))

    def click(self, selector):
        self.one(selector).click()
        self.settle()

    def look_at(self, selector):
        """What is on the screen where an element is."""
        scale = self.evaluate("devicePixelRatio")
        box = self.browser.execute_script(
            "return arguments[0].getBoundingClientRect()", self.one(selector))
        left, top, right, bottom = (
            int(box[side] + 0.5) * scale for side in ("left", "top", "right", "bottom"))
        return load(io.BytesIO(self.browser.get_screenshot_as_png()))[top:bottom, left:right]


def open_tab(browser):
    """Any error of a script fails the test, as does a request that the page's policy forbids."""
    tab = Tab(browser)
    yield tab
    errors = tab.evaluate("window.errors ?? []")
    browser.get("about:blank")
    if isinstance(browser, webdriver.Chrome):
        errors += [entry for entry in browser.get_log("browser")
                   if entry["level"] == "SEVERE" and entry["source"] != "network"]
    assert errors == []


@pytest.fixture
def tab(chromium):
    yield from open_tab(chromium)


@pytest.fixture(params=["chromium", "firefox"])
def any_tab(request):
    yield from open_tab(request.getfixturevalue(request.param))
