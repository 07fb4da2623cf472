"""Running the program, and making and reading small pictures."""
import json
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
CELBAKE = Path(os.environ.get("CELBAKE", ROOT / "build/celbake")).resolve()


def run(*arguments, status=0, stdin=b"", env=None, **options):
    """Run celbake and check its status. The result's stderr is text, and its stdout is bytes."""
    result = subprocess.run(
        [CELBAKE, *map(str, arguments)], input=stdin, capture_output=True, timeout=120,
        env={**os.environ, **(env or {})}, **options)
    result.stderr = result.stderr.decode(errors="replace")
    assert result.returncode == status, result.stderr
    return result


def save(path, pixels):
    """Write an array as an image: 16-bit if it is uint16 and grey, else 8-bit."""
    pixels = np.asarray(pixels)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels if pixels.dtype == np.uint16 else pixels.astype(np.uint8)).save(path)
    return path


def load(path):
    """Read an image as RGBA, in integers that can be subtracted."""
    return np.asarray(Image.open(path).convert("RGBA")).astype(int)


def solid(width, height, color):
    return np.full((height, width, len(color)), color, np.uint8)


def ball(size=64, color=(200, 120, 80), radius=0.4):
    """The albedo and the green-up normal map of a ball with a soft edge."""
    y, x = (np.mgrid[:size, :size] + 0.5 - size / 2) / (radius * size)
    albedo = solid(size, size, (*color, 0))
    albedo[..., 3] = 255 * np.clip((1 - np.hypot(x, y)) * radius * size + 0.5, 0, 1)
    normal = np.dstack([x, -y, np.sqrt(np.maximum(1 - x * x - y * y, 0))])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    return albedo, np.rint(127.5 + 127.5 * normal).astype(np.uint8)


def bake(albedo, settings, *arguments, env=None, **maps):
    """Bake arrays under a preset given as a dict, into baked.png, and return its pixels."""
    Path("settings.json").write_text(json.dumps(settings))
    flags = [f"--map={role}={save(f'{role}-map.png', pixels)}" for role, pixels in maps.items()]
    run(save("art.png", albedo), "--no-discover", *flags, "-p", "settings.json", *arguments,
        "-o", "baked.png", env=env)
    return load("baked.png")


def has_cpu_path(name):
    """CELBAKE_CPU is only a cap: on a machine without that path, a lower one would run."""
    return name in run("--version", env={"CELBAKE_CPU": name}).stdout.decode()
