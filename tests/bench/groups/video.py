"""Streams of frames, and animated GIFs."""
from collections.abc import Iterator

import variants
from measure import Command
from workbench import Bench, Row, memory_row, time_row

STREAM_FRAMES = 3  # G'MIC takes seconds for each


def stream(bench: Bench) -> Iterator[Row]:
    frames = variants.video_frames(bench.inputs, "video", (1920, 1080), STREAM_FRAMES, "ppm")

    def piped(repeats: int) -> Command:
        script = 'program=$1; shift; cat "$@" | "$program" - -q -p anime -s output.format=pam'
        return ["sh", "-c", script, "sh", bench.celbake, *frames * repeats]

    costs = bench.watch.race({
        "G'MIC": ["gmic", "-v", "-", *frames, "cartoon", ",", "-o", bench.watch.out / "out.ppm"],
        "short": piped(1), "long": piped(10)})
    yield time_row("1080p stream: G'MIC's `cartoon` / `-p anime`",
                   (costs["G'MIC"], costs["short"]), least=10)
    yield memory_row("1080p stream: peak memory of 10 times the frames",
                     (costs["long"], costs["short"]), most=1.1)


def gif(bench: Bench) -> Iterator[Row]:
    """ffmpeg is given the baked frames, and celbake's time includes baking them."""
    folder = variants.video_frames(bench.inputs, "clip", (640, 360), 96, "png")[0].parent
    baked = bench.watch.out.with_name("baked-clip")
    baked.mkdir()
    bench.watch.once(bench.bake(folder.name, "normal.missing=flat", to=baked))
    costs = bench.watch.race({
        "celbake": bench.bake(folder.name, "normal.missing=flat", to="out.gif"),
        "ffmpeg": ["ffmpeg", "-nostdin", "-i", baked / "%03d.png", "-filter_complex",
                   "split[a][b];[a]palettegen[p];[b][p]paletteuse", bench.watch.out / "out.gif"]})
    yield time_row("96 frames of 640x360 to a GIF: celbake / ffmpeg's `palettegen` and "
                   "`paletteuse`", costs.values(), most=0.5)
