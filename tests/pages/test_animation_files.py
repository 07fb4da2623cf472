"""Chromium decodes the animations that we write to the frames that went in."""
import base64
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from image_support import UNLIT, moving_frames
from support import run

DECODE = """
const [text, type, done] = arguments;
(async () => {
    const data = Uint8Array.from(atob(text), letter => letter.charCodeAt(0));
    const decoder = new ImageDecoder({data, type});
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const {frameCount, repetitionCount} = decoder.tracks.selectedTrack;
    const frames = [], durations = [];
    for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
        const {image} = await decoder.decode({frameIndex});
        const {displayWidth: width, displayHeight: height} = image;
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.drawImage(image, 0, 0);
        frames.push(Array.from(context.getImageData(0, 0, width, height).data));
        durations.push(image.duration / 1000);
        image.close();
    }
    return {frames, durations, plays: repetitionCount + 1};
})().then(done, error => done({error: String(error)}));
"""


@pytest.mark.parametrize("kind, media_type", [
    ("gif", "image/gif"), ("apng", "image/png"), ("webp", "image/webp")])
@pytest.mark.parametrize("is_opaque", [False, True])
def test_frames_durations_and_plays(tab, kind, media_type, is_opaque):
    frames, durations = moving_frames(), [20, 500, 70, 40, 100]
    frames[..., 3] |= 255 * is_opaque
    first, *rest = map(Image.fromarray, frames)
    first.save("in.png", save_all=True, append_images=rest, duration=durations, loop=3)
    run("in.png", *UNLIT, "-o", f"out.{kind}")
    Path("blank.html").write_text("<!doctype html>")
    tab.open("blank.html")
    text = base64.b64encode(Path(f"out.{kind}").read_bytes()).decode()
    shown = tab.browser.execute_async_script(DECODE, text, media_type)
    assert "error" not in shown
    assert np.array_equal(np.reshape(shown["frames"], frames.shape), frames)
    assert (shown["durations"], shown["plays"]) == (durations, 3)
