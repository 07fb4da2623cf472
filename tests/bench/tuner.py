"""Measures the tuner in Chromium: the time from moving a control to the new picture being drawn,
and what ten thousand changes do to the program's memory. Status 1 if a target is missed."""
import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

MOVES = 41
CHANGES = 10000
MOST_GROWTH_KIB = 1024
FLAGS = ["--headless", "--disable-gpu", "--disable-background-networking", "--window-size=1440,900",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
         *(["--no-sandbox"] if os.geteuid() == 0 else [])]

# A drag of the light's strength. A task that follows an animation frame runs once that is drawn.
DRAG = """
const [moves, done] = arguments;
const drawn = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
const isSettled = () => tuner && !tuner.courier.isBusy && tuner.courier.isCalm
                        && !tuner.courier.next();
(async () => {
  while (!isSettled()) await drawn();
  const slider = document.querySelector('[data-key="lights.0.energy"] [type=range]');
  const feed = tuner.chosen.feed, show = feed.show, times = [];
  dispatchEvent(new Event("pointerdown"));
  for (let i = 0; i < moves; i++) {
    const start = performance.now();
    await new Promise((go) => {
      feed.show = (picture) => go(show(picture));
      slider.value = 0.5 + i / 100;
      slider.dispatchEvent(new Event("input"));
    });
    await drawn();
    times.push(performance.now() - start);
  }
  const start = performance.now();
  dispatchEvent(new Event("pointerup"));
  while (tuner.chosen.picture.isDraft) await drawn();
  done([times, performance.now() - start]);
})();
"""


@contextmanager
def tuner(celbake: Path, art: Path, preset: str) -> Iterator[tuple[str, int]]:
    """Its address and its process id."""
    command = [str(celbake), "tune", "-q", "--no-open", "-p", preset, str(art)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield process.stdout.readline().strip(), process.pid
        finally:
            process.terminate()


def drag(address: str) -> tuple[float, float]:
    """The median milliseconds of a move, and those from letting go to the exact picture."""
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    options.arguments.extend(FLAGS)
    service = Service(shutil.which("chromedriver") or "")
    with webdriver.Chrome(service=service, options=options) as browser:
        browser.set_script_timeout(600)
        browser.get(address)
        times, exact = browser.execute_async_script(DRAG, MOVES)
    return median(times), exact


def resident_kib(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])


def growth(address: str, pid: int) -> int:
    """From the thousandth change, when the allocator has settled, to the last."""
    connection = HTTPConnection(urlsplit(address).netloc)
    settled = 0
    for change in range(CHANGES):
        look = {"extends": "comic", "lights": {"0": {"azimuth": change / 10}}}
        connection.request("POST", f"{urlsplit(address).path}picture", json.dumps(look))
        response = connection.getresponse()
        assert response.read() and response.status == 200
        if change == 1000:
            settled = resident_kib(pid)
    return resident_kib(pid) - settled


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "celbake", "sprite", "render":
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    misses = 0
    for art, target in (arguments.sprite, 50), (arguments.render, 150):
        for preset in "cel", "comic":
            with tuner(arguments.celbake, art, preset) as (address, _):
                move, exact = drag(address)
            misses += move > target
            print(f"{art.name:12} {preset:6} {move:5.0f} ms a move (target {target}); "
                  f"exact {exact:.0f} ms after letting go", flush=True)
    with tuner(arguments.celbake, arguments.sprite.with_name("toadstool.png"), "cel") as running:
        grown = growth(*running)
    print(f"{CHANGES} changes: memory grew by {grown} KiB (target {MOST_GROWTH_KIB})")
    return int(misses > 0 or grown > MOST_GROWTH_KIB)


if __name__ == "__main__":
    sys.exit(main())
