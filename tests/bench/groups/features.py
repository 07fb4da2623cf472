"""Each feature, against the reference job without it."""
import json
from collections.abc import Iterator, Mapping

from workbench import HERE, LARGE, WORKLOADS, Bench, Row, time_row

Features = Mapping[str, list[str]]

PALETTE = json.dumps([[i % 4 / 3, i // 4 % 4 / 3, i // 16] for i in range(32)])
STAGES = {
    "antialiasing": ["antialias=true"],
    "smooth normals": ["normal.smooth=4"],
    "cast shadows": ["shadows.cast=true"],
    "specular and Fresnel": ["specular.strength=0.3", "fresnel.strength=0.3"],
    "fog": ["fog.strength=0.5"],
    "Canny": ['lines.2={"source":"luminance","operator":"canny","threshold":0.2}'],
    "valley": ['lines.2={"operator":"valley","width":2}'],
    "hatching": ['halftone.1={"pattern":"crosshatch","jitter":0.5}'],
    "glow": ["glow.strength=0.5"],
    "32 colours, dithered": [f"palette.colors={PALETTE}", "palette.dither=1"],
}
NEED_DEPTH = ["cast shadows", "fog"]
MATERIALS = json.dumps([{"color": color, "tolerance": 0.2, "bands": [{"level": 0.3}, {"from": 0.5}]}
                        for color in ("#82b45a", "#f5f5f0", "#c08060")])
FROM_COLOURS = {
    "generated normals": ["--normal=none", "normal.parts=0"],
    "generated normals in parts": ["--normal=none", "normal.parts=1"],
    "flattened colours": ["albedo.flatten=0.5"],
    "three materials": [f"materials={MATERIALS}"],
    "32 chosen colours": ["palette.colors=32"],
    "ramps of the art's colours": ["palette.ramps=true"],  # only the sprites have few enough
    "ramps of 32 given colours": ["palette.ramps=true", f"palette.colors={PALETTE}"],
    "rules": [f"--preset={HERE / 'rules.json'}"],
}
WIDTHS = {"outline": ["outline.width={}"], "line": ["lines.0.width={}"],
          "rim": ["rim.thickness={}"], "blur": ["normal.smooth={}"],
          "glow": ["glow.strength=0.5", "glow.radius={}"]}


def with_and_without(bench: Bench, workload: str, features: Features) -> Iterator[Row]:
    costs = bench.watch.race({name: bench.bake(workload, *features.get(name, []))
                              for name in ("", *features)})
    for name in features:
        yield time_row(f"{workload}: with {name} / without", (costs[name], costs[""]), most=2)


def stages(bench: Bench) -> Iterator[Row]:
    for workload in LARGE:
        yield from with_and_without(bench, workload, {
            name: settings for name, settings in STAGES.items()
            if workload == "frame" or name not in NEED_DEPTH})


def colours(bench: Bench) -> Iterator[Row]:
    for workload in WORKLOADS:
        yield from with_and_without(bench, workload, FROM_COLOURS)


def widths(bench: Bench) -> Iterator[Row]:
    for name, settings in WIDTHS.items():
        costs = bench.watch.race({width: bench.bake("sheet", *(s.format(width) for s in settings))
                                 for width in ("64", "4")})
        yield time_row(f"sheet: {name} of 64 pixels / of 4", costs.values(), most=2)
