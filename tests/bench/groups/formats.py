"""Each format, in and out."""
from collections.abc import Iterator

import renders
import variants
from workbench import HERE, Bench, Row, time_row

WRITTEN = {"JPEG": ["jpg"], "GIF": ["gif"], "WebP": ["webp"], "PAM": ["pam"],
           "lossy WebP": ["webp", "output.lossless=false"]}
PACKED = {"a JSON atlas": "json", "a Godot resource": "tres", "an APNG": "apng"}


def encodings(bench: Bench) -> Iterator[Row]:
    for encoding, (extension, _) in variants.ENCODINGS.items():
        albedo, normal = (variants.encoded(bench.inputs, encoding, stem)
                          for stem in ("frame", "frame_n"))
        out = bench.watch.out / f"out.{extension}"
        costs = bench.watch.race({
            "libvips": [bench.tools / "vips-peer", albedo, normal, out],
            "celbake": [bench.celbake, "-q", "-p", HERE / "preset.json", albedo, "-o", out]})
        yield time_row(f"frame as {encoding}: libvips / celbake", costs.values(), least=1)


def reading(bench: Bench) -> Iterator[Row]:
    images = {name: variants.converted(bench.inputs, "short", name)
              for name in ("PNG", "GIF", "WebP", "PAM", "Aseprite")}
    costs = bench.watch.race({
        name: bench.bake(image.name, f"--normal={bench.inputs / 'short_n.png'}")
        for name, image in images.items()})
    for name in list(images)[1:]:
        yield time_row(f"strip: from {name} / from PNG", (costs[name], costs["PNG"]), most=2)


def writing(bench: Bench) -> Iterator[Row]:
    costs = bench.watch.race({
        name: bench.bake("short.png", *settings, to=f"out.{extension}")
        for name, (extension, *settings) in {"PNG": ["png"], **WRITTEN}.items()})
    for name in WRITTEN:
        yield time_row(f"strip: to {name} / to PNG", (costs[name], costs["PNG"]), most=2)
    costs = bench.watch.race({
        "": bench.bake("sprites"),
        **{name: bench.bake("sprites", to=f"out.{ending}") for name, ending in PACKED.items()}})
    for name in PACKED:
        yield time_row(f"sprites: into {name} / a file each", (costs[name], costs[""]), most=2)


def exr(bench: Bench) -> Iterator[Row]:
    shot = bench.inputs / "shot.exr"
    if not shot.exists():
        renders.make_shot(shot)
    layer = ",".join(f"ViewLayer.DiffCol.{letter}" for letter in "RGB")
    costs = bench.watch.race({
        "celbake": bench.bake(shot.name, preset="cel"),
        "oiiotool": ["oiiotool", f"-i:ch={layer}", shot, "-d", "uint8",
                     "-o", bench.output(shot.name)]})
    yield time_row("1080p EXR: `-p cel` / oiiotool turning one layer into a PNG",
                   costs.values(), most=0.5)
