"""Remakes tuner.png: the real tuner, as Chromium shows it."""
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

HERE = Path(__file__).resolve().parent
CELBAKE = Path(sys.argv[1]).resolve()
LOOK = ["-p", "cel", "-s", "lights.0.azimuth=50", "-s", "lights.0.elevation=40",
        "-s", "bands.0.color=#7c74d0", "-s", "ink.weight=1.2"]
FLAGS = ["--headless", "--disable-gpu", "--disable-background-networking", "--hide-scrollbars",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--force-color-profile=srgb",
         "--blink-settings=preferredColorScheme=0", "--window-size=1080,680",
         "--virtual-time-budget=3000", *(["--no-sandbox"] if os.geteuid() == 0 else [])]


def main() -> None:
    command = [str(CELBAKE), "tune", "-q", "--no-open", "hero.png", *LOOK]
    with (subprocess.Popen(command, cwd=HERE.parent, stdout=subprocess.PIPE, text=True) as tuner,
          tempfile.TemporaryDirectory() as folder):
        assert tuner.stdout
        try:
            subprocess.run(["chromium", *FLAGS, f"--user-data-dir={folder}",
                            f"--screenshot={folder}/shot.png", tuner.stdout.readline().strip()],
                           check=True, capture_output=True, timeout=300)
        finally:
            tuner.terminate()
        picture = Image.open(f"{folder}/shot.png").convert("RGB")
    picture.quantize(256, Image.LIBIMAGEQUANT).save(HERE / "tuner.png", optimize=True)


if __name__ == "__main__":
    main()
