"""Atlases in the engines that load them: Phaser, PixiJS and Spine's runtime, under Chromium."""
import base64
import functools
import http.server
import io
import json
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pages.conftest import chromium  # noqa: F401
from support import load, run, save, solid

ENGINES = {"phaser@3.90.0": "phaser/dist/phaser.min.js",
           "pixi.js@8.23.0": "pixi.js/dist/pixi.min.js",
           "@esotericsoftware/spine-core@4.2":
               "@esotericsoftware/spine-core/dist/iife/spine-core.js"}
LOOK = ("--set=outline.width=1", "--pad=2")
SIDE = 36


@pytest.fixture(scope="session")
def engines(tmp_path_factory):
    folder = tmp_path_factory.mktemp("engines")
    subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", folder, *ENGINES], check=True)
    return folder / "node_modules"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def script(chromium, engines):  # noqa: F811
    """Runs the body of an async function in a page that has the engines and this folder."""
    Path("engines").symlink_to(engines)
    Path("index.html").write_text("<body>" + "".join(
        f'<script src="engines/{path}"></script>' for path in ENGINES.values()))
    handler = functools.partial(QuietHandler, directory=Path.cwd())
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()

        def execute(body):
            chromium.get(f"http://127.0.0.1:{server.server_port}/")
            chromium.set_script_timeout(100)
            return chromium.execute_script(f"return (async () => {{ {body} }})()")
        yield execute
        server.shutdown()


def in_phaser(loads, body):
    return f"""
        const scene = await new Promise(done => new Phaser.Game({{
            type: Phaser.CANVAS, width: {SIDE}, height: {SIDE}, transparent: true,
            audio: {{noAudio: true}},
            scene: {{preload() {{ {loads} }}, create() {{ done(this) }}}}}}));
        const draw = frame => {{
            const image = scene.add.image(0, 0, "hero", frame).setOrigin(0);
            scene.game.step(0, 0);
            image.destroy();
            return scene.game.canvas.toDataURL();
        }};
        {body}"""


IN_PIXI = f"""
    const renderer = await PIXI.autoDetectRenderer({{width: {SIDE}, height: {SIDE}}});
    const sheet = await PIXI.Assets.load("out/hero.json");
    const draw = texture => renderer.extract.canvas({{
        target: new PIXI.Sprite(texture),
        frame: new PIXI.Rectangle(0, 0, {SIDE}, {SIDE})}}).toDataURL();
    return Object.fromEntries(
        Object.entries(sheet.animations).map(([name, textures]) => [name, textures.map(draw)]));"""


def save_frames(*names):
    """Boxes of noise that move about. Returns them as they are baked one by one."""
    random = np.random.default_rng(1)
    for number, name in enumerate(names):
        art = solid(SIDE - 4, SIDE - 4, (0, 0, 0, 0))
        art[2 + number:20, 3 * number:18 + 2 * number] = (*random.integers(60, 256, 3), 255)
        save(f"frames/{name}.png", art)
    run("frames", *LOOK, "-o", "alone/")
    return [load(f"alone/{name}.png") for name in names]


def assert_drawn(addresses, pictures):
    for address, picture in zip(addresses, pictures, strict=True):
        drawn = load(io.BytesIO(base64.b64decode(address.split(",")[1])))
        assert (drawn[..., 3] == picture[..., 3]).all()
        assert np.abs((drawn - picture)[..., :3] * picture[..., 3:] / 255).max() <= 1


def test_named_frames(script):
    pictures = save_frames("walk_1", "walk_2", "walk_10", "jump_0", "jump_1")
    run("frames", *LOOK, "-o", "out/hero.json")
    in_atlas = script(in_phaser('this.load.atlas("hero", "out/hero.png", "out/hero.json")', """
        return Object.fromEntries(Object.entries(scene.textures.get("hero").customData.animations)
            .map(([name, frames]) => [name, frames.map(draw)]));"""))
    for animations in (in_atlas, script(IN_PIXI)):
        assert_drawn(animations["walk"] + animations["jump"], pictures)


@pytest.mark.parametrize("output", ["out/hero.json", "out/"], ids=["packed", "grid"])
def test_an_animated_file(script, output):
    pictures = save_frames("a", "b", "c")
    first, *others = (Image.open(f"frames/{name}.png") for name in "abc")
    first.save("hero.webp", save_all=True, append_images=others, duration=[50, 120, 70],
               lossless=True)
    run("hero.webp", *LOOK, "-o", output)
    frames = script(in_phaser('this.load.aseprite("hero", "out/hero.png", "out/hero.json")', """
        const [animation] = scene.anims.createFromAseprite("hero");
        return animation.frames.map(frame => [frame.duration, draw(frame.textureFrame)]);"""))
    assert [duration for duration, _ in frames] == [50, 120, 70]
    assert_drawn([address for _, address in frames], pictures)
    assert_drawn(script(IN_PIXI)["hero"], pictures)


def test_phaser_sees_a_padded_three_slice_as_one(script):
    frame = {"frame": dict(x=0, y=0, w=20, h=10), "scale9Borders": dict(x=4, y=0, w=12, h=10)}
    Path("bar.json").write_text(json.dumps(
        {"frames": {"bar": frame}, "meta": {"image": save("bar.png", solid(20, 10, (9, 9, 9)))}}))
    run("bar.json", *LOOK, "-o", "out/")
    assert script(in_phaser('this.load.atlas("hero", "out/bar.png", "out/bar.json")', """
        const bar = scene.add.nineslice(0, 0, "hero", "bar", 100);
        return [bar.is3Slice, bar.height, bar.leftWidth, bar.rightWidth];""")) == [True, 14, 6, 6]


@pytest.mark.parametrize("region", [
    "bounds:2,1,10,8", "bounds:2,1,10,8\noffsets:1,4,20,30\nrotate:90"])
def test_spine_draws_a_padded_attachment_around_the_same_art(script, region):
    save("leg.png", solid(16, 16, (9, 9, 9)))
    Path("leg.atlas").write_text(f"leg.png\nsize:16,16\nleg\n{region}\n")
    Path("leg.skel").write_bytes(b"\0")
    run("leg.atlas", *LOOK, "-o", "out/")
    before, after = np.array([script(f"""
        const attachment = new spine.RegionAttachment("leg", "leg");
        [attachment.region] = new spine.TextureAtlas(await (await fetch("{path}")).text()).regions;
        attachment.width = 3 * {20 if "offsets" in region else 10};
        attachment.height = 3 * {30 if "offsets" in region else 8};
        attachment.updateRegion();
        return Array.from(attachment.offset);""")
                              for path in ("leg.atlas", "out/leg.atlas")]).reshape(2, 4, 2)
    assert np.allclose(after - before, 3 * 2 * np.array([[-1, -1], [-1, 1], [1, 1], [1, -1]]))
