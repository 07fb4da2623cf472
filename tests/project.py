"""Small folders of art, what a run leaves in them, and the examples in the manual."""
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np

from support import CELBAKE, ROOT, ball, run, save, solid


def sprites(*paths, size=16):
    """Write an orange ball, which holds no normals, under each name."""
    for path in paths:
        save(path, ball(size, (250, 40, 10))[0][..., :3 if str(path).endswith("jpg") else 4])


def normals(*paths, size=16):
    for path in paths:
        save(path, ball(size)[1])


def pair(*stems, size=16):
    for stem in stems:
        sprites(f"{stem}.png", size=size)
        normals(f"{stem}_n.png", size=size)


def noisy_pair(stem, size, seed=1):
    """A pair that does not compress."""
    save(f"{stem}.png", np.random.default_rng(seed).integers(0, 256, (size, size, 3)))
    save(f"{stem}_n.png", solid(size, size, (128, 128, 255)))


def atlas(path, *pages):
    """Write a multi-page atlas, and pages of two 16x16 frames each, with their normal maps."""
    textures = []
    for page in pages:
        albedo, normal = ball(16)
        save(Path(path).parent / f"{page}.png", np.hstack([albedo, albedo]))
        save(Path(path).parent / f"{page}_n.png", np.hstack([normal, normal]))
        textures.append({"image": f"{page}.png", "size": {"w": 32, "h": 16}, "frames": [
            {"filename": f"{page}{x}", "frame": {"x": x, "y": 0, "w": 16, "h": 16}}
            for x in (0, 16)]})
    Path(path).write_text(json.dumps({"textures": textures}))


def files(folder="."):
    """Every file below a folder, dot files too, with its bytes."""
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in sorted(Path(folder).rglob("*")) if path.is_file()}


def records(*arguments, **options):
    """The lines of --json."""
    return [json.loads(line) for line in run(*arguments, "--json", **options).stdout.splitlines()]


def refusal(*arguments, **options):
    """The one line with which a run fails, having changed no file."""
    before = files()
    [line] = run(*arguments, status=2, **options).stderr.splitlines()
    assert line.startswith("celbake: ") and files() == before
    return line


def shell(script, status=0, **variables):
    """Run bash, with the program on its PATH."""
    env = {**os.environ, "PATH": f"{CELBAKE.parent}:{os.environ['PATH']}", **variables}
    env = {name: value for name, value in env.items() if not name.startswith(("MAKE", "MFLAGS"))}
    result = subprocess.run(["bash", "-eo", "pipefail", "-c", script], env=env, text=True,
                            stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    assert result.returncode == status, script + "\n" + result.stdout + result.stderr
    return result.stdout


def manual_examples(page):
    """The literal displays of a manual page, as they read."""
    blocks = re.findall(r"^\.(?:Bd -literal.*|EX|nf)\n((?:.*\n)*?)\.(?:Ed|EE|fi)$",
                        (ROOT / "man" / page).read_text(), re.M)
    escapes = {r"\(aq": "'", r"\(dq": '"', r"\-": "-", r"\&": "", r"\e": "\\"}
    pattern = "|".join(map(re.escape, escapes))
    return [re.sub(pattern, lambda match: escapes[match[0]], block) for block in blocks]


def recipe(word):
    """The one example in celbake(1) that has this word."""
    [block] = [block for block in manual_examples("celbake.1") if word in block]
    return block
