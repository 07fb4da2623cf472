"""One real Chromium for all the tests of the pages."""
import io
import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from support import load

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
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


class Tab:
    """A page in the browser. Each action waits until the page has been drawn again."""

    def __init__(self, browser):
        self.browser = browser

    def open(self, path, width=1280, height=900, scale=1):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})
        self.browser.get(Path(path).resolve().as_uri())
        self.settle()

    def settle(self):
        self.browser.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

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


@pytest.fixture
def tab(chromium):
    """Any error of a script fails the test, as does any request, which the page's policy logs."""
    yield Tab(chromium)
    assert [entry for entry in chromium.get_log("browser") if entry["level"] == "SEVERE"] == []
