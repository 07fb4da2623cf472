"""Jobs that another build of the program has to bake exactly as the usual build does."""
import os
import subprocess
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
LOOKS = sorted(path.stem for path in ROOT.glob("presets/*.json"))
WHOLE_FRAME_STEPS = ["--no-discover", "-z", f"{SAMPLES}/hero_depth.png", "-s", "shadows.cast=true",
                     "-s", 'palette.colors=["#213", "#e44", "#2ba", "#fed"]',
                     "-s", 'lines=[{"operator": "canny"}]']

JOBS = {
    **{f"{look}-{art}": ["-p", look, f"{SAMPLES}/{art}.png"]
       for look in LOOKS for art in ("hero", "walk")},
    "island": ["-p", "comic", "-s", "fog.strength=0.5", f"{SAMPLES}/island.png"],
    "inflated": ["-p", "cel", "--no-discover", f"{SAMPLES}/hero.png"],
    "whole-frame": ["-p", "cel", *WHOLE_FRAME_STEPS, f"{SAMPLES}/hero.png"],
    "padded": ["-p", "torch", "--pad", "auto", f"{SAMPLES}/walk.json"],
    "godot": ["-p", "torch", "-s", "shading.model=godot", f"{SAMPLES}/hero.png"],
    "batch": ["-p", "cel", *(f"{SAMPLES}/{art}.png" for art in ("hero", "toadstool", "walk"))],
}


def call(command: list[str], **env: str) -> None:
    result = subprocess.run(command, env={**os.environ, **env}, capture_output=True, text=True,
                            timeout=600)
    assert result.returncode == 0, result.stderr


def pixels_in(folder: str) -> dict[str, bytes]:
    return {path.name: Image.open(path).convert("RGBA").tobytes()
            for path in Path(folder).glob("*.png")}


def assert_same_pixels(other: list[str], job: str, **env: str) -> None:
    """Runs a job with the usual build, and with the command `other` under `env`."""
    call([os.environ["CELBAKE"], *JOBS[job], "-o", "usual/"])
    call([*other, *JOBS[job], "-o", "other/"], **env)
    usual, baked = pixels_in("usual"), pixels_in("other")
    assert usual and usual.keys() == baked.keys()
    assert [name for name in usual if usual[name] != baked[name]] == []
